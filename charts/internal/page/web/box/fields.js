// Where a line of mathematics is typed.

import { button, element } from "../dom.js";
import { attempt, Unreadable } from "./exact.js";
import { listed } from "./names.js";
import { parse, vocabularyOf } from "./parse.js";
import { spell } from "./spell.js";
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
 * @param {(text: string) => string} texOf
 */
export function mirror(input, texOf) {
  const shown = element("div", "mirror", [], { "aria-hidden": "true" });
  const update = () => {
    const tex = attempt(() => texOf(input.value));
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
export function typingGuide({ variables: [x = "2", y = "6"], functions, rule }) {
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

/** The names that a question defines, with what they stand for. @param {QuestionSpec} spec */
export function givenNames(spec) {
  return (spec.definitions ?? []).map(({ name, value }) =>
    element("div", "given", [
      formula(`\\text{Here }${name} = ${spell(parse(value, vocabularyOf(spec)), true)}.`, true),
    ]),
  );
}

/**
 * @param {Host} host
 * @returns {Field}
 */
export function numberField(host) {
  const input = textInput(host, "Your answer");
  return {
    element: element("div", "row", [input, host.submit]),
    text: () => input.value,
    set: (text) => void (input.value = text),
  };
}

/**
 * @param {Host} host
 * @param {QuestionSpec} spec
 * @param {boolean} rule
 * @returns {Field}
 */
export function expressionField(host, spec, rule) {
  const vocabulary = vocabularyOf(spec, rule);
  const names = listed([...vocabulary.variables, ...vocabulary.functions.map((name) => name + "( )")]);
  const input = textInput(host, `${rule ? "A condition on" : "A formula in"} ${names}`);
  const { shown, set } = mirror(input, (text) => spell(parse(text, vocabulary), true));
  const { toggle, guide } = typingGuide(vocabulary);
  const row = element("div", "row", [input, host.submit, toggle, shown]);
  return { element: element("div", "form", [...givenNames(spec), row, guide]), text: () => input.value, set };
}
