// Joins the judging of each kind of question with what the page shows of it.

import { element } from "../dom.js";
import { agreementPicture } from "./agreement.js";
import { Cases } from "./cases.js";
import { derivationField, shownDerivation } from "./derivation.js";
import { valueOf, valueText } from "./exact.js";
import { expressionField, numberField } from "./fields.js";
import { choiceField, orderField } from "./lists.js";
import { parse, vocabularyOf } from "./parse.js";
import { letterOf } from "./proof.js";
import { questionOf } from "./question.js";
import { spell } from "./spell.js";
import { formula, typeset } from "./typeset.js";

/**
 * How a kind of question is entered, and how a teacher's key shows its answer.
 * @typedef {object} View
 * @property {(host: Host, spec: QuestionSpec) => Field} field
 * @property {(model: string, spec: QuestionSpec, key: QuestionKey) => (Node | string)[]} shown
 */

/**
 * A key shows the author's answer, or else the first of the true values.
 * @param {boolean} rule
 * @returns {View}
 */
const expressionView = (rule) => ({
  field: (host, spec) => expressionField(host, spec, rule),
  shown(model, spec, key) {
    if (model) return [formula(spell(parse(model, vocabularyOf(spec, rule)), true), true)];
    const cases = new Cases(spec, key);
    /** @param {number} i */
    const truth = (i) => (rule ? spec.words?.[1 - Number(key.holds[i])] : valueText(valueOf(key.values[i])));
    const first = key.cases.slice(0, 8).map((_, i) => `${truth(i)} at ${cases.name(i)}`);
    return [`Any that agrees with these: ${first.join("; ")}${key.cases.length > 8 ? "; …" : "."}`];
  },
});

const derivationView = { field: derivationField, shown: shownDerivation };

/** @type {Record<string, View>} */
const views = {
  answer: { field: numberField, shown: (model) => [model] },
  formula: expressionView(false),
  rule: expressionView(true),
  steps: derivationView,
  chain: derivationView,
  solve: derivationView,
  order: {
    field: (host, { lines = [] }) => orderField(host, lines),
    shown: (model, _, { lines }) => [
      `${model}, or any order in which no line leans on a later one.`,
      ...lines.flatMap(({ right, why = "" }, i) =>
        right ? [] : [element("div", "", [`Not ${letterOf(i)}. `, ...typeset(why)])],
      ),
    ],
  },
  choice: {
    field: (host, { lines = [] }) => choiceField(host, lines),
    shown: (_model, _spec, { lines }) =>
      lines.flatMap(({ right, why = "" }, i) => (right ? [element("div", "", [`${i + 1}. `, ...typeset(why)])] : [])),
  },
};

/**
 * Throws if the question's author made a mistake.
 * @param {string} name
 * @param {QuestionSpec} spec
 * @param {QuestionKey | null} key
 */
export function kindOf(name, spec, key) {
  const { judge, model } = questionOf(name, spec, key);
  return {
    model,
    field: (/** @type {Host} */ host) => views[name].field(host, spec),
    shown: () => (key ? views[name].shown(model, spec, key) : []),
    /** @type {(text: string) => Outcome} */
    judge(text) {
      const outcome = judge(text);
      const { faults } = outcome;
      return key && faults ? { ...outcome, picture: () => agreementPicture(spec, key, faults) } : outcome;
    },
  };
}
