// The questions about a proof: the order of its lines, and a choice among reasons.

import { Unreadable } from "./exact.js";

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
 * @returns {Kind<Answer & {order: number[]}>}
 */
export function orderKind({ lines: texts = [] }) {
  return {
    read(text) {
      const order = readLetters(text, texts.length);
      return { order, read: order.map(letterOf).join(" ") };
    },
    keyed: ({ lines, model = "" }) => ({
      model,
      judge({ order, read }) {
        const base = { read, message: "" };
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
 * @returns {Kind<Answer>}
 */
export function choiceKind({ lines: texts = [] }) {
  return {
    read: (text) => ({ read: String(readOption(text, texts.length) + 1) }),
    keyed: ({ lines, model = "" }) => ({
      model,
      judge({ read }) {
        const { right, why } = lines[Number(read) - 1];
        return { verdict: right ? "right" : "wrong", read, message: "", remark: why };
      },
    }),
  };
}
