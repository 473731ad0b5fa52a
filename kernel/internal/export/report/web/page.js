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
 * Changes the page while it is printed. Browsers tell of that in either of two ways, or both. Chromium
 * may take its print styles off and on again in between, and then cuts off what outgrows the pages that it has counted.
 * @param {() => () => void} change returns what undoes it
 */
export function onPaper(change) {
  /** @type {(() => void) | undefined} */
  let undo;
  let [announced, styled] = [false, false];
  function update() {
    if (announced || styled) return void (undo ??= change());
    undo?.();
    undo = undefined;
  }
  for (const type of ["beforeprint", "afterprint"]) addEventListener(type, () => ((announced = type === "beforeprint"), update()));
  matchMedia("print").addEventListener("change", ({ matches }) => ((styled = matches), update()));
}
