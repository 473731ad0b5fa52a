// What the editor knows of Go's text: its colours and its indentation.

const keywords = `break case chan const continue default defer else fallthrough false for func go goto if import
  interface iota map nil package range return select struct switch true type var`.split(/\s+/);

/** The groups are named as in the report's styles. The last takes any other name whole. */
const kinds = [
  /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|(?![^])))/,
  /(?<string>"(?:\\.|[^"\n])*"?|'(?:\\.|[^'\n])*'?|`[^`]*`?)/,
  /(?<command>^[%!].*)/,
  new RegExp(`(?<keyword>${keywords.join("|")})\\b`),
  /(?<type>any|bool|byte|error|float32|float64|rune|string|u?int(?:8|16|32|64)?|append|len|make|max|min)\b/,
  /(?<number>\d[\w.]*)/,
  /(?<function>[\p{L}\d_]+)(?=\()|[\p{L}\d_]+/u,
];
const token = new RegExp(kinds.map((kind) => kind.source).join("|"), "gmu");

/**
 * Cuts a cell into pieces, some of which have a kind.
 * @param {string} source
 * @returns {{text: string, kind?: string}[]}
 */
export function pieces(source) {
  const found = [];
  let from = 0;
  for (const { 0: text, index, groups = {} } of source.matchAll(token)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    if (!kind) continue;
    found.push({ text: source.slice(from, index) }, { text, kind });
    from = index + text.length;
  }
  return [...found, { text: source.slice(from) }];
}

/** @param {string} text */
export const lastLine = (text) => text.slice(text.lastIndexOf("\n") + 1);

/** @param {string} line */
const marginOf = (line) => line.slice(0, line.search(/[^\t ]|$/));

/** Returns the text with its comments and strings blotted out. @param {string} source */
const bare = (source) =>
  pieces(source)
    .map(({ text, kind }) => (kind === "comment" || kind === "string" ? text.replace(/\S/g, kind === "string" ? '"' : "#") : text))
    .join("");

/** Reports whether the text ends in a name and a dot. @param {string} before */
export const endsInSelector = (before) => /\p{L}[\d_]*\.$/u.test(lastLine(bare(before)));

/** Returns the indentation of a new line. @param {string} before the text above it */
export function marginAfter(before) {
  const line = lastLine(bare(before));
  return marginOf(line) + (/[{(:][\s#]*$/.test(line) ? "\t" : "");
}

/** Returns the indentation of a line that starts with a closing bracket: that of the opening one's. @param {string} before the text above it */
export function closingMargin(before) {
  const open = [];
  for (const line of bare(before).split("\n")) {
    for (const [bracket] of line.matchAll(/[{(})]/g)) {
      if ("{(".includes(bracket)) open.push(marginOf(line));
      else open.pop();
    }
  }
  return open.at(-1) ?? "";
}

/** Moves lines one step to the right, or to the left. @param {string} lines @param {boolean} left */
export const shifted = (lines, left) => (left ? lines.replace(/^(\t| {1,4})/gm, "") : lines.replace(/^(?=.)/gm, "\t"));
