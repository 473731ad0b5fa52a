// Makes questions as package ask does, from functions that give the true values, and tries texts on them.

import assert from "node:assert/strict";
import { questionOf } from "../question.js";

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
export const pairs = (first, last) => range(first, last).flatMap((a) => range(first, last).map((b) => [a, b]));
export const gcd = (a, b) => (b ? gcd(b, a % b) : a < 0 ? -a : a);

export function fraction(n, d) {
  const g = gcd(BigInt(n), BigInt(d)) * (d < 0 ? -1n : 1n);
  return BigInt(d) === g ? `${BigInt(n) / g}` : `${BigInt(n) / g}/${BigInt(d) / g}`;
}

/** A value as Go sends it. A float is good to nine digits. */
function sent(value) {
  if (typeof value !== "number" || (Number.isInteger(value) && value < 2 ** 30)) return String(value);
  const [digits, exponent] = value.toExponential(14).replace(".", "").split("e").map(BigInt);
  return "~" + (exponent > 14n ? digits * 10n ** (exponent - 14n) : fraction(digits, 10n ** (14n - exponent)));
}

export function harmonic(x) {
  let [n, d] = [0n, 1n];
  for (let k = 1n; k <= x; k++) {
    const step = k / gcd(d % k, k);
    [n, d] = [n * step + (d * step) / k, d * step];
  }
  return fraction(n, d);
}

export const table = (name, first, last, f) => ({ name, first, values: range(first, last).map((n) => sent(f(n))) });
export const E = table("E", 0, 60, harmonic);

const secret = ["model", "slips", "hints", "goal", "also", "via"];

/** The question with its key, and as a worksheet has it. */
function made(kind, spec, key, { using = [], ...options } = {}) {
  for (const [name, value] of Object.entries(options)) (secret.includes(name) ? key : spec)[name] = value;
  spec = { question: "?", ...spec, functions: using.map(({ name }) => name) };
  return { ...questionOf(kind, spec, { ...key, tables: using }), worksheet: questionOf(kind, spec, null) };
}

function over(variables, cases) {
  const size = (values) => values.reduce((sum, value) => sum + (Math.abs(value) || 0), 0);
  return [
    { variables: variables.match(/\S+/g) ?? [] },
    cases.map((one) => [one].flat()).sort((u, v) => size(u) - size(v)),
  ];
}

/** A number or a BigInt asks for a whole number, and a text such as "1/3" for a fraction. */
export const answer = (want, { tolerance = "0", ...options } = {}) =>
  made("answer", { whole: typeof want !== "string" }, { want: String(want), tolerance }, options);

export function formula(variables, all, value, options) {
  const [spec, cases] = over(variables, all);
  return made("formula", spec, { cases, values: cases.map((one) => sent(value(...one))) }, options);
}

export function rule(variables, all, holds, options) {
  const [spec, cases] = over(variables, all);
  const truth = cases.map((one) => Number(holds(...one))).join("");
  return made("rule", { ...spec, words: ["lost", "won"] }, { cases, holds: truth }, options);
}

/** Steps, or with a relation among the options a chain, or with an unknown an equation to solve. */
export function derivation(variables, all, start, goal, options = {}) {
  const [spec, cases] = over(variables, all);
  return made(
    options.unknown ? "solve" : options.relation ? "chain" : "steps",
    { ...spec, start },
    { cases, goal },
    options,
  );
}

/**
 * Requires a verdict, and part of a reply, for each text. In a row's texts " ¦ " or a new line stands between
 * two, and " ⏎ " between the lines of one. A worksheet must read each as the key does, unless it asks which
 * of two wrong readings is meant, or the key finds that it has no value.
 */
export function expect(question, ...rows) {
  const faults = [];
  for (const [verdict, part, texts] of rows) {
    for (const text of texts.split(/ ¦ |\n */).map((one) => one.replaceAll(" ⏎ ", "\n"))) {
      const got = question.judge(text);
      const reply = `${got.message} ${got.remark ?? ""}`;
      if (got.verdict !== verdict || !reply.includes(part))
        faults.push(`${text.slice(0, 90)}  is ${got.verdict}: ${reply.slice(0, 200)}  Want ${verdict}: ${part}`);
      const sheet = question.worksheet.judge(text);
      const excused = got.verdict === "unread" ? /could mean|^(Line \d+: )?(At|Here|That (takes|can))/ : /could mean/;
      if (sheet.read !== got.read && !excused.test(got.verdict === "unread" ? got.message : sheet.message))
        faults.push(
          `${text.slice(0, 90)}  is read as ${got.read} by the key, and the worksheet says: ${sheet.message}`,
        );
    }
  }
  assert.equal(faults.length, 0, "\n" + faults.join("\n"));
}

/** Seeded random numbers from 0 to below n. */
export function seeded(seed) {
  return (n) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * n);
}
