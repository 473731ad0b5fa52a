// The answers file, which a student downloads and a key reads. It is JSON:
//
//   format     "takeaway answers"
//   version    of this format: 1
//   worksheet  the worksheet's title
//   questions  a checksum of what it asks
//   name       the student's
//   saved      when, by the student's clock, in ISO 8601
//   answers    what was typed, by the question's number; "" for nothing

import { sheet } from "./sheet.js";

const answersFormat = { format: "takeaway answers", version: 1 };
const maxFileBytes = 1 << 20;

/**
 * @typedef {object} Paper one student's answers
 * @property {string} file
 * @property {string} name
 * @property {string} saved
 * @property {string[]} answers in the order of the sheet's questions
 */

/** A file's fault, in words that follow its name. */
class Unmarkable extends Error {}

/** @param {string} name as it was typed or pasted */
export const tidyName = (name) => name.normalize().replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]/g, "").replace(/[\s\p{Cc}]+/gu, " ").trim();

/** @param {string} name */
export function writeAnswers(name) {
  const answers = Object.fromEntries(sheet.questions.map(({ number, root }) => [number, root.box?.text() ?? ""]));
  const file = { ...answersFormat, worksheet: sheet.title, questions: sheet.version, name, saved: new Date().toISOString(), answers };
  return JSON.stringify(file, null, 1).replaceAll("\ufffd", "\\ufffd") + "\n"; // a bare one is a sign of damage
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
    reader.onerror = () => reject(new Unmarkable("could not be opened."));
    reader.readAsText(file);
  });
}

/**
 * @param {File} file
 * @returns {Promise<Omit<Paper, "file">>}
 * @throws {Unmarkable}
 */
export async function readAnswers(file) {
  const again = "Ask the student to download it again.";
  if (/\.(zip|7z|rar|tar|t?gz)$/i.test(file.name)) throw new Unmarkable("is an archive. Unpack it, and drop its files here.");
  if (/\.(html?|pdf|ipynb)$/i.test(file.name)) throw new Unmarkable("is not an answers file. Ask for the one that “Download my answers” saves.");
  if (file.size > maxFileBytes) throw new Unmarkable("is not an answers file: it is larger than the limit of 1 MB.");
  const text = await textOf(file);
  if (!text.trim()) throw new Unmarkable("is empty. " + again);
  let data;
  try {
    data = JSON.parse(text);
  } catch {
    if (text.includes(answersFormat.format) || /\.json$/i.test(file.name)) throw new Unmarkable("is damaged: it was cut short or edited. " + again);
  }
  if (data?.format !== answersFormat.format) throw new Unmarkable("is not an answers file.");
  if (text.includes("\ufffd")) throw new Unmarkable("is damaged: it was saved again, and not as UTF-8. " + again);
  if (data.version > answersFormat.version) throw new Unmarkable("comes from a newer takeaway. Export the key with that one.");

  /** @param {string} what */
  const damaged = (what) => new Unmarkable(`is damaged: its ${what} is missing or changed. ${again}`);
  if (Number(data.version) !== answersFormat.version) throw damaged("version");
  for (const field of ["worksheet", "questions", "name", "saved"]) if (typeof data[field] !== "string") throw damaged(`field “${field}”`);
  const name = tidyName(data.name);
  if (!name) throw new Unmarkable("has no name in it. " + again);
  if (tidyName(data.worksheet) !== tidyName(sheet.title)) throw new Unmarkable(`(${name}) answers another worksheet, “${data.worksheet}”.`);
  if (data.questions !== sheet.version) {
    throw new Unmarkable(`(${name}) answers an older or newer version of this worksheet, whose questions differ. Mark it on that version’s key.`);
  }
  const answers = sheet.questions.map(({ number }) => {
    if (typeof data.answers?.[number] !== "string") throw damaged("answer to question " + number);
    return data.answers[number];
  });
  return { name, saved: data.saved, answers };
}
