// A cell's controls. They stand above its outputs, and outlast them.

import { make } from "../../../../../charts/internal/page/web/dom.js";

/**
 * What a control says of itself, as in package session/controls.
 * @typedef {{key: string, kind: "int" | "float" | "choice" | "check" | "text", label: string, value: string, stops: string[] | null}} Description
 */

/** @typedef {(description: Description, typed: string) => Promise<{value?: string, problem?: string}>} Reader of typed numbers */

export class Controls {
  root = make("div", { className: "live-controls" });
  /** @type {Map<string, Control>} */
  #controls = new Map();
  /** The values that the reader has chosen, as the cell's program takes them. @type {string[] | undefined} */
  env;

  /** @param {Reader} read @param {() => void} changed */
  constructor(read, changed) {
    this.read = read;
    this.changed = () => {
      const moved = [...this.#controls].filter(([, control]) => control.moved);
      this.env = [`TAKEAWAY_CONTROLS=${new URLSearchParams(moved.map(([key, control]) => [key, control.value]))}`];
      changed();
    };
  }

  /** Lets the next run start from the values in the code. */
  reset() {
    this.env = undefined;
    for (const control of this.#controls.values()) control.moved = false;
  }

  /**
   * Shows the controls as a run described them. One that is there already is never moved, since it would lose the focus.
   * @param {Description[]} descriptions
   * @param {boolean} all whether the run came to its end, so that the others are gone
   */
  show(descriptions, all) {
    for (const [key, control] of this.#controls) {
      const now = descriptions.find((each) => each.key === key);
      if (now ? now.kind === control.kind : !all) continue;
      control.root.remove();
      this.#controls.delete(key);
    }
    descriptions.forEach((description, i) => {
      const control = this.#controls.get(description.key) ?? new Control(description, this);
      this.#controls.set(description.key, control);
      control.describe(description);
      if (!control.root.parentNode) this.root.insertBefore(control.root, this.root.children[i] ?? null);
    });
  }

  /** Returns a line for each control. */
  lines = () => [...this.#controls.values()].map((control) => control.line());
}

class Control {
  value = "";
  moved = false;
  #field;
  #slider = make("input", { type: "range", min: "0" });
  #problem = make("span", { className: "live-problem", role: "alert" });

  /** @param {Description} description @param {Controls} owner */
  constructor(description, owner) {
    const { kind, label } = (this.description = description);
    this.kind = kind;
    const input = make("input", { type: kind === "check" ? "checkbox" : "text" });
    const field = (this.#field = kind === "choice" ? make("select", {}) : input);
    this.root = make("div", { className: "live-control" }, make("label", {}, make("span", {}, label), field), this.#problem);

    /** @param {string} value */
    const choose = (value) => {
      const same = value === this.value;
      this.#set(value);
      if (same) return;
      this.moved = true;
      owner.changed();
    };
    const read = async () => {
      const typed = field.value;
      const { value = "", problem } = await owner.read(this.description, typed);
      if (field.value !== typed) return; // the reader has gone on
      if (problem) this.#complain(problem);
      else choose(value);
    };
    if (kind === "text") field.oninput = read;
    else if (kind === "check" || kind === "choice") field.onchange = () => choose(kind === "check" ? String(input.checked) : field.value);
    else {
      field.onchange = read;
      this.#slider.ariaLabel = label;
      this.#slider.oninput = () => choose(this.description.stops?.[this.#slider.valueAsNumber] ?? "");
      this.#problem.before(this.#slider);
    }
  }

  /** @param {string} problem */
  #complain(problem) {
    this.#problem.textContent = problem;
    this.#field.ariaInvalid = String(problem !== "");
  }

  /** @param {string} value */
  #set(value) {
    this.value = value;
    this.#complain("");
    if (this.#field instanceof HTMLInputElement && this.kind === "check") this.#field.checked = value === "true";
    else if (this.#field.value !== value) this.#field.value = value;
    if (!this.#slider.parentNode) return;
    const stops = this.description.stops ?? [];
    const distances = stops.map((stop) => (stop === value ? -1 : Math.abs(Number(stop) - Number(value)))); // a long number is rounded
    Object.assign(this.#slider, { max: stops.length - 1, value: distances.indexOf(Math.min(...distances)), ariaValueText: value });
  }

  /** Takes the range and the value that the program used. What the reader is typing stays, unless those have changed. @param {Description} description */
  describe(description) {
    const { stops, value } = description;
    const fresh = !this.root.parentNode || JSON.stringify(stops) !== JSON.stringify(this.description.stops);
    this.description = description;
    if (fresh && this.kind === "choice") this.#field.replaceChildren(...(stops ?? []).map((name, i) => new Option(name, String(i))));
    if (fresh || value !== this.value) this.#set(value);
  }

  line() {
    const { label, stops } = this.description;
    return `${label}: ${this.kind === "choice" ? stops?.[Number(this.value)] : this.value}`;
  }
}
