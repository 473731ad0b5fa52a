// Turns tokens into a tree. From the loosest to the tightest: or, and, not, comparisons, + − xor,
// × / mod and things side by side (all from left to right), signs, powers, factorials.

const deepestNesting = 60;
const relations = ["=", "≠", "<", "≤", ">", "≥"];
const properties = ["odd", "even", "prime", "square", "whole"];
const connectives = ["and", "or", "not"];
const conditions = new Set([...relations, ...properties, ...connectives, "≡", "divides", "power", "true", "false"]);

// What often stands before the answer itself: "(a, b) is won when", and "f(x) =", "a_d =" or "=".
const ruleOpening = /^((\([^()]*\)|\p{L}+) is (?=won|lost))?(won |lost )?(exactly |only )?(when(ever)?|iff|if( and only if)?) /iu;
const formulaOpening = /^(?!sum|prod)(\p{L}{1,9} ?_? ?(\([^()=]*\)|\{[^{}=]*\}|\w{0,9}) ?)?(:?=|≈)/iu;

/** @param {Term} part */
const isCondition = (part) => conditions.has(part.op);

/**
 * Makes a term, if its parts are numbers where it needs numbers and conditions where it needs those.
 * @param {string} op
 * @param {Term[]} args
 * @returns {Term}
 */
function term(op, ...args) {
  const logical = connectives.includes(op);
  const odd = args.find((arg) => isCondition(arg) !== logical);
  if (odd && logical) throw new Unreadable(`“${op}” needs a condition, such as ${spell(odd)} > 0, and ${spell(odd)} is a number.`);
  if (odd) throw new Unreadable(`“${spell(odd)}” is a condition, and stands where a number should.`);
  return { op, args };
}

/** @type {(n: number) => Term} */
const numberTerm = (n) => ({ op: "number", args: [], name: String(n), value: exact(BigInt(n)) });

/** @type {(name: string) => Term} */
const variableTerm = (name) => ({ op: "variable", args: [], name });

/** @type {(op: string, terms: Term[]) => Term} */
const joined = (op, terms) => terms.reduce((left, right) => term(op, left, right));

class Parser {
  at = 0;
  depth = 0;
  inBars = false;

