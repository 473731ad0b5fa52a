// The grammar of functions: f(a, b), f x, E_x, log_3 n, and TeX's \frac{a}{b} and \sqrt[3]{n}.

import { writerMay } from "./doubts.js";
import { Unreadable } from "./exact.js";
import { numberTerm, term } from "./tree.js";

/** @import { Parser } from "./grammar.js" */

/** The fewest and the most arguments, where that is not one. */
const argumentCounts = new Map([
  ...["min", "max", "gcd", "lcm"].map((name) => /** @type {const} */ ([name, [2, Infinity]])),
  ...["binom", "pow", "frac", "mod", "xor"].map((name) => /** @type {const} */ ([name, [2, 2]])),
]);

/**
 * Reads what a function applies to, where no bracket holds it.
 * @param {Parser} parser
 * @param {string} name
 */
function readBareArgument(parser, name) {
  let argument = parser.power();
  // ln 2n may be ln(2n), but ln a ln b is two logarithms.
  const goesOn = () => parser.seesFactor() && parser.token.kind !== "function";
  while (goesOn() && writerMay("apply a function to a product", true)) argument = term("*", argument, parser.power());
  const rounds = ["floor", "ceil", "round"].includes(name);
  if (parser.sees(["/", "*"]) && writerMay("apply a function to a quotient", rounds)) return parser.factors(argument);
  return parser.offset(argument, false);
}

/**
 * @param {Parser} parser
 * @param {string} name
 * @param {readonly number[]} counts the fewest and the most
 */
function readArguments(parser, name, [fewest, most] = [1, 1]) {
  parser.take("of");
  if (!parser.seesFactor())
    throw new Unreadable(`${name} is a function, and what it applies to is missing. Write ${name}(…).`);
  const braced = parser.sees(["{"]);
  const args = parser.sees(["(", "[", "{"])
    ? parser.bracketed(() => parser.several(() => parser.terms(), ","))
    : [readBareArgument(parser, name)];
  if (braced && args.length === 1 && most === 2 && parser.seesFactor()) args.push(parser.nested(() => parser.atom()));
  if (args.length >= fewest && args.length <= most) return args;
  const count = fewest === 1 ? "one number" : most > 2 ? "two numbers or more" : "two numbers";
  throw new Unreadable(
    `${name} takes ${count}, as in ${name === "log" ? "log(6) or log_3(6)" : `${name}(${fewest === 1 ? 6 : "6, 4"})`}.`,
  );
}

/**
 * Reads a logarithm, with its base and its power in either order.
 * @param {Parser} parser
 * @param {string} name
 */
function readLogarithm(parser, name) {
  let exponent = parser.script("^");
  let base = name === "log" ? parser.script("_") : undefined;
  exponent ??= parser.script("^");
  if (exponent && exponent.op !== "number") throw new Unreadable("Put the power after the logarithm, as in (ln 6)^n.");
  const { kind, text, touching } = parser.token;
  if (name === "log" && !base && kind === "number" && parser.seesFactor(1)) {
    if (!touching || !parser.sees(["("], 1))
      throw new Unreadable(`log ${text} could name a base. Write log_${text}(…) for that, or else log(${text}…).`);
    base = parser.atom();
  }
  const [x] = readArguments(parser, name);
  /** @param {string} n */
  const meansBase = (n) => writerMay(`mean ${name} to base ${n}`) && "log" + n;
  let op = name;
  if (base) op = { 2: "log2", 10: "log10", e: "ln" }[base.op === "variable" ? "" : (base.name ?? "")] ?? "log";
  else if (name === "log") op = meansBase("10") || meansBase("2") || "ln";
  else if (name === "lg") op = meansBase("10") || "log2";
  const logarithm = base && op === "log" ? term(op, x, base) : term(op, x);
  return exponent ? term("^", logarithm, exponent) : logarithm;
}

/**
 * Reads a square root, or with an index in square brackets another root.
 * @param {Parser} parser
 */
function readRoot(parser) {
  if (!parser.sees(["["])) return term("sqrt", ...readArguments(parser, "sqrt"));
  const first = parser.bracketed(() => parser.terms());
  // Sqrt[2] n is a product in some programs.
  const index =
    parser.take("√") || parser.sees(["{"]) || (parser.seesFactor() && !writerMay("call with square brackets"));
  return index ? term("root", ...readArguments(parser, "sqrt"), first) : term("sqrt", first);
}

/**
 * Reads what follows the name of a function or a table.
 * @param {Parser} parser
 * @param {Token} token the name
 * @returns {Term}
 */
export function readCall(parser, { kind, text: name }) {
  if (kind === "table") {
    const called = parser.sees(["(", "["]);
    const argument = parser.script("_") ?? readArguments(parser, name)[0];
    // Books write v_2(n) for a function, and not for v(2)·n.
    if (!called && argument.op === "number" && parser.sees(["("]) && parser.token.touching)
      throw new Unreadable(`Write ${name}(…) with no index, and a product with *.`);
    return { ...term("table", argument), name };
  }
  if (/^l(n|g|og)/.test(name)) return readLogarithm(parser, name);
  if (name === "sqrt") return readRoot(parser);
  const args = readArguments(parser, name, argumentCounts.get(name));
  if (name === "isqrt") return term("floor", term("sqrt", ...args));
  if (name === "cbrt") return term("root", ...args, numberTerm(3));
  return term({ pow: "^", frac: "/" }[name] ?? name, ...args);
}
