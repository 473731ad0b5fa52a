// Looks for solutions of an equation in one unknown. Floats only suggest where to look: whoever asks checks
// each suggestion with the arithmetic that knows its own error.

import { compute } from "./compute.js";
import { NoValue, orNoValue, rough, roughly, spend } from "./exact.js";
import { mentions } from "./tree.js";

/** @type {Record<string, (u: number, v: number) => number>} */
const floatOperations = {
  "+": (u, v) => u + v,
  "-": (u, v) => u - v,
  "*": (u, v) => u * v,
  "/": (u, v) => u / v,
  "^": Math.pow,
  neg: (u) => -u,
};

/** From a millionth to a million on each side of 0, with each point about 15% beyond the last. */
const positive = Array.from({ length: 193 }, (_, i) => 1.01 * 10 ** (i / 16 - 6));
const grid = [...positive.map((x) => -x).reverse(), ...positive];

/** @type {(scope: Scope, unknown: string, value: Value) => Scope} */
export const withValue = (scope, unknown, value) => ({
  ...scope,
  variables: new Map(scope.variables).set(unknown, value),
});

/**
 * An expression as a function of the unknown, which gives NaN where it has no value.
 * @param {Term} part
 * @param {string} unknown
 * @param {Scope} scope
 * @returns {(x: number) => number}
 */
function curveOf(part, unknown, scope) {
  /** @param {number} x */
  const slowly = (x) => {
    const value = orNoValue(() => roughly(compute(part, withValue(scope, unknown, rough(x)))));
    return value instanceof NoValue ? NaN : value.x;
  };
  if (!mentions(part, unknown)) {
    const constant = slowly(0);
    return () => constant;
  }
  if (part.op === "variable") return (x) => x;
  const f = floatOperations[part.op];
  if (!f) return slowly;
  const [u, v = () => 0] = part.args.map((arg) => curveOf(arg, unknown, scope));
  return (x) => f(u(x), v(x));
}

/**
 * The place between two others where a test starts to pass, by halving.
 * @param {number} low
 * @param {number} high
 * @param {(x: number) => boolean} passes
 */
function boundary(low, high, passes) {
  for (let i = 0; i < 56; i++) {
    const middle = (low + high) / 2;
    [low, high] = passes(middle) ? [low, middle] : [middle, high];
  }
  return low;
}

/**
 * The places, nearest to 0 first, where the two sides of an equation cross or come closest.
 * @param {Term} equation
 * @param {string} unknown
 * @param {Scope} scope
 * @param {number[]} known solutions, which are fenced off so that they hide no neighbour
 */
export function likelyRoots({ args }, unknown, scope, known) {
  const [left, right] = args.map((side) => curveOf(side, unknown, scope));
  /** @param {number} x */
  const gap = (x) => (spend(2), left(x) - right(x));
  // Where the sides agree in nine digits, the sign of their gap may be noise.
  const points = [...grid, ...known.flatMap((x) => [x * 0.999, x * 1.001])]
    .sort((u, v) => u - v)
    .map((x) => ({ x, y: gap(x) }))
    .filter(({ x, y }) => Math.abs(y) > 1e-9 * Math.abs(left(x)) && Number.isFinite(y));
  /** @type {(low: number, high: number) => number} */
  const crossing = (low, high) => {
    const below = gap(low) < 0;
    return boundary(low, high, (x) => gap(x) < 0 !== below);
  };
  const found = points.flatMap(({ x, y }, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    if (after && after.y < 0 !== y < 0) return [crossing(x, after.x)];
    if (!before || !after || before.y / y < 1.001 || after.y / y < 1) return [];
    // A dip may touch 0, or cross it twice. A long step sees through noise, and a short one is more precise.
    const lowest = [1e-4, 1e-9].map((share) => {
      const step = (after.x - before.x) * share;
      return boundary(before.x, after.x, (at) => gap(at + step) / y > gap(at - step) / y);
    });
    return gap(lowest[0]) / y < 0 ? [...lowest, crossing(before.x, lowest[0]), crossing(lowest[0], after.x)] : lowest;
  });
  return found.sort((u, v) => Math.abs(u) - Math.abs(v));
}
