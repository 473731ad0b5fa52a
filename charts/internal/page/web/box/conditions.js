// The grammar of conditions. From the loosest to the tightest: or, and, not, and claims about numbers.

import { writerMay } from "./doubts.js";
import { Unreadable } from "./exact.js";
import { isCondition, isConstant, joined, properties, relations, term } from "./tree.js";

/** @import { Parser } from "./grammar.js" */
/** @typedef {(subject: Term) => Term} Claim */

/** @type {(terms: Term[], claim: Claim) => Term} */
const anyOf = (terms, claim) => joined("or", terms.map(claim));

/**
 * @param {Parser} parser
 * @returns {Term}
 */
export function readAnything(parser) {
  const negation = () => readNegation(parser);
  const conjunction = () => joined("and", parser.several(negation, "and"));
  return joined("or", parser.several(conjunction, "or"));
}

/**
 * Reads what a claim is about: "a", "a and b", "a or b", or in a rule "a, b".
 * @param {Parser} parser
 * @returns {Subjects}
 */
function readSubjects(parser) {
  // "n is even and not a multiple of 4" goes on about n.
  const goesOn =
    parser.sees(["is", "multiple", "power", "less", "more", ...relations]) ||
    (parser.sees(properties) && !parser.sees(["("], 1));
  if (goesOn && parser.sees(["or"], -1) && parser.denied && !parser.sees(["is"]))
    throw new Unreadable("It is not clear how far “not” reaches. Write each condition in full.");
  if (goesOn && parser.subjects) return parser.subjects;
  const terms = [parser.terms()];
  const joints = parser.sees(["or"]) ? ["or"] : parser.vocabulary.rule && parser.depth === 0 ? ["and", ","] : ["and"];
  if (isCondition(terms[0])) return { terms, joint: "and" };
  while (parser.take(...joints)) terms.push(parser.terms());
  return (parser.subjects = { terms, joint: joints[0] });
}

/**
 * @param {Parser} parser
 * @returns {Term}
 */
function readNegation(parser) {
  if (parser.take("not", "!")) {
    const denied = parser.nested(() => readNegation(parser));
    parser.denied = true;
    return term("not", denied);
  }
  const { terms, joint } = readSubjects(parser);
  const both = () => terms.length === 2 && joint === "and" && parser.take("both");
  const [is, , denied, notBoth] = [parser.take("is"), both(), parser.take("not"), both()];
  const claim = readClaim(parser, Boolean(is));
  if (!claim && (is || denied)) throw parser.stuck();
  if (!claim) return joined(joint, terms);
  parser.denied = Boolean(denied);
  const claims = terms.map((subject) => (denied && !notBoth ? term("not", claim(subject)) : claim(subject)));
  return notBoth ? term("not", joined(joint, claims)) : joined(joint, claims);
}

/**
 * @param {Parser} parser
 * @param {boolean} is whether that word came before it
 * @returns {Claim | undefined}
 */
function readClaim(parser, is) {
  const property = parser.take(...properties);
  if (property) return (subject) => term(property, subject);
  if (parser.take("divides", "|")) {
    const multiple = parser.terms();
    return (subject) => term("divides", subject, multiple);
  }
  if (parser.sees(["multiple", "power"])) return readFamily(parser);
  if (parser.take("in")) {
    const list = () => parser.several(() => parser.terms(), ",");
    const interval = parser.sees(["(", "["]);
    const members = interval || parser.sees(["{"]) ? parser.bracketed(list) : list();
    if (interval && members.length === 2)
      throw new Unreadable("Write a set as {1, 5}, and an interval as 1 <= n <= 5.");
    return (subject) => anyOf(members, (member) => term("=", subject, member));
  }
  const first =
    parser.take(...relations) ?? { less: "<", more: ">" }[parser.take("less", "more") ?? ""] ?? (is ? "=" : undefined);
  return first === undefined ? first : readChain(parser, first);
}

/**
 * Reads "a multiple of 2 or 3", "a power of 2", or "a multiple of 4 plus 1".
 * @param {Parser} parser
 * @returns {Claim}
 */
function readFamily(parser) {
  const power = parser.take("multiple", "power") === "power";
  const bases = readAlternatives(parser);
  return (subject) =>
    anyOf(bases, (base) => {
      // Nobody writes 4 + 1 for 5, but b + 1 may well be the number meant.
      const shifted = /^[-+]$/.test(base.op) && !base.written && (isConstant(base) || writerMay("add to a multiple"));
      const [n, of] = shifted
        ? [term(base.op === "+" ? "-" : "+", subject, base.args[1]), base.args[0]]
        : [subject, base];
      return power ? term("power", n, of) : term("divides", of, n);
    });
}

