// Where mathematics is typed: one line, or the lines of a derivation.

import { button, element } from "../dom.js";
import { attempt, Unreadable } from "./exact.js";
import { parse, parseEquals } from "./grammar.js";
import { spell } from "./spell.js";
import { listed } from "./tokens.js";
import { formula } from "./typeset.js";

/**
 * A text input that Enter checks.
 * @param {Host} host
 * @param {string} placeholder
 */
export function textInput(host, placeholder, label = host.question) {
  const input = element("input", "input", [], {
    type: "text",
    "aria-label": label.replaceAll("$", ""),
    placeholder,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && host.check());
  input.addEventListener("input", host.edited);
  return input;
}

/**
 * Shows an input's text as it is read, while it is typed. A half-typed text leaves the last reading, faded.
 * @param {HTMLInputElement} input
 * @param {(text: string) => Term[]} read
 */
function mirror(input, read) {
  const shown = element("div", "mirror", [], { "aria-hidden": "true" });
  const update = () => {
    const tex = attempt(() =>
      read(input.value)
        .map((side) => spell(side, true))
        .join("="),
    );
    shown.toggleAttribute("data-stale", tex instanceof Unreadable);
    if (!(tex instanceof Unreadable)) shown.replaceChildren(formula(tex, true));
    else if (!input.value.trim()) shown.replaceChildren();
  };
  input.addEventListener("input", update);
  return {
    shown,
    /** @param {string} text */
    set(text) {
      input.value = text;
      shown.replaceChildren();
      update();
    },
  };
}

/**
 * A button that opens a short guide to typing, and the guide.
 * @param {Vocabulary} vocabulary
 */
function typingGuide({ variables: [x, y = "6"], functions, rule }) {
  const examples = [
    ...(rule
      ? [
          ["Conditions", `${x} > 9`, `${x} != 7`, `${x} is prime`, `${x} mod 9 = 5`, `7 divides ${x}`],
          ["Join them", "and", "or", "not"],
        ]
      : []),
    ["Arithmetic", `3${x} + 7`, `(${x} - 5)/9`, `${x}^3`, `${x} mod 9`, `${x}!`],
    ["Functions", "floor( )", "sqrt( )", "abs( )", "ln( )", `max(${x}, ${y})`, `gcd(${x}, ${y})`],
    ["Constants", "phi", "pi", "e"],
    ["Sums", `sum(j = 1..${x}, j^3)`],
    ...(functions.length ? [["Given", ...functions.map((name) => name + "( )")]] : []),
  ];
  const guide = element(
    "div",
    "guide",
    examples.map(([topic, ...forms]) =>
      element("div", "", [element("span", "", [topic]), ...forms.map((form) => element("code", "", [form]))]),
    ),
  );
  const toggle = button("guide", "?", () => (toggle.ariaExpanded = String(!(guide.hidden = !guide.hidden))));
  Object.assign(toggle, { title: "How to type", ariaLabel: "How to type", ariaExpanded: "false" });
  guide.hidden = true;
  return { toggle, guide };
}

/**
 * @param {Host} host
 * @param {Vocabulary} vocabulary
 * @returns {Field}
 */
export function expressionField(host, vocabulary) {
  const names = listed([...vocabulary.variables, ...vocabulary.functions.map((name) => name + "( )")]);
  const input = textInput(host, `${vocabulary.rule ? "A condition on" : "A formula in"} ${names}`);
  const { shown, set } = mirror(input, (text) => [parse(text, vocabulary)]);
  const { toggle, guide } = typingGuide(vocabulary);
  const row = element("div", "row", [input, host.submit, toggle, shown]);
  return { element: element("div", "form", [row, guide]), text: () => input.value, set };
}

export const mostSteps = 30;

/**
 * @param {Host} host
 * @param {Vocabulary} vocabulary
 * @param {Term} start
 * @returns {Field}
 */
export function stepsField(host, vocabulary, start) {
  const list = element("div", "steps");
  const inputs = () => [...list.querySelectorAll("input")];
  const text = () =>
    stepsIn(
      inputs()
        .map((input) => input.value)
        .join("\n"),
    ).join("\n");

  /** @param {string} line */
  const step = (line) => {
    const input = textInput(host, "The next line", "A line of: " + host.question);
    const { shown, set } = mirror(input, (typed) => parseEquals(typed, vocabulary));
    const row = element("div", "step", [input, shown]);
    set(line);
    input.addEventListener("keydown", (event) => {
      const all = inputs();
      const erased = event.key === "Backspace" && !input.value;
      const neighbour = all[all.indexOf(input) + (event.key === "ArrowDown" ? 1 : -1)];
      if (!neighbour || !(erased || event.key === "ArrowUp" || event.key === "ArrowDown")) return;
      event.preventDefault();
      neighbour.focus();
      if (erased) row.remove();
    });
    input.addEventListener("paste", (event) => {
      const pasted = stepsIn(event.clipboardData?.getData("text/plain") ?? "");
      if (pasted.length < 2) return;
      event.preventDefault();
      input.setRangeText(pasted[0]);
      row.after(...pasted.slice(1, mostSteps + 1).map(step));
      input.dispatchEvent(new Event("input"));
    });
    return row;
  };

  const { toggle, guide } = typingGuide(vocabulary);
  const given = element("div", "given", [formula(spell(start, true), true)]);
  const names = vocabulary.functions.map((name) => name + "( )");
  const advice = "Each line equals the one above." + (names.length ? ` You can use ${listed(names)}.` : "");
  list.append(step(""));
  return {
    element: element("div", "form", [
      given,
      list,
      element("div", "row", [host.submit, toggle, element("span", "caption", [advice])]),
      guide,
    ]),
    text,
    set: (lines) => list.replaceChildren(...(lines.trim() ? stepsIn(lines).slice(0, mostSteps + 1) : [""]).map(step)),
    mark(outcome, byReader) {
      const focused = list.contains(document.activeElement);
      const filled = inputs().filter((input) => input.value.trim());
      const fault = outcome?.line ?? (outcome?.verdict === "right" || outcome?.verdict === "close" ? Infinity : -1);
      for (const input of inputs()) {
        const i = filled.indexOf(input);
        const row = /** @type {HTMLElement} */ (input.parentElement);
        row.dataset.mark =
          i < 0 || i > fault ? "" : i === fault ? "wrong" : outcome?.verdict === "unread" ? "" : "right";
        if (outcome && i < 0 && filled.length) row.remove();
      }
      const goesOn = outcome?.verdict === "close" || outcome?.verdict === "recorded";
      if (goesOn && filled.length < mostSteps) list.append(step(""));
      if (byReader && (goesOn || focused)) (filled[fault] ?? inputs().at(-1))?.focus();
    },
  };
}

/** @param {string} text */
export function stepsIn(text) {
  return text.split(/[\r\n]+/).filter((line) => line.trim());
}
