// A class's papers, and their marks. Every verdict comes from the question's own box.

import { readAnswers } from "./file.js";
import { sheet } from "./sheet.js";
/** @import { Paper } from "./file.js" */

/**
 * @typedef {{ text: string, verdict: string, read: string, message: string }} Mark the verdict is "blank", or the box's
 * @typedef {Paper & { marks: Mark[], score: number }} MarkedPaper
 * @typedef {{ file: string, cause: string, paper?: Paper }} Refusal with a paper, the teacher may overrule it
 */

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** @param {Paper} paper */
const studentOf = (paper) => paper.name.normalize("NFKC").toLowerCase();

/** @param {Paper} paper */
function savedAt({ saved }) {
  const time = new Date(saved);
  return isNaN(time.getTime()) ? "at an unknown time" : time.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
}

export class Pile {
  /** @type {Paper[]} */
  papers = [];
  /** @type {Refusal[]} */
  faults = [];
  /** @type {Set<Paper>} those to be marked although another has their name */
  chosen = new Set();
  /** Many students give the same answer, and a box may take a moment over an odd one. */
  verdicts = sheet.questions.map(() => /** @type {Map<string, Mark>} */ (new Map()));

  /** @param {File[]} files */
  async add(files) {
    const earlier = new Set(this.papers); // a teacher may add the whole folder again, with the late ones
    const results = await Promise.allSettled(files.map(readAnswers));
    for (const [i, result] of results.entries()) {
      const file = files[i].webkitRelativePath || files[i].name;
      if (result.status === "rejected") this.refuse(file, result.reason.message);
      else this.addPaper({ file, ...result.value }, earlier);
    }
  }

  /**
   * @param {string} file
   * @param {string} cause
   */
  refuse(file, cause) {
    if (!this.faults.some((fault) => fault.file === file && fault.cause === cause)) this.faults.push({ file, cause });
  }

  /**
   * @param {Paper} paper
   * @param {Set<Paper>} earlier those that may come again without remark
   */
  addPaper(paper, earlier) {
    const twin = this.papers.find((other) => studentOf(other) === studentOf(paper) && other.answers.every((text, i) => text === paper.answers[i]));
    if (!twin) this.papers.push(paper);
    else if (!earlier.has(twin) || twin.file !== paper.file || twin.saved !== paper.saved) {
      this.refuse(paper.file, `(${paper.name}) has the same name and answers as ${twin.file}, so only that one counts.`);
    }
  }

  /**
   * @param {string} text
   * @param {number} i the question's index
   * @returns {Mark}
   */
  mark(text, i) {
    const { box } = sheet.questions[i].root;
    if (!text.trim()) return { text: "", verdict: "blank", read: "", message: "" };
    if (!box) return { text, verdict: "unread", read: "", message: "This question’s box could not be built." };
    const mark = this.verdicts[i].get(text) ?? { text, ...box.judge(text) };
    this.verdicts[i].set(text, mark);
    return mark;
  }

  /** Two files with one name may be a second try or two students, which only the teacher knows. */
  sort() {
    /** @type {MarkedPaper[]} */
    const marked = [];
    const refused = [...this.faults];
    for (const paper of [...this.papers].sort((a, b) => byName(a.name, b.name) || byName(a.saved, b.saved))) {
      const others = this.papers.filter((other) => other !== paper && studentOf(other) === studentOf(paper));
      if (others.length > 0 && !this.chosen.has(paper)) {
        const cause = `(${paper.name}, saved ${savedAt(paper)}) has the same name as ${others.map((other) => other.file).join(" and ")}, with other answers.`;
        refused.push({ file: paper.file, cause, paper });
      } else {
        const marks = paper.answers.map((text, i) => this.mark(text, i));
        marked.push({ ...paper, marks, score: marks.filter((mark) => mark.verdict === "right").length });
      }
    }
    return { marked, refused };
  }
}

/**
 * Groups the wrong answers to a question by how its box read them, the commonest first.
 * @param {Mark[]} marks
 */
export function wrongAnswers(marks) {
  /** @type {Map<string, Mark[]>} */
  const groups = new Map();
  for (const mark of marks) {
    const form = mark.read || mark.text.trim();
    if (mark.verdict !== "right" && mark.verdict !== "blank") groups.set(form, [...(groups.get(form) ?? []), mark]);
  }
  return [...groups]
    .map(([form, same]) => ({ form, students: same.length, message: same[0].message.replace(`Read as ${form}.`, "").trim() }))
    .sort((a, b) => b.students - a.students);
}
