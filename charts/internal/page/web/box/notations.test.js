// Properties of the reader as a whole, on seeded random texts.

import assert from "node:assert/strict";
import test from "node:test";
import { derivation, E, formula, fraction, pairs, rule, seeded } from "./testdata/questions.js";

// The oracle: fractions [n, d] of BigInts, with d > 0.
const lowest = (n, d) => fraction(n, d).concat("/1").split("/").slice(0, 2).map(BigInt);
const plus = ([a, b], [c, d]) => lowest(a * d + c * b, b * d);
const times = ([a, b], [c, d]) => lowest(a * c, b * d);
const over = (x, [c, d]) => times(x, [d, c]);
const minus = (x, [c, d]) => plus(x, [-c, d]);
const floor = ([n, d]) => [(n - (((n % d) + d) % d)) / d, 1n];
const whole = (n) => [BigInt(n), 1n];
const size = ([n, d]) => [n < 0n ? -n : n, d];

// How tightly a text binds, and so where it needs brackets.
const [sum, product, sign, power, atom] = [0, 1, 2, 3, 4];

// For each operation: its value, or nothing if it has none; how tightly it binds; and its forms in each notation.
// In a form X and Y are operands in full, and x0 to x4 are bracketed unless they bind at least so tightly.
const operations = [
  [plus, sum, { plain: "X + y1  X+y1", unicode: "X ＋ y1", tex: "X+y1", code: "X + y1", words: "X plus y1" }],
  [minus, sum, { plain: "X - y1  X-y1", unicode: "X − y1  X – y1", tex: "X-y1", code: "X - y1", words: "X minus y1" }],
  [times, product, { plain: "x1*y2  (X)(Y)", unicode: "x1·y2  x1 × y2", tex: "x1 \\cdot y2  x1\\times y2  \\left(X\\right)\\left(Y\\right)", code: "x1 * y2", words: "x1 times y2" }],
  [(x, y) => y[0] && over(x, y), product, { plain: "x1/y2  x1:y2", unicode: "x1 ÷ y2", tex: "x1 \\div y2", code: "x1 / y2", words: "x1 over y2  x1 divided by y2" }],
  [(x, y) => y[0] && over(x, y), atom, { tex: "{\\frac{X}{Y}}  {\\dfrac {X} {Y}}" }],
  [(x, y) => y[0] && minus(x, times(y, floor(over(x, y)))), atom, { plain: "(x1 mod y3)  mod(X, Y)", tex: "(x1 \\bmod y3)", code: "(x4 % (Y))", words: "(x1 modulo y3)" }],
  [(x, y) => y[0] && floor(over(x, y)), product, { plain: "x1 div y2", code: "x1 // y2" }],
  [(x) => minus(whole(0), x), sign, { plain: "-x3", unicode: "−x3", tex: "-x3", code: "-x3", words: "minus x3" }],
  [(x) => times(x, x), power, { plain: "x4^2  x4^(2)", unicode: "x4²", tex: "x4^{2}  x4^2", code: "x4**2  pow(X, 2)", words: "x4 squared  x4 to the power of two" }],
  [(x) => x[0] && over(whole(1), x), power, { plain: "x4^-1", unicode: "x4⁻¹", tex: "x4^{-1}", code: "math.Pow(X, -1)" }],
  [floor, atom, { plain: "floor(X)  FLOOR[X]", unicode: "⌊X⌋", tex: "\\lfloor X \\rfloor  \\left\\lfloor X\\right\\rfloor", code: "math.Floor(X)", words: "the floor of (X)" }],
  [(x) => minus(whole(0), floor(minus(whole(0), x))), atom, { plain: "ceil(X)", unicode: "⌈X⌉", tex: "\\lceil X\\rceil", code: "Math.ceil(X)", words: "ceiling of (X)" }],
  [size, atom, { plain: "abs(X)  |(X)|  sqrt((X)^2)", unicode: "√((X)²)", tex: "\\left|{X}\\right|  \\sqrt{(X)^2}", code: "math.Abs(X)", words: "square root of ((X) squared)" }],
  [(x, y) => (minus(x, y)[0] < 0n ? x : y), atom, { plain: "min(X, Y)  MIN(X; Y)", unicode: "min{X, Y}", tex: "\\min\\{X, Y\\}", code: "math.Min(X, Y)" }],
  [(x, y) => plus(times(x, [11n, 6n]), times(y, whole(3))), atom, { plain: "sum(k=1..3, x1/k + y1)  sum(x1/k + y1, k, 1, 3)", unicode: "(∑ₖ₌₁³ (x1/k + y1))", tex: "(\\sum_{k=1}^{3} (x1/k + y1))", code: "sum(x1/k + y1 for k in 1..3)" }],
];

