// People read some texts in two ways: 1/2x is x/2 to a calculator, and 1/(2x) to many who write it. At such
// a place the reader asks which habit the writer has, and the text is read once for each answer.

import { attempt, Unreadable } from "./exact.js";

/** The habits that the present reading supposes. @type {string[]} */
let supposed = [];
/** The habits that it asked about, and whether each is common. @type {Map<string, boolean>} */
let asked = new Map();

/**
 * Whether the writer has a habit that departs from the usual rules.
 * @param {string} habit
 * @param {boolean} common whether so many have it that neither reading can be taken on trust
 */
export function writerMay(habit, common = false) {
  const name = `${habit} ${common}`;
  asked.set(name, common);
  return supposed.includes(name);
}

/**
 * Reads a text by the usual rules, and then in each other way that makes sense.
 * @template T
 * @param {() => T} read
 * @returns {{usual: T | Unreadable, others: {answer: T, common: boolean}[]}}
 */
export function allReadings(read) {
  asked = new Map();
  const usual = attempt(read);
  const habits = usual instanceof Unreadable ? [] : [...asked];
  const allCommon = habits.filter(([, common]) => common);
  const sets = [...(allCommon.length > 1 ? [allCommon] : []), ...habits.map((habit) => [habit])];
  const others = [];
  for (const set of sets) {
    const known = asked.size;
    supposed = set.map(([name]) => name);
    const answer = attempt(read);
    supposed = [];
    if (!(answer instanceof Unreadable)) others.push({ answer, common: set.every(([, common]) => common) });
    // One habit may lead to a place where another matters.
    sets.push(...[...asked].slice(known).map((habit) => [...set, habit]));
  }
  return { usual, others };
}
