// Arithmetic. It is exact for fractions and for numbers with one square root, such as φ. All else is a
// float with a bound on its error, and counts as equal to whatever lies within that bound.

export const mostDigits = 12000;

/** The text is not an answer. The message is for its writer. */
export class Unreadable extends Error {}

/** An expression has no value. The message goes on from "it", as in "divides by zero". */
export class NoValue extends Error {}

/** An expression may have a value, but the box cannot find it. */
export class OutOfReach extends NoValue {}

// Work is counted and not timed, so that a verdict is the same on every machine.
const mostWork = 4_000_000;
let workLeft = Infinity; // but during an attempt

/** @param {number} work in operations on small numbers */
export function spend(work) {
  if ((workLeft -= work) < 0) throw new Unreadable("That takes too long to work out. Try a shorter form.");
}

/**
 * Does some work on what a student typed, within the limit on work. Returns its result, or why it has none.
 * @template T
 * @param {() => T} work
 * @returns {T | Unreadable}
 */
export function attempt(work) {
  workLeft = mostWork;
  try {
    return work();
  } catch (error) {
    if (error instanceof NoValue) return new Unreadable(`That ${error.message}.`);
    if (error instanceof Unreadable) return error;
    throw error;
  } finally {
    workLeft = Infinity;
  }
}

/**
 * What find gives, or why it gives nothing.
 * @template T
 * @param {() => T} find
 */
export function orNoValue(find) {
  try {
    return find();
  } catch (error) {
    if (error instanceof NoValue) return error;
    throw error;
  }
}

const oneWord = 1n << 64n;

/** @param {bigint} n */
export function magnitude(n) {
  return n < 0n ? -n : n;
}

/**
 * At least the number of bits in n, and at most 64 more.
 * @param {bigint} n
 */
export function bitsOf(n) {
  return -oneWord < n && n < oneWord ? 64 : 4 * n.toString(16).length;
}

/**
 * @param {bigint} a
 * @param {bigint} b
 */
export function gcd(a, b) {
  const cost = 1 + Math.min(bitsOf(a), bitsOf(b)) / 512;
  for (; b; spend(cost)) [a, b] = [b, a % b];
  return magnitude(a);
}

/**
 * ⌊√n⌋, by Newton's method from above.
 * @param {bigint} n
 */
function wholeRoot(n) {
  if (n < 1n << 52n) return BigInt(Math.floor(Math.sqrt(Number(n))));
  const bits = bitsOf(n);
  for (let x = 1n << BigInt(bits / 2); ; spend(1 + bits / 16)) {
    const next = (x + n / x) >> 1n;
    if (next >= x) return x;
    x = next;
  }
}

const tooLarge = () => new OutOfReach(`grows too large, to more than ${mostDigits} digits`);
const tooRough = () => new OutOfReach("cannot be worked out precisely enough");

/**
 * (a + b√r)/d in lowest terms.
 * @param {bigint} a
 * @param {bigint} [shared] a multiple of every factor that can cancel
 * @returns {Exact}
 */
export function exact(a, d = 1n, b = 0n, r = 0n, shared = d) {
  if (d === 0n) throw new NoValue("divides by zero");
  const bits = Math.max(bitsOf(a), bitsOf(b), bitsOf(d));
  if (bits > (mostDigits * 10) / 3) throw tooLarge();
  spend(1 + bits / 128);
  if (d !== 1n) {
    const g = (d < 0n ? -1n : 1n) * gcd(b, gcd(a, shared));
    [a, b, d] = [a / g, b / g, d / g];
  }
  return { a, b, r: b ? r : 0n, d };
}

/**
 * The result of a float operation whose inputs made it uncertain by error.
 * @param {number} x
 * @returns {Rough}
 */
export function rough(x, error = 0) {
  if (!Number.isFinite(x + error)) throw new OutOfReach("grows too large to work out");
  spend(2);
  return { x, error: error + Math.abs(x) * 1e-15 + Number.MIN_VALUE };
}

/**
 * @param {bigint} n
 * @param {bigint} d
 */
