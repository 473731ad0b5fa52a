// Tries an answer on the cases that Go sent.

import { compute } from "./compute.js";
import { compare, exact, NoValue, orNoValue, OutOfReach, Unreadable, valueOf, valueText } from "./exact.js";
import { parseFormula, vocabularyOf } from "./parse.js";
import { isCondition } from "./tree.js";

/** The cases of a question, and the means to work out an answer in each. */
export class Cases {
  /**
   * @param {QuestionSpec} spec
   * @param {QuestionKey} key
   */
  constructor(spec, key) {
    const { variables = [], functions = [], definitions = [] } = spec;
    this.variables = variables;
    this.key = key;
    const tables = new Map(functions.map((name, i) => [name, key.tables?.[i] ?? { first: 0, values: [] }]));
    /** @type {Scope["lookUp"]} */
    const lookUp = (name, at) => {
      const { first = 0, values = [] } = tables.get(name) ?? {};
      const text = values[Number(at) - first];
      if (text !== undefined) return valueOf(text);
      const call = `${name}(${valueText(exact(at))})`;
      throw new OutOfReach(
        `needs ${call}, and the box knows ${name} only from ${first} to ${first + values.length - 1}`,
      );
    };
    /** @type {Scope[]} */
    this.scopes = key.cases.map((values) => ({
      variables: new Map(variables.map((name, i) => [name, valueOf(String(values[i]))])),
      lookUp,
    }));
    for (const { name, value } of definitions)
      this.valuesOf(parseFormula(value, vocabularyOf(spec)), name).forEach((v, i) =>
        this.scopes[i].variables.set(name, v),
      );
  }

  /**
   * The values of an author's expression, which must have one in each case.
   * @param {Term} tree
   * @param {string} subject what to call it
   */
  valuesOf(tree, subject) {
    return this.scopes.map((scope, i) => {
      const value = orNoValue(() => compute(tree, scope));
      if (value instanceof NoValue) throw new Error(`${this.place(i)} ${subject} ${value.message}.`);
      return value;
    });
  }

  /**
   * "x = 3", "(a, b) = (4, 7)", or for a rule just "(4, 7)".
   * @param {number} i
   */
  name(i) {
    const values = this.key.cases[i].join(", ").replaceAll("-", "−");
    if (this.variables.length === 1) return `${this.variables[0]} = ${values}`;
    return this.key.holds ? `(${values})` : `(${this.variables.join(", ")}) = (${values})`;
  }

  /** How a sentence about a case starts. @param {number} i */
  place(i) {
    return this.variables.length ? `At ${this.name(i)}` : "Here";
  }

  /**
   * What a right answer is told.
   * @param {string} claim
   * @param {Term[]} trees the expressions that were compared
   */
  agreed(claim, trees = []) {
    const last = this.scopes.length - 1;
    const floats = trees.some((tree) => !isCondition(tree) && "x" in compute(tree, this.scopes[last]));
    if (!this.variables.length) return claim + ".";
    const whole = this.key.cases[last].every((value) => typeof value === "number");
    const tried = last ? `all ${last + 1} cases tried, ${whole ? "up to" : "such as"}` : "the one case tried,";
    return `${claim}${floats ? ", but for rounding," : ""} on ${tried} ${this.name(last)}.`;
  }

  /**
   * What find gives in the i-th case, or why it gives nothing.
   * @template T
   * @param {number} i
   * @param {(scope: Scope) => T} find
   */
  at(i, find) {
    return orNoValue(() => find(this.scopes[i]));
  }

  /**
   * The first case where a test does not pass, or -1.
   * @param {(scope: Scope, i: number) => boolean} test
   */
  firstFailure(test) {
    return this.scopes.findIndex((_, i) => this.at(i, (scope) => test(scope, i)) !== true);
  }

  /**
   * The first case where an expression does not have the given value, or -1.
   * @param {Term} tree
   * @param {Value[]} values
   */
  firstUnequal(tree, values) {
    return this.firstFailure((scope, i) => compare(compute(tree, scope), values[i]) === 0);
  }

  /**
   * Says that an answer has no value in a case, which makes it wrong. It throws instead if the box
   * is at its limits, or if the answer has no value anywhere, as with 1/0.
   * @param {number} i
   * @param {NoValue} cause
   * @param {(scope: Scope) => unknown} find
   */
  lacksValue(i, cause, find, subject = "yours") {
    const text = `${this.place(i)} ${subject} ${cause.message}`;
    if (cause instanceof OutOfReach || this.scopes.every((_, j) => this.at(j, find) instanceof NoValue))
      throw new Unreadable(text + ".");
    return text;
  }
}
