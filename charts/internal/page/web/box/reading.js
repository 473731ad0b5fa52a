// Reads digits with separators, exactly. It finds every way to read them, and takes one only where the others
// make no sense.

import { exact, magnitude, Unreadable } from "./exact.js";

/**
 * Writes a fraction as an integer, as a decimal if that ends, or else in lowest terms.
 * @param {Exact} value
 */
export function decimalText({ a, d }) {
  const [sign, places] = [a < 0n ? "−" : "", d.toString(2).length];
  const scaled = magnitude(a) * 10n ** BigInt(places);
  if (d === 1n || scaled % d) return sign + magnitude(a) + (d === 1n ? "" : "/" + d);
  const digits = String(scaled / d).padStart(places + 1, "0");
  return `${sign}${digits.slice(0, -places)}.${digits.slice(-places).replace(/0+$/, "")}`;
}

/**
 * A point or a comma marks decimals. Between thousands stands the other of them, a space, an apostrophe or an
 * underscore.
 * @param {string} text
 * @returns {{value: Exact, mark: string}[]} with the decimal mark that each takes the text to have
 */
function readingsOf(text) {
  return [".", ","].flatMap((mark) => {
    const [whole, part = "", extra] = text.split(mark);
    const grouped = /^\d*$|^[1-9]\d{0,2}([ ',._])\d{3}(\1\d{3})*$|^[1-9]\d?(,\d\d)+,\d{3}$/.test(whole);
    const digits = (whole + part).replace(/\D/g, "");
    if (extra !== undefined || !grouped || !digits || !/^\d*$|^(\d{3}[ _])+\d{1,3}$/.test(part)) return [];
    const value = exact(BigInt(digits), 10n ** BigInt(part.replace(/\D/g, "").length));
    return [{ value, mark: text.includes(mark) ? mark : "" }];
  });
}

/**
 * Throws if the text could mean two numbers, and gives nothing if it means none.
 * @param {string} text
 * @param {boolean} whole whether a whole number is expected
 */
export function readDigits(text, whole) {
  const all = readingsOf(text);
  let likely = all.length > 1 && decimalText(all[0].value) === decimalText(all[1].value) ? [all[0]] : all;
  /** @param {(reading: (typeof all)[0]) => boolean} test */
  const prefer = (test) => (likely = likely.some(test) ? likely.filter(test) : likely);
  if (whole) {
    prefer(({ value }) => value.d === 1n);
    prefer(({ mark }) => mark !== ","); // 1,000 is a thousand, and not 1 to three places
  } else if (!text.includes(",")) {
    prefer(({ mark }) => mark === "."); // the page itself writes 1.833 with a decimal point
  }
  if (likely.length < 2) return likely.at(0)?.value;
  const meanings = likely.map(({ value }) => decimalText(value)).join(" or ");
  throw new Unreadable(`That could mean ${meanings}. Type the one that you mean, with no thousands separator.`);
}
