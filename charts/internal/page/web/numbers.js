// How numbers read.

/**
 * @param {number} x
 * @param {number} digits
 */
function scientific(x, digits) {
  const [mantissa, exponent] = Math.abs(x)
    .toExponential(digits - 1)
    .split("e")
    .map(Number);
  const raised = [...String(exponent)].map((c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(c)] ?? "⁻").join("");
  return `${x < 0 ? "−" : ""}${mantissa === 1 ? "" : mantissa + "×"}10${raised}`;
}

/**
 * A value as a tooltip gives it: integers in full, others to ten digits.
 * @param {number} x
 * @param {string} [exact] an integer or fraction that x only approximates
 * @returns {string}
 */
export function valueText(x, exact) {
  if (exact?.includes("/"))
    return `${exact.replace("-", "−")} ${Number(x.toPrecision(10)) === x ? "=" : "≈"} ${valueText(x)}`;
  if (exact || Number.isSafeInteger(x)) return (exact || String(x)).replace("-", "−");
  if (Math.abs(x) >= 1e15 || Math.abs(x) < 1e-5) return scientific(x, 10);
  return String(Number(x.toPrecision(Math.abs(x) < 1e9 ? 10 : 16))).replace("-", "−");
}

/** A value as a label gives it. @type {(x: number, digits: number, exact?: string) => string} */
export const briefText = (x, digits, exact) => exact || valueText(Number.isInteger(x) ? x : Number(x.toPrecision(digits)));

/** How the ticks of one axis read: all in powers of ten, or none. @param {number[]} ticks */
export function tickFormat(ticks) {
  const powers = ticks.some((x) => x && (Math.abs(x) >= 1e6 || Math.abs(x) < 1e-4));
  return (/** @type {number} */ tick) => {
    const x = Number(tick.toPrecision(14)); // a log axis hands its values back a rounding error away
    if (powers && ![0, 1, 10].includes(Math.abs(x))) return scientific(x, 14);
    return String(x)
      .replace("-", "−")
      .replace(/^(−?\d{2,})(\d{3})$/, "$1\u202f$2");
  };
}
