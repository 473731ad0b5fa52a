// Keeps a folded question's code out of sight in JupyterLab.

import { once } from "./dom.js";

/**
 * JupyterLab unfolds a cell at a click, which is also how a student selects it to run it. For a folded
 * cell that starts "// Question", and so holds an answer, the click now only selects; the bar at its
 * left still unfolds it. The JupyterLab of "takeaway lab" calls this as it starts. In any other, a
 * question's own script would come too late, so every figure does.
 */
export function keepQuestionsFolded() {
  if (!once("folds")) return;
  /** @param {Event} event */
  const hold = (event) => {
    const folded = event.target instanceof Element && event.target.closest(".jp-InputPlaceholder");
    if (folded && /^\s*\/\/ Question\b/.test(folded.textContent ?? "")) event.stopPropagation();
  };
  for (const type of ["click", "dblclick"]) document.addEventListener(type, hold, true);
}
