// The question that takes the solving of an equation. A line is sound if it has the same solutions as the
// start, which are those that the goal names.

import { Cases } from "./cases.js";
import { compute, holds } from "./compute.js";
import { add, exact, NoValue, OutOfReach, rough, roughly, Unreadable, valueText } from "./exact.js";
import { modelOf, onLine, readLines, tooFewSteps, unfinished } from "./lines.js";
import { plainMaths } from "./notation.js";
import { parseRule, vocabularyOf } from "./parse.js";
import { likelyRoots, withValue } from "./roots.js";
import { shapeOf } from "./shape.js";
import { spell } from "./spell.js";
import { isCondition, joined, mentions, partsOf } from "./tree.js";
import { forbiddenBy } from "./without.js";

/** @typedef {Answer & {lines: Term[][]}} Solving */

/** A lost solution is looked for in every case, and a gained one in so many. */
const mostSearched = 40;

/**
 * Reads the equations of a line. Arrows may stand between them, and ± makes two of one.
 * @param {string} typed
 * @param {Vocabulary} vocabulary
 * @param {string} above the left side of the line above, for a line that starts with =
 */
export function parseEquations(typed, vocabulary, above = "") {
  const advice = `Each line is an equation, as in ${vocabulary.named.at(-1)} = 2.`;
  return plainMaths(typed.replace(/\+\/?-/g, "±"))
    .replace(/^=(?![=>])/, above + "=")
    .replace(/[,;] ?(?=\p{L}+ ?=)(?![^(]*\))/gu, " or ")
    .split(/<?=+>|<?-+>|[⇒⇔⟹⟺→∴]|,? ?\b(?:so|hence|thus|therefore)\b/i)
    .map((text) => text.trim())
    .filter((text) => text && text !== "...")
    .map((text) => {
      const versions = text.includes("±") ? ["+", "-"].map((sign) => text.replaceAll("±", sign)) : [text];
      const equations = versions.map((version) => parseRule(version, vocabulary, advice));
      return joined("or", equations);
    });
}

/**
 * The expressions that a line says the unknown is, or nothing if the unknown does not stand alone in it.
 * @param {Term} line
 * @param {string} unknown
 * @returns {Term[] | undefined}
 */
function solutionsIn({ op, args }, unknown) {
  if (op === "=") {
    const others = args.filter((side) => !mentions(side, unknown));
    return others.length === 1 && args.some((side) => side.op === "variable" && side.name === unknown)
      ? others
      : undefined;
  }
  if (op !== "and" && op !== "or") return;
  const [left, right] = args.map((arg) => solutionsIn(arg, unknown));
  return op === "and" ? (left ?? right) : left && right && [...left, ...right];
}

/** The shape of an equation, whichever side comes first. @type {(line: Term) => string} */
const equationShape = (line) =>
  isCondition(line) ? `${line.op}(${line.args.map(equationShape).sort()})` : shapeOf(line);

/**
 * @param {QuestionSpec} spec
 * @returns {Kind<Solving>}
 */
export function solveKind(spec) {
  const vocabulary = vocabularyOf(spec, true);
  const forbidden = forbiddenBy(spec, vocabulary);
  return {
    read(text) {
      let above = (spec.start ?? "").split("=")[0];
      const lines = readLines(text, (maths) => {
        const equations = parseEquations(maths, vocabulary, above);
        const last = equations.at(-1);
        if (last?.op === "=") above = spell(last.args[0]);
        return equations;
      });
      const read = lines.map((equations) => equations.map((one) => spell(one)).join(" ⇔ ") || "…").join("\n");
      return { lines, read, forbidden: forbidden(lines.flat()[lines.flat().length - 1]) };
    },
    keyed: (key) => solvingJudge(spec, key),
  };
}

/**
 * @param {QuestionSpec} spec
 * @param {QuestionKey} key
 * @returns {Keyed<Solving>}
 */
