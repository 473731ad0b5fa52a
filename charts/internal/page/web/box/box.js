// What all kinds of question share: the verdict, the hints, and root.box, through which a page's own
// scripts use a box. docs/questions.md describes that.

import { follow, startFigure, unpack } from "../core.js";
import { button, element } from "../dom.js";
import { answerKind } from "./answer.js";
import { attempt, Unreadable } from "./exact.js";
import { formulaKind, ruleKind } from "./formula.js";
import { choiceKind, orderKind } from "./proof.js";
import { stepsKind } from "./steps.js";
import { typeset } from "./typeset.js";

/** @type {Record<string, (spec: QuestionSpec) => Kind>} */
const kinds = {
  answer: answerKind,
  formula: formulaKind,
  rule: ruleKind,
  steps: stepsKind,
  order: orderKind,
  choice: choiceKind,
};

const headlines = { right: "Right!", wrong: "Not yet.", close: "Close.", unread: "", recorded: "Recorded." };

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} body
 * @param {QuestionSpec} spec
 */
async function mountBox(root, body, spec) {
  const keyElement = root.querySelector(":scope > .takeaway-key");
  /** @type {QuestionKey | null} */
  const key = keyElement && (await unpack(keyElement));
  const kind = kinds[root.dataset.kind ?? ""](spec);
  const keyed = key && kind.keyed(key);
  const { hints = [], explanation = "" } = key ?? {};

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

  const status = element("div", "status", [], { role: "status" });
  let [hintsGiven, lastRead] = [0, ""];

  /**
   * A new wrong answer earns the next hint, and so does checking unfinished work a second time.
   * @param {Outcome} outcome
   */
  const hintFor = ({ verdict, read, remark }) => {
    const again = read === lastRead;
    if (read) lastRead = read;
    if (remark || !hints.length || !(verdict === "wrong" || (verdict === "close" && again))) return "";
    if (verdict === "close" || !again) hintsGiven = Math.min(hintsGiven + 1, hints.length);
    return `Hint${hints.length > 1 ? ` ${hintsGiven} of ${hints.length}` : ""}: ${hints[hintsGiven - 1]}`;
  };

  /** @param {boolean} byReader */
  const check = (byReader) => {
    const outcome = judge(field.text());
    const { verdict, headline = headlines[verdict], message, remark, picture } = outcome;
    const remarks = [remark, hintFor(outcome), verdict === "right" && explanation].flatMap((text) =>
      text ? [" ", element("span", "remark", typeset(text))] : [],
    );
    root.dataset.verdict = verdict;
    status.replaceChildren(element("b", "", [headline]), message && " " + message, ...remarks, picture?.() ?? "");
    field.mark?.(outcome, byReader);
  };
  // A verdict is on what was typed then. Its counterexample and hint stay in view.
  const edited = () => {
    if (root.dataset.verdict === "right" || root.dataset.verdict === "recorded") status.replaceChildren();
    root.dataset.verdict = "";
    field.mark?.(undefined, false);
  };
  /** @type {(act: () => void) => () => void} */
  const announced = (act) => () => {
    act();
    root.dispatchEvent(
      new CustomEvent("takeaway-answer", {
        bubbles: true,
        detail: { text: field.text(), verdict: root.dataset.verdict },
      }),
    );
  };

  const checkByReader = announced(() => check(true));
  const submit = button("check", keyed ? "Check" : "Record", checkByReader);
  submit.classList.add("takeaway-primary");
  const field = kind.field({ question: spec.question, submit, check: checkByReader, edited: announced(edited) });
  const revealed = element("div", "revealed");
  body.append(element("div", "question", typeset(spec.question)), field.element, status, revealed);
  follow(root, () => {});

  const box = {
    question: spec.question,
    judges: Boolean(keyed),
    text: field.text,
    /** @param {string} text */
    restore(text, checked = true) {
      field.set(text);
      edited();
      status.replaceChildren();
      if (!text) [hintsGiven, lastRead] = [0, ""];
      else if (checked) check(false);
    },
    /** @param {string} text */
    judge(text) {
      const { verdict, read, message, remark = "" } = judge(text);
      return { verdict, read, message: `${message} ${remark}`.trim() };
    },
    model: () => keyed?.model ?? "",
    reveal() {
      if (keyed)
        revealed.replaceChildren(
          element("b", "", ["Answer:"]),
          " ",
          ...keyed.shown(),
          element("div", "", typeset(explanation)),
        );
    },
  };
  Object.assign(root, { box }).dispatchEvent(new Event("takeaway-ready", { bubbles: true }));
}

/** @param {HTMLElement} root */
export default (root) => startFigure(root, mountBox);