/**
 * Reads "0", or "0 or 2", or in a rule "0, 2 or 5".
 * @param {Parser} parser
 */
function readAlternatives(parser) {
  const all = [parser.terms()];
  const separators = parser.vocabulary.rule ? ["or", ","] : ["or"];
  while (parser.sees(separators)) {
    const { at, subjects } = parser;
    parser.take(",");
    parser.take("or");
    const next = (parser.seesFactor() || parser.sees(["-"])) && parser.terms();
    const ends = parser.token.kind === "end" || (next && isConstant(next) && parser.sees(["or", "and", ",", ")"]));
    if (next && ends && !isCondition(next)) all.push(next);
    else {
      Object.assign(parser, { at, subjects });
      break;
    }
  }
  return all;
}

/**
 * Reads the rest of "a is 1 more than b" or "n is 2 less than a multiple of 4".
 * @param {Parser} parser
 * @param {string} relation
 * @param {Term} offset
 * @returns {Claim}
 */
function readOffset(parser, relation, offset) {
  const [op, inverse] = parser.take("less", "more") === "more" ? "+-" : "-+";
  if (relation === "=" && parser.sees(["multiple", "power"])) {
    const claim = readFamily(parser);
    return (subject) => claim(term(inverse, subject, offset));
  }
  if (relation === "<" || relation === ">") throw parser.stuck();
  const other = term(op, parser.terms(), offset);
  // At least 2 less than b is at most b − 2.
  return (subject) => (op === "+" ? term(relation, subject, other) : term(relation, other, subject));
}

/**
 * Reads the rest of a < b ≤ c, of n = 0 or 2, or of n ≡ 1 (mod 4).
 * @param {Parser} parser
 * @param {string} first
 * @returns {Claim}
 */
function readChain(parser, first) {
  const ops = [first];
  /** @type {Term[][]} */
  const sides = [];
  for (let /** @type {string | undefined} */ op = first; op; ) {
    const side = op === "=" || op === "≠" ? readAlternatives(parser) : [parser.terms()];
    if (!sides.length && side.length === 1 && parser.sees(["less", "more"])) return readOffset(parser, op, side[0]);
    sides.push(side);
    if (!(op = parser.take(...relations))) break;
    ops.push(op);
    if (side.length > 1) throw new Unreadable("Put brackets round each condition that “or” joins.");
    // a > 3 xor b > 3 and a > 3 != b > 3 are no chains.
    const between = /[<≤>≥]/.test(first) && /[=≠]/.test(op) && isConstant(side[0]);
    if (between || (side[0].op === "xor" && !side[0].written))
      throw new Unreadable("Join conditions with and, or and not.");
  }
  return (subject) => chainOf(subject, ops, sides);
}

/**
 * @param {Term} subject
 * @param {string[]} ops
 * @param {Term[][]} sides one after each op, with alternatives only in the last
 */
function chainOf(subject, ops, sides) {
  const values = sides[sides.length - 1];
  const marked = values.filter((value) => value.written === "word");
  const equalities = ops.every((op) => op === "=" || op === "≠");
  if (marked.length && values.length > 1 && (subject.op === "mod" || marked.at(-1) !== values.at(-1)))
    throw new Unreadable(
      "It is not clear which numbers the mod is for. Write each condition in full, as in n mod 4 = 2.",
    );
  const congruence = marked.length > 0 && equalities && subject.op !== "mod" && !writerMay("mean the remainder itself");
  const links = ops.map((op, i) => {
    const [[left], rights] = [i ? sides[i - 1] : [subject], sides[i]];
    if (!congruence && rights.length === 1) return term(op, left, rights[0]);
    const any = anyOf(rights, (right) => {
      if (!congruence) return term("=", left, right);
      // In "1 or 3 mod 4 or 8 mod 16", a number takes the first modulus from its own place on.
      const { args } =
        values.slice(Math.max(values.indexOf(right), 0)).find((value) => marked.includes(value)) ?? right;
      if (Number(right.name) >= Number(args[1].name) && writerMay("mean a large number itself")) return term("=", left, right);
      return term("≡", left, marked.includes(right) ? args[0] : right, args[1]);
    });
    return op === "≠" ? term("not", any) : any;
  });
  return joined("and", links);
}
