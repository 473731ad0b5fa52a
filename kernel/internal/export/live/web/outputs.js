// The outputs of one run of a cell.

import { make } from "../../../../../charts/internal/page/web/dom.js";
/** @import { Description } from "./controls.js" */

/** The heights, in pixels, past which outputs scroll in a box. Figures are worth more room than text. */
const tallest = { text: 900, figures: 5000 };

export class Outputs {
  #box = make("div", {});
  root = make("div", { className: "live-outputs" }, this.#box);
  /** @type {Description[]} */
  controls = [];

  /**
   * @param {string} source that gave them
   * @param {Element[]} list
   * @param {string} [stamp] by which the machine tells whether they are up to date. The report's own have none.
   */
  constructor(source, list, stamp) {
    this.source = source;
    this.list = list;
    this.stamp = stamp;
    this.#box.append(...list);
  }

  get empty() {
    return this.list.length + this.controls.length === 0;
  }

  /** Replaces an output, or adds it. Its scripts run. An error stands above long output. @param {number} index @param {string} html */
  draw(index, html) {
    const output = (this.list[index] ??= this.#box.appendChild(make("div", { className: "report-output" })));
    rescueShared(output);
    output.replaceChildren(document.createRange().createContextualFragment(html));
    const long = this.#box.className !== "" || this.#box.scrollHeight > (this.#box.querySelector(".takeaway, img") ? tallest.figures : tallest.text);
    if (!long) return;
    this.#box.className = "live-long";
    if (output.querySelector(".report-error")) this.#box.before(output);
  }

  /** Waits until the figures are drawn, but not for long: one in a closed fold never is. */
  async drawn() {
    for (let frames = 0; frames < 20 && this.root.querySelector('.takeaway[data-state="loading"]'); frames++) await new Promise(requestAnimationFrame);
  }

  remove() {
    rescueShared(this.root);
    this.root.remove();
  }

  /** Returns what they show, as plain text. */
  lines = () => this.list.map((output) => textOf(output).trimEnd());
}

/** @param {Node} node @returns {string} */
function textOf(node) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  if (node.matches("script, style")) return "";
  if (node.matches("[data-figure]")) return `[${JSON.parse(node.getAttribute("data-figure") ?? "").description || "A figure"}]`;
  if (node instanceof HTMLTableElement) return [...node.rows].map((row) => [...row.cells].map(textOf).join("\t")).join("\n");
  return [...node.childNodes].map(textOf).join("");
}

/** A script or style that figures share is in the page once, in the first output that has it. @param {Element} output */
function rescueShared(output) {
  document.body.append(...output.querySelectorAll("[data-takeaway-once]"));
}
