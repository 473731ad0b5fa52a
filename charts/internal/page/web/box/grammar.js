// Turns tokens into a tree. From the loosest to the tightest: conditions, + − xor, then × / mod and
// things side by side (all from left to right), signs, powers, factorials.

import { readAnything } from "./conditions.js";
import { fillDots, unclearDots } from "./dots.js";
import { spend, Unreadable } from "./exact.js";
import { readSeries } from "./series.js";
import { spell } from "./spell.js";
import { closers, longestText, plainMaths, tokenize, unknownName } from "./tokens.js";
import { connectives, isCondition, numberTerm, properties, relations, term } from "./tree.js";
/** @import { Summand } from "./dots.js" */

const deepestNesting = 60;

// What often stands before the answer itself: "(a, b) is won when", and "f(x) =", "a_d =" or "=".
const ruleOpening =
  /^((\([^()]*\)|\p{L}+) is (?=won|lost))?(won |lost )?(exactly |only )?(when(ever)?|iff|if( and only if)?) /iu;
export const formulaOpening = /^(?!sum|prod)(\p{L}{1,9} ?_? ?(\([^()=]*\)|\{[^{}=]*\}|\w{0,9}) ?)?(:?=|≈)/iu;

export class Parser {
  at = 0;
  depth = 0;
  inBars = false;
  /** What the last claim was about. @type {Term | undefined} */
  subject;

  /**
   * @param {string} typed
   * @param {Vocabulary} vocabulary
   */
  constructor(typed, vocabulary) {
    if (typed.length > longestText) throw new Unreadable(`That is longer than the limit of ${longestText} characters.`);
    this.tokens = tokenize(
      plainMaths(typed)
        .replace(vocabulary.rule ? ruleOpening : formulaOpening, "")
        .trim(),
      vocabulary,
    );
    this.vocabulary = vocabulary;
  }

  get token() {
    return this.tokens[this.at];
  }

  /**
   * Whether the token so many places on is one of the signs.
   * @param {string[]} signs
   */
  sees(signs, ahead = 0) {
    const token = this.tokens[this.at + ahead];
    return token?.kind === "sign" && signs.includes(token.text);
  }

  /** @param {string[]} signs */
  take(...signs) {
    return this.sees(signs) ? this.tokens[this.at++].text : undefined;
  }

  /** The error for a token that cannot stand where it does. */
  stuck() {
    const [before, { kind, text }] = [this.tokens[this.at - 1]?.text, this.token];
    if (!before)
      return new Unreadable(kind === "end" ? "Type an answer first." : `Something is missing before “${text}”.`);
    if (kind === "end") return new Unreadable(`Something is missing after “${before}”.`);
    if (text === "," && this.depth === 0) return new Unreadable("A comma cannot stand there. Give one answer.");
    return new Unreadable(`“${text}” cannot follow “${before}”.`);
  }

  end() {
    if (this.sees([...closers.values()])) throw new Unreadable(`The bracket “${this.token.text}” was never opened.`);
    if (this.token.kind !== "end") throw this.stuck();
  }

  /**
   * Reads what stands in the bracket or bar that is the next token.
   * @template T
   * @param {() => T} inside
   */
  bracketed(inside) {
    const [open, inBars] = [this.token.text, this.inBars];
    const close = closers.get(open) ?? "|";
    this.at++;
    this.inBars = open === "|";
    const result = this.token.kind === "end" ? undefined : inside();
    this.inBars = inBars;
    if (result !== undefined && this.take(close)) return result;
    if (this.token.kind !== "end" && !this.sees([...closers.values()])) throw this.stuck();
    throw new Unreadable(`The bracket “${open[0]}” is still open. Close it with “${close}”.`);
  }

  /**
   * @param {() => Term} item
   * @param {string} separator
   */
  several(item, separator) {
    const items = [item()];
    while (this.take(separator)) items.push(item());
    return items;
  }

