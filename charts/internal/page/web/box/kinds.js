// Joins the judging of each kind of question with what the page shows of it.

import { answerKind } from "./answer.js";
import { attempt, Unreadable } from "./exact.js";
import { formulaKind, ruleKind } from "./formula.js";
import { choiceKind, orderKind } from "./proof.js";
import { stepsKind } from "./steps.js";

/** @type {Record<string, (spec: QuestionSpec) => Kind>} */
const kinds = {
  answer: answerKind,
  formula: formulaKind,
  rule: ruleKind,
  steps: stepsKind,
  order: orderKind,
  choice: choiceKind,
};

/**
 * Throws if the question's author made a mistake.
 * @param {string} name
 * @param {QuestionSpec} spec
 * @param {QuestionKey | null} key
 */
export function kindOf(name, spec, key) {
  const kind = kinds[name](spec);
  const keyed = key && kind.keyed(key);
  /** @type {(text: string) => Outcome} */
  const judge = (text) => {
    const outcome = attempt(() => {
      if (keyed) return keyed.judge(text);
      const read = kind.read(text);
      return /** @type {Outcome} */ ({
        verdict: "recorded",
        read,
        message: read.includes("\n") ? "" : `Read as ${read}.`,
      });
    });
    if (!(outcome instanceof Unreadable)) return outcome;
    return {
      verdict: "unread",
      read: "",
      message: outcome.message,
      line: /** @type {number | undefined} */ (outcome.cause),
    };
  };

  const own = spec.variables && keyed?.model && judge(keyed.model);
  if (own && own.verdict !== "right") throw new Error(`The question's own answer is not right. ${own.message}`);

  return { field: kind.field, judge, model: keyed?.model ?? "", shown: () => keyed?.shown() ?? [] };
}
