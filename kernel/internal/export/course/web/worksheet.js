// The form with which a student hands in a worksheet, or takes up their answers in another copy of it.

import { enterAnswer } from "../../../../../charts/internal/page/web/answers.js";
import { download, make, plural } from "../../../../../charts/internal/page/web/dom.js";
import { work } from "../../../../../charts/internal/page/web/store.js";
import { readAnswers, tidyName, Unreadable, writeAnswers } from "./file.js";
import "./paper.js";
import { boxQuestions, fileStem, find, linkTo, pickFiles, sheet } from "./sheet.js";

/**
 * @typedef {import("./file.js").Answers} Answers
 * @typedef {import("./sheet.js").Question} Question
 */

const isLive = () => document.getElementById("live-data") !== null;

/** A live page stores each cell that the reader has written under this, and the cell's key. */
const editPrefix = "edit ";

/** @returns {import("./file.js").WrittenCell[]} those under an exercise, in order */
const writtenCells = () =>
  work.names(editPrefix)
    .map((name) => ({ ...work.get(name), key: name.slice(editPrefix.length) }))
    .filter((cell) => sheet.exercises.some(({ id }) => id === cell.exercise))
    .sort((a, b) => a.order - b.order);

/** @param {Question} question */
const textOf = ({ root }) => root?.box?.text() ?? "";

/** What would be handed in now, but for the time. */
function present() {
  const cells = writtenCells();
  const code = sheet.exercises.map(({ id, number }) => /** @type {const} */ ([number, cells.filter((cell) => cell.exercise === id)]));
  return {
    name: tidyName(work.get("name") ?? ""),
    answers: Object.fromEntries(boxQuestions.map((question) => [question.number, textOf(question)])),
    ids: Object.fromEntries(boxQuestions.map(({ number, id }) => [number, id])),
    code: Object.fromEntries(code.filter(([, cells]) => isLive() || cells.length > 0)),
  };
}

/**
 * Puts a file's answers in place of the page's, and says how that went.
 * @param {Answers} file
 */
function load(file) {
  const byId = new Map(Object.entries(file.ids).map(([number, id]) => [id, file.answers[number]]));
  const texts = boxQuestions.map(({ number, id }) => (file.questions === sheet.version ? file.answers[number] : byId.get(id)) ?? "");
  const allCells = Object.values(file.code).flat();
  const cells = allCells.filter((cell) => sheet.exercises.some(({ id }) => id === cell.exercise));
  const found = texts.filter(Boolean).length + cells.length;
  const lost = Object.values(file.answers).filter(Boolean).length + allCells.length - found;
  if (tidyName(file.worksheet) !== tidyName(sheet.title)) throw new Unreadable(`answers another worksheet, “${file.worksheet}”.`);
  if (found === 0) throw new Unreadable(lost ? "answers another version of this worksheet, whose questions differ." : "holds no answers.");

  const overwrites =
    boxQuestions.some((question, i) => textOf(question).trim() && textOf(question) !== texts[i]) ||
    writtenCells().some(({ key, source }) => source.trim() && !cells.some((cell) => cell.key === key && cell.source === source));
  if (overwrites && !confirm(`This page holds other answers. Replace them with those that ${file.name} saved in that file?`)) return "was not loaded.";
  work.set("name", file.name);
  for (const [i, { root }] of boxQuestions.entries()) enterAnswer(root, texts[i]);
  for (const { key } of writtenCells()) if (!cells.some((cell) => cell.key === key)) work.set(editPrefix + key, undefined);
  for (const { key, ...cell } of cells) work.set(editPrefix + key, cell);
  return "is loaded" + (lost ? `, but for ${plural(lost, "answer")} to what this version of the worksheet does not ask. Keep the file.` : ".");
}

/** @param {Question[]} questions */
function progress(questions) {
  const cells = writtenCells().filter(({ source }) => source.trim());
  const blank = questions.filter((q) => (q.root ? !textOf(q).trim() : !cells.some((cell) => cell.exercise === q.exercise.id)));
  const unread = questions.filter((q) => !blank.includes(q) && q.root?.box?.judge(textOf(q)).verdict === "unread");
  /** @type {(lead: string, questions: Question[]) => (Node | string)[]} */
  const list = (lead, questions) => questions.flatMap((q, i) => [i ? ", " : lead, linkTo(q), i === questions.length - 1 ? "." : ""]);
  return [
    `You have answered ${questions.length - blank.length} of ${plural(questions.length, "question")}.`,
    ...list(" Still blank: ", blank),
    ...list(" Not readable as typed: ", unread),
    cells.length ? ` Your code under the exercises is handed in too: ${plural(cells.length, "cell")}.` : "",
  ];
}

/** @param {Question[]} questions those that can be answered in this page */
function startWorksheet(questions) {
  const name = /** @type {HTMLInputElement} */ (find(".course-end input"));
  const status = find(".course-end .course-status");
  let [downloaded, receipt] = ["", ""];

  function show() {
    if (name.value !== (work.get("name") ?? "")) name.value = work.get("name") ?? "";
    find(".course-progress").replaceChildren(...progress(questions));
    find(".course-signature").textContent = name.value;
    const changed = downloaded && downloaded !== JSON.stringify(present());
    status.textContent = changed ? "You have made a change since you downloaded your answers. Download them again." : receipt;
  }

  function handIn() {
    const answers = present();
    if (!answers.name) {
      status.textContent = "Type your name first.";
      return name.focus();
    }
    const file = fileStem(`${sheet.name} ${answers.name}`) + ".answers.json";
    download(file, "application/json", writeAnswers({ worksheet: sheet.title, questions: sheet.version, saved: new Date().toISOString(), ...answers }));
    downloaded = JSON.stringify(answers);
    receipt = `Hand in the file ${file}. It is among your downloads. On a shared computer, then press “Forget my answers” at the top.`;
    show();
  }

  pickFiles(".course-load", /** @type {HTMLInputElement} */ (find(".course-top input")), async ([file]) => {
    if (!file) return;
    const outcome = await readAnswers(file).then(load).catch((fault) => fault.message);
    find(".course-top .course-status").replaceChildren(make("bdi", {}, file.name), " ", outcome);
  });
  for (const form of document.querySelectorAll(".course-form")) form.removeAttribute("hidden");
  find(".course-first").setAttribute("href", "#" + (sheet.exercises[0].statement.id ||= "course-exercises"));
  find(".course-download").addEventListener("click", handIn);
  name.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && handIn());
  name.addEventListener("input", () => work.set("name", name.value));
  for (const type of ["takeaway-ready", "takeaway-answer"]) document.addEventListener(type, show);
  work.follow(show);
}

addEventListener("DOMContentLoaded", () => {
  const questions = isLive() ? sheet.questions : boxQuestions;
  if (questions.length > 0) startWorksheet(questions);
});
