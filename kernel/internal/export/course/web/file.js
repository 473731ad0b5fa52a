// The answers file, which a student downloads, and a key or another copy of the worksheet reads. It is JSON:
//
//   format     "takeaway answers"
//   version    of this format: 2. Version 1 lacks the last two fields.
//   worksheet  the worksheet's title
//   questions  a checksum of what it asks
//   name       the student's
//   saved      when, by the student's clock, in ISO 8601
//   answers    what was typed, prose too, by the question's number; "" for nothing
//   ids        by the same numbers, the names that the questions keep in other versions of the worksheet
//   code       the cells that the student wrote, by the exercise's number. A live worksheet lists every exercise.

const [format, version] = ["takeaway answers", 2];
const maxMegabytes = 10; // more than a browser stores for a page

/**
 * @typedef {object} WrittenCell as a live page stores it
 * @property {string} key
 * @property {string} exercise its id
 * @property {string} source
 * @property {number} [order]
 * @property {string} [printed] by its last run
 * @property {boolean} [stale] whether it was changed after that run
 *
 * @typedef {object} Answers
 * @property {string} worksheet
 * @property {string} questions
 * @property {string} name
 * @property {string} saved
 * @property {Record<string, string>} answers
 * @property {Record<string, string>} ids
 * @property {Record<string, WrittenCell[]>} code
 */

/** A file's fault, in words that follow its name. */
export class Unreadable extends Error {}

/** @param {string} name as it was typed or pasted */
export const tidyName = (name) => name.normalize().replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]/g, "").replace(/[\s\p{Cc}]+/gu, " ").trim();

/** @param {Answers} answers */
export function writeAnswers(answers) {
  return JSON.stringify({ format, version, ...answers }, null, 1).replaceAll("\ufffd", "\\ufffd") + "\n"; // a bare one is a sign of damage
}

/**
 * Decodes as UTF-8, or as UTF-16 after a byte-order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Unreadable("could not be opened."));
    reader.readAsText(file);
  });
}

const again = "It needs to be downloaded again.";

/** @param {string} what */
export const damaged = (what) => new Unreadable(`is damaged: its ${what} is missing or changed. ${again}`);

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/** @type {(value: unknown, test: (entry: any) => boolean) => boolean} */
const isRecordOf = (value, test) => value instanceof Object && Object.values(value).every(test);

/** @param {any} cell */
const isCell = (cell) => [cell?.key, cell?.exercise, cell?.source, cell?.printed ?? "", cell?.after ?? ""].every(isText);

/**
 * @param {File} file
 * @returns {Promise<Answers>}
 * @throws {Unreadable}
 */
export async function readAnswers(file) {
  if (/\.(zip|7z|rar|tar|t?gz)$/i.test(file.name)) throw new Unreadable("is an archive. Unpack it first.");
  if (/\.(html?|pdf|ipynb)$/i.test(file.name)) throw new Unreadable("is not an answers file, which is the one that “Download my answers” saves.");
  if (file.size > maxMegabytes << 20) throw new Unreadable(`is not an answers file: it is larger than the limit of ${maxMegabytes} MB.`);
  const text = await textOf(file);
  if (!text.trim()) throw new Unreadable("is empty. " + again);
  let data;
  try {
    data = JSON.parse(text);
  } catch {
    if (text.includes(format) || /\.json$/i.test(file.name)) throw new Unreadable("is damaged: it was cut short or edited. " + again);
  }
  if (data?.format !== format) throw new Unreadable("is not an answers file.");
  if (text.includes("\ufffd")) throw new Unreadable("is damaged: it was saved again, and not as UTF-8. " + again);
  if (data.version > version) throw new Unreadable("comes from a newer takeaway. This page needs to be exported with that one.");
  if (![1, version].includes(Number(data.version))) throw damaged("version");

  const { worksheet, questions, name, saved, answers, ids, code } = Number(data.version) === 1 ? { ...data, ids: {}, code: {} } : data;
  const sound = {
    worksheet: isText(worksheet), questions: isText(questions), name: isText(name), saved: isText(saved),
    answers: isRecordOf(answers, isText), ids: isRecordOf(ids, isText), code: isRecordOf(code, (cells) => Array.isArray(cells) && cells.every(isCell)),
  };
  for (const [field, ok] of Object.entries(sound)) if (!ok) throw damaged(`field “${field}”`);
  if (!tidyName(name)) throw new Unreadable("has no name in it. " + again);
  return { worksheet, questions, name: tidyName(name), saved, answers, ids, code };
}
