// Tries an answer on the cases that Go sent.

import { compute, holds } from "./compute.js";
import { exact, integerOf, NoValue, OutOfReach, Unreadable, valueOf, valueText } from "./exact.js";
import { parse } from "./grammar.js";
import { spell } from "./spell.js";
import { plainMaths, tokenize } from "./tokens.js";
import { isCondition, numberTerm, partsOf } from "./tree.js";
import { formula } from "./typeset.js";

/** @type {(spec: QuestionSpec, rule?: boolean) => Vocabulary} */
export const vocabularyOf = ({ variables = [], functions = [] }, rule = false) => ({ variables, functions, rule });

/** The cases of a question, and the means to work out an answer in each. */
export class Cases {
  /**
   * @param {Vocabulary} vocabulary
   * @param {QuestionKey} key
   */
  constructor(vocabulary, key) {
    this.vocabulary = vocabulary;
    /** @type {QuestionKey} */
    this.key = key;
    const tables = new Map(vocabulary.functions.map((name, i) => [name, key.tables?.[i] ?? { first: 0, values: [] }]));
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
      variables: new Map(vocabulary.variables.map((name, i) => [name, valueOf(String(values[i]))])),
      lookUp,
    }));
    // An author's mistake shows now, and not when a student runs into it.
    for (const { value } of key.slips ?? []) parse(value, vocabulary);
    this.forbidden(numberTerm(0));
  }

  /**
   * "x = 3", "(a, b) = (4, 7)", or for a rule just "(4, 7)".
   * @param {number} i
   */
  name(i) {
    const { variables, rule } = this.vocabulary;
    const values = this.key.cases[i].join(", ").replaceAll("-", "−");
    return variables.length === 1
      ? `${variables[0]} = ${values}`
      : rule
        ? `(${values})`
        : `(${variables.join(", ")}) = (${values})`;
  }

  /**
   * What a right answer is told.
   * @param {Term[]} trees its parts
   */
  agreed(trees, subject = "It") {
    const last = this.scopes.length - 1;
    const floats = trees.some((tree) => !isCondition(tree) && "x" in compute(tree, this.scopes[last]));
    const tried = last ? `all ${last + 1} cases tried, up to` : "the one case tried,";
    return `${subject} agrees${floats ? ", but for rounding," : ""} on ${tried} ${this.name(last)}.`;
  }

  /**
   * What find gives in the i-th case, or why it gives nothing.
   * @template T
   * @param {number} i
   * @param {(scope: Scope) => T} find
   */
  at(i, find) {
    try {
      return find(this.scopes[i]);
    } catch (error) {
      if (error instanceof NoValue) return error;
      throw error;
    }
  }

  /**
   * The first case where a test does not pass, or -1.
   * @param {(scope: Scope, i: number) => boolean} test
   */
  firstFailure(test) {
    return this.scopes.findIndex((_, i) => this.at(i, (scope) => test(scope, i)) !== true);
  }

  /**
   * Says that an answer has no value in a case, which makes it wrong. It throws instead if the box
   * is at its limits, or if the answer has no value anywhere, as with 1/0.
   * @param {number} i
   * @param {NoValue} cause
   * @param {(scope: Scope) => unknown} find
   */
  lacksValue(i, cause, find, subject = "yours") {
    const text = `At ${this.name(i)} ${subject} ${cause.message}`;
    if (cause instanceof OutOfReach || this.scopes.every((_, j) => this.at(j, find) instanceof NoValue))
      throw new Unreadable(text + ".");
    return text;
  }

  /**
   * The first of the key's forbidden forms that an answer uses.
   * @param {Term} tree
   */
  forbidden(tree) {
    const vocabulary = { ...this.vocabulary, rule: false };
    return this.key.without?.find((form) => {
      const [{ text: name }, next] = tokenize(plainMaths(form), vocabulary);
      if (next.kind === "end")
        return partsOf(tree).some(
          (part) =>
            part.op === name || (part.name === name && part.op !== "sum") || (name === "mod" && part.op === "≡"),
        );
      const call = parse(form, vocabulary);
      if (call.op !== "table") throw new Error(`Without takes a name or a call of a supplied function, not ${form}.`);
      // E(x) is looked up in most cases. E(1) is too, but is E(x) in only one.
      const uses = this.scopes.filter((_, i) => {
        let used = false;
        this.at(i, (scope) => {
          const place = integerOf(compute(call.args[0], scope));
          /** @type {Scope["lookUp"]} */
          const lookUp = (table, at) => ((used ||= table === call.name && at === place), scope.lookUp(table, at));
          (isCondition(tree) ? holds : compute)(tree, { ...scope, lookUp });
        });
        return used;
      });
      return uses.length > this.scopes.length / 2;
    });
  }

  /**
   * Finishes the verdict on a formula or a rule.
   * @param {Term} tree
   * @param {string | undefined} failure the first case that fails, in words
   * @param {(other: Term) => boolean} sameAs
   * @returns {Outcome}
   */
  outcome(tree, failure, sameAs) {
    const read = spell(tree);
    const echo = this.vocabulary.rule ? `Read as “${read}”. ` : `Read as ${read}. `;
    if (failure) {
      const slip = this.key.slips?.find((likely) => sameAs(parse(likely.value, this.vocabulary)));
      const loose = partsOf(tree).some(
        (part) => part.written === "side by side" && part.args[0].op === "/" && !part.args[0].written,
      );
      const advice = loose ? " To divide by a product, put it in brackets." : "";
      return { verdict: "wrong", read, message: `${echo}${failure}.${advice}`, remark: slip?.remark };
    }
    const form = this.forbidden(tree);
    if (form) return { verdict: "wrong", read, message: `${echo}That agrees, but give it without ${form}.` };
    return { verdict: "right", read, message: echo + this.agreed([tree]) };
  }

  /**
   * For the teacher's key: the author's answer, or else the first of the true values.
   * @param {(i: number) => string} truth
   */
  shown(truth) {
    const { model, cases } = this.key;
    if (model) return [formula(spell(parse(model, this.vocabulary), true), true)];
    return [
      `Any that agrees with these: ${cases
        .slice(0, 8)
        .map((_, i) => `${truth(i)} at ${this.name(i)}`)
        .join("; ")}${cases.length > 8 ? "; …" : "."}`,
    ];
  }
}
