// Lets the reader name a position by typing its numbers, where there are too many to point at.

import { button, element } from "./dom.js";

export class Entry {
  /**
   * @param {BoardSpec} spec
   * @param {string} action
   * @param {string} text of the button
   * @param {number[]} asked the piles that get a field
   * @param {() => void} submit
   */
  constructor(spec, action, text, asked, submit) {
    this.piles = spec.piles ?? [];
    this.asked = asked;
    this.fields = asked.map(() => element("input", "button count", [], { type: "number", inputmode: "numeric" }));
    this.button = button(action, text, submit);
    this.button.classList.add("takeaway-primary");
    const labels = asked.map((pile, i) => element("label", "", [(spec.names?.[pile] ?? "") + " ", this.fields[i]]));
    this.element = element("div", "row typed", [...labels, this.button]);
    for (const field of this.fields)
      field.addEventListener("keydown", (event) => {
        if (event.key === "Enter" && !event.shiftKey && !event.ctrlKey && !event.metaKey) this.button.click();
      });
  }

  /** The typed numbers, with NaN for an empty field. */
  get typed() {
    return this.fields.map((field) => field.valueAsNumber);
  }

  /** The one of these positions that has the typed numbers. @param {number[]} positions */
  among(positions) {
    const { typed } = this;
    return positions.find((position) => this.asked.every((pile, i) => this.piles[position][pile] === typed[i]));
  }

  /** @param {number} position */
  show(position) {
    this.asked.forEach((pile, i) => (this.fields[i].valueAsNumber = this.piles[position][pile]));
  }

  /** What is wrong with the typed numbers, if no game could allow them. */
  get fault() {
    if (this.typed.some((n) => n < 0)) return "A pile cannot go below zero: the least that it can hold is 0.";
    return this.typed.every(Number.isInteger) ? "" : "Type a whole number for each pile.";
  }
}