function floatOf(n, d) {
  const [top, bottom] = [n, d].map((part) => Math.max(bitsOf(part) - 128, 0));
  return (Number(n >> BigInt(top)) / Number(d >> BigInt(bottom))) * 2 ** (top - bottom);
}

/**
 * @param {Value} v
 * @returns {Rough}
 */
export function roughly(v) {
  if ("x" in v) return v;
  const [plain, root] = [floatOf(v.a, v.d), floatOf(v.b, v.d) * Math.sqrt(Number(v.r))];
  // Parts of opposite signs would cancel: a + b√r = (a² − b²r)/(a − b√r).
  return rough(plain * root < 0 ? floatOf(v.a ** 2n - v.b ** 2n * v.r, v.d ** 2n) / (plain - root) : plain + root);
}

/**
 * Writes two values exactly with the same square root, if that can be done.
 * @param {Value} u
 * @param {Value} v
 * @returns {[Exact, Exact, bigint] | undefined}
 */
function alike(u, v) {
  if ("x" in u || "x" in v) return;
  if (!u.r || !v.r || u.r === v.r) return [u, v, u.r || v.r];
  const root = wholeRoot(u.r * v.r); // √s = √(rs)/r · √r
  if (root * root === u.r * v.r) return [u, exact(v.a * u.r, v.d * u.r, v.b * root, u.r), u.r];
}

/** @type {(v: Value) => Value} */
export const negate = (v) => ("x" in v ? { ...v, x: -v.x } : { ...v, a: -v.a, b: -v.b });

/** @type {(u: Value, v: Value) => Value} */
export const add = (u, v) => {
  const both = alike(u, v);
  if (!both) {
    const [p, q] = [u, v].map(roughly);
    return rough(p.x + q.x, p.error + q.error);
  }
  // Only a factor of both denominators can cancel, which spares a long sum its long divisions.
  const [p, q, r] = both;
  const g = gcd(p.d, q.d);
  const [s, t] = [q.d / g, p.d / g];
  return exact(p.a * s + q.a * t, p.d * s, p.b * s + q.b * t, r, g);
};

/** @type {(u: Value, v: Value) => Value} */
export const subtract = (u, v) => add(u, negate(v));

/** @type {(u: Value, v: Value) => Value} */
export const multiply = (u, v) => {
  const both = alike(u, v);
  if (!both && "a" in u && "a" in v && !u.a && !v.a) return exact(0n, u.d * v.d, u.b * v.b, u.r * v.r); // √2·√3
  if (!both) {
    const [p, q] = [u, v].map(roughly);
    return rough(p.x * q.x, p.error * Math.abs(q.x) + q.error * Math.abs(p.x) + p.error * q.error);
  }
  const [p, q, r] = both;
  return exact(p.a * q.a + p.b * q.b * r, p.d * q.d, p.a * q.b + p.b * q.a, r);
};

/** @type {(u: Value, v: Value) => Value} */
export const divide = (u, v) => {
  if (signOf(v) === 0) throw new NoValue("divides by zero");
  if ("x" in v)
    return multiply(
      u,
      smooth((x) => 1 / x, v),
    );
  return multiply(u, v.b ? exact(v.d * v.a, v.a ** 2n - v.b ** 2n * v.r, -v.d * v.b, v.r) : exact(v.d, v.a));
};

/** @param {Value} v */
export function signOf(v) {
  if ("x" in v) {
    if (Math.abs(v.x) > v.error) return Math.sign(v.x);
    if (v.error > 1e-3) throw tooRough();
    return 0;
  }
  const larger = !v.b || v.a ** 2n > v.b ** 2n * v.r ? v.a : v.b;
  return larger < 0n ? -1 : Number(larger > 0n);
}

/**
 * The sign of u − v.
 * @param {Value} u
 * @param {Value} v
 */
export function compare(u, v) {
  // Large floats are equal if they agree in nine digits or so. A student's float does not equal a long
  // exact number on such evidence, but v may be a float from Go, which asks for no more.
  if ("x" in v) {
    const { x, error } = roughly(u);
    if (Math.abs(x - v.x) <= error + v.error && error + v.error < 1e-7 * Math.abs(x)) return 0;
  }
  return signOf(subtract(u, v));
}

