// The questions that take a formula or a rule.

import { agreementPicture } from "./agreement.js";
import { Cases, vocabularyOf } from "./cases.js";
import { compute, holds } from "./compute.js";
import { compare, NoValue, unequal, valueOf, valueText } from "./exact.js";
import { expressionField } from "./fields.js";
import { parse } from "./grammar.js";
import { spell } from "./spell.js";

/**
 * @param {QuestionSpec} spec
 * @returns {Kind}
 */
export function formulaKind(spec) {
  const vocabulary = vocabularyOf(spec);
  return {
    field: (host) => expressionField(host, vocabulary),
    read: (text) => spell(parse(text, vocabulary)),
    keyed(key) {
      const cases = new Cases(vocabulary, key);
      const truth = key.values.map(valueOf);
      /** @param {Term} tree */
      const failureOf = (tree) => {
        const i = cases.firstFailure((scope, i) => compare(compute(tree, scope), truth[i]) === 0);
        if (i < 0) return;
        const texts = cases.at(i, (scope) => unequal(compute(tree, scope), truth[i]));
        if (texts instanceof NoValue)
          return `${cases.lacksValue(i, texts, (scope) => compute(tree, scope))}, and it is ${valueText(truth[i])}`;
        return `At ${cases.name(i)} yours gives ${texts[0]}, and it is ${texts[1]}`;
      };
      return {
        model: key.model ?? "",
        shown: () => cases.shown((i) => valueText(truth[i])),
        judge(text) {
          const tree = parse(text, vocabulary);
          return cases.outcome(
            tree,
            failureOf(tree),
            (other) => cases.firstFailure((scope) => compare(compute(tree, scope), compute(other, scope)) === 0) < 0,
          );
        },
      };
    },
  };
}

/**
 * @param {QuestionSpec} spec
 * @returns {Kind}
 */
export function ruleKind(spec) {
  const vocabulary = vocabularyOf(spec, true);
  return {
    field: (host) => expressionField(host, vocabulary),
    read: (text) => spell(parse(text, vocabulary)),
    keyed(key) {
      const cases = new Cases(vocabulary, key);
      const truth = [...key.holds].map((digit) => digit === "1");
      /** @param {boolean} holding */
      const word = (holding) => key.words[holding ? 0 : 1];
      return {
        model: key.model ?? "",
        shown: () => cases.shown((i) => word(truth[i])),
        judge(text) {
          const tree = parse(text, vocabulary);
          /** @param {Scope} scope */
          const find = (scope) => holds(tree, scope);
          const said = truth.map((_, i) => cases.at(i, find));
          const i = said.findIndex((claim, i) => claim !== truth[i]);
          const first = said[i];
          const claim =
            i >= 0 &&
            (first instanceof NoValue
              ? cases.lacksValue(i, first, find)
              : `At ${cases.name(i)} you say ${word(first)}`);
          const failure = claim ? `${claim}; it is ${word(truth[i])}` : undefined;
          const outcome = cases.outcome(
            tree,
            failure,
            (other) => cases.firstFailure((scope, i) => holds(other, scope) === said[i]) < 0,
          );
          const faults = said.map((claim, i) =>
            claim instanceof NoValue ? 3 : claim === truth[i] ? 0 : claim ? 1 : 2,
          );
          return failure ? { ...outcome, picture: () => agreementPicture(vocabulary.variables, key, faults) } : outcome;
        },
      };
    },
  };
}
