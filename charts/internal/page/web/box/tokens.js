// Cuts a plain text into tokens.

import { writerMay } from "./doubts.js";
import { exact, multiply, raise, Unreadable } from "./exact.js";
import { namesIn, unknownName } from "./names.js";
import { decimalText, readDigits } from "./reading.js";
import { conditions, connectives, relations } from "./tree.js";

/** The k of "k = 1..n", of "sum(k, 1, n, …)" and of "sum(…, k, 1, n)". */
const likelyIndex =
  /(?<!\p{L})\p{L}(?= ?(=|∈|\||from\b|in\b|divides\b))|(?<=(sum|prod) ?\( ?|, ?\(?)\p{L}(?= ?,.*,)/giu;

/** Signs and phrases, longer ones first. @type {[RegExp, string][]} */
const phrases = Object.entries({
  "...": /\.{3,}/,
  "..": /\.\./,
  "(mod": /\( ?mod(ulo)?(?![a-z]| ?\()/,
  "^": /\*\*|\^|ˆ/,
  "//": /\/\//,
  "≠": /!==?|≠|≢|<>|=\/=|\/=/,
  "≤": /<=|=<|[≤⩽≦]|(at most|no more than|less than or equal to)\b/,
  "≥": />=|[≥⩾≧]|(at least|no less than|greater than or equal to)\b/,
  "=": /={1,3}|≡|(equal|congruent) to\b/,
  "<": /</,
  ">": />/,
  less: /(less|smaller|fewer) than\b/,
  more: /(greater|larger|bigger|more) than\b/,
  "*": /[*×·⋅∙•∗]|multiplied by\b/,
  "/": /[/÷⁄∕:]|(over|divided by)\b/,
  ",": /[,;]/,
  and: /&&|∧/,
  or: /∨/,
  not: /¬/,
  in: /∈/,
  xor: /⊕/,
  divides: /(divide|(factor|divisor) of)\b/,
  multiple: /(multiples? of|divisible by)\b|(?<=(divisible|multiple).*(not|and|or) )by(?= \d)/,
  power: /powers? of\b/,
  square: /(perfect )?squares?\b/,
}).map(([text, pattern]) => [new RegExp(pattern, "iy"), text]);

export const closers = new Map([
  ["(", ")"],
  ["(mod", ")"],
  ["[", "]"],
  ["{", "}"],
  ["⌊", "⌋"],
  ["⌈", "⌉"],
]);

/**
 * Whether a condition stands at the end, as it does before the & of a < b & b < c, and not of n & 1 = 1.
 * @param {Token[]} tokens
 */
function endsInCondition(tokens) {
  for (let [i, depth] = [tokens.length - 1, 0]; i >= 0; i--) {
    const { text } = tokens[i];
    depth += Number(text === ")") - Number(text[0] === "(");
    if (depth < 0 || (depth === 0 && connectives.includes(text))) break;
    if (conditions.has(text) || ["is", "in", "multiple", "less", "more", "|"].includes(text)) return true;
  }
  return false;
}

/**
 * Reads 101_2, 0b101 or 0x1f.
 * @param {string} text
 */
function inOtherBase(text) {
  const [digits, base] = text.split("_").map((part) => part.replace(/[^\da-z]/gi, ""));
  if (!base) return BigInt(digits);
  if ([...digits].some((digit) => digit >= base))
    throw new Unreadable(`“${digits.slice(0, 30)}” is no number in base ${base}.`);
  return [...digits].reduce((n, digit) => n * BigInt(base) + BigInt(digit), 0n);
}

/**
 * @param {string} text from plainWords
 * @param {Vocabulary} asked
 * @returns {Token[]} the last of them an end
 */
export function tokenize(text, asked) {
  // A sum's index may be named after its term, so the likely ones are gathered first.
  const sums = /sum|prod/i.test(text);
  const indices = sums ? text.match(likelyIndex) : null;
  const variables = [...new Set([...asked.variables, ...(indices ?? [])])];
  /** @param {string} letter */
  const isVariable = (letter) => variables.some((name) => name.toLowerCase() === letter);
  /** @type {Token[]} */
  const tokens = [];
  let [at, depth] = [0, 0];
  /** @param {RegExp} pattern sticky */
  const match = (pattern, only = () => true) => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    if (found === undefined || !only()) return;
    at += found.length;
    return found;
  };

  /** @returns {Token | undefined} */
  const number = () => {
    const based = match(/(?<![\^_])\d\d+ ?_ ?([2-9](?!\d)|\([2-9]\)|\{[2-9]\})|0b[01]+\b|0o[0-7]+\b|0x[\da-f]+\b/iy);
    if (based) return { kind: "number", text: String(inOtherBase(based)), value: exact(inOtherBase(based)) };
    // In brackets, sums and rules a comma separates, but no list has 000 in it.
    const separates = depth > 0 || sums || asked.rule;
    if (separates && match(/\d+,0\d\d/y))
      throw new Unreadable("A comma separates numbers there. Write 1000 without one.");
    const digits =
      match(/\d+(,\d+)+(\.\d+)?/y, () => !separates || writerMay("put a comma in a number")) ||
      match(/([1-9]\d{0,2}([ '_]\d{3})+(?!\d)|\d+)(\.(?!\.)\d*)?|\.\d+/y);
    if (!digits) return;
    // In a formula a point marks decimals. A comma marks thousands where whole numbers belong.
    const inFraction = /\/ ?$/.test(text.slice(0, at - digits.length)) || /^ ?\//.test(text.slice(at));
    const scale = match(
      / ?e( ?[-+])?\d+/iy,
      () => !isVariable("e") && !(/^ ?e ?[-+]/.test(text.slice(at)) && writerMay("mean Euler's number")),
    );
    let value = readDigits(digits, !scale && !digits.includes(".") && Boolean(asked.whole || separates || inFraction));
    if (!value) throw new Unreadable(`“${digits.slice(0, 30)}” does not read as a number.`);
    if (digits.includes(".") && match(/\(\d+\)/y))
      throw new Unreadable("Write a repeating decimal as a fraction, and a product with *.");
    if (digits[0] === "." && /[\p{L})\]}]/u.test(text[at - digits.length - 1] ?? ""))
      throw new Unreadable(
        `“${digits.slice(0, 30)}” could be a decimal or a factor. Write 0.5 with its 0, and a product with *.`,
      );
    if (scale)
      value = /** @type {Exact} */ (multiply(value, raise(exact(10n), exact(BigInt(scale.replace(/[ e+]/gi, ""))))));
    const spelt = decimalText(value);
    return { kind: "number", text: spelt.length > 30 ? digits + (scale ?? "") : spelt, value };
  };

  /** The sign that comes next, where it takes its neighbours to tell which it is. */
  const signByContext = () => {
    if (match(/&/y)) return endsInCondition(tokens) || (asked.rule && writerMay("write & for and")) ? "and" : "&";
    // Two bars are "or", but not in ||a| − b| or |a||b|.
    const inBars = () => text.slice(0, at).split("|").length % 2 === 0;
    const opens =
      !tokens.length || [...connectives, ...relations, ..."(+-*/,"].includes(tokens[tokens.length - 1].text);
    if (asked.rule && !opens && (match(/(?<= )\|\|(?= )/y) || match(/\|\|/y, () => !inBars()))) return "or";
    if (!isVariable("x") && match(/(?<=\d ?)x(?= ?\d)|(?<=. )x(?= )/iy)) return "*";
  };

  /** @returns {Token[]} */
  const next = () => {
    const digits = /[\d.]/.test(text[at]) && number();
    if (digits) return [digits];
    if (match(/\^(?= ?\p{L})/uy, () => tokens.at(-1)?.kind === "variable" && writerMay("mean Go's xor")))
      return [{ kind: "sign", text: "xor" }];
    // In "b is odd and a multiple of 3", a may be a variable.
    const article = () =>
      !isVariable("a") || /(is|are|not|than|=) ?$/i.test(text.slice(0, at)) || writerMay("mean the article", true);
    match(/a (?=multiple of|power of)/iy, article);
    for (const [pattern, sign] of phrases) if (match(pattern)) return [{ kind: "sign", text: sign }];
    const known = signByContext();
    if (known) return [{ kind: "sign", text: known }];
    const word = match(/log(2|10)(?![\d.\p{L}]| ?$)|\p{L}+/iuy);
    if (word) {
      const names = namesIn(word, text.slice(at, at + 2), { ...asked, variables });
      if (!names) throw unknownName(word, asked);
      return names;
    }
    const sign = match(/./suy) ?? "";
    if (!"+-%!|_√()[]{}⌊⌋⌈⌉".includes(sign)) throw new Unreadable(`The sign “${sign}” has no meaning here.`);
    return [{ kind: "sign", text: sign }];
  };

  while (at < text.length) {
    const touching = !match(/ /y);
    if (at === text.length) break;
    for (const [i, token] of next().entries()) {
      if (token.kind === "sign") depth += Number(closers.has(token.text)) - Number(/^[)\]}⌋⌉]$/.test(token.text));
      tokens.push({ ...token, touching: touching || i > 0 });
    }
  }
  return [...tokens, { kind: "end", text: "" }];
}