  /** @returns {Term} */
  terms() {
    /** @type {Summand[]} */
    let summands = [["+", this.factors()]];
    let dots = 0;
    for (let op; (op = this.take("+", "-", "xor"));) {
      if (op === "+" && !dots && this.take("...")) {
        dots = summands.length;
        if (!this.take("+")) throw unclearDots();
      }
      summands.push([op, this.factors()]);
    }
    if (dots) summands = fillDots(summands.slice(0, dots), summands.slice(dots), this.tokens);
    const sum = summands.slice(1).reduce((left, [op, right]) => term(op, left, right), summands[0][1]);
    if (!this.sees(["(mod"])) return sum;
    return {
      ...term(
        "mod",
        sum,
        this.bracketed(() => this.terms()),
      ),
      written: "word",
    };
  }

  /** @returns {Term} */
  factors() {
    let left = this.signed();
    for (;;) {
      const op = this.take("*", "/", "//", "mod", "%", "&");
      if (op === "mod") left = { ...term(op, left, this.sideBySide(this.signed())), written: "word" };
      else if (op === "%") left = term("mod", left, this.signed());
      else if (op === "//") left = term("floor", term("/", left, this.signed()));
      else if (op) left = term(op, left, this.signed());
      else if (this.seesFactor()) left = this.sideBySide(left);
      else return left;
    }
  }

  /** @param {Term} left */
  sideBySide(left) {
    while (this.seesFactor()) {
      const [before, { kind, text, touching }] = [this.tokens[this.at - 1], this.token];
      if (kind === "number" && before.kind === "number")
        throw new Unreadable(`A sign is missing between ${before.text} and ${text}.`);
      if (kind === "number" && touching && before.kind !== "sign")
        throw new Unreadable(
          `${before.text}${text} could mean ${before.text}^${text} or ${text}${before.text}. Type the one that you mean.`,
        );
      left = { ...term("*", left, this.power()), written: "side by side" };
    }
    return left;
  }

  seesFactor(ahead = 0) {
    const { kind } = this.tokens[this.at + ahead];
    if (kind !== "sign") return kind !== "end";
    if (!this.sees(["|"], ahead)) return this.sees(["(", "[", "{", "⌊", "⌈"], ahead);
    // The bar of 2|x| has a partner, and that of 2|x means "divides".
    let bars = 0;
    for (let i = ahead; this.tokens[this.at + i] && !this.sees([...connectives, ...relations, ","], i); i++)
      bars += Number(this.sees(["|"], i));
    return !this.inBars && bars % 2 === 0;
  }

  /** @param {() => Term} read */
  nested(read) {
    if (++this.depth > deepestNesting) throw new Unreadable(`That is nested more than ${deepestNesting} deep.`);
    const result = read();
    this.depth--;
    return result;
  }

  /** @returns {Term} */
  signed() {
    return this.take("+", "-") === "-" ? term("neg", this.power()) : this.power();
  }

  /** @returns {Term} */
  power() {
    return this.nested(() => {
      let base = this.atom();
      for (;;) {
        if (this.sees(["!"]) && this.sees(["!"], 1))
          throw new Unreadable("Double factorials are not read. Write (n!)! if you mean that.");
        if (this.take("!")) base = term("factorial", base);
        else if (this.sees(["%"]) && base.op === "number" && !this.seesFactor(1) && this.take("%"))
          base = term("/", base, numberTerm(100));
        else return this.take("^") ? term("^", base, this.signed()) : base;
      }
    });
  }

