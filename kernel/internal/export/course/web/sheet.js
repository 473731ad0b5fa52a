// What a worksheet and its key share: which worksheet this is, and its exercises and questions.

import { make } from "../../../../../charts/internal/page/web/dom.js";
import { main } from "../../report/web/page.js";

/**
 * @typedef {object} Exercise
 * @property {string} id outlasts a new export
 * @property {string} number
 * @property {number} points 0 unless its author gave any
 * @property {HTMLElement} statement
 *
 * @typedef {object} Question a box, or else the code of an exercise that has no box
 * @property {string} id outlasts a new export
 * @property {string} number such as "3b"
 * @property {number} worth an even share of its exercise's points, or 1
 * @property {Exercise} exercise
 * @property {BoxRoot} [root] its box's element
 */

/**
 * @param {string} selector of an element that the page's template has
 * @returns {HTMLElement}
 */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {Map<string, Exercise>} */
const exercises = new Map();
for (const statement of /** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll(".report-block[data-exercise]"))) {
  const { exercise: id = "", label: number = "", points } = statement.dataset;
  if (!exercises.has(id)) exercises.set(id, { id, number, points: Number(points) || 0, statement });
}

/**
 * @param {Exercise} exercise
 * @returns {Question[]}
 */
function questionsOf(exercise) {
  const roots = [.../** @type {NodeListOf<BoxRoot>} */ (main.querySelectorAll(`[data-exercise="${CSS.escape(exercise.id)}"] .takeaway[data-question]`))];
  if (roots.length === 0) return [{ id: exercise.id, number: exercise.number, worth: exercise.points || 1, exercise }];
  return roots.map((root) => {
    const rank = roots.filter((other) => other.dataset.box === root.dataset.box).indexOf(root);
    return { id: `${exercise.id} ${root.dataset.box} ${rank}`, number: root.dataset.question ?? "", worth: exercise.points / roots.length || 1, exercise, root };
  });
}

const { name = "", version = "" } = find('meta[name="takeaway-edition"]').dataset;

export const sheet = { name, version, title: document.title, exercises: [...exercises.values()], questions: [...exercises.values()].flatMap(questionsOf) };

export const boxQuestions = /** @type {Required<Question>[]} */ (sheet.questions.filter(({ root }) => root));

/** @param {Question} question */
export function linkTo({ number, root, exercise }) {
  const target = root ?? exercise.statement;
  target.id ||= "question-" + number;
  return make("a", { href: "#" + target.id }, number);
}

/**
 * Spells a file's name, without its ending, in a way that every system takes.
 * @param {string} text
 */
export const fileStem = (text) => [...(text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-")].slice(0, 60).join("");

/**
 * Has a button ask for files.
 * @param {string} selector of the button
 * @param {HTMLInputElement} picker
 * @param {(files: File[]) => void} take
 */
export function pickFiles(selector, picker, take) {
  find(selector).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    take([...(picker.files ?? [])]);
    picker.value = ""; // so that the same files can be chosen again
  });
}

for (const { statement, points } of sheet.exercises) {
  if (points) statement.querySelector(".report-prose")?.setAttribute("data-worth", points === 1 ? "1 point" : points + " points");
}
find(".course-top").hidden = false;
main.prepend(find(".course-top"));
