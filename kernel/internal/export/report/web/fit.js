// Fits things to paper or to a projector, where nobody scrolls sideways or within a figure.

import { make } from "../../../../../charts/internal/page/web/dom.js";
import { main } from "./page.js";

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
    return make("div", { className: "report-scroll report-band" }, band);
  });
}

/** @param {HTMLTableElement} table */
const isGrid = ({ rows }) =>
  rows.length > 0 &&
  [...rows].every(({ cells }) => cells.length === rows[0].cells.length && [...cells].every((cell) => cell.colSpan * cell.rowSpan === 1));

/** @param {Element} box */
const shareThatFits = (box) => (0.97 * box.clientWidth) / box.scrollWidth; // small text is not exactly in proportion

/**
 * Scales down what is too wide. Figures see to themselves.
 * @param {number} smallestTable a table that would have to be scaled further goes on below, a few columns at a time
 */
export function fitWidths(smallestTable) {
  for (const box of tooWide(".report-scroll:not(.report-band)")) {
    const table = box.firstElementChild;
    if (table instanceof HTMLTableElement && isGrid(table) && shareThatFits(box) < smallestTable) box.after(...bands(table, box.clientWidth));
  }
  for (const selector of [".report-scroll, .report-display, .report-long", ".report-output"]) {
    for (const box of tooWide(`:is(${selector}):not([style*="--report-fit"])`)) box.style.setProperty("--report-fit", String(shareThatFits(box)));
  }
}

export function unfitWidths() {
  for (const band of main.querySelectorAll(".report-band")) band.remove();
  for (const box of main.querySelectorAll("[style*='--report-fit']")) /** @type {HTMLElement} */ (box).style.removeProperty("--report-fit");
}

/**
 * Scales down the figures and pictures that are taller than room, but not to less than half. Only present.css heeds it.
 * @param {number} room
 */
export function fitHeights(room) {
  const outputs = [.../** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll(".report-output:not(.report-offstage):has(.takeaway, img, canvas, svg:not(.report-tex *))"))];
  for (const [i, height] of outputs.map((output) => output.offsetHeight).entries()) {
    const shrink = height > room ? Math.max(0.5, (room - 1) / height) : undefined;
    outputs[i].style.setProperty("--report-shrink", shrink ? String(shrink) : null);
    outputs[i].style.setProperty("--report-height", shrink ? height + "px" : null);
  }
}
