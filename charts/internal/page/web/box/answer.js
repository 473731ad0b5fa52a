// The question that takes one number.

import { compute } from "./compute.js";
import { writerMay } from "./doubts.js";
import { absolute, compare, exact, magnitude, subtract, Unreadable, valueOf, valueText } from "./exact.js";
import { madeUpScopes, parseFormula, vocabularyOf, withoutLabel } from "./parse.js";
import { fractionText, plainText, readNumber } from "./reading.js";
import { spell } from "./spell.js";
import { withoutUnit } from "./words.js";

/** @typedef {Answer & {value: Value, echo: string, decimal?: Fraction}} NumberAnswer */

/**
 * Reads a single number if the text is one, since only that may have separators of every kind, and
 * else an expression.
 * @param {string} typed
 * @param {QuestionSpec} spec
 * @returns {NumberAnswer}
 */
function readAnswer(typed, spec) {
  const text = withoutUnit(typed.trim(), spec.question);
  const euler = /e( [-+]|[-+] )/.test(text) || (/e[-+]/.test(text) && writerMay("mean Euler's number"));
  const number = !euler && readNumber(withoutLabel(text.replaceAll("$", ""), []), Boolean(spec.whole));
  if (number) {
    const read = fractionText(number, !plainText(text).includes("/"));
    // 12.367 is written back as typed, but its writer may have meant thousands.
    const plain = read === text.replace("-", "−");
    const echo = !plain
      ? `Read as ${read}.`
      : /^−?[1-9]\d{0,2}\.\d{3}$/.test(read)
        ? `Read as ${read}, with a decimal point.`
        : "";
    return { value: exact(number.n, number.d), read, echo, decimal: read.includes(".") ? number : undefined };
  }
  const vocabulary = vocabularyOf(spec);
  let tree;
  try {
    tree = parseFormula(text, vocabulary);
  } catch (error) {
    throw error instanceof Unreadable ? new Unreadable("That does not read as a number. " + error.message) : error;
  }
  const value = compute(tree, madeUpScopes(vocabulary)[0]);
  const [read, spelt] = [valueText(value), spell(tree)];
  return { value, read, spelt, echo: spelt === read ? `Read as ${read}.` : `Read as ${spelt}, which is ${read}.` };
}

/**
 * @param {QuestionSpec} spec
 * @returns {Kind<NumberAnswer>}
 */
export function answerKind(spec) {
  return {
    read: (text) => readAnswer(text, spec),
    keyed(key) {
      const [want, tolerance] = /** @type {Exact[]} */ ([key.want, key.tolerance].map(valueOf));
      /** @type {(u: Value, v: Value, most?: Value) => boolean} */
      const near = (u, v, most = tolerance) => compare(absolute(subtract(u, v)), most) <= 0;
      return {
        model: fractionText({ n: want.a, d: want.d }, tolerance.a !== 0n),
        judge({ value, read, echo, decimal }) {
          if (near(value, want)) return { verdict: "right", read, message: echo };
          const slip = key.slips?.find((likely) => near(value, valueOf(likely.value)));
          if (slip) return { verdict: "wrong", read, message: echo, remark: slip.remark };
          // A decimal that is right in all of its three or more digits is a rounding, not a mistake.
          const rounded =
            decimal && String(magnitude(decimal.n)).length >= 3 - Number(decimal.n < decimal.d) && want.d !== 1n;
          if (rounded && near(value, want, exact(1n, 10n ** BigInt(read.split(".")[1].length)))) {
            const remark = tolerance.a
              ? "Give it to more digits."
              : "That is the answer rounded. Can you give it exactly, as a fraction?";
            return { verdict: "close", read, message: echo, remark };
          }
          return { verdict: "wrong", read, message: echo, remark: key.hints?.length ? undefined : "Try again." };
        },
      };
    },
  };
}
