// The questions that take a formula or a rule.

import { Cases } from "./cases.js";
import { compute, holds } from "./compute.js";
import { compare, NoValue, unequal, valueOf, valueText } from "./exact.js";
import { parse, vocabularyOf } from "./parse.js";
import { spell } from "./spell.js";
import { forbiddenBy } from "./without.js";

/** @typedef {Answer & {tree: Term}} Expression */

/**
 * What a formula and a rule share.
 * @param {QuestionSpec} spec
 * @param {boolean} rule
 * @param {(cases: Cases, key: QuestionKey) => (tree: Term) => Failure | undefined} tester
 * @returns {Kind<Expression>}
 */
function expressionKind(spec, rule, tester) {
  const vocabulary = vocabularyOf(spec, rule);
  const forbidden = forbiddenBy(spec, vocabulary);
  /** @type {(u: Term, v: Term, scope: Scope) => boolean} */
  const same = (u, v, scope) =>
    rule ? holds(u, scope) === holds(v, scope) : compare(compute(u, scope), compute(v, scope)) === 0;
  return {
    read(text) {
      const tree = parse(text, vocabulary);
      return { tree, read: spell(tree), forbidden: forbidden(tree) };
    },
    keyed(key) {
      const cases = new Cases(spec, key);
      const failureOf = tester(cases, key);
      const slips = (key.slips ?? []).map(({ value, remark }) => ({ slip: parse(value, vocabulary), remark }));
      return {
        model: key.model ?? "",
        judge({ tree, read, forbidden }) {
          const echo = rule ? `Read as “${read}”. ` : `Read as ${read}. `;
          const { text, faults } = failureOf(tree) ?? {};
          if (text) {
            const { remark } =
              slips.find(({ slip }) => cases.firstFailure((scope) => same(tree, slip, scope)) < 0) ?? {};
            return { verdict: "wrong", read, message: `${echo}${text}.`, remark, faults };
          }
          if (forbidden)
            return { verdict: "wrong", read, message: `${echo}That agrees, but give it without ${forbidden}.` };
          return { verdict: "right", read, message: echo + cases.agreed("It agrees", [tree]) };
        },
      };
    },
  };
}

/** @typedef {{text: string, faults?: number[]}} Failure the first case that fails, in words */

/** @param {QuestionSpec} spec */
export const formulaKind = (spec) =>
  expressionKind(spec, false, (cases, key) => {
    const truth = key.values.map(valueOf);
    return (tree) => {
      const i = cases.firstUnequal(tree, truth);
      if (i < 0) return;
      const texts = cases.at(i, (scope) => unequal(compute(tree, scope), truth[i]));
      if (texts instanceof NoValue)
        return {
          text: `${cases.lacksValue(i, texts, (scope) => compute(tree, scope))}, and it is ${valueText(truth[i])}`,
        };
      return { text: `${cases.place(i)} yours gives ${texts[0]}, and it is ${texts[1]}` };
    };
  });

/** @param {QuestionSpec} spec */
export const ruleKind = (spec) =>
  expressionKind(spec, true, (cases, key) => {
    const truth = [...key.holds].map((digit) => digit === "1");
    /** @param {boolean} holding */
    const word = (holding) => spec.words?.[holding ? 0 : 1];
    return (tree) => {
      /** @param {Scope} scope */
      const find = (scope) => holds(tree, scope);
      const said = truth.map((_, i) => cases.at(i, find));
      const i = said.findIndex((claim, i) => claim !== truth[i]);
      if (i < 0) return;
      const first = said[i];
      const claim =
        first instanceof NoValue ? cases.lacksValue(i, first, find) : `${cases.place(i)} you say ${word(first)}`;
      const faults = said.map((claim, i) => (claim instanceof NoValue ? 3 : claim === truth[i] ? 0 : claim ? 1 : 2));
      return { text: `${claim}; it is ${word(truth[i])}`, faults };
    };
  });
