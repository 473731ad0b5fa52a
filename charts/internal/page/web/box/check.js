// What export runs, with no page, to find a question that no student could get right.

import { questionOf } from "./question.js";

/**
 * Says what its author got wrong in a question, or gives "".
 * @param {string} kind
 * @param {string} spec as JSON
 * @param {string} key as JSON
 */
export function mistakeIn(kind, spec, key) {
  try {
    questionOf(kind, JSON.parse(spec), JSON.parse(key));
    return "";
  } catch (error) {
    return /** @type {Error} */ (error).message;
  }
}
