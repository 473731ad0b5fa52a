// The question that takes prose, which a person marks.

import { element } from "../dom.js";
import { typeset } from "./typeset.js";

const mostCharacters = 20_000;

/**
 * A student's text with its formulas set. One that is too long or too deeply nested stays as typed.
 * @param {string} text
 */
export function written(text) {
  const shown = element("div", "written", [text]);
  shown.style.whiteSpace = "pre-wrap"; // also where a page shows it outside its box
  try {
    if (text.length <= mostCharacters) shown.replaceChildren(...typeset(text));
  } catch {}
  return shown;
}

/**
 * @param {Host} host
 * @param {number} rows
 * @returns {Field}
 */
function proseField(host, rows) {
  const area = element("textarea", "input prose", [], { rows, "aria-label": host.question.replaceAll("$", ""), autocomplete: "off" });
  const preview = element("div", "preview", [], { style: `--takeaway-rows: ${rows}` });
  const update = () => {
    preview.replaceChildren(...(area.value.trim() ? [written(area.value)] : []));
    preview.toggleAttribute("data-plain", !preview.querySelector("math"));
  };
  area.addEventListener("input", () => (update(), host.edited()));
  area.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey) && area.closest(".jp-Cell")) host.check();
  });
  update();
  const advice = element("span", "caption", ["Put mathematics between dollar signs: $x^2 \\le \\frac{n}{2}$."]);
  return {
    element: element("div", "form", [area, preview, element("div", "row", [host.submit, advice])]),
    text: () => area.value,
    set: (text) => ((area.value = text), update()),
  };
}

/**
 * @param {string} text
 * @returns {Outcome}
 */
function record(text) {
  const read = text.trim();
  if (!read) return { verdict: "unread", read, message: "Write your answer first." };
  if (text.length > mostCharacters) return { verdict: "unread", read: "", message: "That is more than the limit of 20,000 characters." };
  return { verdict: "recorded", read, message: "" };
}

/** @param {QuestionSpec & {rows?: number}} spec */
export function proseKind({ rows = 8 }) {
  return { field: (/** @type {Host} */ host) => proseField(host, rows), judge: record, model: "", shown: () => [] };
}
