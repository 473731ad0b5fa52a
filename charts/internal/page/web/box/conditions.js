// The grammar of conditions. From the loosest to the tightest: or, and, not, and claims about numbers.

import { Unreadable } from "./exact.js";
import { isCondition, joined, partsOf, properties, relations, term } from "./tree.js";
/** @import { Parser } from "./grammar.js" */

/** @type {(terms: Term[], claim: (one: Term) => Term) => Term} */
const anyOf = (terms, claim) => joined("or", terms.map(claim));

/**
 * @param {Parser} parser
 * @returns {Term}
 */
export function readAnything(parser) {
  /** @type {(op: string, items: Term[]) => Term} */
  const connect = (op, items) => {
    // "a and b are odd" says the same of each.
    for (let i = items.length - 2; i >= 0; i--) {
      const next = items[i + 1];
      if (isCondition(items[i]) || next.written) continue;
      const claim = next.op === "not" ? next.args[0] : next;
      if (!properties.includes(claim.op)) continue;
      items[i] = term(claim.op, items[i]);
      if (next.op === "not") items[i] = term("not", items[i]);
    }
    return joined(op, items);
  };
  const negation = () => readNegation(parser);
  const conjunction = () => connect("and", parser.several(negation, "and"));
  return connect("or", parser.several(conjunction, "or"));
}

/**
 * @param {Parser} parser
 * @returns {Term}
 */
function readNegation(parser) {
  if (parser.take("not", "!")) {
    const denied = parser.nested(() => readNegation(parser));
    return term("not", denied);
  }
  // "n is even and not a multiple of 4" goes on about n.
  const goesOn = parser.sees(["is", "multiple", "power"]) || (parser.sees(properties) && !parser.sees(["("], 1));
  const left = (goesOn && parser.subject) || parser.terms();
  parser.subject = left;
  const [is, denied] = [parser.take("is"), parser.take("not")];
  const claim = readClaim(parser, left, Boolean(is));
  if (!claim && (is || denied)) throw parser.stuck();
  return !claim ? left : denied ? term("not", claim) : claim;
}

/**
 * @param {Parser} parser
 * @param {Term} subject
 * @param {boolean} is whether that word came after it
 */
function readClaim(parser, subject, is) {
  const left = wholeSideMod(subject);
  const property = parser.take(...properties);
  if (property) return term(property, left);
  if (parser.take("divides", "|")) return term("divides", left, parser.terms());
  if (parser.take("power")) return term("power", left, parser.terms());
  if (parser.take("multiple")) return anyOf(readAlternatives(parser), (d) => term("divides", d, left));
  if (parser.take("in")) {
    const list = () => parser.several(() => parser.terms(), ",");
    const members = parser.sees(["(", "[", "{"]) ? parser.bracketed(list) : list();
    return anyOf(members, (member) => term("=", left, member));
  }
  const first = parser.take(...relations) ?? (is ? "=" : undefined);
  return first && readChain(parser, left, first);
}

/**
 * Reads "0", or "0 or 2", or in a rule "0, 2 or 5".
 * @param {Parser} parser
 */
function readAlternatives(parser) {
  const all = [wholeSideMod(parser.terms())];
  const separators = parser.vocabulary.rule ? ["or", ","] : ["or"];
  while (parser.sees(separators) && parser.tokens[parser.at + 1].kind === "number") {
    if (!parser.sees(["or", "and", ",", ")", "mod", "(mod"], 2) && parser.tokens[parser.at + 2].kind !== "end") break;
    parser.at++;
    all.push(parser.terms());
  }
  return all;
}

/**
 * Reads the rest of a < b ≤ c, of n = 0 or 2, or of n ≡ 1 (mod 4).
 * @param {Parser} parser
 * @param {Term} left
 * @param {string} first
 */
function readChain(parser, left, first) {
  const [ops, sides] = [[first], [[left]]];
  for (let /** @type {string | undefined} */ op = first; op;) {
    sides.push(op === "=" || op === "≠" ? readAlternatives(parser) : [wholeSideMod(parser.terms())]);
    if ((op = parser.take(...relations))) ops.push(op);
  }
  const values = sides[sides.length - 1];
  const last = values[values.length - 1];
  const congruence = last.written === "word" && left.op !== "mod" && ops.every((op) => op === "=" || op === "≠");
  if (congruence) values[values.length - 1] = last.args[0];
  const links = ops.map((op, i) => {
    if (i > 0 && sides[i].length > 1) throw new Unreadable("Put brackets round each condition that “or” joins.");
    const [[subject], others] = [sides[i], sides[i + 1]];
    if (!congruence && others.length === 1) return term(op, subject, others[0]);
    const any = anyOf(others, (other) =>
      congruence ? term("≡", subject, other, last.args[1]) : term("=", subject, other),
    );
    return op === "≠" ? term("not", any) : any;
  });
  return joined("and", links);
}

/**
 * On one side of a comparison, a + b mod 2 is (a + b) mod 2. With %, or in a formula, it is not.
 * @param {Term} side
 * @returns {Term}
 */
function wholeSideMod(side) {
  const [left, right] = side.args;
  if ((side.op !== "+" && side.op !== "-") || side.written || right.written !== "word") return side;
  if (partsOf(left).some((part) => part.op === "mod")) return side;
  return { ...term("mod", term(side.op, left, right.args[0]), right.args[1]), written: "word" };
}
