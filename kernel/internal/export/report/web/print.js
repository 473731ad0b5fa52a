// Fits to the paper what is too wide for it, which a browser would cut off after shrinking the whole page.
// A table goes on below, a few columns at a time. Anything else is scaled. Figures see to themselves.
(() => {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));

  /** @param {string} selector */
  const tooWide = (selector) =>
    [.../** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll(selector))].filter(
      (box) => box.scrollWidth > box.clientWidth + 1 && !box.closest(".takeaway") && !box.querySelector(".takeaway"),
    );

  /**
   * Returns copies of a table that share out its columns, and are each no wider than room.
   * @param {HTMLTableElement} table
   * @param {number} room
   */
  function bands(table, room) {
    const rows = [...table.rows];
    const widths = [...rows[0].cells].map((cell) => cell.getBoundingClientRect().width);
    const namesRows = rows.length > 2 || rows.every((row) => row.cells[0].tagName === "TH");
    const repeated = namesRows && widths[0] < room / 3 ? [0] : [];
    const groups = [[0]];
    let used = widths[0];
    for (let column = 1; column < widths.length; column++) {
      if (used + widths[column] > room) {
        groups.push([...repeated]);
        used = repeated.length * widths[0];
      }
      groups[groups.length - 1].push(column);
      used += widths[column];
    }
    return groups.map((columns) => {
      const band = /** @type {HTMLTableElement} */ (table.cloneNode(true));
      for (const row of band.rows) row.replaceChildren(...columns.map((column) => row.cells[column]));
      const box = Object.assign(document.createElement("div"), { className: "report-scroll report-band" });
      box.append(band);
      return box;
    });
  }

  /** @param {HTMLTableElement} table */
  const isGrid = ({ rows }) =>
    rows.length > 0 &&
    [...rows].every(({ cells }) => cells.length === rows[0].cells.length && [...cells].every((cell) => cell.colSpan * cell.rowSpan === 1));

  const slack = 0.97; // small text is not exactly in proportion
  let scrolled = 0;

  function fit() {
    if (main.classList.contains("report-paper")) return;
    scrolled = scrollY;
    main.classList.add("report-paper");
    for (const box of tooWide(".report-scroll")) {
      const table = box.firstElementChild;
      if (table instanceof HTMLTableElement && isGrid(table)) box.after(...bands(table, box.clientWidth));
    }
    for (const selector of [".report-scroll, .report-display, .report-long", ".report-output"]) {
      for (const box of tooWide(selector)) box.style.setProperty("--report-fit", String((slack * box.clientWidth) / box.scrollWidth));
    }
  }

  function restore() {
    if (!main.classList.contains("report-paper")) return;
    for (const band of main.querySelectorAll(".report-band")) band.remove();
    for (const box of main.querySelectorAll("[style*='--report-fit']")) /** @type {HTMLElement} */ (box).style.removeProperty("--report-fit");
    main.classList.remove("report-paper");
    scrollTo(0, scrolled);
  }

  addEventListener("beforeprint", fit);
  addEventListener("afterprint", restore);
  matchMedia("print").addEventListener("change", ({ matches }) => (matches ? fit() : restore()));
})();
