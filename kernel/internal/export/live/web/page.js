// The live page as a whole: the queue of runs, and what is out of date.

import { download, make } from "../../../../../charts/internal/page/web/dom.js";
import { button } from "./button.js";
import { Cells } from "./cells.js";
import { newMachine } from "./machine.js";
import { notebookText } from "./notebook.js";
import { newNotice } from "./notice.js";
/** @import { Cell } from "./cell.js" */

/** @type {PageData} */
const data = JSON.parse(document.getElementById("live-data")?.textContent ?? "");

/** @type {Cell[]} the first of which is running, or waits for cells above it that it needs */
const queue = [];
/** The text of each cell as the present run took it. @type {Map<string, string>} */
let sources = new Map();
/** Whether a control of the queue's first cell has moved since its run began. */
let overtaken = false;
/** @type {"not yet" | "begun" | "done"} */
let loading = "not yet";

const toRunAgain = () => cells.editable.filter((cell) => cell.outdated && !cell.heavy);
const notice = newNotice({ runOutdated: () => run(...toRunAgain()), stop: () => stop(queue[0]) });

/** Returns the cell of which the machine speaks, with its run begun. Nothing is shown of one that the reader cannot edit. @param {string} key */
function running(key) {
  const cell = cells.editable.find((cell) => cell.key === key);
  cell?.begin(sources.get(key) ?? "");
  return cell;
}

const machine = newMachine(data, {
  loading: notice.loading,
  phase(key, phase) {
    const cell = running(key);
    if (cell) cell.phase = phase;
    loading = "done";
    refresh();
  },
  draw: (key, index, html) => running(key)?.draw(index, html),
  control: (key, description) => running(key)?.coming?.controls.push(description),
  ended(key, result, stamp) {
    const cell = running(key);
    if (!cell) return;
    if (cell.end(result, stamp, overtaken && cell === queue[0])) cells.save(cell, true);
    if (!queue.includes(cell)) cell.phase = "";
    refresh();
  },
});

function refresh() {
  const { editable } = cells;
  for (const cell of editable) cell.refresh();
  const cell = editable.find((cell) => cell.coming) ?? queue[0];
  notice.show({ loading: loading === "begun", running: cell?.number ?? 0, outdated: toRunAgain().length });
}

/** Loads Go while the reader types. */
async function load() {
  if (loading !== "not yet") return;
  loading = "begun";
  refresh();
  try {
    await machine.load();
    loading = "done";
  } catch (error) {
    loading = "not yet";
    notice.problem(error);
  }
  refresh();
}

let changes = 0;

/** Marks the outputs that the cells might no longer give: at once where a cell's own text has changed, and the rest after a pause in the typing. */
function changed() {
  const change = ++changes;
  for (const cell of cells.editable) cell.outdated = !cell.outputs.empty && (cell.outdated || cell.source !== cell.outputs.source);
  refresh();
  setTimeout(async () => {
    const keys = change === changes && (await machine.outdated(cells.described()).catch(notice.problem));
    if (!keys || change !== changes) return;
    for (const cell of cells.editable) cell.outdated = !cell.outputs.empty && keys.includes(cell.key);
    refresh();
  }, 300);
}

/** Queues cells. The first that fails ends the queue, as in JupyterLab. @param {...Cell} more */
async function run(...more) {
  const idle = queue.length === 0;
  for (const cell of more.filter((cell) => !queue.includes(cell))) {
    cell.phase ||= "Waiting";
    queue.push(cell);
  }
  if (loading === "not yet") loading = "begun";
  notice.problem("");
  refresh();
  if (!idle) return;
  try {
    while (queue.length > 0) {
      const described = cells.described();
      sources = new Map(described.map(({ key, source }) => [key, source]));
      overtaken = false;
      changes++; // an answer that is on its way knows nothing of this run
      const result = await machine.run(described, queue[0].key);
      if (overtaken) continue;
      const cell = /** @type {Cell} */ (queue.shift());
      cell.rest();
      cell.stopped = result === "stopped";
      if (result !== "failed" || queue.length === 0) continue;
      notice.problem(`Cell ${cell.number} failed, so the cells after it were not run.`);
      break;
    }
    if (loading === "begun") loading = "not yet"; // it was stopped first
    changed();
  } catch (error) {
    loading = "not yet";
    notice.problem(error);
  }
  queue.length = 0;
  for (const cell of cells.editable) cell.rest();
  refresh();
}

/** Takes a cell that waits out of the queue, or stops the run and all that wait. @param {Cell} cell */
function stop(cell) {
  const place = cell.coming ? 0 : queue.indexOf(cell);
  for (const waiting of place > 0 ? queue.splice(place, 1) : queue.splice(1)) waiting.rest();
  if (place <= 0) {
    overtaken = false;
    machine.stop();
  }
  refresh();
}

/** @type {Cells} */
const cells = new Cells(
  data,
  {
    stop,
    run(cell) {
      if (!cell.phase) cell.controls.reset();
      run(cell);
    },
    rerun(cell) {
      cell.smooth = true;
      if (cell !== queue[0]) return run(cell);
      if (!overtaken) machine.stop();
      overtaken = true;
    },
    edited(cell) {
      cells.save(cell);
      load();
      changed();
    },
    addBelow(key) {
      const cell = cells.add(key);
      refresh();
      cell?.editor.box.focus();
    },
    remove(cell) {
      if (cell.source.trim() === "" || confirm("Delete this cell and its code?")) cells.remove(cell);
    },
    complete: (cell, cursor) => machine.complete(cells.described(), cell.key, cursor).catch(() => ({ start: cursor, matches: [] })),
    read(description, typed) {
      const reading = machine.read(description, typed).catch((error) => ({ problem: error.message }));
      load();
      return reading;
    },
  },
  notice.unkept,
);

function resetPage() {
  if (!confirm("Forget all your edits on this page, and the cells that you added?")) return;
  cells.removeEdits();
  location.reload();
}

if (document.querySelector(".live-bar")) {
  const hint = make("span", { className: "live-status" }, "You can change the Go on this page, and run it.");
  const save = () => download(data.file, "application/x-ipynb+json", notebookText(data.notebook, cells.entries));
  const buttons = [button("Download notebook", "quiet", save), button("Reset page", "quiet", resetPage)];
  document.querySelector("main")?.before(make("div", { className: "live-bar live-top" }, hint, ...buttons));
}
cells.follow(changed);
if (cells.editable.some((cell) => cell.source !== cell.original)) changed();
refresh();
