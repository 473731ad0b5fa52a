// The questions that take a chain of expressions, each equal to the one above or a bound for it. Values decide
// whether a line follows. Form decides whether it is the goal, unless the goal is a bound.

import { Cases } from "./cases.js";
import { compute } from "./compute.js";
import { compare, NoValue, unequal, Unreadable, valueText } from "./exact.js";
import { linesIn, modelOf, onLine, readLines, tooFewSteps, unfinished } from "./lines.js";
import { plainMaths } from "./notation.js";
import { parseFormula, parseLinks, vocabularyOf } from "./parse.js";
import { shapeOf } from "./shape.js";
import { spell } from "./spell.js";
import { partsOf } from "./tree.js";
import { forbiddenBy } from "./without.js";

/** @typedef {{relation: string, side: Term, line: number, restarts: boolean}} Step */
/** @typedef {Answer & {steps: Step[]}} Chain */

/** The sign of the line above less the next line. @type {Record<string, number>} */
const directions = { "<": -1, "≤": -1, "=": 0, "≥": 1, ">": 1 };

/** What is said of a line that does not follow. @type {Record<string, string>} */
const denials = {
  "=": "is not equal to",
  "<": "is not more than",
  ">": "is not less than",
  "≤": "can be less than",
  "≥": "can be more than",
};

/**
 * Whether u stands in a relation to v. A float from Go has too few digits to refute a strict one by a tie.
 * @param {Value} u
 * @param {string} relation
 * @param {Value} v
 */
function related(u, relation, v) {
  const sign = relation === "=" ? compare(v, u) : compare(u, v);
  if (sign || !"<>".includes(relation)) return !sign || sign === directions[relation];
  return [u, v].some((one) => "x" in one && one.error > 1e-9 * Math.abs(one.x) && one.error > 1e-12);
}

/**
 * Writes a line of a chain as it is read.
 * @param {Link[]} links
 */
export const spellLinks = (links, tex = false) =>
  links
    .map(
      ({ relation = "=", side }, i) => (i || relation !== "=" ? relation + " " : "") + (side ? spell(side, tex) : "…"),
    )
    .join(" ");

/**
 * Joins the lines into one chain. The sign before dots, or at the end of a line, goes with what comes next.
 * @param {Link[][]} lines
 * @param {string} start its shape
 */
function stepsOf(lines, start) {
  /** @type {Step[]} */
  const steps = [];
  let waiting = "=";
  for (const [line, links] of lines.entries()) {
    for (const { relation, side } of links) {
      if (relation && relation !== "=") waiting = relation;
      if (!side) continue;
      steps.push({ relation: waiting, side, line, restarts: !relation && waiting === "=" && shapeOf(side) === start });
      waiting = "=";
    }
  }
  if (!steps.length) throw new Unreadable("Type the line that the dots lead to.");
  return steps;
}

/** The functions, sums and the like that an expression uses beyond arithmetic. @param {Term} tree */
const toolsOf = (tree) =>
  partsOf(tree)
    .filter((part) => part.args.length && !["+", "-", "*", "/", "^", "neg"].includes(part.op))
    .map((part) => (part.op === "table" ? (part.name ?? "") : part.op));

/**
 * @param {QuestionSpec} spec
 * @returns {Kind<Chain>}
 */
export function stepsKind(spec) {
  const vocabulary = vocabularyOf(spec);
  const start = parseFormula(spec.start ?? "", vocabulary);
  const forbidden = forbiddenBy(spec, vocabulary);
  return {
    read(text) {
      const lines = readLines(text, (maths) => {
        const links = parseLinks(plainMaths(maths), vocabulary);
        if (!spec.relation && links.some(({ relation = "=" }) => relation !== "="))
          throw new Unreadable("Here each line equals the one above. Join expressions with = only.");
        return links;
      });
      const steps = stepsOf(lines, shapeOf(start));
      return {
        steps,
        read: lines.map((links) => spellLinks(links)).join("\n"),
        forbidden: forbidden(steps[steps.length - 1].side),
      };
    },
    keyed: (key) => chainJudge(spec, key, start),
  };
}

/**
 * @param {QuestionSpec} spec
 * @param {QuestionKey} key
 * @param {Term} start
 * @returns {Keyed<Chain>}
 */
