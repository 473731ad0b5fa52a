// Turns tokens into a tree. From the loosest to the tightest: conditions, + − xor, then × / mod and
// things side by side (all from left to right), signs, powers, factorials.

import { readCall } from "./calls.js";
import { readAnything } from "./conditions.js";
import { fillDots, unclearDots } from "./dots.js";
import { writerMay } from "./doubts.js";
import { spend, Unreadable } from "./exact.js";
import { readSeries } from "./series.js";
import { spell } from "./spell.js";
import { closers, tokenize } from "./tokens.js";
import {
  connectives,
  isCondition,
  isConstant,
  numberTerm,
  partsOf,
  properties,
  relations,
  term,
  wholeSideMod,
} from "./tree.js";

const deepestNesting = 60;

export class Parser {
  at = 0;
  depth = 0;
  inBars = false;
  /** What the last claim was about. @type {Subjects | undefined} */
  subjects;
  /** Whether that claim had a "not". */
  denied = false;

  /**
   * @param {string} text from plainWords
   * @param {Vocabulary} vocabulary
   */
  constructor(text, vocabulary) {
    this.tokens = tokenize(text, vocabulary);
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
  terms(first = this.factors()) {
    /** @type {import("./dots.js").Summand[]} */
    let summands = [["+", first]];
    let dots = 0;
    for (let op; (op = this.take("+", "-", "xor")); ) {
      if (op === "+" && !dots && this.take("...")) {
        dots = summands.length;
        if (!this.take("+")) throw unclearDots();
      }
      const next = this.factors();
      // A sum that ends "… + 2n − 1" most likely runs up to 2n − 1.
      const ending = dots && !isConstant(next) && /^(variable|\*)$/.test(next.op) && !next.written;
      summands.push([op, ending ? this.offset(next, true) : next]);
    }
    if (dots) summands = fillDots(summands.slice(0, dots), summands.slice(dots), this.tokens);
    const sum = summands.slice(1).reduce((left, [op, right]) => term(op, left, right), summands[0][1]);
    const modulus = this.sees(["(mod"]) && this.bracketed(() => this.terms());
    if (modulus) return { ...term("mod", sum, modulus), written: "word" };
    // On one side of a comparison, a + b mod 2 is usually (a + b) mod 2, and in a formula or with % it is usually not.
    const whole = wholeSideMod(sum);
    const usually = Boolean(this.vocabulary.rule) && sum.args[1]?.written === "word";
    return whole && usually !== writerMay("let mod reach otherwise") ? whole : sum;
  }

  /**
   * Takes a number that is added to a term, if the writer may mean the two as one.
   * @param {Term} first
   * @param {boolean} common
   */
  offset(first, common) {
    const alone = this.tokens[this.at + 1]?.kind === "number" && !this.sees(["/", "*", "^"], 2);
    const op =
      alone && this.sees(["+", "-"]) && writerMay("leave out the brackets of n − 1", common) && this.take("+", "-");
    return op ? term(op, first, this.atom()) : first;
  }

  /**
   * Reads what stands after ^ or _ on a function, a table or a sum. TeX takes one sign, but people mean more.
   * @param {string} sign
   */
  script(sign) {
    if (!this.take(sign)) return;
    const first = this.nested(() => this.atom());
    if (first.written || !this.token.touching) return first;
    const doubled = first.value && this.token.kind === "variable" && writerMay("leave out the brackets of 2n", true);
    return this.offset(doubled ? term("*", first, this.atom()) : first, true);
  }

  /** @returns {Term} */
  factors(left = this.signed()) {
    for (;;) {
      const op = this.take("*", "/", "//", "mod", "%", "&");
      if (op === "mod") left = { ...term(op, left, this.sideBySide(this.signed())), written: "word" };
      else if (op === "%") left = term("mod", left, this.divisor());
      else if (op === "//") left = term("floor", term("/", left, this.divisor()));
      else if (op) left = op === "/" ? this.quotient(left) : term(op, left, this.signed());
      else if (this.seesFactor()) left = this.sideBySide(left);
      else return left;
    }
  }

  /**
   * People write 1/4 / 3/4 for one fraction over another, and 100/3% for a third.
   * @param {Term} top
   */
  quotient(top) {
    const spaced = !this.tokens[this.at - 1].touching;
    const bottom = this.divisor();
    if (this.sees(["%"], -1) && bottom.op === "/" && writerMay("write a fraction of percent", true))
      return term("/", term("/", top, bottom.args[0]), bottom.args[1]);
    const hints = [spaced && this.token.touching, top.op === "/" && !top.written].filter(Boolean).length;
    const fraction = hints && this.sees(["/"]) && writerMay("divide by a fraction", hints === 2) && this.take("/");
    return term("/", top, fraction ? term("/", bottom, this.divisor()) : bottom);
  }

  /** With a space, 1/2 x is x/2 to nearly everyone. Without one it is not. */
  divisor() {
    const first = this.signed();
    return this.seesFactor() && writerMay("divide by a product", this.token.touching) ? this.sideBySide(first) : first;
  }

  /** @param {Term} left */
  sideBySide(left) {
    while (this.seesFactor()) {
      const [before, { kind, text }] = [this.tokens[this.at - 1], this.token];
      if (kind === "number" && before.kind === "number")
        throw new Unreadable(`A sign is missing between ${before.text} and ${text}.`);
      if (kind === "number" && before.kind !== "sign")
        throw new Unreadable(
          `${before.text}${text} could mean ${before.text}^${text} or ${text}${before.text}. Type the one that you mean.`,
        );
      const factor = this.power();
      if (factor.written === "bracketed") this.checkNotCall(before, factor);
      left = term("*", left, factor);
    }
    return left;
  }

  /**
   * Throws for φ(n), S(m) and n ≡ 2 (4), which are seldom products.
   * @param {Token} before
   * @param {Term} inside the bracket after it
   */
  checkNotCall({ kind, text }, inside) {
    const { rule, named } = this.vocabulary;
    if (rule && kind === "number" && inside.op === "number")
      throw new Unreadable(`Write ${text} (mod ${inside.name}) for a remainder, and a product with *.`);
    if (kind === "constant" ? text === "γ" || !inside.args.length : named.includes(text) && inside.op === "variable")
      throw new Unreadable(`${text} is not a function here. For a product, write ${text}*(${spell(inside)}).`);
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
    spend(4);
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
        else if (this.seesPercent() && isConstant(base) && this.take("%")) base = term("/", base, numberTerm(100));
        else return this.take("^") ? term("^", base, this.exponent(base)) : base;
      }
    });
  }

  /** The % of 7 % 3 and of 7 % −3 is a remainder, and “50% more” is not a half more. */
  seesPercent() {
    const remainder = () => this.seesFactor(1) || (this.sees(["-"], 1) && this.tokens[this.at + 2].touching);
    return this.sees(["%"]) && !remainder() && !this.sees(["more", "less"], 1);
  }

  /** @param {Term} base */
  exponent(base) {
    const first = this.signed();
    const last = this.tokens[this.at - 1];
    if (last.kind === "sign") return first;
    // Nobody writes 2^2m for 4m, or n^1/3 for n/3, but x^2y is an everyday product.
    if (this.sees(["/"]) && writerMay("raise to a fraction", first.name === "1") && this.take("/"))
      return term("/", first, this.signed());
    const common = last.kind === "number" && this.token.kind === "variable" && isConstant(base);
    return this.seesFactor() && this.token.touching && writerMay("raise to a product", common)
      ? this.sideBySide(first)
      : first;
  }

  /** Square brackets group, but older books round down with them. */
  group() {
    const [square, first] = [this.sees(["["]), this.at === 0];
    const inside = this.bracketed(() => readAnything(this));
    const fractional = ({ op, name = "" } = inside) => /^(\/|constant|sqrt|root|ln|log)/.test(op) || name.includes(".");
    if (square && !isCondition(inside) && partsOf(inside).some(fractional)) {
      const needed = this.sees(["^"]) || (/^[-+]$/.test(inside.op) && !(first && this.token.kind === "end"));
      if (writerMay("round down with square brackets", !needed)) return term("floor", inside);
    }
    return /** @type {Term} */ ({ ...inside, written: "bracketed" });
  }

  /** @returns {Term} */
  atom() {
    const { token } = this;
    const { kind, text, value } = token;
    if (this.sees(["(", "[", "{"])) return this.group();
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
    // A lesson may write S_m for what its question calls S.
    if (this.vocabulary.named.includes(text) && this.take("_") && this.nested(() => this.atom()).op !== "variable")
      throw new Unreadable(`Write ${text} with no index.`);
    if (kind === "number" || kind === "variable" || kind === "constant")
      return { op: kind, args: [], name: text, value };
    return kind === "function" && (text === "sum" || text === "prod") ? readSeries(this, text) : readCall(this, token);
  }
}
