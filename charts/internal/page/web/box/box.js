// What all kinds of question share: the verdict, the hints, and root.box, through which a page's own
// scripts use a box. docs/questions.md describes that.

import { keepAnswers } from "../answers.js";
import { focusBox, follow, startFigure, unpack } from "../core.js";
import { button, element } from "../dom.js";
import { kindOf } from "./kinds.js";
import { proseKind, written } from "./prose.js";
import { typeset } from "./typeset.js";

const headlines = { right: "Right!", wrong: "Not yet.", close: "Close.", unread: "", recorded: "Recorded." };

/**
 * Shift+Enter runs a cell and selects the next, which would take what is typed for the answer as
 * commands. So the first unfinished box of that cell takes the focus, unless the reader has gone elsewhere.
 * @param {HTMLElement} root
 */
function takeFocus(root) {
  const [cell, focused] = [root.closest(".jp-Cell"), document.activeElement];
  const active = focused?.closest(".jp-Cell.jp-mod-active");
  if (!cell || !active || cell.querySelector("[data-box]:not([data-finished])") !== root) return;
  const index = (/** @type {Element} */ of) => Number(of.getAttribute("data-windowed-list-index"));
  const near = cell.parentElement === active.parentElement && [0, 1].includes(index(active) - index(cell));
  const idle = focused === active || (focused?.matches(".cm-content") && !focused.textContent); // a new last cell
  if (near && idle) focusBox(root);
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} body
 * @param {QuestionSpec} spec
 */
async function mountBox(root, body, spec) {
  const keyElement = root.querySelector(":scope > .takeaway-key");
  /** @type {QuestionKey | null} */
  const key = keyElement && (await unpack(keyElement));
  const prose = root.dataset.kind === "prose";
  const kind = prose ? proseKind(spec) : kindOf(root.dataset.kind ?? "", spec, key);
  const { hints = [], explanation = "" } = key ?? {};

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
    const outcome = kind.judge(field.text());
    const { verdict, headline = headlines[verdict], message, remark, picture } = outcome;
    const finished = root.toggleAttribute("data-finished", verdict === "right" || verdict === "recorded");
    const remarks = [remark, hintFor(outcome), finished && explanation].flatMap((text) =>
      text ? [" ", element("span", "remark", typeset(text))] : [],
    );
    root.dataset.verdict = verdict;
    status.replaceChildren(element("b", "", [headline]), message && " " + message, ...remarks, picture?.() ?? "");
    field.mark?.(outcome, byReader);
  };
  // A verdict is on what was typed then. Its counterexample and hint stay in view.
  const edited = () => {
    if (root.hasAttribute("data-finished")) status.replaceChildren();
    root.removeAttribute("data-finished");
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
  const submit = button("check", prose ? "Done" : key ? "Check" : "Record", checkByReader);
  submit.classList.add("takeaway-primary");
  const field = kind.field({ question: spec.question, submit, check: checkByReader, edited: announced(edited) });
  const revealed = element("div", "revealed");
  body.append(element("div", "question", typeset(spec.question)), field.element, status, revealed);
  follow(root, () => {});

  const box = {
    question: spec.question,
    judges: Boolean(key) && !prose,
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
      const { verdict, read, message, remark = "" } = kind.judge(text);
      return { verdict, read, message: `${message} ${remark}`.trim() };
    },
    /** @param {string} text */
    show: (text) => (prose ? written(text) : new Text(text)),
    model: () => kind.model,
    reveal() {
      if (box.judges || explanation)
        revealed.replaceChildren(
          element("b", "", ["Answer:"]),
          " ",
          ...kind.shown(),
          element("div", "", typeset(explanation)),
        );
    },
  };
  keepAnswers();
  Object.assign(root, { box }).dispatchEvent(new Event("takeaway-ready", { bubbles: true }));
  takeFocus(root);
}

/** @param {HTMLElement} root */
export default (root) => startFigure(root, mountBox);
