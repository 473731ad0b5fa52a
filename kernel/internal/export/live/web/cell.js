// A code cell that the reader can edit: its text, its buttons and its outputs.

import { make } from "../../../../../charts/internal/page/web/dom.js";
import { button } from "./button.js";
import { Controls } from "./controls.js";
import { newEditor } from "./editor.js";
import { Outputs } from "./outputs.js";

/**
 * @typedef {object} CellActions
 * @property {(cell: Cell) => void} edited
 * @property {(cell: Cell) => void} run
 * @property {(cell: Cell) => void} rerun for a control that has moved
 * @property {(cell: Cell) => void} stop
 * @property {(key: string) => void} addBelow
 * @property {(cell: Cell) => void} remove
 * @property {(cell: Cell, cursor: number) => Promise<import("./completer.js").Completion>} complete
 * @property {import("./controls.js").Reader} read
 */

const tooHeavy = "This cell is too heavy for a browser, which gives it one thread. Make its numbers smaller, or run it in JupyterLab.";

export class Cell {
  number = 0;
  /** What it waits for, while it runs or is queued. */
  phase = "";
  outdated = false;
  stopped = false;
  /** Whether a control began its run. The old outputs then stay until the new are whole. */
  smooth = false;
  /** The outputs of the run in progress. @type {Outputs | undefined} */
  coming;
  /** The outputs that the reader sees. */
  #seen;

  /**
   * @param {HTMLElement} root
   * @param {{key: string, heavy?: boolean, controls?: import("./controls.js").Description[]}} facts
   * @param {string | undefined} original its text in the report; none if the reader added it
   * @param {CellActions} actions
   */
  constructor(root, { key, heavy = false, controls = [] }, original, actions) {
    this.root = root;
    this.key = key;
    this.heavy = heavy;
    this.original = original;
    this.source = original ?? "";

    const pre = root.querySelector(".report-code") ?? root.appendChild(make("pre", { className: "report-code" }));
    this.editor = newEditor(/** @type {HTMLElement} */ (pre), {
      run: () => actions.run(this),
      complete: (cursor) => actions.complete(this, cursor),
      changed: () => {
        this.source = this.editor.box.value;
        actions.edited(this);
      },
    });
    this.editor.show(this.source);

    const list = [...root.querySelectorAll(".report-output")];
    const shelf = list[0]?.parentElement ?? root;
    /** The report's own outputs, and the latest. */
    this.saved = this.outputs = this.#seen = Object.assign(new Outputs(this.source, list), { controls });
    this.controls = new Controls(actions.read, () => actions.rerun(this));
    shelf.append(this.controls.root, this.saved.root);
    this.controls.show(controls, true);

    const reset = () => {
      this.editor.retype(original ?? "");
      this.reset();
      actions.edited(this);
    };
    this.run = button("Run", "run", () => (this.phase ? actions.stop(this) : actions.run(this)));
    this.status = make("span", { className: "live-status" });
    this.undo = original === undefined ? button("Delete cell", "quiet", () => actions.remove(this)) : button("Reset cell", "quiet", reset);
    this.mark = make("p", { className: "live-mark" }, "This output is out of date. ", button("Run again", "link", () => actions.run(this)));
    const bar = make("div", { className: "live-bar" }, this.run, this.status, this.undo, button("Add cell", "quiet", () => actions.addBelow(key)));
    this.editor.root.after(bar);
    // Notes stay in sight when the code is folded away.
    (bar.closest(".report-cell > details") ?? bar).after(...(heavy ? [make("p", { className: "live-note" }, tooHeavy)] : []), this.mark);
  }

