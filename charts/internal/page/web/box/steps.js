// The question that takes a derivation. Values decide whether a line follows, and form decides whether
// it is the goal.

import { Cases, vocabularyOf } from "./cases.js";
import { compute } from "./compute.js";
import { compare, NoValue, spend, unequal, Unreadable } from "./exact.js";
import { mostSteps, stepsField, stepsIn } from "./fields.js";
import { parse, parseEquals } from "./grammar.js";
import { spell } from "./spell.js";
import { partsOf } from "./tree.js";
import { formula } from "./typeset.js";

/**
 * A text that is the same for expressions that differ only in the order of their terms and factors,
 * in where a minus stands, or in the name of an index.
 * @param {Term} whole
 * @param {string[]} indices of the sums around it
 * @returns {string}
 */
function shapeOf(whole, indices = []) {
  /** @type {(part: Term, negative: boolean) => string[]} */
  const summands = (part, negative) => {
    const [left, right] = part.args;
    if (part.op === "neg") return summands(left, !negative);
    if (part.op === "+" || part.op === "-")
      return [...summands(left, negative), ...summands(right, negative !== (part.op === "-"))];
    const all = factors(part, false);
    const flips = all.filter((factor) => factor === "-").length + Number(negative);
    return [
      "+-"[flips % 2] +
        all
          .filter((factor) => factor !== "-" && factor !== "*1")
          .sort()
          .join(""),
    ];
  };
  /** @type {(part: Term, below: boolean) => string[]} */
  const factors = ({ op, args, name = "" }, below) => {
    if (op === "neg") return ["-", ...factors(args[0], below)];
    if (op === "*" || op === "/") return [...factors(args[0], below), ...factors(args[1], below !== (op === "/"))];
    const sign = below ? "/" : "*";
    if (op === "+" || op === "-") return [`${sign}(${shapeOf({ op, args }, indices)})`];
    if (!args.length) return [sign + (indices.includes(name) ? "#" + indices.lastIndexOf(name) : name || op)];
    const binds = op === "sum" || op === "prod";
    const parts = args.map((arg, i) => shapeOf(arg, binds && i >= 2 ? [...indices, name] : indices));
    if (["min", "max", "gcd", "lcm", "xor"].includes(op)) parts.sort();
    return [`${sign}${op === "table" ? name : op}(${parts})`];
  };
  spend(4);
  return summands(whole, false).sort().join("");
}

/** How many numbers and names an expression has. @param {Term} tree */
const lengthOf = (tree) => partsOf(tree).filter((part) => !part.args.length).length;

/** The functions, sums and the like that an expression uses beyond arithmetic. @param {Term} tree */
const toolsOf = (tree) =>
  partsOf(tree)
    .filter((part) => part.args.length && !["+", "-", "*", "/", "^", "neg"].includes(part.op))
    .map((part) => (part.op === "table" ? (part.name ?? "") : part.op));

/**
 * What keeps a line that equals the start from being the goal, if anything does.
 * @param {Term} line
 * @param {Term} start
 * @param {Term} goal
 */
function shortfall(line, start, goal) {
  if (shapeOf(line) === shapeOf(goal)) return;
  const allowed = toolsOf(goal);
  /** @param {Term} tree */
  const extraTool = (tree) => toolsOf(tree).find((tool) => !allowed.includes(tool));
  /** @param {Term} tree */
  const simpler = (tree) => extraTool(start) || lengthOf(tree) < lengthOf(start);
  if (!simpler(goal)) return "you are not at the goal yet";
  if (extraTool(line)) return `the last still has ${extraTool(line)}`;
  // To count a sum from another index takes two more numbers.
  const longest = 1.25 * lengthOf(goal) + 2 * allowed.filter((tool) => tool === "sum").length;
  if (!simpler(line) || lengthOf(line) > longest) return "the last can be made simpler";
}

/**
 * @param {QuestionSpec} spec
 * @returns {Kind}
 */
export function stepsKind(spec) {
  const vocabulary = vocabularyOf(spec);
  const start = parse(spec.start ?? "", vocabulary);

  /** Each line's expressions, up to the first line that does not read. @param {string} text */
  const readLines = (text) => {
    const lines = stepsIn(text);
    if (lines.length === 0) throw new Unreadable("Type the next line first.");
    if (lines.length > mostSteps) throw new Unreadable(`That is more than the limit of ${mostSteps} lines.`);
    return lines.map((line, i) => onLine(i, () => parseEquals(line, vocabulary)));
  };
  /** @type {<T>(line: number, work: () => T) => T} */
  const onLine = (line, work) => {
    try {
      return work();
    } catch (error) {
      throw error instanceof Unreadable ? new Unreadable(`Line ${line + 1}: ${error.message}`, { cause: line }) : error;
    }
  };
  /** @param {Term[][]} lines */
  const spelt = (lines) => lines.map((sides) => sides.map((side) => spell(side)).join(" = ")).join("\n");

  return {
    field: (host) => stepsField(host, vocabulary, start),
    read: (text) => spelt(readLines(text)),
    keyed(key) {
      const cases = new Cases(vocabulary, key);
      const goal = parse(key.goal, vocabulary);
      if (shapeOf(goal) === shapeOf(start)) throw new Error("Its goal is only its start in another order.");
      const truth = cases.scopes.map((scope) => compute(start, scope));
      const model = [...stepsIn(key.model ?? ""), key.goal].filter((line, i, all) => line !== all[i + 1]).join("\n");

      /** Why an expression does not equal those before it, if it does not. @param {Term} side */
      const failureOf = (side) => {
        const i = cases.firstFailure((scope, i) => compare(compute(side, scope), truth[i]) === 0);
        if (i < 0) return;
        const texts = cases.at(i, (scope) => unequal(compute(side, scope), truth[i]));
        if (texts instanceof NoValue) return cases.lacksValue(i, texts, (scope) => compute(side, scope), "it");
        return `At ${cases.name(i)} it gives ${texts[0]}, and the line above gives ${texts[1]}`;
      };
      return {
        model,
        shown: () => [formula([start, ...readLines(model).flat()].map((side) => spell(side, true)).join("="), true)],
        judge(text) {
          const lines = readLines(text);
          const read = spelt(lines);
          for (const [line, sides] of lines.entries()) {
            for (const side of sides) {
              const failure = onLine(line, () => failureOf(side));
              if (failure)
                return {
                  verdict: "wrong",
                  read,
                  line,
                  message: `Line ${line + 1}, read as ${spell(side)}, is not equal to the line above. ${failure}.`,
                };
            }
          }
          const last = lines.flat()[lines.flat().length - 1];
          const form = cases.forbidden(last);
          const lacking = form ? `the last still has ${form}` : shortfall(last, start, goal);
          if (!lacking) return { verdict: "right", read, message: cases.agreed(lines.flat(), "Each line") };
          const copied = shapeOf(last) === shapeOf(start);
          const message = copied
            ? "That is where you started. Take a step from it."
            : `Each line equals the one above, but ${lacking}.`;
          return { verdict: "close", read, headline: "Go on.", message };
        },
      };
    },
  };
}