  /**
   * @param {string} typed
   * @param {Vocabulary} vocabulary
   */
  constructor(typed, vocabulary) {
    if (typed.length > longestText) throw new Unreadable(`That is longer than the limit of ${longestText} characters.`);
    this.tokens = tokenize(plainMaths(typed).replace(vocabulary.rule ? ruleOpening : formulaOpening, "").trim(), vocabulary);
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
    if (!before) return new Unreadable(kind === "end" ? "Type an answer first." : `Something is missing before “${text}”.`);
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
  anything() {
    /** @type {(op: string, items: Term[]) => Term} */
    const connect = (op, items) => {
      // "a and b are odd" says the same of each.
      for (let i = items.length - 2; i >= 0; i--) {
        const next = items[i + 1];
        if (isCondition(items[i]) || next.written) continue;
        const claim = next.op === "not" ? next.args[0] : next;
        if (!properties.includes(claim.op)) continue;
        items[i] = term(claim.op, items[i]);
        if (next.op === "not") items[i] = term("not", items[i]);
      }
      return joined(op, items);
    };
    return connect("or", this.several(() => connect("and", this.several(() => this.negation(), "and")), "or"));
  }

  /** @returns {Term} */
  negation() {
    if (this.take("not", "!")) return term("not", this.nested(() => this.negation()));
    const left = this.terms();
    const [is, denied] = [this.take("is"), this.take("not")];
    const claim = this.claimAbout(left, Boolean(is));
    if (!claim && (is || denied)) throw this.stuck();
    return !claim ? left : denied ? term("not", claim) : claim;
  }

  /**
   * @param {Term} subject
   * @param {boolean} is whether that word came after it
   */
  claimAbout(subject, is) {
    const left = wholeSideMod(subject);
    const property = this.take(...properties);
    if (property) return term(property, left);
    if (this.take("divides", "|")) return term("divides", left, this.terms());
    if (this.take("power")) return term("power", left, this.terms());
    if (this.take("multiple")) return joined("or", this.alternatives().map((d) => term("divides", d, left)));
    if (this.take("in")) {
      const list = () => this.several(() => this.terms(), ",");
      const members = this.sees(["(", "[", "{"]) ? this.bracketed(list) : list();
      return joined("or", members.map((member) => term("=", left, member)));
    }
    const first = this.take(...relations) ?? (is ? "=" : undefined);
    return first && this.chain(left, first);
  }

  /** Reads "0", or "0 or 2", or in a rule "0, 2 or 5". */
  alternatives() {
    const all = [wholeSideMod(this.terms())];
    const separators = this.vocabulary.rule ? ["or", ","] : ["or"];
    while (this.sees(separators) && this.tokens[this.at + 1].kind === "number") {
      if (!this.sees(["or", "and", ",", ")", "mod", "(mod"], 2) && this.tokens[this.at + 2].kind !== "end") break;
      this.at++;
      all.push(this.terms());
    }
    return all;
  }

  /**
   * Reads the rest of a < b ≤ c, of n = 0 or 2, or of n ≡ 1 (mod 4).
   * @param {Term} left
   * @param {string} first
   */
  chain(left, first) {
    const [ops, sides] = [[first], [[left]]];
    for (let /** @type {string | undefined} */ op = first; op; ) {
      sides.push(op === "=" || op === "≠" ? this.alternatives() : [wholeSideMod(this.terms())]);
      if ((op = this.take(...relations))) ops.push(op);
    }
    const values = sides[sides.length - 1];
    const last = values[values.length - 1];
    const congruence = last.written === "word" && left.op !== "mod" && ops.every((op) => op === "=" || op === "≠");
    if (congruence) values[values.length - 1] = last.args[0];
    const links = ops.map((op, i) => {
      if (i > 0 && sides[i].length > 1) throw new Unreadable("Put brackets round each condition that “or” joins.");
      if (!congruence) return joined(op === "≠" ? "and" : "or", sides[i + 1].map((side) => term(op, sides[i][0], side)));
      const any = joined("or", sides[i + 1].map((side) => term("≡", sides[i][0], side, last.args[1])));
      return op === "≠" ? term("not", any) : any;
    });
    return joined("and", links);
  }

  /** @returns {Term} */
  terms() {
    /** @type {Summand[]} */
    let summands = [["+", this.factors()]];
    let dots = 0;
    for (let op; (op = this.take("+", "-", "xor")); ) {
      if (op === "+" && !dots && this.take("...")) {
        dots = summands.length;
        if (!this.take("+")) throw unclearDots();
      }
      summands.push([op, this.factors()]);
    }
    if (dots) summands = fillDots(summands.slice(0, dots), summands.slice(dots), this.tokens);
    const sum = summands.slice(1).reduce((left, [op, right]) => term(op, left, right), summands[0][1]);
    if (!this.sees(["(mod"])) return sum;
    return { ...term("mod", sum, this.bracketed(() => this.terms())), written: "word" };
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
        throw new Unreadable(`${before.text}${text} could mean ${before.text}^${text} or ${text}${before.text}. Type the one that you mean.`);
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
        if (this.sees(["!"]) && this.sees(["!"], 1)) throw new Unreadable("Double factorials are not read. Write (n!)! if you mean that.");
        if (this.take("!")) base = term("factorial", base);
        else if (this.sees(["%"]) && base.op === "number" && !this.seesFactor(1) && this.take("%")) base = term("/", base, numberTerm(100));
        else return this.take("^") ? term("^", base, this.signed()) : base;
      }
    });
  }

  /** @returns {Term} */
  atom() {
    const { kind, text, value } = this.token;
    if (this.sees(["(", "[", "{"])) return { ...this.bracketed(() => this.anything()), written: "bracketed" };
    if (this.sees(["⌊", "⌈", "|"])) return term({ "⌊": "floor", "⌈": "ceil" }[text] ?? "abs", this.bracketed(() => this.terms()));
    if (this.take("true", "false")) return term(text);
    if (this.sees(["..."])) throw unclearDots();
    const called = this.sees(["mod", "xor", ...properties]) && this.sees(["("], 1);
    if (kind === "end" || (kind === "sign" && !called)) throw this.stuck();
    this.at++;
    if (kind === "number" || kind === "variable" || kind === "constant") return { op: kind, args: [], name: text, value };
    if (kind === "function" && (text === "sum" || text === "prod")) return this.series(text);
    const args = this.argumentsOf(text);
    const [fewest, most] = (kind !== "table" && argumentCounts.get(text)) || [1, 1];
    if (args.length < fewest || args.length > most)
      throw new Unreadable(`${text} takes ${fewest === 1 ? "one number" : "two numbers"}${most > 2 ? " or more" : ""}, as in ${text}(${fewest === 1 ? 6 : "6, 4"}).`);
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
    if (!this.seesFactor()) throw new Unreadable(`${name} is a function, and what it applies to is missing. Write ${name}(…).`);
    if (!this.sees(["(", "[", "{"])) return [this.power()];
    const args = this.bracketed(() => this.several(() => this.terms(), ","));
    return args.length === 1 && argumentCounts.has(name) && this.sees(["{"]) ? [...args, this.atom()] : args;
  }

  /** Reads "k = 1..n" or "d | n", if that comes next. TeX gives the last index later. */
  range() {
    if (this.token.kind !== "variable" || !this.sees(["=", "from", "in", "|", "divides"], 1)) return;
    const name = this.token.text;
    const divisors = this.sees(["|", "divides"], 1);
    this.at += 2;
    const first = this.terms();
    if (divisors) return { name, first: numberTerm(1), last: first, only: [term("divides", variableTerm(name), first)] };
    return { name, first, last: this.take("..", "...", ",") ? this.terms() : undefined, only: [] };
  }

  /**
   * Reads a sum or a product, with its range before or after its term.
   * @param {string} op
   * @returns {Term}
   */
  series(op) {
    /** @type {ReturnType<Parser["range"]>} */
    let range;
    /** @type {Term[]} */
    let items = [];
    const linked = () => this.take(",", "for", "from", "of", "if");
    this.take("_");
    if (this.sees(["(", "[", "{"])) {
      this.bracketed(() => {
        do if (range || !(range = this.range())) items.push(this.anything());
        while (linked());
        return true;
      });
    } else {
      linked();
      range = this.range();
    }
    if (range && !range.last && this.take("^")) range.last = this.nested(() => this.atom());
    if (!range && items.length === 4) {
      // sum(1/k, k, 1, n) or sum(k, 1, n, 1/k)
      const termFirst = items[1].op === "variable" && !this.vocabulary.variables.includes(items[1].name ?? "");
      const [index, first, last] = items.splice(Number(termFirst), 3);
      if (index.op === "variable") range = { name: index.name ?? "", first, last, only: [] };
    }
    if (items.every(isCondition)) {
      linked();
      items.push(this.factors());
    }
    if (!range && linked()) range = this.range();
    const bodies = items.filter((item) => !isCondition(item));
    if (!range?.last || bodies.length !== 1) throw new Unreadable(`Write it like this: ${op}(k = 1..10, 1/k).`);
    const only = [...range.only, ...items.filter(isCondition)];
    const { args } = term(op, range.first, range.last, bodies[0]);
    return { op, name: range.name, args: only.length ? [...args, joined("and", only)] : args };
  }
}