function solvingJudge(spec, key) {
  const { unknown = "" } = spec;
  const cases = new Cases(spec, key);
  const [start, goal, domain] = [spec.start ?? "", key.goal, spec.where ?? "true"].map((text) =>
    joined("and", parseEquations(text, vocabularyOf(spec, true))),
  );
  const truth = solutionsIn(goal, unknown)?.map((solution) => cases.valuesOf(solution, "the goal"));
  if (!truth) throw new Error(`Its goal does not have the form ${unknown} = ….`);
  if (equationShape(goal) === equationShape(start)) throw new Error("Its goal is only its start in another order.");

  /** @type {(line: Term, i: number, value: Value) => boolean | NoValue} */
  const holdsAt = (line, i, value) => cases.at(i, (scope) => holds(line, withValue(scope, unknown, value)));
  /** @type {(line: Term, i: number, value: Value) => boolean} */
  const solves = (line, i, value) => holdsAt(domain, i, value) === true && holdsAt(line, i, value) === true;

  /** A solution of a line that the start does not have. @type {(line: Term, i: number) => Value | undefined} */
  const gainedBy = (line, i) => {
    const known = truth.map((values) => roughly(values[i]).x);
    /** @param {number} x */
    const isNew = (x) => known.every((old) => Math.abs(x - old) > 1e-5 * Math.abs(old) + 1e-7);
    // A line that names its solutions needs no search.
    const named = solutionsIn(line, unknown)?.map((one) => cases.at(i, (scope) => compute(one, scope)));
    const equations = named ? [] : partsOf(line).filter(({ op }) => op === "=");
    const roots = equations.flatMap((one) => likelyRoots(one, unknown, cases.scopes[i], known)).filter(isNew);
    const tries = named?.flatMap((one) => (one instanceof NoValue ? [] : [one])) ?? [
      ...[0n, 1n, -1n, 2n].map((n) => exact(n)),
      add(truth[0][i], exact(1n)),
      ...roots.flatMap((x) => [...simpleFraction(x), rough(x, 1e-11 * Math.abs(x))]),
    ];
    return tries.find((value) => isNew(roughly(value).x) && solves(line, i, value));
  };

  /** How a line's solutions differ from the true ones, if they do. @param {Term} line */
  const failureOf = (line) => {
    for (const i of cases.scopes.keys()) {
      for (const value of truth.map((values) => values[i])) {
        const held = holdsAt(line, i, value);
        if (held instanceof OutOfReach) throw new Unreadable(`${cases.place(i)} it ${held.message}.`);
        const cause = held instanceof NoValue ? held.message : "does not hold";
        if (held !== true)
          return `loses a solution. ${cases.place(i)} it ${cause} for ${unknown} = ${valueText(value)}`;
      }
    }
    for (const i of [...cases.scopes.keys()].slice(0, mostSearched)) {
      const gained = gainedBy(line, i);
      if (gained) return `gains a solution. ${cases.place(i)} it also holds for ${unknown} = ${valueText(gained)}`;
    }
  };
  const flaw = failureOf(start);
  if (flaw) throw new Error(`Its start and its goal have different solutions: the start ${flaw}.`);
  if (!truth.every((values) => values.every((value, i) => solves(start, i, value))))
    throw new Error(`Its goal has a solution for which ${spell(domain)} does not hold.`);

  /** Whether a line gives each solution as a decimal, to its last digit. @param {Term} line */
  const isRounding = (line) => {
    const decimals = (solutionsIn(line, unknown) ?? []).map((one) => spell(one).replace("−", "-"));
    /** @type {(text: string, value: Value) => boolean} */
    const rounds = (text, value) =>
      Math.abs(Number(text) - roughly(value).x) < 10 ** -(text.split(".")[1]?.length ?? 99);
    return (
      decimals.length === truth.length &&
      truth.every((values) => decimals.some((text) => values.every((value) => rounds(text, value))))
    );
  };

  /** What keeps sound lines from being finished, if anything does. @type {(answer: Solving) => string | undefined} */
  const shortfallOf = ({ lines, forbidden }) => {
    const shapes = lines.flat().map(equationShape);
    const solutions = solutionsIn(lines.flat()[shapes.length - 1], unknown);
    const ends = [equationShape(start), equationShape(goal)];
    if (ends[0] === shapes.at(-1)) return "That is where you started. Take a step from it.";
    if (!solutions) return `Each line has the same solutions, but ${unknown} does not stand alone yet.`;
    if (forbidden) return `Each line has the same solutions, but the last still has ${forbidden}.`;
    if (solutions.some((one) => cases.firstFailure((scope, i) => solves(start, i, compute(one, scope))) >= 0))
      return `Each line is sound, but keep only what has ${spell(domain)}.`;
    return tooFewSteps(spec, shapes, ends);
  };

  return {
    model: modelOf(key.model, key.goal),
    judge(answer) {
      const { lines, read } = answer;
      for (const [line, equations] of lines.entries()) {
        for (const equation of equations) {
          const failure = onLine(line, () => failureOf(equation));
          if (!failure) continue;
          if (isRounding(equation))
            return unfinished(read, `Line ${line + 1} has the solution rounded. Give it exactly.`, line);
          const message = `Line ${line + 1}, read as ${spell(equation)}, ${failure}.`;
          return { verdict: "wrong", read, line, message };
        }
      }
      const shortfall = shortfallOf(answer);
      return shortfall
        ? unfinished(read, shortfall)
        : { verdict: "right", read, message: cases.agreed("Each line has the same solutions") };
    },
  };
}

/**
 * The fraction with a small denominator that a float is close to, as a list of one or none.
 * @param {number} x
 */
function simpleFraction(x) {
  for (let d = 1; d <= 200; d++)
    if (Math.abs(x * d - Math.round(x * d)) < 1e-6) return [exact(BigInt(Math.round(x * d)), BigInt(d))];
  return [];
}