function chainJudge(spec, key, start) {
  const { relation: asked = "=" } = spec;
  const cases = new Cases(spec, key);
  /** @type {(texts?: string[]) => Term[]} */
  const parsed = (texts = []) => texts.map((text) => parseFormula(text, vocabularyOf(spec)));
  const goals = parsed([key.goal, ...(key.also ?? [])]);
  const ends = [start, ...goals].map((end) => shapeOf(end));
  if (ends.lastIndexOf(ends[0]) > 0) throw new Error("Its goal is only its start in another order.");
  const [first, last] = [cases.valuesOf(start, "the start"), cases.valuesOf(goals[0], "the goal")];
  const unlike = goals.find((other) => cases.firstUnequal(other, last) >= 0);
  if (unlike) throw new Error(`${spell(unlike)} is not equal to its goal.`);
  const stops = parsed(key.via).map((stop) => cases.valuesOf(stop, spell(stop)));

  /**
   * Why a step does not follow from the values above it, if it does not.
   * @type {(step: Step, above: Value[]) => string | undefined}
   */
  const failureOf = ({ relation, side }, above) => {
    const i = cases.firstFailure((scope, i) => related(above[i], relation, compute(side, scope)));
    if (i < 0) return;
    const texts = cases.at(i, (scope) => {
      const value = compute(side, scope);
      return compare(value, above[i]) ? unequal(value, above[i]) : [valueText(value), "the same"];
    });
    const cause =
      texts instanceof NoValue
        ? cases.lacksValue(i, texts, (scope) => compute(side, scope), "it")
        : `${cases.place(i)} it gives ${texts[0]}, and the line above gives ${texts[1]}`;
    const advice = relation === "=" && asked !== "=" ? " For a bound, start the line with its sign." : "";
    return `read as ${spell(side)}, ${denials[relation]} the line above. ${cause}.${advice}`;
  };

  /** Whether a step begins a line with a true inequality of its own, such as b > a. @type {(steps: Step[], i: number) => boolean} */
  const standsApart = (steps, i) => {
    const [{ line, relation, side }, next] = steps.slice(i);
    if (relation !== "=" || steps[i - 1]?.line === line || next?.line !== line || next.relation === "=") return false;
    return cases.firstFailure((scope) => related(compute(side, scope), next.relation, compute(next.side, scope))) < 0;
  };

  /**
   * Why a true step cannot lead to the bound, if it cannot.
   * @type {(step: Step, values: Value[]) => string | undefined}
   */
  const detourOf = ({ relation }, values) => {
    if (directions[relation] === -directions[asked]) return `it goes the other way: the chain is to show ${asked}`;
    const i = cases.firstFailure((_, i) => compare(values[i], last[i]) !== -directions[asked]);
    if (i >= 0) return `it gives away too much. ${cases.place(i)} it is already past the bound`;
  };

  /** What keeps a sound chain from being finished, if anything does. @type {(chain: Chain) => string | undefined} */
  const shortfallOf = ({ steps, forbidden }) => {
    const { side } = steps[steps.length - 1];
    const extra = forbidden ?? toolsOf(side).find((tool) => !goals.flatMap(toolsOf).includes(tool));
    if (shapeOf(side) === ends[0]) return "That is where you started. Take a step from it.";
    if (asked === "=" && (forbidden || !ends.includes(shapeOf(side))))
      return `Each line equals the one above, but the last ${extra ? `still has ${extra}` : "is not yet in the form that is asked for"}.`;
    if (asked !== "=") {
      const counted = steps.slice(steps.map(({ restarts }) => restarts).lastIndexOf(true) + 1);
      if (forbidden || cases.firstUnequal(side, last) >= 0)
        return "Each step holds, but the chain has not reached the bound yet.";
      if ("<>".includes(asked) && !counted.some(({ relation }) => relation === asked))
        return `Each step holds, but to show ${asked} one of them must be strict.`;
      if (!stops.every((stop) => counted.some((step) => cases.firstUnequal(step.side, stop) < 0)))
        return "Each step holds, but the chain skips a step that the question asks for.";
    }
    const shapes = steps.map((step) => shapeOf(step.side));
    return tooFewSteps(spec, shapes, ends);
  };

  // The author's lines may have come to the bound already, in another form.
  const reached =
    key.model && parseLinks(plainMaths(linesIn(key.model).at(-1)?.maths || "..."), vocabularyOf(spec)).at(-1)?.side;
  const ending =
    asked === "=" || (reached && cases.firstUnequal(reached, last) < 0) ? key.goal : `${asked} ${key.goal}`;

  return {
    model: reached && shapeOf(reached) === ends[1] ? (key.model ?? "") : modelOf(key.model, ending),
    judge(chain) {
      const { steps, read } = chain;
      let above = first;
      /** @type {Outcome | undefined} */
      let detour;
      for (const [i, step] of steps.entries()) {
        const { line, relation, side } = step;
        if (step.restarts) [above, detour] = [first, undefined];
        const failure = onLine(line, () => failureOf(step, above));
        if (failure && onLine(line, () => standsApart(steps, i)))
          return unfinished(read, `Line ${line + 1} starts with a true inequality, but not from the line above. Start it with that, or with a sign.`, line);
        if (failure) return { verdict: "wrong", read, line, message: `Line ${line + 1}, ${failure}` };
        if (relation === "=") continue;
        above = cases.valuesOf(side, "it");
        const why = !detour && detourOf(step, above);
        if (why) detour = unfinished(read, `Line ${line + 1} is true, but ${why}.`, line);
      }
      const shortfall = shortfallOf(chain);
      if (detour || shortfall) return detour ?? unfinished(read, shortfall ?? "");
      const sides = steps.map(({ side }) => side);
      return {
        verdict: "right",
        read,
        message: cases.agreed(asked === "=" ? "Each line agrees" : "Each step holds", sides),
      };
    },
  };
}
