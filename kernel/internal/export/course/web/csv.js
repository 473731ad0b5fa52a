// The marks as a file for a spreadsheet.

import { decimalMark, pointsText } from "./marks.js";

/** Where numbers have a decimal comma, Excel expects semicolons between fields. */
const [separator, otherSeparator] = decimalMark === "," ? ";," : ",;";

/** A spreadsheet that expects the other separator overlooks our quotes, and starts a cell at each one and each line end. */
const formulaWithin = new RegExp(otherSeparator + '(?=[\\s"]*[=+\\-@＝＋－＠])', "g");

const longestCell = 32_000; // Excel spills a longer one into the next row

/**
 * Makes a text stay text in a spreadsheet, which would run =1+1, take 1/3 or "May 3" for a date, and
 * round a long number. An apostrophe goes before all but a short whole number, or words with no digit.
 * @param {string} typed
 */
function asText(typed) {
  const lines = typed.split(/[\n\r]/).map((line) => line.trim()).filter(Boolean);
  const whole = lines.join(" ⏎ ").replace(/\p{Cc}/gu, " ").replace(formulaWithin, "$&'");
  const text = whole.length > longestCell ? whole.slice(0, longestCell) + "…" : whole;
  return /^(|0|[1-9]\d{0,10}|(?!true$|false$)\p{L}\P{N}*)$/iu.test(text) ? text : "'" + text;
}

/**
 * One row to a student. The byte-order mark tells Excel that it is UTF-8.
 * @param {import("./marks.js").Results} results
 */
export function marksAsCSV({ questions, outOf, students }) {
  /** @param {string[]} facts */
  const columns = (...facts) => questions.flatMap(({ number }) => facts.map((fact) => `Q${number} ${fact}`));
  const head = ["Name", "Score", "Out of", ...columns("mark", "verdict", "answer"), "File", "Waiting", ...columns("comment")];
  const rows = students.map(({ name, score, marks, paper }) => [
    asText(name),
    pointsText(score),
    pointsText(outOf),
    ...marks.flatMap(({ points, byHand, verdict, text }) => [pointsText(points), byHand.points === undefined ? verdict : "by hand", asText(text)]),
    asText(paper.file),
    String(marks.filter(({ waits }) => waits).length),
    ...marks.map(({ byHand }) => asText(byHand.comment ?? "")),
  ]);
  /** @param {string} value */
  const field = (value) => (/[",;]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);
  return "\ufeff" + [head, ...rows].map((row) => row.map(field).join(separator) + "\r\n").join("");
}
