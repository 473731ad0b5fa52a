// Finds the forms that a question forbids. It needs no key, so that a worksheet can warn of them.

import { compute } from "./compute.js";
import { integerOf, orNoValue } from "./exact.js";
import { plainMaths } from "./notation.js";
import { madeUpScopes, parseFormula } from "./parse.js";
import { tokenize } from "./tokens.js";
import { partsOf } from "./tree.js";

/** The operations that a name stands for, besides its own. @type {Record<string, string[]>} */
const synonyms = { mod: ["≡"], log: ["ln", "log2", "log10"], lg: ["log2"], sqrt: ["root"] };

/**
 * Whether an answer looks up E(x) in most cases. E(1) is looked up in all, but is E(x) in only one.
 * @param {Term} tree
 * @param {Term} call
 * @param {Scope[]} scopes
 */
function looksUp(tree, call, scopes) {
  const lookers = partsOf(tree).filter(({ op }) => ["table", "sum", "prod"].includes(op));
  const uses = scopes.filter((scope) => {
    const place = orNoValue(() => integerOf(compute(call.args[0], scope)));
    let used = false;
    /** @type {Scope["lookUp"]} */
    const lookUp = (table, at) => ((used ||= table === call.name && at === place), scope.lookUp(table, at));
    for (const part of lookers) orNoValue(() => compute(part, { ...scope, lookUp }));
    return used;
  });
  return uses.length > scopes.length / 2;
}

/**
 * @param {QuestionSpec} spec
 * @param {Vocabulary} asked
 * @returns {(tree: Term) => string | undefined} gives the first forbidden form that an answer uses
 */
export function forbiddenBy({ without = [] }, asked) {
  const vocabulary = { ...asked, rule: false };
  /** @type {((tree: Term) => boolean)[]} */
  const tests = without.map((form) => {
    const [{ text: name }, next] = tokenize(plainMaths(form), vocabulary);
    const ops = [name, ...(synonyms[name] ?? [])];
    if (next?.kind === "end")
      return (tree) => partsOf(tree).some((part) => ops.includes(part.op) || (part.name === name && part.op !== "sum"));
    const call = parseFormula(form, vocabulary);
    if (call.op !== "table") throw new Error(`Without takes a name or a call of a supplied function, not ${form}.`);
    return (tree) => looksUp(tree, call, madeUpScopes(vocabulary));
  });
  return (tree) => without.find((_, i) => tests[i](tree));
}
