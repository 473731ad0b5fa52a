// Reads 1 + 1/2 + … + 1/x, or 1/x + … + 1, as a sum. The terms beside the dots must be the same but for
// numbers that all move on together, as in (E(1) − E(0)) + … + (E(x) − E(x − 1)).

import { integerOf, Unreadable } from "./exact.js";
import { spell } from "./spell.js";
import { numberTerm, term, variableTerm } from "./tree.js";

/** @typedef {[sign: string, term: Term]} Summand */

export const unclearDots = () =>
  new Unreadable("The pattern of the dots is not clear. Write the sum like this: sum(k = 1..10, 1/k).");

/**
 * Writes a term as a whole number plus whole multiples of variables, if it is that.
 * @param {Term} part
 * @returns {{constant: number, moving: string} | undefined} with the multiples as text
 */
function linearForm(part) {
  const [left, right] = part.args.map(linearForm);
  const whole = part.value && integerOf(part.value);
  if (whole !== undefined) return whole < 1e9 ? { constant: Number(whole), moving: "" } : undefined;
  if (part.op === "variable") return { constant: 0, moving: part.name ?? "" };
  if (!left || !right) return;
  if (part.op === "*" && !left.moving && !right.constant)
    return { constant: 0, moving: `${left.constant}(${right.moving})` };
  if (part.op !== "+" && part.op !== "-") return;
  const constant = part.op === "+" ? left.constant + right.constant : left.constant - right.constant;
  return { constant, moving: left.moving + (right.moving && part.op + right.moving) };
}

/** @typedef {{part: Term, other: Term, moving: string, constant: number}} Difference and the linear form of other */

/**
 * The parts of a term in whose place another has a different number, or nothing if the two differ in more than that.
 * @param {Term} part
 * @param {Term} other
 * @returns {Difference[] | undefined}
 */
function differences(part, other) {
  if (spell(part) === spell(other)) return [];
  const form = linearForm(other);
  if (form && linearForm(part)) return [{ part, other, ...form }];
  if (other.op === "number" && form) {
    // 1 may stand for 1/1, 16 for 4^2 where the last term is 4^m, and 9 for 3^2 where it is n^2.
    if (part.op === "/" && form.constant === 1) return differences(part, term("/", other, other));
    if (part.op !== "^") return;
    const [base, exponent] = part.args.map((arg) => Number(arg.name));
    const j = Math.round(exponent ? form.constant ** (1 / exponent) : Math.log(form.constant) / Math.log(base));
    if (!Number.isSafeInteger(j) || (exponent ? j ** exponent : base ** j) !== form.constant) return;
    return differences(part.args[exponent ? 0 : 1], numberTerm(j));
  }
  if (other.op !== part.op || other.name !== part.name || other.args.length !== part.args.length) return;
  const all = part.args.map((arg, i) => differences(arg, other.args[i]));
  return all.every((found) => found !== undefined) ? all.flat() : undefined;
}

/**
 * Replaces the summands that follow the pattern, on both sides of the dots, by a sum.
 * @param {Summand[]} before
 * @param {Summand[]} after
 * @param {Token[]} tokens whose names the index must avoid
 * @returns {Summand[]}
 */
export function fillDots(before, after, tokens) {
  const name = [..."kjimnpq"].find((letter) => !tokens.some((token) => token.text === letter)) ?? "index";
  const outwards = [...before].reverse();
  const rising = risingSum(outwards, after, name);
  const falling = rising ? undefined : risingSum(after, outwards, name);
  const { sum, low, high } = rising ?? falling ?? {};
  if (!sum) throw unclearDots();
  return [...outwards.slice(rising ? low : high).reverse(), ["+", sum], ...after.slice(rising ? high : low)];
}

/**
 * The sum that runs from numbers on one side of the dots up to the other side, if there is one, and
 * how many summands of each side it takes in.
 * @param {Summand[]} lows from the dots outwards
 * @param {Summand[]} highs likewise
 * @param {string} name of the index
 */
function risingSum(lows, highs, name) {
  const top = highs[0][1];
  const pattern = differences(top, lows[0][1]) ?? [];
  if (!pattern.length || pattern.some(({ moving }) => moving)) return;
  const offsets = pattern.map(({ constant }) => constant - pattern[0].constant);
  const own = pattern.map((one) => ({ ...one, other: one.part, ...linearForm(one.part) }));

  /** The index at which a summand follows the pattern, if it does. @param {Summand} [summand] */
  const indexOf = (summand) => {
    const found = summand === highs[0] ? own : summand && differences(top, summand[1]);
    if (found?.length !== pattern.length) return;
    const [{ moving, constant }] = found;
    if (
      found.some(
        (one, i) => one.part !== pattern[i].part || one.moving !== moving || one.constant !== constant + offsets[i],
      )
    )
      return;
    return found[0];
  };
  let [first, last] = [pattern[0], indexOf(highs[0])];
  if (!last || (!last.moving && last.constant < first.constant)) return;

  // The terms further out belong to the sum as long as they go on in equal steps.
  let [low, high, step] = [1, 1, 0];
  for (let next; (next = indexOf(lows[low])) && !next.moving && next.constant < first.constant; low++) {
    if (step && first.constant - next.constant !== step) throw unclearDots();
    [first, step] = [next, first.constant - next.constant];
  }
  step ||= 1;
  for (
    let next;
    (next = indexOf(highs[high])) && next.moving === last.moving && next.constant === last.constant + step;
    high++
  )
    last = next;
  // In 1 − 1/2 + 1/3 + … the signs are part of the pattern.
  if ([...lows.slice(0, low), ...highs.slice(0, high)].some(([sign]) => sign !== "+")) throw unclearDots();

  const index = variableTerm(name);
  /** @type {(part: Term) => Term} */
  const general = (part) => {
    const offset = offsets[pattern.findIndex((one) => one.part === part)];
    if (offset === undefined) return { ...part, args: part.args.map(general) };
    return offset ? term(offset > 0 ? "+" : "-", index, numberTerm(Math.abs(offset))) : index;
  };
  const only = step > 1 ? [term("≡", index, first.other, numberTerm(step))] : [];
  return { sum: { op: "sum", name, args: [first.other, last.other, general(top), ...only] }, low, high };
}
