// The tree that a text is read into.

import { exact, spend, Unreadable } from "./exact.js";
import { spell } from "./spell.js";

export const relations = ["=", "≠", "<", "≤", ">", "≥"];
export const properties = ["odd", "even", "prime", "square", "whole"];
export const connectives = ["and", "or", "not"];
export const conditions = new Set([
  ...relations,
  ...properties,
  ...connectives,
  "≡",
  "divides",
  "power",
  "true",
  "false",
]);

/** @param {Term} part */
export const isCondition = (part) => conditions.has(part.op);

/**
 * Makes a term, if its parts are numbers where it needs numbers and conditions where it needs those.
 * @param {string} op
 * @param {Term[]} args
 * @returns {Term}
 */
export function term(op, ...args) {
  const logical = connectives.includes(op);
  const odd = args.find((arg) => isCondition(arg) !== logical);
  if (odd && logical)
    throw new Unreadable(`“${op}” needs a condition, such as ${spell(odd)} > 0, and ${spell(odd)} is a number.`);
  if (odd) throw new Unreadable(`“${spell(odd)}” is a condition, and stands where a number should.`);
  return { op, args };
}

/** @type {(n: number) => Term} */
export const numberTerm = (n) => ({ op: "number", args: [], name: String(n), value: exact(BigInt(n)) });

/** @type {(name: string) => Term} */
export const variableTerm = (name) => ({ op: "variable", args: [], name });

/** @type {(op: string, terms: Term[]) => Term} */
export const joined = (op, terms) => terms.reduce((left, right) => term(op, left, right));

/**
 * A term and all the terms in it.
 * @param {Term} whole
 */
export function partsOf(whole) {
  const parts = [whole];
  for (const part of parts) {
    spend(4);
    parts.push(...part.args);
  }
  return parts;
}

/** @param {Term} whole */
export const isConstant = (whole) => partsOf(whole).every(({ op }) => op !== "variable");

/** @type {(whole: Term, variable: string) => boolean} */
export const mentions = (whole, variable) =>
  partsOf(whole).some(({ op, name }) => op === "variable" && name === variable);

/**
 * Turns a + b mod 2 into (a + b) mod 2, if a sum has that form, and no other remainder.
 * @param {Term} sum
 * @returns {Term | undefined}
 */
export function wholeSideMod({ op, args: [left, right], written }) {
  if ((op !== "+" && op !== "-") || written || right.op !== "mod" || right.written === "bracketed") return;
  if (partsOf(left).some((part) => part.op === "mod")) return;
  return { ...term("mod", term(op, left, right.args[0]), right.args[1]), written: "word" };
}
