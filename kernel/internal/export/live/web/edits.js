// The reader's edits, kept in the browser's storage.
//
// Format 1: the item "takeaway-live/1/PAGE#KEY" holds a Saved in JSON, where PAGE is the path of
// the page's address and KEY is the cell's. With an item for each cell, two tabs of one page do
// not undo each other's work.

import { element } from "./editor.js";
/** @import { Cell } from "./cell.js" */

/**
 * @typedef {object} Saved
 * @property {string} source
 * @property {string} [after] only in a cell that the reader added: the key of the one above, or ""
 */

const editPrefix = `takeaway-live/1/${location.pathname}#`;

/** @returns {Map<string, Saved>} by key, in order */
export function readEdits() {
  const edits = new Map();
  try {
    for (const item of Object.keys(localStorage).sort()) {
      if (item.startsWith(editPrefix)) edits.set(item.slice(editPrefix.length), JSON.parse(localStorage[item]));
    }
  } catch {
    // The browser keeps nothing for this page. The first edit will say so.
  }
  return edits;
}

/**
 * Saves or forgets a cell, and reports whether the browser let it.
 * @param {string} key
 * @param {Saved} [saved]
 */
export function saveEdit(key, saved) {
  try {
    if (saved) localStorage.setItem(editPrefix + key, JSON.stringify(saved));
    else localStorage.removeItem(editPrefix + key);
    return true;
  } catch {
    return false;
  }
}

/**
 * Downloads the notebook with the cells as they now stand.
 * @param {PageData} data
 * @param {Cell[]} cells
 */
export function download({ notebook, cells: facts, file }, cells) {
  const lines = (/** @type {Cell} */ cell) => cell.source.split(/(?<=\n)/);
  /** Returns the cells that the reader added from an index on. @param {number} index @returns {NotebookCell[]} */
  const addedFrom = (index) => {
    const cell = cells[index];
    if (!cell?.added) return [];
    const id = notebook.nbformat_minor >= 5 ? { id: cell.key.replace(/[^\w-]/g, "-") } : {};
    return [{ cell_type: "code", execution_count: null, ...id, metadata: {}, outputs: [], source: lines(cell) }, ...addedFrom(index + 1)];
  };
  const all = notebook.cells.flatMap((original, i) => {
    const index = cells.findIndex((cell) => cell.key === facts[i].key);
    return index < 0 ? [original] : [{ ...original, source: lines(cells[index]) }, ...addedFrom(index + 1)];
  });
  const text = JSON.stringify({ ...notebook, cells: [...all, ...addedFrom(0)] }, null, 1) + "\n";
  const link = element("a", "", { href: URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" })), download: file });
  link.click();
}
