// The names that a text may use, and what a run of letters means.

import { Unreadable } from "./exact.js";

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
const functionNames = spellings(`floor; ceil ceiling; round; sqrt; isqrt; cbrt; abs; ln; log; lg; log2; log10; exp;
  min minimum; max maximum; gcd hcf gcf; lcm; binom binomial dbinom tbinom choose; factorial fact; pow; frac dfrac tfrac;
  sum; prod product`);
const keywords =
  spellings(`and but land wedge; or lor vee; not neg lnot; is are; in; mod modulo bmod; xor oplus; // div; divides mid;
  odd isodd odds; even iseven evens; prime isprime primes; square; whole integer; true; false; both; from; for; of;
  if where; .. to; = equals equiv; ≠ ne neq; ≤ le leq leqslant; ≥ ge geq geqslant; < lt; > gt; * times cdot ast; + plus;
  - minus; ... dots cdots ldots vdots; ⌊ lfloor; ⌋ rfloor; ⌈ lceil; ⌉ rceil; | lvert rvert vert`);
const greekNames =
  spellings(`α alpha; β beta; γ gamma; δ delta; ε epsilon; θ theta; λ lambda; μ mu; ν nu; π pi; σ sigma;
  τ tau; φ phi varphi; χ chi; ω omega`);

/** Functions that the box lacks, and which some question's variables would spell. */
const notProducts = /^(a?(sin|cos|tan|cot|sec)h?|sgn|sign|int|inf)$/i;

/** Whether the reader knows a TeX command. @param {string} name */
export const isCommand = (name) =>
  [functionNames, keywords].some((names) => names.has(name)) ||
  (greekNames.has(name.toLowerCase()) && name !== "Gamma");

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
  const constant = word === "E" || word === "Γ" ? undefined : constantNames.get(lower); // E(x) is never e times x
  // With a table named φ or E, φ(n) and e(x) are calls, and φ and e alone are still the constants.
  const callable = !constant || /^ ?[([_]/.test(rest);
  /** @type {[Token["kind"], string | undefined][]} */
  const meanings = [
    ["variable", variables.find((name) => name === word)],
    ["table", callable ? functions.find((name) => name === word) : undefined],
    ["sign", /^[gln]e$/.test(lower) && /^[(^_]/.test(rest) ? undefined : keywords.get(lower)], // nE(n) has no ≠,
    ["variable", word === "e" && rest[0] === "^" ? undefined : loosely(variables)],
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
 * @returns {Token[] | undefined}
 */
export function namesIn(word, rest, vocabulary) {
  const whole = meaningOf(word, rest, vocabulary);
  if (whole) return [whole];
  if (notProducts.test(word)) return;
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
    /root|surd/i.test(name) ? " For a fifth root of 7, write 7^(1/5)." : "",
  ];
  return new Unreadable(`The name “${shown}” is unknown here.${advice.join("")}`);
}

/** @param {string[]} items */
export function listed(items) {
  return items.join(", ").replace(/, ([^,]*)$/, " and $1");
}
