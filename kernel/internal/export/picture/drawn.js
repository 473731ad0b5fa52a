// Waits until a report's figures are drawn and its formulas set, and gives what became of each figure.
(async () => {
  const pause = () => new Promise((resume) => setTimeout(resume, 100));
  const busy = '.takeaway[data-kind][data-state="loading"], .report-tex:not(:has(mjx-container))';
  // A figure in a closed fold waits to be seen, and will not be.
  const working = () => [...document.querySelectorAll(busy)].some((element) => element.checkVisibility());
  while (document.readyState !== "complete" || working()) await pause();
  await document.fonts.ready;

  // A chart may glide into place, or its own script may go on for ever.
  let changed = true;
  new MutationObserver(() => (changed = true)).observe(document.body, { subtree: true, childList: true, attributes: true });
  for (let tries = 0; changed && tries < 30; tries++) {
    changed = false;
    await pause();
    await new Promise(requestAnimationFrame);
  }

  return [...document.querySelectorAll(".report-output:has(.takeaway[data-kind])")].map((output) => {
    const { x, y, width, height } = output.getBoundingClientRect();
    return {
      block: Number(output.closest(".report-block")?.getAttribute("data-number")),
      place: { x: x + scrollX, y: y + scrollY, width, height },
      problem: output.querySelector('[data-state="failed"] .takeaway-problem')?.textContent ?? "",
    };
  });
})();
