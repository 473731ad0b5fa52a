// The page's cells as a whole: their order, the queue of runs, and what is out of date.

import { Cell } from "./cell.js";
import { button, element } from "./editor.js";
import { download, readEdits, saveEdit } from "./edits.js";
import { newMachine } from "./machine.js";
import { newNotice } from "./notice.js";
/** @import { CellActions } from "./cell.js" */

/** @type {PageData} */
const data = JSON.parse(document.getElementById("live-data")?.textContent ?? "");
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @type {Cell[]} the code cells, in order */
const cells = [];
/** @type {Cell[]} the first of which is running */
const queue = [];
/** Clears the running cell's old outputs, the first time that it is called in a run. */
let clearOld = () => {};

const notice = newNotice({ runOutdated: () => run(...cells.filter((cell) => cell.outdated && !cell.heavy)), stop: () => stop(queue[0]) });
const engine = newMachine(data, {
  loading: notice.loading,
  phase(phase) {
    queue[0].phase = phase;
    refresh();
  },
  draw(index, html) {
    clearOld();
    queue[0].draw(index, html);
  },
});

function refresh() {
  cells.forEach((cell, i) => cell.refresh(i + 1));
  const running = queue.length > 0 ? cells.indexOf(queue[0]) + 1 : 0;
  notice.show(running, cells.filter((cell) => cell.outdated && !cell.heavy).length);
}

/** The cells as engine.Cell has them. @param {Cell[]} list @param {"source" | "original"} text */
const described = (list, text) => list.map((cell) => ({ source: cell[text], ignored: cell.ignored && cell[text] === cell.original }));

let loadBegun = false;

/** Loads the compiler. If no cell has been run by then, it has it practise while the reader types. */
async function load() {
  if (loadBegun) return;
  loadBegun = true;
  try {
    await notice.whileLoading(engine("load"));
    if (queue.length === 0 && !cells.some((cell) => cell.ran)) await engine("warm");
  } catch (error) {
    loadBegun = false;
    notice.problem(error);
  }
}

/** @type {Map<Cell, string> | undefined} the fingerprints of the report's own outputs */
let savedPrints;

/** Marks the outputs that the cells, as they now stand, might no longer give. */
async function markOutdated() {
  const originals = cells.filter((cell) => !cell.added);
  savedPrints ??= await engine("fingerprints", { cells: described(originals, "original") }).then(
    (/** @type {string[]} */ prints) => new Map(prints.map((print, i) => [originals[i], print])),
  );
  const now = [...cells];
  const prints = await engine("fingerprints", { cells: described(now, "source") });
  now.forEach((cell, i) => {
    cell.outdated = Boolean(cell.view) && cell.outputs.length > 0 && prints[i] !== (cell.ran?.fingerprint ?? savedPrints?.get(cell));
  });
  refresh();
}

/** @param {Cell} cell */
function save(cell) {
  const after = cell.added ? (cells[cells.indexOf(cell) - 1]?.key ?? "") : undefined;
  if (!saveEdit(cell.key, cell.added || cell.source !== cell.original ? { source: cell.source, after } : undefined)) notice.unsaved();
}

let markTimer = 0;

/** @param {Cell} [cell] the one whose text has changed */
function changed(cell) {
  if (cell) {
    save(cell);
    cell.outdated = cell.outputs.length > 0 && cell.source !== (cell.ran?.source ?? cell.original);
  }
  refresh();
  clearTimeout(markTimer);
  markTimer = setTimeout(() => markOutdated().catch(notice.problem), 300);
}

/** Queues cells. The first that fails ends the queue, as in JupyterLab. @param {...Cell} more */
async function run(...more) {
  const idle = queue.length === 0;
  for (const cell of more.filter((cell) => !queue.includes(cell))) {
    cell.phase = "Waiting";
    queue.push(cell);
  }
  notice.problem("");
  refresh();
  if (!idle) return;
  try {
    while (queue.length > 0 && (await runFirst())) /** @type {Cell} */ (queue.shift()).phase = "";
    if (queue.length > 1) notice.problem(`Cell ${cells.indexOf(queue[0]) + 1} failed, so the cells after it were not run.`);
  } catch (error) {
    notice.problem(error);
  }
  for (const cell of queue.splice(0)) cell.phase = "";
  refresh();
}

