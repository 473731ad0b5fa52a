// The page's cells in their order, kept in step with the store of the reader's work.
//
// The store has an item "edit KEY" for each cell that the reader has changed or added. The page follows
// the store, so another tab's typing and a loaded answers file arrive as an earlier visit's work does.

import { make } from "../../../../../charts/internal/page/web/dom.js";
import { work } from "../../../../../charts/internal/page/web/store.js";
import { arrange } from "./arrange.js";
import { button } from "./button.js";
import { Cell } from "./cell.js";
/** @import { Edit, Place } from "./arrange.js" */

/**
 * Any cell of the notebook, shown or not, or one that the reader added.
 * @typedef {Place & Partial<Omit<CellFacts, "block">> & {block?: HTMLElement | null, cell?: Cell, code?: string, given?: NotebookCell}} Entry
 */

const prefix = "edit ";
const mostPrinted = 10_000;
const strayNote = "The part of the page that this cell was under has changed. Copy its code to where it belongs.";

/** @returns {Map<string, Edit>} */
function readEdits() {
  const all = work.names(prefix).map((name) => /** @type {const} */ ([name.slice(prefix.length), work.get(name)]));
  return new Map(all.filter(([, edit]) => typeof edit?.source === "string"));
}

/** Moves the edits that a release stored under other keys. @param {CellFacts[]} cells */
function renameEdits(cells) {
  const keys = new Map(cells.flatMap(({ key, was }) => (was ? [[was, key]] : [])));
  for (const [old, edit] of readEdits()) {
    const key = keys.get(old) ?? old;
    if (key !== old && work.get(prefix + key)) continue; // both are kept, the older as a stray
    if (work.set(prefix + key, { ...edit, after: keys.get(edit.after ?? "") ?? edit.after }) && key !== old) work.set(prefix + old, undefined);
  }
}

export class Cells {
  /** @type {Entry[]} */
  entries = [];
  /** @type {Entry[]} */
  #given;
  #actions;
  #unkept;

