// Turns mathematics, as people type it or paste it from a page, from TeX or from code, into tokens.

import { exact, Unreadable } from "./exact.js";
import { fractionText, readNumber } from "./reading.js";
import { conditions, connectives, relations } from "./tree.js";

export const longestText = 1000;

/** The k of "k = 1..n", of "sum(k, 1, n, …)" and of "sum(…, k, 1, n)". */
const likelyIndex = /(?<!\p{L})\p{L}(?= ?(=|∈|\||from\b|in\b|divides\b))|(?<=(sum|prod) ?\( ?|, ?)\p{L}(?= ?,.*,)/giu;

const numberWords = "zero one two three four five six seven eight nine ten".split(" ");

/**
 * @param {string} lines each a standard spelling and then the others, between spaces
 * @returns {Map<string, string>}
 */
function spellings(lines) {
  return new Map(
    lines.split(";").flatMap((line) =>
      line
        .trim()
        .split(" ")
        .map((word, _, all) => [word, all[0]]),
    ),
  );
}

const constantNames = spellings("φ phi varphi; π pi; γ gamma; e");
const functionNames = spellings(`floor; ceil ceiling; round; sqrt; isqrt; abs; ln log; log2 lg; log10; exp; min minimum;
  max maximum; gcd hcf gcf; lcm; binom binomial choose; factorial fact; pow; frac dfrac tfrac; sum σ; prod product`);
const keywords =
  spellings(`and but land wedge; or lor vee; not neg lnot; is are; in; mod modulo bmod; xor oplus; // div; divides mid;
  odd isodd; even iseven; prime isprime; square; whole integer; true; false; from; for; of; if where; .. to;
  = equals equiv; ≠ ne neq; ≤ le leq; ≥ ge geq; < lt; > gt; * times cdot; + plus; - minus; ... dots cdots ldots;
  ⌊ lfloor; ⌋ rfloor; ⌈ lceil; ⌉ rceil; | lvert rvert`);
const greekNames =
  spellings(`α alpha; β beta; γ gamma; δ delta; ε epsilon; θ theta; λ lambda; μ mu; ν nu; π pi; σ sigma;
  τ tau; φ phi varphi; χ chi; ω omega`);

/** Signs and phrases, longer ones first. @type {[RegExp, string][]} */
const phrases = Object.entries({
  "...": /\.{3,}|⋯|···/,
  "..": /\.\./,
  "(mod": /\( ?mod(ulo)?(?![a-z]| ?\()/,
  "^": /\*\*|\^|ˆ/,
  "//": /\/\//,
  "≠": /!==?|≠|≢|<>|=\/=|\/=/,
  "≤": /<=|=<|[≤⩽≦]|(at most|less than or equal to)\b/,
  "≥": />=|[≥⩾≧]|(at least|greater than or equal to)\b/,
  "=": /={1,3}|≡|(equal|congruent) to\b/,
  "<": /<|(less|smaller) than\b/,
  ">": />|(greater|larger|bigger|more) than\b/,
  "*": /[*×·⋅∙•∗]/,
  "/": /[/÷⁄∕:]|(over|divided by)\b/,
  ",": /[,;]/,
  and: /&&|∧/,
  or: /∨/,
  not: /¬/,
  in: /∈/,
  xor: /⊕/,
  divides: /(divide|(factor|divisor) of)\b/,
  multiple: /((a )?multiples? of|(divisible )?by)\b/,
  power: /(a )?powers? of\b/,
  square: /(perfect )?squares?\b(?! root)/,
}).map(([text, pattern]) => [new RegExp(pattern, "iy"), text]);

/**
 * Brings a text down to the signs that the tokens know. Superscripts and signs like ½ go first, since
 * Unicode's own normalisation would turn x² into x2.
 * @param {string} text
 */
export function plainMaths(text) {
  return text
    .replace(/[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+/g, (fraction) => `(${fraction.normalize("NFKC")})`)
    .replace(/[⁰¹²³⁴-⁾ⁿⁱˣᵃᵇᵈʲᵏᵐ]+/g, "^($&)")
    .replace(/[₀-₎ₐ-ₜᵢⱼ]+/g, "_($&)")
    .replace(/(\d+) ?([¼-¾⅐-⅞])/g, "($1+$2)")
    .replace(/[¼-¾⅐-⅞]/g, "($&)")
    .normalize("NFKC")
    .replace(/[\u00ad\u200b-\u200f\u2060-\u2064\ufeff$`]|\\[()[\]]|\bmath\./gi, "")
    .replace(/[−–—‐‑]/g, "-")
    .replace(/[’ʼ]/g, "'")
    .replace(/\\(left|right|[bB]igg?[lr]?|displaystyle|limits|quad)(?![a-z])|\\[,;:! ]/g, " ")
    .replace(/\\(?:text|mathrm|operatorname) ?\{([^{}]*)\}/g, " $1 ")
    .replace(/\\pmod ?(?:\{([^{}]*)\}|(\w))/g, "(mod $1$2)")
    .replace(/(\\[dt]?frac) ?(\w)/g, "$1{$2}")
    .replace(/(\\[dt]?frac ?\{\w\}) ?(\w)/g, "$1{$2}")
    .replace(/\\div\b/g, "/")
    .replace(/\\([a-z]{2,})/gi, " $1 ")
    .replace(/\\(?=[{}%])/g, "")
    .replace(/\s+/g, " ")
    .replace(/\+ ?(\. ?){2,}(\+|(?=[^. ]))|(\. ?){3,}\+/g, "+...+")
    .replace(/log ?_(?:(2|10)|[({](2|10)[)}])/gi, "log$1$2 ")
    .replace(/√|square root of\b/gi, " sqrt ")
    .replace(/[∑Σ]/g, " sum ")
    .replace(/[∏Π]/g, " prod ")
    .replaceAll("∣", "|")
    .replaceAll("∤", " not divides ")
    .replaceAll("∉", " not in ")
    .replace(/\b(is|are|does)n'?t\b/gi, "$1 not")
    .replace(/\b((?:is|are)(?: not)?) an? (?=odd|even|prime|perfect|square|whole|integer|factor|divisor)/gi, "$1 ")
    .replace(/(?<!!)==? ?(odd|even|prime)\b(?!\()/gi, " is $1")
    .replace(/\b(min|max|minimum|maximum|gcd|lcm) of (\w+) and (\w+)/gi, "$1($2, $3)")
    .replace(/\b(does|both|either|the|numbers?|(?<=odd |even )integers?)\b/gi, "")
    .replace(new RegExp(`\\b(${numberWords.join("|")})\\b`, "gi"), (word) =>
      String(numberWords.indexOf(word.toLowerCase())),
    )
    .replace(/ +/g, " ")
    .trim()
    .replace(/(?<!\.)[.;?]$/, "");
}

/**
 * What a word means, if it is one name. The question's own names come first, then the built-in ones,
 * and then the question's in another letter case.
 * @param {string} word
 * @param {string} rest the text after it
 * @param {Vocabulary} vocabulary
 * @returns {Token | undefined}
 */
function meaningOf(word, rest, { variables, functions }) {
  const lower = word.toLowerCase();
  /** @type {(name: string) => string} */
  const folded = (name) => greekNames.get(name.toLowerCase()) ?? name.toLowerCase();
  /** @type {(names: string[]) => string | undefined} */
  const loosely = (names) => {
    const found = names.filter((name) => folded(name) === folded(word));
    return found.length === 1 ? found[0] : undefined;
  };
  const constant = word === "E" ? undefined : constantNames.get(lower); // E(x) is never e times x
  // With a table named φ or E, φ(n) and e(x) are calls, and φ and e alone are still the constants.
  const callable = !constant || /^ ?[([_]/.test(rest);
  /** @type {[Token["kind"], string | undefined][]} */
  const meanings = [
    ["variable", variables.find((name) => name === word)],
    ["table", callable ? functions.find((name) => name === word) : undefined],
    ["sign", keywords.get(lower)],
    ["variable", loosely(variables)],
    ["table", callable ? loosely(functions) : undefined],
    ["function", functionNames.get(lower) ?? (word === "C" && rest.startsWith("(") ? "binom" : undefined)],
    ["constant", constant],
  ];
  for (const [kind, text] of meanings) if (text) return { kind, text };
}

/**
 * Reads a run of letters as one name, or as names side by side, as in ab, nphi and xE(x).
 * @param {string} word
 * @param {string} rest the text after it
 * @param {Vocabulary} vocabulary
 */
function namesIn(word, rest, vocabulary) {
  const whole = meaningOf(word, rest, vocabulary);
  if (whole) return [whole];
  /** The reading of the word from each place on, with the longest names that leave one. @type {Token[][]} */
  const from = [];
  from[word.length] = [];
  for (let start = word.length - 1; start >= 0; start--) {
    for (let end = Math.min(word.length, start + 12); end > start && !from[start]; end--) {
      const after = word.slice(end) + rest;
      const name = from[end] && meaningOf(word.slice(start, end), after, vocabulary);
      // Too many words could be spelt with e and the keywords.
      const likely =
        name?.kind === "sign"
          ? name.text === "mod"
          : name?.kind !== "constant" || name.text !== "e" || after[0] === "^";
      if (name && likely) from[start] = [name, ...from[end]];
    }
  }
  return from[0];
}

/**
 * @param {string} name
 * @param {Vocabulary} vocabulary
 */
export function unknownName(name, { variables, functions, rule }) {
  const known = [...variables, ...functions.map((f) => f + "(…)")];
  const shown = name.length > 30 ? name.slice(0, 30) + "…" : name;
  const advice = [
    known.length ? ` You can use ${listed(known)}.` : "",
    rule && name === "k" ? ` For “${variables[0]} = 9k + 5 for some k”, write ${variables[0]} mod 9 = 5.` : "",
  ];
  return new Unreadable(`The name “${shown}” is unknown here.${advice.join("")}`);
}

/** @param {string[]} items */
export function listed(items) {
  return items.join(", ").replace(/, ([^,]*)$/, " and $1");
}

/**
 * Whether a condition stands at the end, as it does before the & of a < b & b < c, and not of n & 1 = 1.
 * @param {Token[]} tokens
 */
function endsInCondition(tokens) {
  for (let [i, depth] = [tokens.length - 1, 0]; i >= 0; i--) {
    const { text } = tokens[i];
    depth += Number(text === ")") - Number(text[0] === "(");
    if (depth < 0 || (depth === 0 && connectives.includes(text))) break;
    if (conditions.has(text) || ["is", "in", "multiple", "|"].includes(text)) return true;
  }
  return false;
}

/**
 * @param {string} text from plainMaths
 * @param {Vocabulary} asked
 * @returns {Token[]} the last of them an end
 */
export function tokenize(text, asked) {
  // A sum's index may be named after its term, so the likely ones are gathered first.
  const sums = /sum|prod/i.test(text);
  const indices = sums ? text.match(likelyIndex) : null;
  const vocabulary = { ...asked, variables: [...new Set([...asked.variables, ...(indices ?? [])])] };
  /** @type {Token[]} */
  const tokens = [];
  let [at, depth] = [0, 0];
  /** @param {RegExp} pattern sticky */
  const match = (pattern) => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  /** @returns {Token[]} */
  const next = () => {
    // In brackets, sums and rules a comma separates.
    const commas = depth === 0 && !sums && !asked.rule;
    const digits =
      (commas && match(/\d+(,\d+)+(\.\d+)?/y)) ||
      (vocabulary.variables.includes("e") && match(/\d+(?=e)/y)) || // 2e-1 is then no power of ten
      match(/([1-9]\d{0,2}([ '_]\d{3})+(?!\d)|\d+)(\.(?!\.)\d*)?(e[-+]?\d+)?|\.\d+/iy);
    if (digits) {
      const number = readNumber(digits, false);
      if (!number) throw new Unreadable(`“${digits.slice(0, 30)}” does not read as a number.`);
      const spelt = fractionText(number, true);
      return [{ kind: "number", text: spelt.length > 30 ? digits : spelt, value: exact(number.n, number.d) }];
    }
    for (const [pattern, sign] of phrases) if (match(pattern)) return [{ kind: "sign", text: sign }];
    if (match(/&/y)) return [{ kind: "sign", text: endsInCondition(tokens) ? "and" : "&" }];
    // Two bars are "or", but not in ||a| − b| or |a||b|.
    const inBars = text.slice(0, at).split("|").length % 2 === 0;
    const opens =
      !tokens.length || [...connectives, ...relations, ..."(+-*/,"].includes(tokens[tokens.length - 1].text);
    if (asked.rule && !opens && match(inBars ? /(?<= )\|\|(?= )/y : /\|\|/y)) return [{ kind: "sign", text: "or" }];
    if (!vocabulary.variables.includes("x") && match(/(?<=\d ?)x(?= ?\d)/y)) return [{ kind: "sign", text: "*" }];
    const word = match(/log(2|10)(?!\d)|\p{L}+/iuy);
    if (word) {
      const names = namesIn(word, text.slice(at, at + 2), vocabulary);
      if (!names) throw unknownName(word, asked);
      return names;
    }
    const sign = match(/./suy) ?? "";
    if (!"+-%!|_()[]{}⌊⌋⌈⌉".includes(sign)) throw new Unreadable(`The sign “${sign}” has no meaning here.`);
    return [{ kind: "sign", text: sign }];
  };
  while (at < text.length) {
    const touching = !match(/ /y);
    if (at === text.length) break;
    for (const token of next()) {
      if (token.kind === "sign") depth += Number(closers.has(token.text)) - Number(/^[)\]}⌋⌉]$/.test(token.text));
      tokens.push({ ...token, touching });
    }
  }
  return [...tokens, { kind: "end", text: "" }];
}

export const closers = new Map([
  ["(", ")"],
  ["(mod", ")"],
  ["[", "]"],
  ["{", "}"],
  ["⌊", "⌋"],
  ["⌈", "⌉"],
]);
