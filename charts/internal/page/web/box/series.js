// The grammar of sums and products, as books, TeX and algebra programs write them.

import { readAnything } from "./conditions.js";
import { writerMay } from "./doubts.js";
import { Unreadable } from "./exact.js";
import { isCondition, joined, mentions, numberTerm, term, variableTerm } from "./tree.js";
/** @import { Parser } from "./grammar.js" */

/**
 * Reads "k = 1..n" or "d | n", if that comes next. TeX gives the last index later.
 * @param {Parser} parser
 */
function readRange(parser) {
  if (parser.token.kind !== "variable" || !parser.sees(["=", "from", "in", "|", "divides"], 1)) return;
  const name = parser.token.text;
  const divisors = parser.sees(["|", "divides"], 1);
  parser.at += 2;
  const first = parser.terms();
  if (divisors) return { name, first: numberTerm(1), last: first, only: [term("divides", variableTerm(name), first)] };
  return { name, first, last: parser.take("..", "...", ",") ? parser.terms() : undefined, only: [] };
}

/**
 * Reads a sum or a product, with its range before or after its term.
 * @param {Parser} parser
 * @param {string} op
 * @returns {Term}
 */
export function readSeries(parser, op) {
  /** @type {ReturnType<typeof readRange>} */
  let range;
  /** @type {Term[]} */
  let items = [];
  const linked = () => parser.take(",", "for", "from", "of", "if");
  const early = parser.script("^");
  parser.take("_");
  if (parser.sees(["(", "[", "{"])) {
    parser.bracketed(() => {
      do if (range || !(range = readRange(parser))) items.push(readAnything(parser));
      while (linked());
      return true;
    });
  } else {
    linked();
    range = readRange(parser);
  }
  if (range) range.last ??= early ?? parser.script("^");
  if (!range && items.length === 4) {
    // sum(1/k, k, 1, n) or sum(k, 1, n, 1/k)
    const { op: second, name = "" } = items[1];
    const termFirst =
      second === "variable" && (!parser.vocabulary.variables.includes(name) || mentions(items[0], name));
    const [index, first, last] = items.splice(Number(termFirst), 3);
    if (index.op === "variable") range = { name: index.name ?? "", first, last, only: [] };
  }
  if (items.every(isCondition)) {
    linked();
    const first = parser.factors();
    items.push(parser.sees(["+", "-"]) && writerMay("sum all that follows") ? parser.terms(first) : first);
  }
  if (!range && linked()) range = readRange(parser);
  const bodies = items.filter((item) => !isCondition(item));
  if (!range?.last || (early && range.last !== early) || bodies.length !== 1)
    throw new Unreadable(`Write it like this: ${op}(k = 1..10, 1/k).`);
  const only = [...range.only, ...items.filter(isCondition)];
  const { args } = term(op, range.first, range.last, bodies[0]);
  return { op, name: range.name, args: only.length ? [...args, joined("and", only)] : args };
}
