// Reads a single number as people type it, exactly. It finds every way to read the text, and takes one only
// where the others make no sense.

import { magnitude, mostDigits, Unreadable } from "./exact.js";

/**
 * @param {Fraction} a
 * @param {Fraction} b
 */
function sameValue(a, b) {
  return a.n * b.d === b.n * a.d;
}

/**
 * Writes a value as an integer, as a decimal if that ends and is wanted, or in lowest terms.
 * @param {Fraction} value
 * @param {boolean} decimal
 */
export function fractionText({ n, d }, decimal) {
  let [a, b] = [magnitude(n), d];
  while (b) [a, b] = [b, a % b];
  const [sign, top, bottom] = [n < 0n ? "−" : "", magnitude(n) / a, d / a];
  if (bottom === 1n) return sign + top;
  const places = bottom.toString(2).length;
  const scaled = top * 10n ** BigInt(places);
  if (!decimal || scaled % bottom) return `${sign}${top}/${bottom}`;
  const digits = String(scaled / bottom).padStart(places + 1, "0");
  return `${sign}${digits.slice(0, -places)}.${digits.slice(-places).replace(/0+$/, "")}`;
}

/**
 * Brings the text down to ASCII. Superscripts and signs like ½ go first, since Unicode's own
 * normalisation would turn 10⁹ into 109 and 1½ into 11/2.
 * @param {string} text
 */
export function plainText(text) {
  return text
    .replace(/([⁰¹²³⁴-⁹]+)[⁄/]([₀-₉]+)/g, (_, top, bottom) => ` ${top.normalize("NFKC")}/${bottom.normalize("NFKC")}`)
    .replace(/[⁻⁺]?[⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .replace(/[₀-₉]/g, "?")
    .normalize("NFKC")
    .replace(/[\u200b-\u200f\ufeff]/g, "")
    .replace(/[−–‐]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/[’ʼ]/g, "'")
    .replaceAll("**", "^")
    .replace(/\s+/g, " ")
    .replace(/ ?([/^%×*·=≈-]) ?/g, "$1")
    .trim()
    .toLowerCase();
}

/**
 * The readings of digits with separators: a point or a comma for decimals, and between thousands the
 * other of them, a space, an apostrophe or an underscore.
 * @param {string} text
 * @returns {Reading[]}
 */
function decimalReadings(text) {
  return [".", ","].flatMap((mark) => {
    const [whole, part = "", extra] = text.split(mark);
    const grouped = /^\d*$|^[1-9]\d{0,2}([ ',._])\d{3}(\1\d{3})*$|^[1-9]\d?(,\d\d)+,\d{3}$/.test(whole);
    const digits = (whole + part).replace(/\D/g, "");
    const marked = text.includes(mark);
    if (extra !== undefined || !grouped || !digits || (marked && !/^\d+$|^(\d{3}[ _])+\d{1,3}$/.test(part))) return [];
    return [{ n: BigInt(digits), d: 10n ** BigInt(part.replace(/\D/g, "").length), marks: marked ? mark : "" }];
  });
}

/**
 * @param {Fraction} base
 * @param {string} exponent
 * @returns {Fraction}
 */
function power({ n, d }, exponent) {
  const e = Number(exponent);
  if (Math.abs(e) * Math.max(String(n > d ? n : d).length - 1, 0.3) > mostDigits)
    throw new Unreadable(`That has more than ${mostDigits} digits.`);
  if (n === 0n && e < 0) throw new Unreadable("That divides by zero.");
  const [top, bottom] = [n ** BigInt(Math.abs(e)), d ** BigInt(Math.abs(e))];
  return e < 0 ? { n: bottom, d: top } : { n: top, d: bottom };
}

/**
 * The readings of 1.5, 1.5e9, 1.5×10^9 or 2^64.
 * @param {string} text
 * @returns {Reading[]}
 */
function termReadings(text) {
  const scaled = /^(.*\d) ?(?:e|[×x*·] ?10\^)([-+]?\d+)$/.exec(text);
  if (scaled) {
    const factor = power({ n: 10n, d: 1n }, scaled[2]);
    const all = decimalReadings(scaled[1]);
    // A mantissa is not written in thousands: 1.234e5 has a decimal point.
    const decimals = all.filter((r) => r.marks);
    return (decimals.length ? decimals : all).map((r) => ({ ...r, n: r.n * factor.n, d: r.d * factor.d }));
  }
  const raised = /^(.*\d)\^([-+]?\d+)$/.exec(text);
  return raised ? decimalReadings(raised[1]).map((r) => ({ ...r, ...power(r, raised[2]) })) : decimalReadings(text);
}

/**
 * The readings of a term, a quotient of terms, or a mixed number such as 1 1/2.
 * @param {string} text
 * @returns {Reading[]}
 */
function quotientReadings(text) {
  const [top, bottom, extra] = text.split("/");
  if (bottom === undefined) return termReadings(top);
  if (extra !== undefined || /[×x*·]/.test(bottom) || top.endsWith("^1")) return []; // 1/2×10^3 and 64^1/3 are formulas
  const all = termReadings(top).flatMap((a) =>
    termReadings(bottom).map((b) => ({ n: a.n * b.d, d: a.d * b.n, marks: a.marks + b.marks })),
  );
  const mixed = /^(\d+) ([1-9]\d*)\/(\d+)$/.exec(text)?.slice(1).map(BigInt);
  if (mixed && mixed[1] < mixed[2]) all.push({ n: mixed[0] * mixed[2] + mixed[1], d: mixed[2], marks: "" });
  // Fractions are made of whole numbers: 2,043/3,043 is in thousands.
  const whole = all.filter((r) => !r.marks);
  return whole.length && !text.includes(".") ? whole : all;
}

/**
 * Reads a number, or throws an Unreadable that says why not. A text of another form gives nothing.
 * @param {string} typed
 * @param {boolean} integer whether the question asks for one
 * @returns {Fraction | undefined}
 */
export function readNumber(typed, integer) {
  if (typed.length > 2 * mostDigits) throw new Unreadable(`That has more than ${mostDigits} digits.`);
  const text = plainText(typed);
  if (!text) throw new Unreadable("Type a number first.");
  if (text.endsWith("..") && !/[=≈]/.test(text))
    throw new Unreadable("The dots leave the number open. Type it in full, or as a fraction such as 2/7.");
  const [, sign, digits, percent] = /^(?:[a-z]?[=≈])?([-+]?)(.*?)(%?)\.?$/.exec(text) ?? [];
  const all = quotientReadings(digits).map((r) => ({
    ...r,
    n: sign === "-" ? -r.n : r.n,
    d: percent ? r.d * 100n : r.d,
  }));
  if (all.length === 0) return;
  if (all.some((r) => r.d === 0n)) throw new Unreadable("That divides by zero.");

  let likely = all.filter((r, i) => all.findIndex((other) => sameValue(r, other)) === i);
  /** @param {(r: Reading) => boolean} test */
  const prefer = (test) => (likely = likely.some(test) ? likely.filter(test) : likely);
  if (integer) {
    prefer((r) => r.n % r.d === 0n);
    prefer((r) => !r.marks.includes(",")); // 1,000 is a thousand, and not 1 to three places
  } else if (!text.includes(",") && !text.includes("/")) {
    prefer((r) => r.marks === "."); // the page itself writes 1.833 with a decimal point
  }
  if (likely.length > 1) {
    const meanings = likely.map((r) => fractionText(r, !text.includes("/"))).join(" or ");
    throw new Unreadable(`That could mean ${meanings}. Type the one that you mean, with no thousands separator.`);
  }
  return likely[0];
}
