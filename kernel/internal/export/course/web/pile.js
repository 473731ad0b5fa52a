// A class's papers, and which of them count. They are kept in the browser, with what the teacher decides:
//
//   paper ID        a Paper
//   namesake ID     2 for the second student of that name, and so on
//   chosen STUDENT  the ID of the one that counts among that student's papers

import { work } from "../../../../../charts/internal/page/web/store.js";
import { damaged, readAnswers, tidyName, Unreadable } from "./file.js";
import { boxQuestions, sheet } from "./sheet.js";

/**
 * @typedef {import("./file.js").Answers & { id: string, file: string }} Paper
 * @typedef {{ key: string, name: string, paper: Paper }} Student with the one paper that counts
 * @typedef {{ file: string, text: string, counts?: boolean, choices?: Record<string, () => void> }} Remark on a file, with what the teacher may do about it
 */

/** Papers take at most this many characters of the browser's storage, which leaves room for the marks. */
const roomForPapers = 1_500_000;

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/**
 * Tells values apart, by the FNV-1a hash.
 * @param {unknown} value
 */
export function digest(value) {
  let hash = 0x811c9dc5;
  for (const character of JSON.stringify(value)) hash = Math.imul(hash ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * Spells alike the ways in which one student may type a name: "Zoë O'Neil" and "o’neil, zoe".
 * @param {string} name
 */
const plainName = (name) => name.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f'’]/g, "").split(/[\s\p{P}]+/u).sort().join(" ").trim();

/** @param {Paper} paper */
const rankOf = (paper) => work.get("namesake " + paper.id) ?? 1;

/** @param {Paper} paper */
const studentOf = (paper) => `${plainName(paper.name)} ${rankOf(paper)}`;

/** @param {import("./file.js").Answers} paper */
const workIn = ({ answers, code }) => JSON.stringify([boxQuestions.map(({ number }) => answers[number]), Object.values(code).flat().map((cell) => [cell.source, cell.printed])]);

/** @param {Paper} paper */
function describe({ name, saved }) {
  const time = new Date(saved);
  return `(${name}, saved ${isNaN(time.getTime()) ? "at an unknown time" : time.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" })})`;
}

/**
 * @param {import("./file.js").Answers} paper
 * @returns {Unreadable | undefined} why this key cannot mark it
 */
function misfit({ name, worksheet, questions, answers }) {
  if (tidyName(worksheet) !== tidyName(sheet.title)) return new Unreadable(`(${name}) answers another worksheet, “${worksheet}”.`);
  if (questions !== sheet.version) {
    return new Unreadable(`(${name}) answers an older or newer version of this worksheet, whose questions differ. Mark it on that version’s key.`);
  }
  const missing = boxQuestions.find(({ number }) => answers[number] === undefined);
  return missing && damaged("answer to question " + missing.number);
}

/**
 * Picks the one of a student's papers that counts. If they differ, they may be a second try or a namesake's, which only the teacher knows.
 * @param {string} student
 * @param {Paper[]} papers
 */
function choose(student, papers) {
  const chosen = papers.find(({ id }) => id === work.get("chosen " + student));
  const counted = chosen ?? (papers.slice(1).every((paper) => workIn(paper) === workIn(papers[0])) ? papers[0] : undefined);
  const remarks = papers.flatMap(/** @returns {Remark[]} */ (paper) => {
    const others = papers.filter((other) => other !== paper).map((other) => other.file).join(" and ");
    const rank = rankOf(paper);
    /** @type {(text: string, choices: Remark["choices"]) => Remark} */
    const remark = (text, choices) => ({ file: paper.file, text: `${describe(paper)} ${text}`, counts: paper === counted, choices });
    const apart = { "It is another student": () => work.set("namesake " + paper.id, rank + 1) };
    if (paper === chosen && others) return [remark(`is marked, in place of ${others}.`, { Undo: () => work.set("chosen " + student, undefined) })];
    const together = rank > 1 && { Undo: () => work.set("namesake " + paper.id, undefined) };
    if (paper === counted) return together ? [remark("is marked as another student of that name.", together)] : [];
    if (counted && workIn(paper) === workIn(counted)) return [remark(`has the same name and answers as ${counted.file}, so only that one counts.`, { ...apart, ...together })];
    return [remark(`has the same name as ${others}, with other answers.`, { "Mark this one": () => work.set("chosen " + student, paper.id), ...apart, ...together })];
  });
  return { counted, remarks };
}

export class Pile {
  /** @type {Map<string, Paper>} by id */
  papers = new Map();
  /** @type {Map<string, Remark>} on the files that gave no paper, each once */
  faults = new Map();
  /** Whether every paper will outlast a reload. */
  kept = true;

  /** @param {File[]} files */
  async add(files) {
    const results = await Promise.allSettled(files.map(readAnswers));
    let room = roomForPapers - JSON.stringify(work.names("paper ").map((name) => work.get(name))).length;
    for (const [i, result] of results.entries()) {
      const file = files[i].webkitRelativePath || files[i].name;
      const fault = result.status === "rejected" ? result.reason : misfit(result.value);
      if (fault || result.status === "rejected") {
        this.refuse(file, fault.message);
        continue;
      }
      const { name, saved } = result.value;
      const paper = { ...result.value, file, id: digest([name, saved]) + digest(workIn(result.value)) };
      const same = this.papers.get(paper.id); // a teacher may add the whole folder again, with the late ones
      if (same && same.file !== file) this.refuse(file, `(${name}) has the same name and answers as ${same.file}, so only that one counts.`);
      if (same) continue;
      this.papers.set(paper.id, paper);
      room -= JSON.stringify(paper).length;
      if (room < 0 || !work.set("paper " + paper.id, paper)) this.kept = false;
    }
  }

  /**
   * @param {string} file
   * @param {string} text
   */
  refuse(file, text) {
    this.faults.set(file + text, { file, text });
  }

  sort() {
    for (const name of work.names("paper ")) if (!this.papers.has(name.slice("paper ".length))) this.papers.set(name.slice("paper ".length), work.get(name));
    const remarks = [...this.faults.values()];
    /** @type {Map<string, Paper[]>} */
    const byStudent = new Map();
    for (const paper of [...this.papers.values()].sort((a, b) => byName(a.saved, b.saved))) {
      const fault = misfit(paper); // the key may have been exported again
      if (fault) remarks.push({ file: paper.file, text: fault.message });
      else byStudent.set(studentOf(paper), [...(byStudent.get(studentOf(paper)) ?? []), paper]);
    }
    /** @type {Student[]} */
    const students = [];
    for (const [key, papers] of [...byStudent].sort(([a], [b]) => byName(a, b))) {
      const { counted: paper, remarks: more } = choose(key, papers);
      if (paper) students.push({ key, name: rankOf(paper) > 1 ? `${paper.name} (${rankOf(paper)})` : paper.name, paper });
      remarks.push(...more);
    }
    return { students: students.sort((a, b) => byName(a.name, b.name)), remarks };
  }
}
