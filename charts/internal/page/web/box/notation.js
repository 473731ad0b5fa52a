// Brings mathematics, as people type it or paste it from a page, from TeX or from code, down to plain signs.

import { writerMay } from "./doubts.js";
import { Unreadable } from "./exact.js";
import { isCommand } from "./names.js";

/** TeX's commands for signs that the tokens do not know by name. @type {Record<string, string>} */
const texSigns = {
  div: "/",
  pm: "±",
  nmid: "∤",
  notin: "∉",
  approx: "≈",
  implies: "⇒",
  Rightarrow: "⇒",
  iff: "⇔",
  Leftrightarrow: "⇔",
};

/**
 * Superscripts and signs like ½ go first, since Unicode's own normalisation would turn x² into x2.
 * @param {string} text
 */
function fromUnicode(text) {
  return text
    .replace(
      /[⁰¹²³⁴-⁹]+[⁄/][₀-₉]+|[¼-¾⅐-⅞]/g,
      (fraction) => `\\frac{${fraction.normalize("NFKC").replace(/[⁄/]/, "}{")}}`,
    )
    .replace(/(?<![\p{L}\p{N})\]}])([²³⁴-⁹ⁿ])√/gu, " sqrt[$1]√")
    .replace(/∛/g, " sqrt[3]√")
    .replace(/∜/g, " sqrt[4]√")
    .replace(/[⁰¹²³⁴-⁾ⁿⁱˣᵃᵇᵈʲᵏᵐᵖᵗʸ]+(?!\]√)/g, "^($&)")
    .replace(/[₀-₎ₐ-ₜᵢⱼ]+/g, "_($&)")
    .normalize("NFKC")
    .replace(/[\u00ad\u200b-\u200f\u2060-\u2064\ufeff`]|\bmath\./gi, "")
    .replace(/[−–—‐‑]/g, "-")
    .replace(/[’ʼ′]/g, "'")
    .replace(/\s+/g, " ");
}

/** @param {string} text */
function fromTeX(text) {
  return text
    .replace(/\$|\\[()[\]!]|\\\\ ?$|&(?= ?[=<>\\])/g, "")
    .replace(/\{,\}/g, ",")
    .replace(/\\(left|right|[bB]igg?[lr]?|displaystyle|limits|q?quad|boxed)(?![a-z])|\\[,;: ]/g, " ")
    .replace(/\\(?:text(?:rm|it|bf)?|math(?:rm|it|bf)|operatorname) ?\{([^{}]*)\}/g, " $1 ")
    .replace(/\\pmod ?(?:\{([^{}]*)\}|(\d+|\w))/g, "(mod $1$2)")
    .replace(/(\\[dt]?(?:frac|binom)) ?(\w|\\[a-z]+)/g, "$1{$2}")
    .replace(/(\\[dt]?(?:frac|binom) ?\{\w\}) ?(\w)/g, (all, start, digit, at, whole) => {
      const more = /\d\d/.test(whole.substr(at + all.length - 1, 2));
      return more && writerMay("leave out TeX's braces", true) ? all : `${start}{${digit}}`;
    })
    .replace(/ +/g, " ")
    .replace(/(?<![\w.^_/]|[\^_/] )(\d+) ?\\[dt]?frac ?\{(\d+)\} ?\{(\d+)\}/g, mixedNumber)
    .replace(/\\([a-z]+)/gi, (command, name) => {
      if (Object.hasOwn(texSigns, name)) return texSigns[name];
      if (!isCommand(name)) throw new Unreadable(`The command “${command.slice(0, 30)}” is unknown here.`);
      return ` ${name} `;
    })
    .replace(/\\(?=[{}%])/g, "");
}

/** Two and a half, where the fraction is a proper one. @type {(text: string, ...parts: string[]) => string} */
const mixedNumber = (text, whole, top, bottom) =>
  Number(top) < Number(bottom) && !writerMay("mean no mixed number", top.length === 3)
    ? `(${whole}+${top}/${bottom})`
    : text;

/**
 * A decimal after an exact value, as in 1/3 ≈ 0.333, only illustrates it and is left out.
 * @param {string} typed
 */
export function plainMaths(typed, longest = 1000) {
  if (typed.length > longest) throw new Unreadable(`That is longer than the limit of ${longest} characters.`);
  return fromTeX(fromUnicode(typed))
    .replace(/(?<![\w.^_/]|[\^_/\d] )(\d+) ([1-9]\d*)\/(\d+)(?![\d.^!])/g, mixedNumber)
    .replace(/(\. ?){2,}\.|[⋯⋮]|···/g, "...")
    .replace(/\+ ?(\. ?){2,}(\+|(?=[^. ]))|(\. ?){3,}\+/g, "+...+")
    .replace(/(?<=\d)·(?=\d+(?![\d^]))/g, (dot) => (writerMay("raise the decimal point") ? "." : dot))
    .replace(/(?<![\w.])([3-9])√/g, (all, index) => (writerMay("lower a root's index") ? `sqrt[${index}]√` : all))
    .replace(/(?<!sqrt\[.\])√/g, " sqrt ")
    .replace(/[∑Σ]/g, " sum ")
    .replace(/[∏Π]/g, " prod ")
    .replaceAll("∣", "|")
    .replaceAll("∤", " not divides ")
    .replaceAll("∉", " not in ")
    .replace(/ +/g, " ")
    .trim()
    .replace(/(?<=[\d)}φ]) ?(≈ ?-?\d*\.\d+(\.{3})?|= ?-?\d*\.\d+ ?(\.{3}|[lc]?dots))$/, "")
    .replace(/(?<!\.) ?[.,;?]$/, "");
}
