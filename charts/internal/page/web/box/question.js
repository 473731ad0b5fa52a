// Judges what is typed for any kind of question. This file and all that it imports need no page: the tests
// run them in Node, and export runs them to find a question whose own answer is not right.

import { answerKind } from "./answer.js";
import { allReadings } from "./doubts.js";
import { attempt, Unreadable } from "./exact.js";
import { formulaKind, ruleKind } from "./formula.js";
import { choiceKind, orderKind } from "./proof.js";
import { solveKind } from "./solve.js";
import { stepsKind } from "./steps.js";

/** @type {Record<string, (spec: QuestionSpec) => Kind<any>>} */
const kinds = {
  answer: answerKind,
  formula: formulaKind,
  rule: ruleKind,
  steps: stepsKind,
  chain: stepsKind,
  solve: solveKind,
  order: orderKind,
  choice: choiceKind,
};

/** @type {(why: {message: string, cause?: unknown}) => Outcome} */
const unread = ({ message, cause }) => ({ verdict: "unread", read: "", message, line: /** @type {any} */ (cause) });

/**
 * Asks which of two readings is meant.
 * @param {Answer} usual
 * @param {Answer} other
 */
function whichOf(usual, other) {
  const [first, second] = [usual, other].map(({ read, spelt = read }) => spelt.split("\n"));
  const line = first.findIndex((text, i) => text !== second[i]);
  const place = first.length > 1 ? `Line ${line + 1}` : "That";
  return unread({
    message: `${place} could mean “${first[line]}” or “${second[line]}”. Type the one that you mean.`,
    cause: line,
  });
}

/** How far an answer gets: a later mistake is better than an earlier one. @param {Outcome} outcome */
const progress = ({ verdict, line = 0 }) =>
  ({ right: 200, close: 100, wrong: line, unread: -1, recorded: -1 })[verdict];

/**
 * Throws if the question's author made a mistake. Without a key, an answer is read in the same way and recorded.
 * @param {string} name of the kind
 * @param {QuestionSpec} spec
 * @param {QuestionKey | null} key
 */
export function questionOf(name, spec, key) {
  const kind = kinds[name](spec);
  const keyed = key && kind.keyed(key);
  const model = keyed?.model ?? "";

  /** @type {(answer: Answer) => Outcome} */
  const outcomeOf = (answer) => {
    const { read, spelt, forbidden } = answer;
    const outcome = keyed && attempt(() => keyed.judge(answer));
    if (outcome) return outcome instanceof Unreadable ? unread(outcome) : outcome;
    const echo = read.includes("\n") ? "" : `Read as ${spelt && spelt !== read ? `${spelt}, which is ` : ""}${read}.`;
    const warning = forbidden ? ` That will not count: give the answer without ${forbidden}.` : "";
    return { verdict: "recorded", read, message: (echo + warning).trim() };
  };

  /** @type {(text: string) => Outcome} */
  const judge = (text) => {
    const { usual, others } = allReadings(() => kind.read(text));
    if (usual instanceof Unreadable) return unread(usual);
    const outcome = outcomeOf(usual);
    // A common reading matters if it has another verdict, which only a key can rule out. A rare one
    // matters only if it has a better one.
    const rival = others.find(({ answer, common }) => {
      if (answer.read === usual.read) return false;
      if (!keyed || (!common && outcome.verdict === "right")) return common;
      const theirs = outcomeOf(answer);
      const gain = progress(theirs) - progress(outcome);
      return theirs.verdict !== "unread" && (common ? gain !== 0 : gain > 0 && theirs.verdict !== "wrong");
    });
    return rival ? whichOf(usual, rival.answer) : outcome;
  };

  if (model && name !== "answer") {
    const answer = attempt(() => kind.read(model));
    const { verdict, message } = answer instanceof Unreadable ? unread(answer) : outcomeOf(answer);
    if (verdict !== "right") throw new Error(`The question's own answer is not right. ${message}`);
  }
  return { judge, model };
}