/** Texts that have no parts, for a = 7 and b = −3. Roots and logarithms are floats, and so are rounded. */
function leaves(n) {
  const fifth = [5n * BigInt(n) + 1n, 5n];
  return {
    plain: [[`${n}`, whole(n)], [`${n}.2`, fifth], ["a", whole(7)], ["B", whole(-3)], [`(${n}ab)`, whole(-21 * n)], [`(${n} 1/5)`, fifth], [`round(log_3(${3 ** n}))`, whole(n)], [`round(cbrt(${n ** 3}))`, whole(n)]],
    unicode: [[`${n}`.replace(/\d/g, (d) => "０１２３４５６７８９"[d]), whole(n)], [`(${n}⅕)`, fifth], ["𝑎", whole(7)], ["b", whole(-3)], [`⌊∛${n ** 3}⌋`, whole(n)], [`⌊log₃${3 ** n}⌋`, whole(n)], [`(${(n + 2).toString(2)}₂)`, whole(n + 2)]],
    tex: [[`{${n}}`, whole(n)], [`{${n}\\frac15}`, fifth], ["{a}", whole(7)], ["\\mathit{b}", whole(-3)], [`\\lceil\\sqrt[3]{${n ** 3}}\\rceil`, whole(n)], [`\\binom{${n}}{2}`, whole((n * (n - 1)) / 2)], [`{${n + 1}\\,000}`, whole(1000 * n + 1000)]],
    code: [[`${n}`, whole(n)], [`${10 * n + 2}e-1`, fifth], ["a", whole(7)], ["b", whole(-3)], [`0b${n.toString(2)}`, whole(n)], [`0x${n.toString(16)}`, whole(n)], [`${n + 1}_000`, whole(1000 * n + 1000)]],
    words: [["seven", whole(7)], ["twelve", whole(12)], [`${n}`, whole(n)], ["a", whole(7)], ["b", whole(-3)], ["(twice b)", whole(-6)], ["(half of a)", [7n, 2n]]],
  };
}

function expression(random, notation, depth) {
  const pick = (all) => all[random(all.length)];
  if (depth === 0) {
    const [text, value] = pick(leaves(random(20))[notation]);
    return { text, value, binds: atom };
  }
  const parts = { x: expression(random, notation, depth - 1), y: expression(random, notation, random(depth)) };
  const [f, binds, forms] = pick(operations.filter((one) => one[2][notation]));
  const value = f(parts.x.value, parts.y.value);
  if (!value) return parts.x;
  const text = pick(forms[notation].split("  ")).replace(/[XY]|[xy]([0-4])/g, (name, least = 0) => {
    const part = parts[name[0].toLowerCase()];
    return part.binds < least ? `(${part.text})` : part.text;
  });
  return { text, value, binds };
}

for (const notation of ["plain", "unicode", "tex", "code", "words"]) {
  test(`random expressions read back with their values: ${notation}`, () => {
    const random = seeded(notation.length + notation.charCodeAt(0));
    for (let i = 0; i < 400; i++) {
      const { text, value } = expression(random, notation, 1 + (i % 4));
      const [right, near] = [value, plus(value, [1n, 10n ** 40n])].map(([n, d]) => formula("a b", [[7, -3]], () => `${n}/${d}`).judge(text));
      assert.equal(right.verdict, "right", `${text} is ${value.join("/")}. ${right.message}`);
      assert.notEqual(near.verdict, "right", text);
    }
  });
}

