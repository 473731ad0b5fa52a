// A class's results at a glance: the table of marks, and the commonest wrong answers.

import { make, plural } from "../../../../../charts/internal/page/web/dom.js";
import { pointsText, sum, wrongAnswers } from "./marks.js";
import { linkTo } from "./sheet.js";

/**
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {import("./marks.js").Results} Results
 * @typedef {import("./sheet.js").Question} Question
 */

/** @type {Record<string, [sign: string, word: string]>} */
const verdictSigns = { right: ["✓", "right"], wrong: ["✗", "wrong"], close: ["≈", "close"], unread: ["?", "not readable"], written: ["✎", "prose or code"], blank: ["–", "blank"] };

export const legend = Object.values(verdictSigns).map((pair) => pair.join("\u00a0")).join(" · ");

const shownWrongAnswers = 5; // to a question

/**
 * Shortens what would swamp the page.
 * @param {string} text
 */
export const clip = (text, most = 120) => (text.length > most ? text.slice(0, most) + "…" : text);

/** @param {string} verdict */
export function verdictSign(verdict) {
  const [sign, word] = verdictSigns[verdict] ?? verdictSigns.unread;
  const made = make("b", { role: "img", ariaLabel: word, title: word }, sign);
  made.dataset.verdict = verdict;
  return made;
}

/**
 * What a box asks, with the formulas that it has set already.
 * @param {Question} question
 */
export const asked = ({ root }) => [...(root?.querySelector(".takeaway-body .takeaway-question")?.cloneNode(true).childNodes ?? [])];

/** @type {(question: Question, text: string) => string} of prose or code */
const lengthOf = ({ root }, text) => plural(text.trim().split(root ? /\s+/ : "\n").length, root ? "word" : "line");

/**
 * @param {Results} results
 * @param {(question: Question, mark: Mark) => void} pick
 */
export function marksTable({ questions, outOf, students }, pick) {
  /** @type {(mark: Mark, i: number) => HTMLElement} */
  const markCell = (mark, i) => {
    const { verdict, text, code, message, byHand, waits } = mark;
    const sign = byHand.points === undefined ? verdictSign(verdict) : make("b", { className: "course-given" }, pointsText(byHand.points));
    const answer = make("bdi", {}, verdict === "written" ? lengthOf(questions[i], text) : clip(text));
    if (questions[i].root && code.length > 0) answer.append(make("small", {}, " + code"));
    return make("td", { className: waits ? "course-waits" : "" }, make("button", { type: "button", title: message, onclick: () => pick(questions[i], mark) }, sign, " ", answer));
  };
  const rows = students.map(({ name, paper, score, marks }) =>
    make("tr", {}, make("th", { scope: "row", title: paper.file }, make("bdi", {}, clip(name))), make("td", {}, `${pointsText(score)} / ${pointsText(outOf)}`), ...marks.map(markCell)),
  );
  const heads = ["Student", "Score", ...questions.map(linkTo)].map((head) => make("th", { scope: "col" }, head));
  /** @type {(points: (number | undefined)[], worth: number) => HTMLElement} */
  const mean = (points, worth) => make("td", {}, `${pointsText(sum(points) / students.length)} / ${pointsText(worth)}`);
  const means = [mean(students.map(({ score }) => score), outOf), ...questions.map(({ worth }, i) => mean(students.map(({ marks }) => marks[i].points), worth))];
  return make("table", { className: "course-marks" },
    make("thead", {}, make("tr", {}, ...heads)),
    make("tbody", {}, ...rows),
    make("tfoot", {}, make("tr", {}, make("th", { scope: "row" }, "Mean"), ...means)),
  );
}

/** @param {Results} results */
export function commonMistakes({ questions, students }) {
  const entries = questions.flatMap((question, i) => {
    const wrong = wrongAnswers(students.map(({ marks }) => marks[i])).slice(0, shownWrongAnswers);
    if (wrong.length === 0) return [];
    return [
      make("dt", {}, linkTo(question), ". ", ...asked(question)),
      ...wrong.map(({ form, students, message }) => make("dd", {}, make("b", {}, plural(students, "student")), make("code", {}, clip(form)), make("span", {}, clip(message, 300)))),
    ];
  });
  return entries.length === 0 ? [] : [make("p", { className: "course-title" }, "Commonest wrong answers"), make("dl", { className: "course-mistakes" }, ...entries)];
}
