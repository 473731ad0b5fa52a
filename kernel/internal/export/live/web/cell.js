// One code cell: its text, its buttons and its outputs.

import { button, element, newEditor } from "./editor.js";

/**
 * @typedef {object} CellActions
 * @property {(cell: Cell) => void} changed
 * @property {(cell: Cell) => void} run
 * @property {(cell: Cell) => void} stop
 * @property {(cell: Cell) => void} addBelow
 * @property {(cell: Cell) => void} remove
 */

export class Cell {
  /**
   * @param {{key: string, heavy?: boolean, ignored?: boolean, added?: boolean}} facts
   * @param {string} original
   * @param {HTMLElement | null} block none if the report leaves the cell out
   * @param {CellActions} actions
   */
  constructor({ key, heavy = false, ignored = false, added = false }, original, block, actions) {
    this.key = key;
    this.heavy = heavy;
    this.ignored = ignored;
    this.added = added;
    this.block = block;
    this.original = this.source = original;
    this.root = /** @type {HTMLElement | null | undefined} */ (block?.querySelector(".report-cell"));
    /** The report's own outputs, and those on show. */
    this.saved = this.outputs = [...(this.root?.querySelectorAll(".report-output") ?? [])];
    this.shelf = this.saved[0]?.parentElement ?? this.root;
    /** The text and the fingerprint with which the outputs were made. @type {{source: string, fingerprint?: string} | undefined} */
    this.ran = undefined;
    /** What it waits for, while it runs or is queued. */
    this.phase = "";
    this.outdated = false;
    if (!this.root) return;

    const add = button("Add cell", "live-quiet", () => actions.addBelow(this));
    let pre = /** @type {HTMLElement | null} */ (this.root.querySelector(".report-code"));
    if (!pre && original === "" && this.saved.length === 0) this.root.append((pre = element("pre", "report-code")));
    if (!pre) {
      // Its code is withheld, as for a worksheet's question. The reader may work below it.
      this.root.append(element("div", "live-bar", {}, element("span", "live-status"), add));
      return;
    }
    const editor = newEditor(pre, {
      run: () => actions.run(this),
      changed: () => {
        this.source = editor.box.value;
        actions.changed(this);
      },
    });
    const reset = () => {
      if (this.source !== original) editor.retype(original);
      this.show(this.saved);
      this.ran = undefined;
      actions.changed(this);
    };
    this.view = {
      editor,
      run: button("Run", "live-run", () => (this.phase ? actions.stop(this) : actions.run(this))),
      status: element("span", "live-status"),
      undo: added ? button("Delete cell", "live-quiet", () => actions.remove(this)) : button("Reset cell", "live-quiet", reset),
      mark: element("p", "live-mark", {}, new Text("This output is out of date. "), button("Run again", "live-link", () => actions.run(this))),
    };
    editor.show(original);
    const bar = element("div", "live-bar", {}, this.view.run, this.view.status, this.view.undo, add);
    editor.root.after(bar);
    // Notes stay in sight when the code is folded away.
    const fold = bar.closest(".report-cell > details");
    const textContent = "This cell is too heavy for a browser, which gives it one thread. Make its numbers smaller, or run it in JupyterLab.";
    (fold ?? bar).after(...(heavy ? [element("p", "live-heavy", { textContent })] : []), this.view.mark);
  }

  /** @param {string} source */
  restore(source) {
    this.source = source;
    this.view?.editor.show(source);
  }

  /** Brings the buttons and marks up to date. @param {number} number */
  refresh(number) {
    if (!this.root || !this.view) return;
    const { editor, run, status, undo, mark } = this.view;
    const edited = !this.added && this.source !== this.original;
    editor.box.setAttribute("aria-label", `Cell ${number}`);
    run.textContent = this.phase ? "Stop" : "Run";
    run.title = this.phase ? "" : "Shift+Enter";
    status.textContent = `Cell ${number}`;
    if (this.phase) status.append(` · ${this.phase}…`);
    else if (this.ran?.source === this.source && this.outputs.length === 0) status.append(" · ran, with no output");
    else if (edited) status.append(" · edited");
    undo.hidden = Boolean(this.phase) || (!this.added && !edited && !this.ran);
    mark.hidden = !this.outdated || Boolean(this.phase);
    this.root.dataset.state = this.phase ? "running" : this.outdated ? "outdated" : this.ran ? "ran" : "saved";
  }

  /** Puts other outputs in place of those on show. @param {Element[]} outputs */
  show(outputs) {
    this.outputs.forEach(takeOut);
    this.shelf?.append(...outputs);
    this.outputs = outputs;
  }

  /** Replaces an output of the present run, or adds it. Its scripts run. @type {(index: number, html: string) => void} */
  draw(index, html) {
    const output = (this.outputs[index] ??= element("div", "report-output"));
    if (!output.isConnected) this.shelf?.append(output);
    rescueShared(output);
    output.replaceChildren(document.createRange().createContextualFragment(html));
  }
}

/** @param {Element} output */
function takeOut(output) {
  rescueShared(output);
  output.remove();
}

/** A script or style that figures share is in the page once, in the first output that has it. @param {Element} output */
function rescueShared(output) {
  document.body.append(...output.querySelectorAll("[data-takeaway-once]"));
}
