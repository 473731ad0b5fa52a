// Where a derivation is typed: a row for each line, with room for a reason beside it.

import { element } from "../dom.js";
import { givenNames, mirror, textInput, typingGuide } from "./fields.js";
import { linesIn, mostLines, stepsText } from "./lines.js";
import { listed } from "./names.js";
import { plainMaths } from "./notation.js";
import { parseLinks, vocabularyOf } from "./parse.js";
import { parseEquations } from "./solve.js";
import { spell } from "./spell.js";
import { spellLinks } from "./steps.js";
import { formula, typeset } from "./typeset.js";

/** A line as TeX. @type {(maths: string, spec: QuestionSpec) => string} */
const texOf = (maths, spec) =>
  spec.unknown
    ? parseEquations(maths, vocabularyOf(spec, true), spec.unknown)
        .map((one) => spell(one, true))
        .join("\\iff ")
    : spellLinks(parseLinks(plainMaths(maths), vocabularyOf(spec)), true);

/**
 * The sign that joins a line to the one above, unless the line brings its own.
 * @type {(maths: string, spec: QuestionSpec) => string}
 */
const signBefore = (maths, spec) =>
  /^\s*([=<>≤≥⇒⇔]|\\[lg]e)/.test(maths) || (spec.relation && !maths) ? "" : spec.unknown ? "⇔" : "=";

/** @param {QuestionSpec} spec */
function adviceFor({ unknown, relation = "", steps, functions = [] }) {
  const signs = "<≤".includes(relation) ? "=, < or <=" : "=, > or >=";
  return [
    unknown
      ? "Each line is an equation with the same solutions."
      : relation
        ? `Start each line with ${signs}.`
        : "Each line equals the one above.",
    steps ? ` Show at least ${stepsText(steps)} before the last line.` : "",
    functions.length ? ` You can use ${listed(functions.map((name) => name + "( )"))}.` : "",
  ].join("");
}

/**
 * For the teacher's key: the author's lines, with their reasons.
 * @param {string} model
 * @param {QuestionSpec} spec
 */
export function shownDerivation(model, spec) {
  const rows = linesIn(model).map(({ maths, reason }) => {
    const tex = maths && texOf(maths, spec);
    const sign = tex && signBefore(tex, spec);
    return element("div", "worked", [formula(`{}${sign} ${tex}`, true), element("span", "caption", typeset(reason))]);
  });
  return [formula(texOf(spec.start ?? "", spec), true), ...rows];
}

/**
 * @param {Host} host
 * @param {QuestionSpec} spec
 * @returns {Field}
 */
export function derivationField(host, spec) {
  const list = element("div", "steps");
  const rows = () => /** @type {HTMLElement[]} */ ([...list.children]);
  /** @param {HTMLElement} row */
  const textOf = (row) => {
    const [maths, reason] = [...row.querySelectorAll("input")].map((input) => input.value.trim());
    return reason ? `${maths} # ${reason}`.trim() : maths;
  };
  /** @param {HTMLElement | undefined} row */
  const focus = (row, column = 0) => row?.querySelectorAll("input")[column].focus();

  const rowOf = ({ maths, reason } = { maths: "", reason: "" }) => {
    const input = textInput(host, "The next line", "A line of: " + host.question);
    const why = textInput(host, "Why? (optional)", "The reason for this line");
    why.className = "takeaway-reason";
    why.value = reason;
    const { shown, set } = mirror(input, (typed) => texOf(linesIn(typed)[0]?.maths ?? "", spec));
    const row = element("div", "step", [input, shown, why]);
    const showSign = () => (row.dataset.sign = signBefore(input.value, spec));
    set(maths);
    showSign();
    input.addEventListener("input", showSign);
    row.addEventListener("keydown", (event) => {
      const erased = event.key === "Backspace" && event.target === input && !textOf(row);
      const neighbour = rows()[rows().indexOf(row) + (event.key === "ArrowDown" ? 1 : -1)];
      if (!neighbour || !(erased || event.key === "ArrowUp" || event.key === "ArrowDown")) return;
      event.preventDefault();
      focus(neighbour, Number(event.target === why));
      if (erased) row.remove();
    });
    input.addEventListener("paste", (event) => {
      const [first, ...others] = linesIn(event.clipboardData?.getData("text/plain") ?? "");
      if (!others.length) return;
      event.preventDefault();
      input.setRangeText(first.maths);
      why.value ||= first.reason;
      row.after(...others.slice(0, mostLines).map(rowOf));
      input.dispatchEvent(new Event("input"));
    });
    return row;
  };

  const { toggle, guide } = typingGuide(vocabularyOf(spec));
  const where = spec.where ? `\\quad\\text{where }${texOf(spec.where, spec)}` : "";
  const start = element("div", "given", [formula(texOf(spec.start ?? "", spec) + where, true)]);
  const foot = element("div", "row", [host.submit, toggle, element("span", "caption", [adviceFor(spec)])]);
  list.append(rowOf());
  return {
    element: element("div", "form", [...givenNames(spec), start, list, foot, guide]),
    text: () => rows().map(textOf).filter(Boolean).join("\n"),
    set: (text) => list.replaceChildren(...(text.trim() ? linesIn(text).map(rowOf) : [rowOf()])),
    mark(outcome, byReader) {
      const focused = list.contains(document.activeElement);
      const filled = rows().filter(textOf);
      const { verdict, line } = outcome ?? {};
      const fault = line ?? (verdict === "right" || verdict === "close" ? Infinity : -1);
      for (const row of rows()) {
        const i = filled.indexOf(row);
        row.dataset.mark = i < 0 || i > fault ? "" : i === fault ? verdict : verdict === "unread" ? "" : "right";
        if (outcome && i < 0 && filled.length) row.remove();
      }
      const goesOn = line === undefined && (verdict === "close" || verdict === "recorded");
      if (goesOn && filled.length < mostLines) list.append(rowOf());
      if (byReader && (goesOn || focused)) focus(filled[fault] ?? rows().at(-1));
    },
  };
}
