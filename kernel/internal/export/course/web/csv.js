// The marks as a file for a spreadsheet.

import { sheet } from "./sheet.js";
/** @import { MarkedPaper } from "./marks.js" */

/**
 * Makes a student's text stay text in a spreadsheet, which would run =1+1, take 1/3 or "May 3" for a date, and
 * round a long number. An apostrophe goes before all but a short whole number, or words with no digit.
 * @param {string} typed
 */
function asText(typed) {
  // Where lists are parted by semicolons, a spreadsheet overlooks our quotes, and starts a cell at each ; and line end.
  const text = typed.trim().replace(/\s*[\n\r]\s*/g, " ⏎ ").replace(/\p{Cc}/gu, " ").replace(/;(?=[\s"]*[=+\-@＝＋－＠])/g, ";'");
  return /^(|0|[1-9]\d{0,10}|(?!true$|false$)\p{L}\P{N}*)$/iu.test(text) ? text : "'" + text;
}

/**
 * One row to a student, and three columns to a question. The byte-order mark tells Excel that it is UTF-8.
 * @param {MarkedPaper[]} papers
 */
export function marksAsCSV(papers) {
  const columns = sheet.questions.flatMap(({ number }) => [`Q${number} mark`, `Q${number} verdict`, `Q${number} answer`]);
  const rows = papers.map(({ name, score, marks, file }) => [
    asText(name),
    score,
    marks.length,
    ...marks.flatMap(({ verdict, text }) => [Number(verdict === "right"), verdict, asText(text)]),
    asText(file),
  ]);
  /** @param {string | number} value */
  const field = (value) => (/[",;]/.test(String(value)) ? `"${String(value).replaceAll('"', '""')}"` : value);
  return "\ufeff" + [["Name", "Score", "Out of", ...columns, "File"], ...rows].map((row) => row.map(field).join(",") + "\r\n").join("");
}