  /**
   * @param {PageData} data
   * @param {import("./cell.js").CellActions} actions
   * @param {() => void} unkept called when the browser will not keep an edit
   */
  constructor(data, actions, unkept) {
    this.#actions = actions;
    this.#unkept = unkept;
    this.#given = data.cells.map((facts, i) => {
      const given = data.notebook.cells[i];
      const code = given.cell_type === "code" ? given.source.join("").replace(/\r\n?/g, "\n").trimEnd() : undefined;
      const block = /** @type {HTMLElement | null} */ (document.querySelector(`.report-block[data-number="${facts.block}"]`));
      const root = /** @type {HTMLElement | null | undefined} */ (block?.querySelector(".report-cell"));
      const editable = Boolean(root?.querySelector(".report-code") || (root && code === "" && !root.querySelector(".report-output")));
      return { ...facts, given, code, block, editable, cell: root && editable ? new Cell(root, facts, code, actions) : undefined };
    });
    for (const exercise of new Set(this.#given.map((entry) => entry.exercise))) if (exercise) this.#invite(exercise);
    renameEdits(data.cells);
    this.#follow();
    this.#savePlaces();
  }

  /** Those that the reader can edit. */
  get editable() {
    return this.entries.flatMap((entry) => entry.cell ?? []);
  }

  /** Puts "Add cell" under an exercise, before its hints, unless one of its cells has that in sight. @param {string} exercise */
  #invite(exercise) {
    const shown = this.#given.filter((entry) => entry.exercise === exercise && entry.block);
    if (shown.some(({ cell }) => cell && !cell.editor.root.closest(".report-block details"))) return;
    const last = shown.filter(({ block }) => !block?.matches('[data-tags~="hint"], [data-tags~="solution"]')).pop();
    last?.block?.append(make("div", { className: "live-bar live-invite" }, button("Add cell", "run", () => this.#actions.addBelow(last.key))));
  }

  /** @param {() => void} changed called when the store has changed the cells */
  follow(changed) {
    let due = false;
    work.follow((name = prefix) => {
      if (due || !name.startsWith(prefix)) return;
      due = true;
      queueMicrotask(() => {
        due = false; // a change of many items is whole by now
        if (this.#follow()) changed();
      });
    });
  }

  /** Makes the page agree with the store, and reports whether that changed it. */
  #follow() {
    const edits = readEdits();
    const before = this.entries;
    /** @type {HTMLElement | null | undefined} */
    let above;
    this.entries = arrange(this.#given, edits).map((/** @type {Entry} */ entry) => {
      if (entry.added) {
        const { block, cell } = before.find((each) => each.added && each.key === entry.key) ?? this.#newCell(entry, above);
        if (block && block.previousElementSibling !== above) above?.after(block);
        entry = { ...entry, block, cell };
      }
      above = entry.block ?? above;
      return entry;
    });
    const { editable } = this;
    for (const { cell, block } of before.filter(({ cell }) => cell && !editable.includes(cell))) {
      if (cell?.phase) this.#actions.stop(cell);
      cell?.outputs.remove();
      block?.remove();
    }
    editable.forEach((cell, i) => (cell.number = i + 1));
    const restored = editable.filter((cell) => cell.restore(edits.get(cell.key)));
    return restored.length > 0 || this.entries.length !== before.length || this.entries.some(({ key }, i) => key !== before[i].key);
  }

  /** @param {Place} place @param {HTMLElement | null} [above] */
  #newCell({ key, exercise, stray }, above) {
    const root = make("div", { className: "report-cell" }, stray ? make("p", { className: "live-mark" }, strayNote) : "");
    const block = make("div", { className: "report-block" }, root);
    block.classList.toggle("report-held", above?.classList.contains("report-held") ?? false); // by a pause
    Object.assign(block.dataset, { id: key, type: "code", tags: "" }, exercise && !stray && { exercise });
    document.querySelector("main")?.append(block);
    return { block, cell: new Cell(root, { key }, undefined, this.#actions) };
  }

  /**
   * Stores a cell as it stands, and where.
   * @param {Cell} cell
   * @param {boolean} [ran] whether it has just run
   */
  save(cell, ran) {
    const order = this.entries.findIndex((entry) => entry.cell === cell);
    if (order < 0) return; // it was deleted as it ran
    const { added, exercise, stray } = this.entries[order];
    const { source, outputs } = cell;
    const above = this.entries[order - 1];
    /** @type {Edit} */
    const edit = { ...work.get(prefix + cell.key), exercise, order };
    if (added && (!stray || above?.stray)) edit.after = above?.key; // a stray can then go back, should its place return
    if (exercise && ran) edit.printed = shortened([...cell.controls.lines(), ...outputs.lines()].join("\n"));
    if (edit.printed !== undefined && (ran || edit.source !== source)) edit.stale = source !== outputs.source;
    if (!work.set(prefix + cell.key, source === cell.original ? undefined : { ...edit, source })) this.#unkept();
  }

  #savePlaces() {
    for (const cell of this.editable) this.save(cell);
  }

  /** Adds an empty cell below the entry with that key. @param {string} after */
  add(after) {
    const key = `added-${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
    const { exercise } = this.entries.find((entry) => entry.key === after) ?? {};
    work.set(prefix + key, { source: "", after, exercise, order: Number.MAX_SAFE_INTEGER }); // placed last, so nearest
    this.#follow();
    this.#savePlaces();
    return this.editable.find((cell) => cell.key === key);
  }

  /** @param {Cell} cell */
  remove(cell) {
    const { after } = work.get(prefix + cell.key) ?? {};
    for (const [key, edit] of readEdits()) if (edit.after === cell.key) work.set(prefix + key, { ...edit, after });
    work.set(prefix + cell.key, undefined);
  }

  removeEdits() {
    for (const name of work.names(prefix)) work.set(name, undefined);
  }

  /** The code cells as the machine takes them. */
  described() {
    return this.entries.flatMap(({ key, cell, code, ignored }) => {
      if (!cell) return code === undefined ? [] : { key: `unseen ${key}`, number: 0, source: code, original: code, ignored };
      const { number, source, original, controls, outputs } = cell;
      return { key, number, source, original, ignored: ignored && source === original, env: controls.env, stamp: outputs.stamp };
    });
  }
}

/** @param {string} text */
function shortened(text) {
  const half = mostPrinted / 2 - 2;
  return text.length <= mostPrinted ? text : `${text.slice(0, half)}\n…\n${text.slice(-half)}`;
}
