// The lines of a derivation, and what all kinds of derivation share.

import { Unreadable } from "./exact.js";

export const mostLines = 30;

/** What starts a reason: "#", "because", "since", "using", or "by" before a word, perhaps in brackets. */
const reasonMark =
  /#|[,;]?\s(?:[([]|\\q?quad\s*)?(?:\\text\s*\{\s*\(?)?(?=(?:because|since|using)\s|(?<!(?:divided|multiplied|divisible)\s)(?:by|as)\s+(?:\p{L}{3,}|\(\d))/iu;

/** What numbers a line, and is no factor: "2. ", "2) " or, on the second line only, "(2) ". */
const lineNumber = /^\s*(?:\d\d?[.)]|\((\d+)\)) +(?=[\p{L}\d=<>≤≥\\])/u;

/**
 * Cuts a text into its lines, each with the reason that stands beside it.
 * @param {string} text
 */
export function linesIn(text) {
  return text
    .split(/[\r\n]+/)
    .filter((line) => line.trim())
    .map((numbered, i) => {
      const [start = "", bracketed] = lineNumber.exec(numbered) ?? [];
      const line = bracketed && Number(bracketed) !== i + 1 ? numbered : numbered.slice(start.length);
      const mark = reasonMark.exec(line);
      const at = mark?.index ?? line.length;
      return {
        maths: line.slice(0, at).trim(),
        reason: line
          .slice(at)
          .replace(/^[#,;]/, "")
          .trim(),
      };
    });
}

/**
 * Does some work on a line, and names the line if it does not read.
 * @template T
 * @param {number} line
 * @param {() => T} work
 */
export function onLine(line, work) {
  try {
    return work();
  } catch (error) {
    throw error instanceof Unreadable ? new Unreadable(`Line ${line + 1}: ${error.message}`, { cause: line }) : error;
  }
}

/**
 * Reads each line, up to the first that does not read. A row of dots, or a reason alone, gives nothing.
 * @template T
 * @param {string} text
 * @param {(maths: string) => T[]} read
 */
export function readLines(text, read) {
  const lines = linesIn(text);
  if (lines.length > mostLines) throw new Unreadable(`That is more than the limit of ${mostLines} lines.`);
  const all = lines.map(({ maths }, i) =>
    /^((and )?so on|etc)?\.?$/i.test(maths) ? [] : onLine(i, () => read(maths)),
  );
  if (all.flat().length === 0) throw new Unreadable("Type the next line first.");
  return all;
}

/** The author's lines, and then the goal. @type {(model: string | undefined, goal: string) => string} */
export const modelOf = (model = "", goal) =>
  linesIn(model).at(-1)?.maths === goal ? model : `${model}\n${goal}`.trim();

/** @type {(read: string, message: string, line?: number) => Outcome} */
export const unfinished = (read, message, line) => ({ verdict: "close", headline: "Go on.", read, message, line });

/**
 * What is missing, if the question asks for more lines of work than an answer has.
 * @param {QuestionSpec} spec
 * @param {string[]} shapes of the answer's lines
 * @param {string[]} ends the shapes of the start and the goal
 */
export function tooFewSteps({ steps = 0 }, shapes, ends) {
  const shown = new Set(shapes.filter((shape) => !ends.includes(shape) && shape !== shapes.at(-1))).size;
  if (shown < steps) return `That is the goal. Show how to get there, with at least ${stepsText(steps)} before it.`;
}

/** @param {number} count */
export const stepsText = (count) => (count === 1 ? "one step" : `${count} different steps`);