test("multiples of φ are exact where floats are far off", () => {
  // ⌊F(n)φ⌋ is F(n + 1) for an odd n, and one less for an even n.
  for (let [n, f, next] = [1, 1n, 1n]; n < 200; [n, f, next] = [n + 1, next, f + next])
    assert.equal(formula("d", [1], () => next - BigInt(1 - (n % 2))).judge(`⌊${f}φ⌋`).verdict, "right");
});

test("whatever is typed gets a verdict, and a text as the box writes it back means the same", () => {
  const pieces = String.raw`a b a b 0 1 2 3 10 0.5 1e3 1,5 + - * / ^ ( ) ( ) [ ] { } | || ⌊ ⌋ ⌈ ⌉ ! % & , . .. ... = ≠ < ≤ ≡ _ ² ½ ₁ √ ∛ ± # φ π e $ \ \frac
    mod xor div (mod and or not is both odd even prime square in divides multiple of power more than true sum prod k k= for to min gcd binom choose ln log log_
    exp round abs sqrt[3] E __proto__ constructor 😀`.split(/\s+/);
  const seeds = String.raw`min(a, b) is odd ¦ a ≡ 1 or 3 (mod 4) and not b | a ¦ sum(k=1..a, k is odd, E(k)/b) ¦ 1 + 1/2 + ... + 1/a ¦ 2^a + 2^(a-1) + … + 2 + 1
    \sum_{k=1}^{b} \frac{a}{k} ¦ ⌊aφ⌋ - |a - b|^2! ¦ a + b mod 2 = 0 or 1 < a < b ¦ -a/2b mod 3 ¦ a is a power of 2 ¦ a&1 = 1 ¦ a and b are not both odd
    a is 1 more than a multiple of b ¦ log_2^2(a+1) ¦ < a + b + 1 ¦ 2b = 2a => b = a ¦ [a/3]`.split(/ ¦ |\n */);
  const [random, using] = [seeded(5), [E]];
  const questions = {
    formula: formula("a b", pairs(0, 2), (a) => a, { using, without: ["E(a)"] }),
    rule: rule("a b", pairs(0, 2), (a, b) => a < b, { using }),
    chain: derivation("a b", pairs(0, 2), "a + b - b", "a + 1", { using, relation: "<" }),
    solve: derivation("a", [1, 2], "3b = 3a", "b = a", { using, unknown: "b" }),
  };
  const [faults, counts] = [[], {}];
  for (let i = 0; i < Number(process.env.TAKEAWAY_FUZZ ?? 2500); i++) {
    const letters = i % 2 ? [] : [...seeds[random(seeds.length)]];
    for (let changes = 1 + random(i % 2 ? 7 : 2); changes > 0; changes--)
      letters.splice(random(letters.length + 1), random(3) >> 1, pieces[random(pieces.length)] + " ".repeat(random(2)));
    const text = letters.join("");
    for (const [kind, { judge }] of Object.entries(questions)) {
      try {
        const first = judge(text);
        assert.doesNotMatch(first.message, /^$|undefined|NaN|object|native/);
        const again = first.read && judge(first.read);
        if (again && !again.message.includes("could mean")) assert.deepEqual([again.read, again.message], [first.read, first.message]);
        if (again) counts[kind] = (counts[kind] ?? 0) + 1;
      } catch (error) {
        faults.push(`${kind}: ${text}: ${error.actual ?? error.stack} / ${error.expected}`);
      }
    }
  }
  assert.equal(faults.length, 0, "\n" + faults.slice(0, 25).join("\n"));
  for (const kind in questions) assert.ok(counts[kind] > 30, `the ${kind} read only ${counts[kind]} texts`);
});
