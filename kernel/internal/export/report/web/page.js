// What a report's scripts, and those of its editions, share.

import { make } from "../../../../../charts/internal/page/web/dom.js";

export const main = /** @type {HTMLElement} */ (document.querySelector(".report-main"));

/**
 * Names a cell in a way that outlasts a new export, if the notebook gives its cells ids.
 * @param {HTMLElement} block
 */
export const nameOf = (block) => block.dataset.id || block.dataset.number;

/**
 * @param {string} action by which styles and other scripts know it
 * @param {string} text
 * @param {() => void} press
 */
export function reportButton(action, text, press) {
  const made = make("button", { type: "button", className: "report-button", onclick: () => press() }, text);
  made.dataset.action = action;
  return made;
}

/** @type {typeof reportButton} the same, in the bar at the top */
export const reportBarButton = (action, text, press) => {
  const made = reportButton(action, text, press);
  document.querySelector(".report-theme")?.before(made);
  return made;
};

/**
 * Changes the page while it is printed. Browsers tell of that in either of two ways, or both.
 * @param {() => () => void} change returns what undoes it
 */
export function onPaper(change) {
  /** @type {(() => void) | undefined} */
  let undo;
  const start = () => void (undo ??= change());
  const end = () => {
    undo?.();
    undo = undefined;
  };
  addEventListener("beforeprint", start);
  addEventListener("afterprint", end);
  matchMedia("print").addEventListener("change", ({ matches }) => (matches ? start() : end()));
}