  /** Brings the buttons and marks up to date. */
  refresh() {
    const edited = this.original !== undefined && this.source !== this.original;
    const ran = this.outputs !== this.saved;
    let says = edited ? "edited" : "";
    if (this.phase) says = `${this.phase}…`;
    else if (this.stopped) says = "stopped";
    else if (ran && this.outputs.empty && this.outputs.source === this.source) says = "ran, with no output";
    this.status.textContent = `Cell ${this.number}${says && " · "}${says}`;
    this.editor.box.ariaLabel = `Cell ${this.number}`;
    if (this.run.textContent !== (this.phase ? "Stop" : "Run")) this.run.textContent = this.phase ? "Stop" : "Run";
    this.run.title = this.phase ? "" : "Shift+Enter";
    this.undo.hidden = this.original !== undefined && !edited && !ran;
    this.undo.disabled = Boolean(this.phase);
    this.mark.hidden = !this.outdated || Boolean(this.phase);
    this.root.dataset.state = this.phase ? "running" : this.outdated ? "outdated" : ran ? "ran" : "saved";
  }

  /** Brings back the report's own outputs. */
  reset() {
    this.#show(this.saved);
    this.controls.reset();
    this.controls.show(this.saved.controls, true);
    this.outdated = this.stopped = false;
    // Their boxes have missed what was typed into those of a later run.
    for (const box of this.root.querySelectorAll("[data-box]")) box.dispatchEvent(new Event("takeaway-ready", { bubbles: true }));
  }

  /**
   * Takes the cell's text from the store, and reports whether anything changed.
   * A cell that the report has no outputs for shows what it last printed, until it is run.
   * @param {import("./arrange.js").Edit} [edit]
   */
  restore({ source, printed } = { source: this.original ?? "" }) {
    const retyped = source !== this.source;
    if (retyped) this.editor.show((this.source = source));
    if (this.phase) return retyped;
    if (retyped && (source === this.original || this.saved.empty)) this.reset();
    const earlier = this.outputs === this.saved || (this.outputs.stamp === "earlier" && this.outputs.root.textContent !== printed);
    if (!printed || !earlier || !this.saved.empty) return retyped;
    this.#show(new Outputs("", [], "earlier"));
    this.outputs.draw(0, make("pre", { className: "report-text" }, make("span", {}, printed)).outerHTML);
    return true;
  }

  /** Begins a run, unless it has begun. Its outputs are out of sight at first. @param {string} source */
  begin(source) {
    if (this.coming) return;
    this.coming = new Outputs(source, [], "unfinished");
    this.coming.root.classList.add("live-coming");
    this.controls.root.after(this.coming.root);
    this.stopped = false;
  }

  /** @param {number} index @param {string} html */
  draw(index, html) {
    if (this.coming && !this.smooth) this.#show(this.coming);
    this.coming?.draw(index, html);
  }

  /**
   * Ends the run, and reports whether its outputs have replaced the old.
   * @param {"ok" | "failed" | "stopped"} result
   * @param {string} stamp
   * @param {boolean} overtaken whether a control has moved since it began
   */
  end(result, stamp, overtaken) {
    const outputs = this.coming;
    this.coming = undefined;
    if (!outputs) return false;
    if (result === "stopped" && outputs !== this.#seen && (overtaken || outputs.list.length === 0)) {
      outputs.remove();
      return false;
    }
    this.outputs = Object.assign(outputs, { stamp });
    this.outdated = result === "stopped";
    if (!overtaken) this.controls.show(outputs.controls, result === "ok");
    if (this.smooth) outputs.drawn().then(() => (this.outputs === outputs ? this.#show(outputs) : outputs.remove()));
    else this.#show(outputs);
    return true;
  }

  /** Leaves the queue. A run that the machine has not ended counts as stopped. */
  rest() {
    this.end("stopped", "stopped", false);
    this.phase = "";
    this.smooth = false;
  }

  /** @param {Outputs} outputs */
  #show(outputs) {
    if (this.#seen !== outputs) this.#seen.remove();
    if (!outputs.root.isConnected) this.controls.root.after(outputs.root);
    outputs.root.classList.remove("live-coming");
    this.#seen = this.outputs = outputs;
  }
}
