// The question that takes one number.

import { element } from "../dom.js";
import { compute } from "./compute.js";
import { absolute, compare, exact, magnitude, subtract, Unreadable, valueOf, valueText } from "./exact.js";
import { textInput } from "./fields.js";
import { formulaOpening, parse } from "./grammar.js";
import { fractionText, plainText, readNumber } from "./reading.js";
import { spell } from "./spell.js";

/**
 * Reads a single number if the text is one, since only that may have separators of every kind, and
 * else an expression.
 * @param {string} typed
 * @param {boolean} integer whether the question asks for one
 * @returns {{value: Value, read: string, echo: string, decimal?: Fraction}}
 */
function readAnswer(typed, integer) {
  const number = readNumber(typed.trim().replace(formulaOpening, ""), integer);
  if (number) {
    const read = fractionText(number, !plainText(typed).includes("/"));
    // 12.367 is written back as typed, but its writer may have meant thousands.
    const plain = read === typed.trim().replace("-", "−");
    const echo = !plain
      ? `Read as ${read}.`
      : /^−?[1-9]\d{0,2}\.\d{3}$/.test(read)
        ? `Read as ${read}, with a decimal point.`
        : "";
    return { value: exact(number.n, number.d), read, echo, decimal: read.includes(".") ? number : undefined };
  }
  let tree;
  try {
    tree = parse(typed, { variables: [], functions: [], rule: false });
  } catch (error) {
    throw error instanceof Unreadable ? new Unreadable("That does not read as a number. " + error.message) : error;
  }
  const value = compute(tree, { variables: new Map(), lookUp: () => exact(0n) });
  const read = valueText(value);
  return { value, read, echo: `Read as ${spell(tree)}, which is ${read}.` };
}

/** @returns {Kind} */
export function answerKind() {
  return {
    field(host) {
      const input = textInput(host, "Your answer");
      return {
        element: element("div", "row", [input, host.submit]),
        text: () => input.value,
        set: (text) => void (input.value = text),
      };
    },
    read: (text) => readAnswer(text, false).read,
    keyed(key) {
      const [want, tolerance] = /** @type {Exact[]} */ ([key.want, key.tolerance].map(valueOf));
      /** @type {(u: Value, v: Value, most?: Value) => boolean} */
      const near = (u, v, most = tolerance) => compare(absolute(subtract(u, v)), most) <= 0;
      const model = fractionText({ n: want.a, d: want.d }, tolerance.a !== 0n);
      return {
        model,
        shown: () => [model],
        judge(typed) {
          const { value, read, echo, decimal } = readAnswer(typed, tolerance.a === 0n && want.d === 1n);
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