/** @type {(v: Value) => Value} */
export const absolute = (v) => (signOf(v) < 0 ? negate(v) : v);

/** @param {Value} v */
export function floorOf(v) {
  if ("x" in v) {
    if (v.error > 1e-3) throw tooRough();
    return BigInt(Math.floor(v.x + v.error));
  }
  // b√r is not whole, and rounding it down first does not change the result.
  const root = v.b && wholeRoot(v.b ** 2n * v.r);
  const top = v.a + (v.b < 0n ? -root - 1n : root);
  return top / v.d - (top % v.d < 0n ? 1n : 0n);
}

/**
 * The integer that v is, if it is one.
 * @param {Value} v
 */
export function integerOf(v) {
  if ("a" in v) return v.d === 1n && !v.b ? v.a : undefined;
  const n = floorOf(v);
  return Math.abs(v.x - Number(n)) <= v.error ? n : undefined;
}

/**
 * Applies a function that only rises or only falls near v.
 * @param {(x: number) => number} f
 * @param {Value} v
 */
export function smooth(f, v) {
  const { x, error } = roughly(v);
  return rough(f(x), Math.abs(f(x + error) - f(x - error)));
}

/**
 * @param {Value} v
 * @returns {Value}
 */
export function squareRoot(v) {
  const sign = signOf(v);
  if (sign < 0) throw new NoValue("takes the root of a negative number");
  if (sign === 0) return exact(0n);
  if ("x" in v || v.b) return smooth(Math.sqrt, v);
  const root = wholeRoot(v.a * v.d);
  return root * root === v.a * v.d ? exact(root, v.d) : exact(0n, v.d, 1n, v.a * v.d);
}

/** @param {Value} v */
export function logarithm(v) {
  if (signOf(v) <= 0) throw new NoValue("takes the logarithm of a number that is not positive");
  return smooth(Math.log, v);
}

/**
 * @param {Value} base
 * @param {Value} exponent
 * @returns {Value}
 */
export function raise(base, exponent) {
  if (signOf(exponent) < 0) return divide(exact(1n), raise(base, negate(exponent)));
  if ("a" in exponent && !exponent.b && exponent.d <= 2n) {
    let square = exponent.d === 2n ? squareRoot(base) : base;
    /** @type {Value} */
    let result = exact(1n);
    for (let e = exponent.a; e; e >>= 1n) {
      if (e & 1n) result = multiply(result, square);
      if (e > 1n) square = multiply(square, square);
    }
    return result;
  }
  const sign = signOf(base);
  if (sign < 0) throw new NoValue("raises a negative number to a power that is not whole");
  return sign ? smooth(Math.exp, multiply(exponent, logarithm(base))) : exact(0n);
}

/**
 * A number as Go sends it.
 * @param {string} text "3", "1/3" or "~1/3"
 * @returns {Value}
 */
export function valueOf(text) {
  const [a, d = 1n] = text.replace("~", "").split("/").map(BigInt);
  if (!text.startsWith("~")) return { a, b: 0n, r: 0n, d };
  const x = floatOf(a, d);
  return { x, error: Math.abs(x) * 5e-9 + 1e-13 };
}

/**
 * Writes a value for a reply: exactly if that is short, and else as a decimal.
 * @param {Value} v
 */
export function valueText(v, digits = 7, longest = 40) {
  if ("a" in v && !v.b) {
    const text = (v.d === 1n ? `${v.a}` : `${v.a}/${v.d}`).replace("-", "−");
    if (text.length <= longest) return text;
    if (!Number.isFinite(floatOf(v.a, v.d))) return `a number of ${String(magnitude(v.a / v.d)).length} digits`;
  }
  return "about " + String(Number(roughly(v).x.toPrecision(digits))).replaceAll("-", "−");
}

/**
 * Writes two different values so that they look different.
 * @param {Value} u
 * @param {Value} v
 */
export function unequal(u, v) {
  compare(u, v); // throws if the difference is only that they are too rough to tell
  const brief = [u, v].map((value) => valueText(value));
  const [first, second] = brief.map((text) => text.replace("about ", ""));
  return first === second ? [u, v].map((value) => valueText(value, 16, 400)) : brief;
}
