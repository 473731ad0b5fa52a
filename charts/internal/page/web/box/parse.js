// Reads a whole text: a formula, a rule, or a line of a derivation.

import { compute } from "./compute.js";
import { readAnything } from "./conditions.js";
import { writerMay } from "./doubts.js";
import { compare, exact, orNoValue, spend, Unreadable } from "./exact.js";
import { Parser } from "./grammar.js";
import { unknownName } from "./names.js";
import { plainMaths } from "./notation.js";
import { spell } from "./spell.js";
import { isCondition, term, variableTerm } from "./tree.js";
import { plainWords, withoutOutcome } from "./words.js";

/**
 * @param {QuestionSpec} spec
 * @returns {Vocabulary}
 */
export function vocabularyOf(
  { variables = [], functions = [], definitions = [], unknown, words, whole },
  rule = false,
) {
  const named = [...definitions.map(({ name }) => name), ...(unknown ? [unknown] : [])];
  return { variables: [...variables, ...named], named, functions, rule, words, whole };
}

/**
 * A few values for a question's names that owe nothing to its key, so that a worksheet can try them too.
 * @param {Vocabulary} vocabulary
 * @returns {Scope[]}
 */
export function madeUpScopes({ variables }) {
  return [0, 1, 2, 3].map((j) => ({
    variables: new Map(variables.map((name, i) => [name, exact(BigInt(6 + j + 5 * i))])),
    lookUp: (_, at) => exact(at * at + 1n),
  }));
}

/**
 * Throws unless each variable is the question's, or the index of a sum around it.
 * @param {Term} part
 * @param {Vocabulary} vocabulary
 * @param {string[]} known
 */
function checkVariables(part, vocabulary, known = vocabulary.variables) {
  spend(4);
  const name = part.name ?? "";
  if (part.op === "variable" && !known.includes(name)) throw unknownName(name, vocabulary);
  const binds = part.op === "sum" || part.op === "prod";
  part.args.forEach((arg, i) => checkVariables(arg, vocabulary, binds && i >= 2 ? [...known, name] : known));
}

const name = String.raw`\p{L}{1,9}'*(?: ?_ ?(?:\w+|\{[^{}=]*\}|\([^()=]*\))|\d+)? ?(?:\([^()=]*\))?`;
const label = new RegExp(`^(?!sum|prod)(${name}(?: ?[-+] ?${name})*)? ?(?::?=|≈)`, "iu");

/**
 * Takes off what names the answer: "f(x) =", "a_d =", "E(x) − E(x − 1) =" or "=". Anything with arithmetic on
 * the question's own variables, such as "n(n + 1) =" or "S − n =", is no name.
 * @param {string} text
 * @param {string[]} variables
 */
export function withoutLabel(text, variables) {
  return text
    .replace(label, (whole, /** @type {string} */ names = "") => {
      const heads = names.replace(/\([^()]*\)|_ ?(\w+|\{[^{}]*\})/g, "").split(/[-+]/);
      const arithmetic = !variables.includes(names.trim()) && heads.some((head) => variables.includes(head.trim()));
      return arithmetic ? whole : "";
    })
    .trim();
}

/**
 * Reads a condition.
 * @param {string} typed
 * @param {Vocabulary} vocabulary
 */
export function parseRule(
  typed,
  vocabulary,
  advice = "A rule says something about it, with =, <, “is odd” or the like.",
) {
  const { variables } = vocabulary;
  const { claim, denied } = withoutOutcome(plainMaths(typed), vocabulary);
  const parser = new Parser(plainWords(claim, vocabulary), vocabulary);
  // With one variable, "even" and "multiples of 4" are about it, or else about what a table gives for it.
  if (variables.length === 1) {
    const [x, [name]] = [variableTerm(variables[0]), vocabulary.functions];
    const bare = name && parser.sees(["odd", "even"]) && writerMay("speak of the table's value", true);
    parser.subjects = { terms: [bare ? { ...term("table", x), name } : x], joint: "and" };
  }
  const whole = readAnything(parser);
  parser.end();
  checkVariables(whole, vocabulary);
  if (!isCondition(whole)) throw new Unreadable(`${spell(whole)} is a number. ${advice}`);
  return denied ? term("not", whole) : whole;
}

/**
 * Reads expressions with =, <, ≤, > or ≥ between them.
 * @param {string} text from plainMaths
 * @param {Vocabulary} vocabulary
 * @returns {Link[]}
 */
export function parseLinks(text, vocabulary) {
  const parser = new Parser(plainWords(text, vocabulary), vocabulary);
  /** @type {Link[]} */
  const links = [];
  const relation = () => parser.take("=", "<", "≤", ">", "≥");
  let sign = relation();
  do {
    const open = parser.take("...") || (links.length && parser.token.kind === "end");
    const side = open ? undefined : term("neg", parser.terms()).args[0]; // which refuses a condition
    if (side) checkVariables(side, vocabulary);
    links.push({ relation: sign, side });
  } while ((sign = relation()));
  if (parser.sees(["is", "and", "or", "≠"])) throw notOneExpression();
  parser.end();
  return links;
}

const notOneExpression = () => new Unreadable("That is an equation or a condition. Type one expression.");

/**
 * Reads an expression. Of several that are equal, as in 100 + 62 = 162, it takes the last.
 * @param {string} typed
 * @param {Vocabulary} vocabulary
 */
export function parseFormula(typed, vocabulary) {
  const [{ relation, side: first }, ...others] = parseLinks(
    withoutLabel(plainMaths(typed), vocabulary.variables),
    vocabulary,
  );
  if (!first || relation) throw notOneExpression();
  /** @type {(side: Term, scope: Scope) => boolean} */
  const agrees = (side, scope) => orNoValue(() => compare(compute(first, scope), compute(side, scope))) === 0;
  for (const { relation, side } of others)
    if (relation !== "=" || !side || !madeUpScopes(vocabulary).every((scope) => agrees(side, scope)))
      throw notOneExpression();
  return others.at(-1)?.side ?? first;
}

/** @type {(typed: string, vocabulary: Vocabulary) => Term} */
export const parse = (typed, vocabulary) => (vocabulary.rule ? parseRule : parseFormula)(typed, vocabulary);
