// Where the reader's cells go among the notebook's, which the teacher may have changed since.

/**
 * What is stored of a cell that the reader has changed or added.
 * @typedef {object} Edit
 * @property {string} source
 * @property {string} [after] only in an added cell: the key of the one above
 * @property {string} [exercise] the id of the exercise that it is under. Such a cell is handed in, with the fields below.
 * @property {number} [order] sorts the cells of its exercise
 * @property {string} [printed] what its last run showed
 * @property {boolean} [stale] whether its source has changed since
 */

/** @typedef {{key: string, exercise?: string, editable?: boolean, added?: boolean, stray?: boolean}} Place */

/**
 * Returns the places of the notebook's cells, and among them those of the reader's. An edit of a cell that is gone becomes a
 * cell too. Each goes below the cell that it was below, or else to the end of its exercise, or else, as a stray, to the very end.
 * @template {Place} Given
 * @param {Given[]} given
 * @param {Map<string, Edit>} edits by key
 * @returns {(Given | Place)[]}
 */
export function arrange(given, edits) {
  /** @type {(Given | Place)[]} */
  const places = [...given];
  const waiting = new Map([...edits].sort(([, a], [, b]) => (a.order ?? 0) - (b.order ?? 0)));
  for (const { key, editable } of given) if (editable) waiting.delete(key);

  /** @param {string} key */
  function place(key) {
    const edit = waiting.get(key);
    if (!edit) return;
    waiting.delete(key);
    place(edit.after ?? "");
    let above = places.findIndex((each) => each.key === edit.after && (!edit.exercise || each.exercise === edit.exercise));
    if (above < 0 && edit.exercise) above = places.map((each) => each.exercise).lastIndexOf(edit.exercise);
    if (above < 0) places.push({ key, added: true, exercise: edit.exercise, stray: true });
    else places.splice(above + 1, 0, { key, added: true, exercise: places[above].exercise, stray: places[above].stray });
  }
  for (const key of waiting.keys()) place(key);
  return places;
}
