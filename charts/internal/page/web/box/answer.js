// The question that takes one number.

import { compute } from "./compute.js";
import { writerMay } from "./doubts.js";
import { absolute, compare, divide, exact, mostDigits, subtract, Unreadable, valueOf, valueText } from "./exact.js";
import { plainMaths } from "./notation.js";
import { madeUpScopes, parseFormula, vocabularyOf, withoutLabel } from "./parse.js";
import { decimalText, readDigits } from "./reading.js";
import { spell } from "./spell.js";
import { withoutUnit } from "./words.js";

/** @typedef {Answer & {value: Value, echo: string}} NumberAnswer */

/**
 * Reads a single number if the text is one, since only that may be very long or have separators of every kind,
 * and else an expression.
 * @param {string} typed
 * @param {QuestionSpec} spec
 * @returns {NumberAnswer}
 */
function readAnswer(typed, spec) {
  let text = withoutUnit(typed.trim(), spec.question);
  if (/\d \(.*\)$/.test(text) && writerMay("add an aside")) text = text.replace(/ \(.*\)$/, "");
  const plain = withoutLabel(plainMaths(text, 2 * mostDigits), []);
  if (!plain) throw new Unreadable("Type a number first.");
  if (plain.endsWith("..."))
    throw new Unreadable("The dots leave the number open. Type it in full, or as a fraction such as 2/7.");
  const [, sign, digits = "", percent, bottom] =
    /^([-+]?) ?(\d+(?=\/)|[\d ',._]*\d(?! ?\/))(?:( ?%)|\/(\d+))?$/.exec(plain) ?? [];
  const number = readDigits(digits, Boolean(spec.whole && !percent));
  if (number) {
    const value = /** @type {Exact} */ (
      divide(number, exact((sign === "-" ? -1n : 1n) * BigInt(percent ? 100 : (bottom ?? 1))))
    );
    const read = bottom ? valueText(value, 7, Infinity) : decimalText(value);
    // 12.367 is written back as typed, but its writer may have meant thousands.
    const point = /^−?[1-9]\d{0,2}\.\d{3}$/.test(read) ? `Read as ${read}, with a decimal point.` : "";
    return { value, read, echo: read === text.replace("-", "−") ? point : `Read as ${read}.` };
  }
  const vocabulary = vocabularyOf(spec);
  let tree;
  try {
    tree = parseFormula(text, vocabulary);
  } catch (error) {
    throw error instanceof Unreadable ? new Unreadable("That does not read as a number. " + error.message) : error;
  }
  const value = compute(tree, madeUpScopes(vocabulary)[0]);
  const spelt = spell(tree);
  const read = tree.value ? spelt : valueText(value);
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
        model: tolerance.a ? decimalText(want) : valueText(want, 7, Infinity),
        judge({ value, read, echo }) {
          if (near(value, want)) return { verdict: "right", read, message: echo };
          const slip = key.slips?.find((likely) => near(value, valueOf(likely.value)));
          if (slip) return { verdict: "wrong", read, message: echo, remark: slip.remark };
          // A decimal that is right in all of its three or more digits is a rounding, not a mistake.
          const [, units, places] = /^−?(\d+)\.(\d+)$/.exec(read) ?? [];
          const rounded = places && want.d !== 1n && String(BigInt(units + places)).length >= (units === "0" ? 2 : 3);
          if (rounded && near(value, want, exact(1n, 10n ** BigInt(places.length)))) {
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
