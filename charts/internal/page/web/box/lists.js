// Where lines are picked: the proof of an Order, and the options of a Choice. Each has a text input
// that holds the answer, and the buttons write in it.

import { button, element } from "../dom.js";
import { attempt, Unreadable } from "./exact.js";
import { textInput } from "./fields.js";
import { letterOf, readLetters, readOption } from "./proof.js";
import { typeset } from "./typeset.js";

/**
 * @param {string} label
 * @param {string} text
 * @param {() => void} press
 */
function lineButton(label, text, press) {
  const parts = [element("span", "label", [label]), element("span", "", typeset(text))];
  const made = element("button", "pick", parts, { type: "button", "data-label": label, "data-line": text });
  made.addEventListener("click", press);
  return made;
}

/**
 * Lets the up and down arrows walk through the lines, or with Shift or Alt call move.
 * @param {HTMLElement} field
 * @param {(line: HTMLElement, by: number) => void} [move]
 */
function walkLines(field, move) {
  field.addEventListener("keydown", (event) => {
    const lines = [.../** @type {NodeListOf<HTMLElement>} */ (field.querySelectorAll(".takeaway-pick"))];
    const at = lines.indexOf(/** @type {HTMLElement} */ (event.target));
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (at < 0 || !by) return;
    event.preventDefault();
    if (event.shiftKey || event.altKey) move?.(lines[at], by);
    else lines[at + by]?.focus();
  });
}

/**
 * @param {Host} host
 * @param {string[]} texts
 * @returns {Field}
 */
export function orderField(host, texts) {
  const input = textInput(host, "Or type the letters");
  const [proof, pool] = [element("ol", "proof", [], { "aria-label": "Your proof" }), element("div", "lines")];
  /** @type {number[]} */
  let chosen = [];

  /** @param {number[]} order */
  const arrange = (order) => {
    chosen = order;
    const focused = document.activeElement;
    proof.replaceChildren(...chosen.map((i) => rows[i]));
    for (const i of chosen) rows[i].prepend(lines[i]);
    pool.replaceChildren(...lines.filter((_, i) => !chosen.includes(i)));
    lines.forEach((line, i) => (line.ariaPressed = String(chosen.includes(i))));
    // An element that moves loses the focus, and the next key would go to the notebook.
    if (focused instanceof HTMLElement && field.contains(focused)) focused.focus({ preventScroll: true });
  };
  /** @param {number[]} order */
  const choose = (order) => {
    input.value = order.map(letterOf).join(" ");
    arrange(order);
    host.edited();
  };
  /** @type {(i: number, by: number) => void} */
  const move = (i, by) => {
    const [order, from] = [[...chosen], chosen.indexOf(i)];
    if (from < 0 || order[from + by] === undefined) return;
    [order[from], order[from + by]] = [order[from + by], i];
    choose(order);
  };
  const lines = texts.map((text, i) =>
    lineButton(letterOf(i), text, () =>
      choose(chosen.includes(i) ? chosen.filter((other) => other !== i) : [...chosen, i]),
    ),
  );
  const rows = texts.map((_, i) => {
    const up = button("up", "↑", () => move(i, -1));
    up.ariaLabel = `Move line ${letterOf(i)} up`;
    return element("li", "", [up]);
  });
  const typed = () => {
    const order = attempt(() => readLetters(input.value, texts.length));
    arrange(order instanceof Unreadable ? [] : order);
  };
  input.addEventListener("input", typed);

  const advice = element("div", "caption", [
    "Pick the lines in order. Pick one again to take it back. You may not need them all.",
  ]);
  const field = element("div", "form", [advice, proof, pool, element("div", "row", [input, host.submit])]);
  walkLines(field, (line, by) =>
    move(
      lines.findIndex((other) => other === line),
      by,
    ),
  );
  arrange([]);
  return {
    element: field,
    text: () => input.value,
    set(text) {
      input.value = text;
      typed();
    },
    mark(outcome) {
      lines.forEach(
        (line, i) =>
          (line.dataset.mark =
            i === outcome?.line ? "wrong" : outcome?.verdict === "right" && chosen.includes(i) ? "right" : ""),
      );
    },
  };
}

/**
 * @param {Host} host
 * @param {string[]} texts
 * @returns {Field}
 */
export function choiceField(host, texts) {
  const input = textInput(host, "Or type its number");
  const options = texts.map((text, i) =>
    lineButton(String(i + 1), text, () => {
      input.value = String(i + 1);
      host.check();
    }),
  );
  const field = element("div", "form", [element("div", "lines", options), element("div", "row", [input, host.submit])]);
  walkLines(field);
  return {
    element: field,
    text: () => input.value,
    set: (text) => void (input.value = text),
    mark(outcome) {
      const picked = attempt(() => readOption(input.value, texts.length));
      options.forEach((option, i) => {
        option.ariaPressed = String(i === picked);
        option.dataset.mark = (i === picked && outcome?.verdict) || "";
      });
    },
  };
}
