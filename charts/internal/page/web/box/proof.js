// The questions about a proof: the order of its lines, and a choice among reasons.

import { element } from "../dom.js";
import { Unreadable } from "./exact.js";
import { choiceField, orderField } from "./lists.js";
import { typeset } from "./typeset.js";

/** @param {number} i */
export const letterOf = (i) => String.fromCharCode(65 + i);

/**
 * Reads "C A D", "c, a, d", "CAD" or "C → A → D".
 * @param {string} text
 * @param {number} count of lines
 */
export function readLetters(text, count) {
  const letters = [
    ...text
      .normalize("NFKC")
      .toUpperCase()
      .replace(/[\s,;.>→()[\]-]/g, ""),
  ];
  if (letters.length === 0) throw new Unreadable("Pick the first line of the proof.");
  return letters.map((letter, at) => {
    const i = letter.charCodeAt(0) - 65;
    if (i < 0 || i >= count)
      throw new Unreadable(`There is no line “${letter}”. The lines are A to ${letterOf(count - 1)}.`);
    if (letters.indexOf(letter) < at) throw new Unreadable(`Line ${letter} is there twice.`);
    return i;
  });
}

/**
 * @param {QuestionSpec} spec
 * @returns {Kind}
 */
export function orderKind({ lines: texts = [] }) {
  /** @param {string} text */
  const read = (text) => readLetters(text, texts.length).map(letterOf).join(" ");
  return {
    field: (host) => orderField(host, texts),
    read,
    keyed: ({ lines, model = "" }) => ({
      model,
      shown: () => [
        `${model}, or any order in which no line leans on a later one.`,
        ...lines.flatMap(({ right, why = "" }, i) =>
          right ? [] : [element("div", "", [`Not ${letterOf(i)}. `, ...typeset(why)])],
        ),
      ],
      judge(text) {
        const order = readLetters(text, texts.length);
        const base = { read: read(text), message: "" };
        for (const [at, line] of order.entries()) {
          const { right, needs = [], why } = lines[line];
          if (!right)
            return {
              ...base,
              verdict: "wrong",
              line,
              message: `Line ${letterOf(line)} does not belong in the proof.`,
              remark: why,
            };
          if (!needs.every((need) => order.slice(0, at).includes(need)))
            return {
              ...base,
              verdict: "wrong",
              line,
              message: `Line ${letterOf(line)} leans on something that is not yet shown.`,
            };
        }
        if (order.length === lines.filter((line) => line.right).length)
          return { ...base, verdict: "right", message: "Each line follows from those before it." };
        return {
          ...base,
          verdict: "close",
          headline: "Go on.",
          message: "Those lines are in order, but the proof is not finished.",
        };
      },
    }),
  };
}

/**
 * Reads "2", "(2)", "line 2" or "B".
 * @param {string} text
 * @param {number} count of options
 */
export function readOption(text, count) {
  const [, digits, letter] =
    /^(?:line|option|step)?[\s(#]*(?:(\d+)|([a-z]))[\s).]*$/.exec(text.normalize("NFKC").trim().toLowerCase()) ?? [];
  const i = letter ? letter.charCodeAt(0) - 97 : Number(digits) - 1;
  if (!(i >= 0 && i < count)) throw new Unreadable(`Pick one option, or type its number, from 1 to ${count}.`);
  return i;
}

/**
 * @param {QuestionSpec} spec
 * @returns {Kind}
 */
export function choiceKind({ lines: texts = [] }) {
  return {
    field: (host) => choiceField(host, texts),
    read: (text) => String(readOption(text, texts.length) + 1),
    keyed: ({ lines, model = "" }) => ({
      model,
      shown: () =>
        lines.flatMap(({ right, why = "" }, i) => (right ? [element("div", "", [`${i + 1}. `, ...typeset(why)])] : [])),
      judge(text) {
        const i = readOption(text, texts.length);
        return { verdict: lines[i].right ? "right" : "wrong", read: String(i + 1), message: "", remark: lines[i].why };
      },
    }),
  };
}