  /** @returns {Term} */
  atom() {
    const { kind, text, value } = this.token;
    if (this.sees(["(", "[", "{"])) return { ...this.bracketed(() => readAnything(this)), written: "bracketed" };
    if (this.sees(["⌊", "⌈", "|"]))
      return term(
        { "⌊": "floor", "⌈": "ceil" }[text] ?? "abs",
        this.bracketed(() => this.terms()),
      );
    if (this.take("true", "false")) return term(text);
    if (this.sees(["..."])) throw unclearDots();
    const called = this.sees(["mod", "xor", ...properties]) && this.sees(["("], 1);
    if (kind === "end" || (kind === "sign" && !called)) throw this.stuck();
    this.at++;
    if (kind === "number" || kind === "variable" || kind === "constant")
      return { op: kind, args: [], name: text, value };
    if (kind === "function" && (text === "sum" || text === "prod")) return readSeries(this, text);
    const args = this.argumentsOf(text);
    const [fewest, most] = (kind !== "table" && argumentCounts.get(text)) || [1, 1];
    if (args.length < fewest || args.length > most)
      throw new Unreadable(
        `${text} takes ${fewest === 1 ? "one number" : "two numbers"}${most > 2 ? " or more" : ""}, as in ${text}(${fewest === 1 ? 6 : "6, 4"}).`,
      );
    if (kind === "table") return { ...term("table", ...args), name: text };
    if (text === "isqrt") return term("floor", term("sqrt", ...args));
    return term({ pow: "^", frac: "/" }[text] ?? text, ...args);
  }

  /**
   * Reads f(a, b), f x, f_x or TeX's f{a}{b}.
   * @param {string} name
   */
  argumentsOf(name) {
    if (this.take("_")) return [this.nested(() => this.atom())];
    if (!this.seesFactor())
      throw new Unreadable(`${name} is a function, and what it applies to is missing. Write ${name}(…).`);
    if (!this.sees(["(", "[", "{"])) return [this.power()];
    const args = this.bracketed(() => this.several(() => this.terms(), ","));
    return args.length === 1 && argumentCounts.has(name) && this.sees(["{"]) ? [...args, this.atom()] : args;
  }
}

/** The fewest and the most arguments, where that is not one. */
const argumentCounts = new Map([
  ...["min", "max", "gcd", "lcm"].map((name) => /** @type {const} */ ([name, [2, Infinity]])),
  ...["binom", "pow", "frac", "mod", "xor"].map((name) => /** @type {const} */ ([name, [2, 2]])),
]);

/**
 * Throws unless each variable is the question's, or the index of a sum around it.
 * @param {Term} part
 * @param {Vocabulary} vocabulary
 * @param {string[]} known
 */
function checkVariables(part, vocabulary, known = vocabulary.variables) {
  spend(4);
  const name = part.name ?? "";
  if (part.op === "variable" && !known.includes(name)) throw unknownName(name, vocabulary);
  const binds = part.op === "sum" || part.op === "prod";
  part.args.forEach((arg, i) => checkVariables(arg, vocabulary, binds && i >= 2 ? [...known, name] : known));
}

/**
 * Reads an expression, or a condition if the vocabulary is a rule's.
 * @param {string} typed
 * @param {Vocabulary} vocabulary
 */
export function parse(typed, vocabulary) {
  const parser = new Parser(typed, vocabulary);
  const whole = readAnything(parser);
  parser.end();
  checkVariables(whole, vocabulary);
  if (isCondition(whole) === vocabulary.rule) return whole;
  throw new Unreadable(
    vocabulary.rule
      ? `${spell(whole)} is a number. A rule says something about it, with =, <, “is odd” or the like.`
      : "That is an equation or a condition. Type one expression.",
  );
}

/**
 * Reads one expression, or several with = between them.
 * @param {string} typed
 * @param {Vocabulary} vocabulary
 */
export function parseEquals(typed, vocabulary) {
  // With its own "=" in front, the left side is not taken for a label and dropped unchecked.
  const parser = new Parser(typed.replace(/^\s*=?/, "=").replace(/=\s*$/, ""), vocabulary);
  const sides = parser.several(() => term("neg", parser.terms()).args[0], "=");
  parser.end();
  for (const side of sides) checkVariables(side, vocabulary);
  return sides;
}