/** The fewest and the most arguments, where that is not one. */
const argumentCounts = new Map([
  ...["min", "max", "gcd", "lcm"].map((name) => /** @type {const} */ ([name, [2, Infinity]])),
  ...["binom", "pow", "frac", "mod", "xor"].map((name) => /** @type {const} */ ([name, [2, 2]])),
]);

/**
 * On one side of a comparison, a + b mod 2 is (a + b) mod 2. With %, or in a formula, it is not.
 * @param {Term} side
 * @returns {Term}
 */
function wholeSideMod(side) {
  const [left, right] = side.args;
  if ((side.op !== "+" && side.op !== "-") || side.written || right.written !== "word") return side;
  if (partsOf(left).some((part) => part.op === "mod")) return side;
  return { ...term("mod", term(side.op, left, right.args[0]), right.args[1]), written: "word" };
}

/**
 * A term and all the terms in it.
 * @param {Term} whole
 */
function partsOf(whole) {
  const parts = [whole];
  for (const part of parts) {
    spend(4);
    parts.push(...part.args);
  }
  return parts;
}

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
function parse(typed, vocabulary) {
  const parser = new Parser(typed, vocabulary);
  const whole = parser.anything();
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
function parseEquals(typed, vocabulary) {
  // With its own "=" in front, the left side is not taken for a label and dropped unchecked.
  const parser = new Parser(typed.replace(/^\s*=?/, "=").replace(/=\s*$/, ""), vocabulary);
  const sides = parser.several(() => term("neg", parser.terms()).args[0], "=");
  parser.end();
  for (const side of sides) checkVariables(side, vocabulary);
  return sides;
}
