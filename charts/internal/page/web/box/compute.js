// Finds the value of a tree, or the truth of one that is a condition.

import {
  absolute,
  add,
  bitsOf,
  compare,
  divide,
  exact,
  floorOf,
  gcd,
  integerOf,
  logarithm,
  magnitude,
  multiply,
  negate,
  NoValue,
  raise,
  rough,
  signOf,
  smooth,
  spend,
  squareRoot,
  subtract,
} from "./exact.js";

/**
 * @param {Value} v
 * @param {string} what needs it to be whole
 */
function needInteger(v, what) {
  const n = integerOf(v);
  if (n === undefined) throw new NoValue(`gives ${what} a number that is not whole (floor would round it)`);
  return n;
}

/** @type {(v: Value) => Exact} */
const floor = (v) => exact(floorOf(v));

/** The remainder has the sign of the modulus, as in mathematics. @type {(u: Value, m: Value) => Value} */
const modulo = (u, m) => subtract(u, multiply(m, floor(divide(u, m))));

/** @type {(d: Value, v: Value) => boolean} */
const divides = (d, v) => (signOf(d) === 0 ? signOf(v) === 0 : integerOf(divide(v, d)) !== undefined);

/**
 * n(n − 1)…, with k factors.
 * @param {bigint} n
 * @param {bigint} k
 */
function falling(n, k) {
  let product = exact(1n);
  for (let i = 0n; i < k && product.a; i++) product = exact(product.a * (n - i));
  return product;
}

/** @type {(name: string, f: (a: bigint, b: bigint) => bigint) => (...all: Value[]) => Value} */
const onIntegers =
  (name, f) =>
  (...all) =>
    exact(all.map((v) => needInteger(v, name)).reduce((a, b) => f(a, b)));

/** @type {Record<string, (...args: Value[]) => Value>} */
const operations = {
  "+": add,
  "-": subtract,
  "*": multiply,
  "/": divide,
  "^": raise,
  neg: negate,
  mod: modulo,
  abs: absolute,
  floor,
  ceil: (v) => negate(floor(negate(v))),
  round: (v) => multiply(exact(BigInt(signOf(v))), floor(add(absolute(v), exact(1n, 2n)))),
  sqrt: squareRoot,
  root: (v, n) => {
    const odd = signOf(v) < 0 && tests.odd(n);
    return odd ? negate(operations.root(negate(v), n)) : raise(v, divide(exact(1n), n));
  },
  exp: (v) => smooth(Math.exp, v),
  ln: logarithm,
  log: (v, base) => divide(logarithm(v), logarithm(base)),
  log2: (v) => divide(logarithm(v), rough(Math.LN2)),
  log10: (v) => divide(logarithm(v), rough(Math.LN10)),
  min: (...all) => all.reduce((u, v) => (compare(u, v) <= 0 ? u : v)),
  max: (...all) => all.reduce((u, v) => (compare(u, v) >= 0 ? u : v)),
  gcd: onIntegers("gcd", gcd),
  lcm: onIntegers("lcm", (a, b) => a && exact(magnitude(a * b) / gcd(a, b)).a),
  xor: onIntegers("xor", (a, b) => a ^ b),
  "&": onIntegers("&", (a, b) => a & b),
  factorial(v) {
    const n = needInteger(v, "a factorial");
    if (n < 0n) throw new NoValue("takes the factorial of a negative number");
    return falling(n, n);
  },
  binom(u, v) {
    const [n, k] = [u, v].map((part) => needInteger(part, "binom"));
    const fewer = n >= 0n && n - k < k ? n - k : k;
    return exact(fewer < 0n ? 0n : falling(n, fewer).a / falling(fewer, fewer).a);
  },
};

/** @type {Record<string, () => Value>} */
const constants = {
  φ: () => exact(1n, 2n, 1n, 5n),
  π: () => rough(Math.PI),
  e: () => rough(Math.E),
  γ: () => rough(0.5772156649015329),
};

/** @type {Record<string, (...args: Value[]) => boolean>} */
const tests = {
  true: () => true,
  false: () => false,
  "=": (u, v) => compare(u, v) === 0,
  "≠": (u, v) => compare(u, v) !== 0,
  "<": (u, v) => compare(u, v) < 0,
  "≤": (u, v) => compare(u, v) <= 0,
  ">": (u, v) => compare(u, v) > 0,
  "≥": (u, v) => compare(u, v) >= 0,
  "≡": (u, v, m) => signOf(modulo(subtract(u, v), m)) === 0,
  divides,
  whole: (v) => integerOf(v) !== undefined,
  even: (v) => divides(exact(2n), v),
  odd: (v) => divides(exact(2n), add(v, exact(1n))),
  square: (v) => signOf(v) >= 0 && integerOf(squareRoot(v)) !== undefined,
  prime(v) {
    const n = integerOf(v) ?? 0n;
    for (let d = 2n; d * d <= n; d++, spend(bitsOf(n) / 64)) if (n % d === 0n) return false;
    return n > 1n;
  },
  power(v, base) {
    let [n, b] = [integerOf(v) ?? 0n, needInteger(base, "“a power of”")];
    for (; n && magnitude(b) > 1n && n % b === 0n; spend(bitsOf(n) / 64)) n /= b;
    return n === 1n || compare(v, base) === 0;
  },
};

/**
 * @param {Term} part
 * @param {Scope} scope
 * @returns {Value}
 */
export function compute({ op, args, name = "", value }, scope) {
  spend(1);
  if (value) return value;
  if (op === "variable") {
    const known = scope.variables.get(name);
    if (!known) throw new NoValue(`has no value for ${name}`);
    return known;
  }
  if (op === "constant") return constants[name]();
  if (op === "table") return scope.lookUp(name, needInteger(compute(args[0], scope), name));
  if (op !== "sum" && op !== "prod") return operations[op](...args.map((arg) => compute(arg, scope)));

  const [first, last, body, only] = args;
  const inner = { ...scope, variables: new Map(scope.variables) };
  /** @type {Value} */
  let total = exact(op === "sum" ? 0n : 1n);
  for (let k = -floorOf(negate(compute(first, scope))), end = floorOf(compute(last, scope)); k <= end; k++) {
    inner.variables.set(name, exact(k));
    if (!only || holds(only, inner)) total = (op === "sum" ? add : multiply)(total, compute(body, inner));
  }
  return total;
}

/**
 * @param {Term} condition
 * @param {Scope} scope
 * @returns {boolean}
 */
export function holds({ op, args }, scope) {
  spend(1);
  if (op === "and") return args.every((arg) => holds(arg, scope));
  if (op === "or") return args.some((arg) => holds(arg, scope));
  if (op === "not") return !holds(args[0], scope);
  return tests[op](...args.map((arg) => compute(arg, scope)));
}
