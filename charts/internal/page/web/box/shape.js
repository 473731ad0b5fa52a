// Tells whether two expressions have the same form.

import { spend } from "./exact.js";

/**
 * A text that is the same for expressions that differ only in the order of their terms and factors, in where
 * a minus stands, in the name of an index, or as x⁻¹ does from 1/x, 0.5 from 1/2, and x + 0 from x.
 * @param {Term} whole
 * @param {string[]} indices of the sums around it
 * @returns {string}
 */
export function shapeOf(whole, indices = []) {
  /** @type {(part: Term, negative: boolean) => string[]} */
  const summands = (part, negative) => {
    const [left, right] = part.args;
    if (part.op === "neg") return summands(left, !negative);
    if (part.op === "+" || part.op === "-")
      return [...summands(left, negative), ...summands(right, negative !== (part.op === "-"))];
    const all = factors(part, false);
    const flips = all.filter((factor) => factor === "-").length + Number(negative);
    const kept = all.filter((factor) => !["-", "*1", "/1"].includes(factor));
    return part.value?.a === 0n ? [] : ["+-"[flips % 2] + kept.sort().join("")];
  };
  /** @type {(part: Term, below: boolean) => string[]} */
  const factors = ({ op, args, name = "", value }, below) => {
    if (op === "neg") return ["-", ...factors(args[0], below)];
    if (op === "*" || op === "/") return [...factors(args[0], below), ...factors(args[1], below !== (op === "/"))];
    if (op === "^" && args[1].op === "neg") return factors({ op, args: [args[0], args[1].args[0]] }, !below);
    if (op === "^" && args[1].name === "1") return factors(args[0], below);
    const [sign, inverse] = below ? "/*" : "*/";
    if (value) return [sign + value.a, inverse + value.d];
    if (op === "+" || op === "-") return [`${sign}(${shapeOf({ op, args }, indices)})`];
    if (!args.length) return [sign + (indices.includes(name) ? "#" + indices.lastIndexOf(name) : name || op)];
    const binds = op === "sum" || op === "prod";
    const parts = args.map((arg, i) => shapeOf(arg, binds && i >= 2 ? [...indices, name] : indices));
    if (["min", "max", "gcd", "lcm", "xor"].includes(op)) parts.sort();
    return [`${sign}${op === "table" ? name : op}(${parts})`];
  };
  spend(4);
  return summands(whole, false).sort().join("");
}
