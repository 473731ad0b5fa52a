// A worksheet on paper, which cannot be unfolded. Hints stand open. Any other fold may hold the answer to
// the question above it, so it is printed at the end.

import { make } from "../../../../../charts/internal/page/web/dom.js";
import { main, onPaper } from "../../report/web/page.js";

/** @param {Element} fold */
const titleOf = (fold) => fold.querySelector(":scope > summary");

/** @param {Element} fold */
const isHint = (fold) => fold.closest('[data-tags~="hint"]') || /\bhints?\b/i.test(titleOf(fold)?.textContent ?? "");

onPaper(() => {
  const closed = main.querySelectorAll(':is(.report-prose, [data-tags~="hint"]) details:not([open])');
  for (const fold of closed) fold.setAttribute("open", "");

  const folds = [...main.querySelectorAll(".report-prose details:not(.report-prose details *)")].filter((fold) => !isHint(fold));
  const notes = make("section", { className: "course-notes report-prose" }, make("h2", {}, "Answers and notes"));
  const pointers = folds.map((fold, i) => {
    const title = titleOf(fold);
    const pointer = make("p", { className: "course-pointer" }, ...(title ? [...title.cloneNode(true).childNodes, ": see"] : ["See"]), ` note ${i + 1} at the end.`);
    title?.setAttribute("data-note", String(i + 1));
    fold.replaceWith(pointer);
    notes.append(fold);
    return pointer;
  });
  if (folds.length > 0) main.append(notes);

  return () => {
    for (const [i, pointer] of pointers.entries()) pointer.replaceWith(folds[i]);
    notes.remove();
    for (const fold of closed) fold.removeAttribute("open");
  };
});
