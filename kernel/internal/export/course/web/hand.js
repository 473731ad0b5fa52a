// Marking by hand: one question at a time, student after student. What they wrote is only ever text here.

import { make } from "../../../../../charts/internal/page/web/dom.js";
import { work } from "../../../../../charts/internal/page/web/store.js";
import { pointsText, rounded } from "./marks.js";
import { find, linkTo } from "./sheet.js";
import { asked, clip, verdictSign } from "./tables.js";

/**
 * @typedef {import("./marks.js").Mark} Mark
 * @typedef {import("./sheet.js").Question} Question
 */

/**
 * Reads "2", "1.5", "1,5" or "1/2", and gives NaN for anything else.
 * @param {string} text
 */
function readPoints(text) {
  const [, above, below = 1] = /^(\d*[.,]\d+|\d+[.,]?)(?:[/⁄](\d+))?$/.exec(text.normalize("NFKC").trim()) ?? [];
  return Number(above?.replace(",", ".")) / Number(below);
}

/**
 * @param {import("./file.js").WrittenCell} cell
 * @returns {(Node | string)[]}
 */
function codeView({ source, printed, stale }) {
  const caption = printed === undefined ? "It was not run." : `${stale ? "Before its last change it" : "It"} printed${printed ? ":" : " nothing."}`;
  return [make("pre", { className: "report-code" }, source), make("small", {}, caption), printed ? make("pre", { className: "report-text" }, printed) : ""];
}

/**
 * One student's answer, and the fields for its mark.
 * @param {Question} question
 * @param {string} name
 * @param {Mark} mark
 * @param {() => void} unkept called if the browser will not keep what is entered
 */
function entry({ root, worth }, name, { text, code, verdict, message, item, automatic }, unkept) {
  const points = make("input", { name: "mark", inputMode: "decimal", autocomplete: "off", placeholder: pointsText(automatic), ariaLabel: "Mark for " + name });
  const comment = make("input", { name: "comment", autocomplete: "off", placeholder: "Comment", ariaLabel: "Comment for " + name, maxLength: 2000 });
  const refusal = make("em", {}, `Not counted: type a mark from 0 to ${pointsText(worth)}.`);
  const fields = make("div", { className: "course-row" }, points, "of " + pointsText(worth), comment, refusal);
  const made = make("li", {},
    make("p", {}, verdictSign(verdict), " ", make("bdi", { className: "course-student" }, clip(name)), " ", make("small", {}, clip(message, 300))),
    root && text ? make("div", { className: "course-answer", dir: "auto" }, root.box?.show?.(text) ?? text) : "",
    ...code.flatMap(codeView),
    fields,
  );
  made.addEventListener("input", () => {
    const typed = points.value.trim() ? rounded(readPoints(points.value)) : undefined;
    const fits = typed === undefined || typed <= rounded(worth);
    points.ariaInvalid = String(!fits);
    const byHand = { points: fits ? typed : undefined, comment: comment.value || undefined };
    if (!work.set(item, byHand.points === undefined && !byHand.comment ? undefined : byHand)) unkept();
  });
  made.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing && points.ariaInvalid !== "true") goTo(made.nextElementSibling);
  });
  /** @param {Mark} mark as it is stored now, perhaps by another tab */
  const update = ({ byHand, waits }) => {
    made.classList.toggle("course-waits", waits);
    if (points.ariaInvalid === "true" || (document.hasFocus() && made.contains(document.activeElement))) return;
    points.value = pointsText(byHand.points);
    comment.value = byHand.comment ?? "";
  };
  return { made, update };
}

/** @param {Element | null | undefined} entry after the last comes the choice of a question */
function goTo(entry) {
  const field = entry?.querySelector("input") ?? find(".course-hand select");
  field.focus({ preventScroll: true });
  (entry ?? field).scrollIntoView({ block: "nearest" });
}

/** @param {() => void} unkept */
export function handMarking(unkept) {
  const select = /** @type {HTMLSelectElement} */ (find(".course-hand select"));
  /** @type {import("./marks.js").Results} */
  let results;
  /** @type {Map<string, ReturnType<typeof entry>>} those on show, by their marks' items */
  let entries = new Map();
  let shown = "";

  function show(latest = results) {
    const { questions, students } = (results = latest);
    const waiting = questions.map((_, i) => students.filter(({ marks }) => marks[i].waits).length);
    const picked = questions.findIndex(({ id }) => id === select.value);
    const at = picked >= 0 && shown ? picked : Math.max(0, waiting.findIndex(Boolean));
    select.replaceChildren(...questions.map(({ id, number }, i) => new Option(`Question ${number}${waiting[i] ? ` (${waiting[i]} waiting)` : ""}`, id, false, i === at)));

    const question = questions[at];
    const listed = question ? students.map(({ name, marks, paper }) => ({ name, mark: marks[at], id: paper.id })).sort((a, b) => Number(b.mark.offered) - Number(a.mark.offered)) : [];
    const wanted = listed.map(({ id, mark }) => [id, mark.item, mark.verdict, Boolean(question.root?.box)]).join();
    if (wanted !== shown) { // and not at every key, which would take the focus from a field
      shown = wanted;
      entries = new Map(listed.map(({ name, mark }) => [mark.item, entry(question, name, mark, unkept)]));
      find(".course-hand ol").replaceChildren(...[...entries.values()].map(({ made }) => made));
      const statement = question?.exercise.statement.querySelector(".report-prose")?.cloneNode(true).childNodes ?? [];
      find(".course-asked").replaceChildren(...(question ? [...statement, make("p", {}, ...asked(question), " (See question ", linkTo(question), " with its solution.)")] : []));
    }
    for (const { mark } of listed) entries.get(mark.item)?.update(mark);
  }

  select.addEventListener("change", () => show());
  return {
    show,
    /** @type {(question: Question, mark: Mark) => void} */
    pick(question, { item }) {
      select.value = question.id;
      show();
      goTo(entries.get(item)?.made);
    },
  };
}
