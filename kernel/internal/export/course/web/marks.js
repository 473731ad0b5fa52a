// The marks of the papers that count. A verdict comes from the question's own box, and the teacher has the last word.

import { work } from "../../../../../charts/internal/page/web/store.js";
import { digest } from "./pile.js";
import { sheet } from "./sheet.js";

/**
 * @typedef {import("./sheet.js").Question} Question
 * @typedef {ReturnType<Box["judge"]>} Judgement its verdict may also be "blank", or "written" for prose and code
 *
 * @typedef {object} ByHand what the teacher has entered
 * @property {number} [points]
 * @property {string} [comment]
 *
 * @typedef {object} Facts
 * @property {string} text the answer
 * @property {import("./file.js").WrittenCell[]} code all that was written under the exercise
 * @property {string} item the name under which its ByHand is stored. That holds for this very answer, also in a second file.
 * @property {ByHand} byHand
 * @property {boolean} offered whether the teacher should look at it
 * @property {boolean} waits for the teacher still
 * @property {number} [automatic] what it scores by itself; none for prose or code
 * @property {number} [points] what it scores
 *
 * @typedef {Judgement & Facts} Mark
 * @typedef {import("./pile.js").Student & { marks: Mark[], score: number }} MarkedStudent
 * @typedef {{ questions: Question[], outOf: number, students: MarkedStudent[] }} Results
 */

/** @type {Map<string, Judgement>} Many students give the same answer, and a box may take a moment over an odd one. */
const judgements = new Map();

/**
 * @param {Question} question
 * @param {string} text
 * @returns {Judgement}
 */
function judge({ root, number }, text) {
  if (!text.trim()) return { verdict: "blank", read: "", message: "" };
  if (!root || root.dataset.kind === "prose") return { verdict: "written", read: "", message: "" };
  if (!root.box) return { verdict: "unread", read: "", message: "This question’s box could not be built." };
  const judgement = judgements.get(`${number} ${text}`) ?? root.box.judge(text);
  judgements.set(`${number} ${text}`, judgement);
  return judgement;
}

/**
 * @param {import("./pile.js").Student} student
 * @param {Question} question
 * @returns {Mark}
 */
function markOf({ key, paper }, question) {
  const code = (paper.code[question.exercise.number] ?? []).filter(({ source }) => source.trim());
  const sources = code.map(({ source }) => source).join("\n\n");
  const text = question.root ? paper.answers[question.number] : sources;
  const judgement = judge(question, text);
  const { verdict } = judgement;
  const item = `mark ${key} ${question.id} ${digest([text, sources])}`;
  /** @type {ByHand} */
  const byHand = { ...work.get(item) };
  if ((byHand.points ?? 0) > rounded(question.worth)) delete byHand.points; // the exercise has since been given fewer
  const offered = verdict === "blank" ? code.length > 0 : verdict !== "right" && verdict !== "wrong";
  const automatic = verdict === "written" ? undefined : verdict === "right" ? question.worth : 0;
  const points = byHand.points === rounded(question.worth) ? question.worth : (byHand.points ?? automatic); // so that three times 0.67 is 2
  return { ...judgement, text, code, item, byHand, offered, waits: offered && byHand.points === undefined, automatic, points };
}

/** @param {(number | undefined)[]} numbers */
export const sum = (numbers) => numbers.reduce((/** @type {number} */ total, n) => total + (n ?? 0), 0);

/** @param {number} points */
export const rounded = (points) => Math.round(points * 100) / 100;

export const decimalMark = (0.5).toLocaleString(navigator.language).includes(",") ? "," : ".";

/** @param {number} [points] */
export const pointsText = (points) => (points === undefined ? "" : String(rounded(points)).replace(".", decimalMark));

/**
 * An exercise with no box counts if it was given points, or if there was a live worksheet in which to answer it.
 * @param {import("./pile.js").Student[]} students
 * @returns {Results}
 */
export function markAll(students) {
  const questions = sheet.questions.filter(({ root, exercise }) => root || exercise.points || students.some(({ paper }) => paper.code[exercise.number]));
  const marked = students.map((student) => {
    const marks = questions.map((question) => markOf(student, question));
    return { ...student, marks, score: sum(marks.map(({ points }) => points)) };
  });
  return { questions, outOf: sum(questions.map(({ worth }) => worth)), students: marked };
}

/**
 * Groups the wrong answers to a question by how its box read them, the commonest first.
 * @param {Mark[]} marks
 */
export function wrongAnswers(marks) {
  /** @type {Map<string, Mark[]>} */
  const groups = new Map();
  for (const mark of marks) {
    const form = (!mark.read.includes("\n") && mark.read) || mark.text.trim(); // a derivation's reasons are only in its text
    if (["wrong", "close", "unread"].includes(mark.verdict)) groups.set(form, [...(groups.get(form) ?? []), mark]);
  }
  return [...groups]
    .map(([form, same]) => ({ form, students: same.length, message: same[0].message.replace(`Read as ${form}.`, "").trim() }))
    .sort((a, b) => b.students - a.students);
}