/** Whether the reader has stopped the running cell. */
let stopped = false;

/** Runs the first cell of the queue, and reports whether it ended well. */
async function runFirst() {
  const cell = queue[0];
  stopped = false;
  refresh();
  load();
  const source = cell.source;
  const request = { cells: described(cells.slice(0, cells.indexOf(cell) + 1), "source") };
  const fingerprint = (await engine("fingerprints", request)).at(-1);
  if (stopped) return false;
  clearOld = () => {
    cell.show([]);
    cell.ran = { source, fingerprint };
    cell.outdated = false;
    clearOld = () => {};
  };
  const shared = [...document.querySelectorAll("[data-takeaway-once]:not(:empty)")];
  const well = await engine("run", { ...request, inPage: shared.map((each) => each.getAttribute("data-takeaway-once")) });
  clearOld();
  changed();
  return well;
}

/** Stops the running cell and those that wait, or takes one that waits out of the queue. @param {Cell} cell */
function stop(cell) {
  const place = queue.indexOf(cell);
  for (const waiting of place > 0 ? queue.splice(place, 1) : queue.splice(1)) waiting.phase = "";
  if (place === 0) {
    stopped = true;
    engine("interrupt").catch(notice.problem);
  }
  refresh();
}

/** @type {CellActions} */
const actions = {
  run,
  stop,
  changed(cell) {
    changed(cell);
    load();
  },
  addBelow(above) {
    const cell = add(above, `added-${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`);
    cells.filter((each) => each.added).forEach(save);
    refresh();
    cell.view?.editor.box.focus();
  },
  remove(cell) {
    if (cell.source.trim() !== "" && !confirm("Delete this cell and its code?")) return;
    cell.show([]);
    cell.block?.remove();
    cells.splice(cells.indexOf(cell), 1);
    saveEdit(cell.key);
    cells.filter((each) => each.added).forEach(save);
    changed();
  },
};

/** Adds an empty cell below another, or at the end. @param {Cell | undefined} above @param {string} key */
function add(above, key) {
  const block = element("div", "report-block", {}, element("div", "report-cell"));
  Object.assign(block.dataset, { id: key, type: "code", tags: "" });
  if (above?.block) above.block.after(block);
  else main.append(block);
  const cell = new Cell({ key, added: true }, "", block, actions);
  cells.splice(above?.block ? cells.indexOf(above) + 1 : cells.length, 0, cell);
  return cell;
}

/** Puts back the reader's work. An edit of a cell that the teacher has since removed becomes a cell at the end. */
function restore() {
  const edits = readEdits();
  const any = edits.size > 0;
  for (let i = 0; i < cells.length || edits.size > 0; i++) {
    const [key, saved] = (i < cells.length ? [...edits].find(([, { after }]) => after === cells[i].key) : [...edits][0]) ?? [];
    if (key !== undefined && saved) {
      edits.delete(key);
      add(cells[i], key).restore(saved.source);
    }
    const own = cells[i].view && edits.get(cells[i].key);
    if (own) {
      edits.delete(cells[i].key);
      cells[i].restore(own.source);
      cells[i].outdated = cells[i].outputs.length > 0;
    }
  }
  if (any) changed();
}

function resetPage() {
  if (!confirm("Forget all your edits on this page, and the cells that you added?")) return;
  for (const key of readEdits().keys()) saveEdit(key);
  location.reload();
}

data.notebook.cells.forEach(({ cell_type, source }, i) => {
  if (cell_type !== "code") return;
  const block = /** @type {HTMLElement | null} */ (document.querySelector(`.report-block[data-number="${data.cells[i].number}"]`));
  cells.push(new Cell(data.cells[i], source.join("").replace(/\r\n?/g, "\n").trimEnd(), block, actions));
});
if (cells.some((cell) => cell.view)) {
  const hint = element("span", "live-status", { textContent: "You can change the Go on this page, and run it." });
  const buttons = [button("Download notebook", "live-quiet", () => download(data, cells)), button("Reset page", "live-quiet", resetPage)];
  main.before(element("div", "live-bar live-top", {}, hint, ...buttons));
}
restore();
refresh();
