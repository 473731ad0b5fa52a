import assert from "node:assert/strict";
import test from "node:test";
import { linesIn } from "./lines.js";
import { derivation, E, expect, formula, gcd, harmonic, pairs, range, seeded, table } from "./testdata/questions.js";

const raw = String.raw;
const once = [[]];
const chances = ["1/2", "1/3", "2/3", "1/4", "3/4", "1/7"];

test("steps", () => {
  expect(
    derivation("x", range(1, 20), "sum(k=1..x, E(k) - E(k-1))", "E(x)", { using: [E], model: "E(x) - E(0)" }),
    ["right", "Each line agrees on all 20 cases", "E(x) - E(0) ⏎ = E(x) ¦ E(x) ¦ E(x) - E(0) = E(x) ¦ \rE(x) - 0\r\rE(x)\r ¦ E(x) - E(0) = ⏎ E(x)"],
    ["close", "where you started", "sum(k=1..x, E(k) - E(k-1)) ¦ sum(j=1..x, -E(j-1) + E(j))"],
    ["close", "not yet in the form", "E(x) - E(0) ¦ E(x) ⏎ E(x) + 1 - 1"],
    ["close", "still has sum", "sum(k=1..x, 1/k)"],
    ["wrong", "Line 2, read as E(x) − 1, is not equal to the line above. At x = 1 it gives 0, and the line above gives 1.", "E(x) - E(0) ⏎ E(x) - 1 ⏎ E(x)"],
    ["wrong", "Line 1, read as E(x + 1)", "E(x+1) = E(x)"],
    ["unread", "Line 2: The bracket", "E(x) - 0 ⏎ E(x"],
    ["unread", "with = only", "<= E(x)"],
    ["unread", "dots lead to", "..."],
    ["unread", "limit of 30 lines", "E(x) ⏎ ".repeat(31)],
  );
  expect(
    derivation("a b", pairs(0, 6), "(a+b)^2", "a^2 + 2ab + b^2"),
    ["right", "", "(a+b)(a+b) ⏎ b² + a² + 2ba"],
    ["close", "", "(b+a)^2 ¦ (a+b)(a+b) ¦ a^2 + ab + ab + b^2 ¦ 1(a+b)^2"],
    ["wrong", "At (a, b) = (1, 1) it gives 2, and the line above gives 4.", "a^2 + b^2"],
  );
  expect(
    derivation("x", range(1, 20), "x E(x) - x E(x-1)", "1", { using: [E] }),
    ["right", "", "x(E(x) - E(x-1)) ⏎ x · 1/x ⏎ 1"],
    ["close", "", "x(E(x) - E(x-1)) ¦ x/x"],
    ["wrong", "At x = 1 it divides by zero", "(x-1)/(x-1)"],
    ["unread", "Line 2 could mean", "x/x ⏎ 2x/2x ⏎ 1"],
  );
});

test("a line finishes only in the goal's form, or a listed one", () => {
  const start = "1 + ((x-1)(E(x-1) - 1) + E(x-1))/x";
  const question = derivation("x", range(1, 20), start, "E(x-1) + 1/x", { using: [E], without: ["E(x)"] });
  expect(
    question,
    ["right", "", "1+(xE(x-1)-x+1)/x ⏎ 1/x + E(x-1) ¦ E(x-1) + x^-1 ¦ E(-1+x) + \\frac1x"],
    ["close", "not yet in the form", "1+(xE(x-1)-x+1)/x ⏎ (xE(x-1)+1)/x ¦ E(x+1)-1/(x+1)"],
    ["close", "still has E(x)", "E(x)"],
  );
  assert.match(question.worksheet.judge("E(x-1) + 1/x\nE(x)").message, /without E\(x\)/);
  expect(
    derivation("x", range(8, 30), "E(x)", "1 + 1/2 + ... + 1/x", { using: [E], also: ["sum(j=0..x-1, 1/(j+1))"] }),
    ["right", "", raw`1/x + ... + 1 ¦ sum(i=0..x-1, 1/(1+i)) ¦ 1+1/2+..+1/x ¦ 1+1/2+1/3...+1/x ¦ 1+1/2+...1/x ¦ 1 + 1/2 + . . . + 1/x ¦ sum(k=1..x, 1/k)
      E(x-1) + 1/x ⏎ ... ⏎ 1 + 1/2 + ... + 1/x ¦ E(x-1) + 1/x = ... = 1 + 1/2 + ... + 1/x ¦ E(x-1) + 1/x ⏎ ⋮ ⏎ = … ⏎ . . . ⏎ and so on ⏎ \vdots ⏎ 1 + ... + 1/x
      E(x) = E(x - 2) + \frac1{x - 1} + \frac1x = \cdots = 1 + \frac12 + \cdots + \frac1x`],
    ["close", "still has E", "E(x-1) + 1/x ¦ E(0) + 1 + ... + 1/x ¦ E(x-1) + 1/x ⏎ ..."],
  );
});

test("a question can require the steps", () => {
  expect(
    derivation("n", range(1, 20), "n/phi + n/phi^2", "n", { steps: 2, model: "n (phi + 1)/phi^2\nn phi^2/phi^2" }),
    ["right", "", "(n phi + n)/phi^2 = n(phi + 1)/phi^2 = n"],
    ["close", "at least 2 different steps", "n ¦ n ⏎ n ⏎ n ¦ n + 0 ⏎ 1n ⏎ n ¦ n/phi^2 + n/phi ⏎ n(phi+1)/phi^2 ⏎ (1+phi)n/phi^2 ⏎ n ¦ ... ⏎ ... ⏎ n"],
  );
});

test("a reason is kept, and not judged", () => {
  for (const [line, maths, reason] of [
    ["E(x) # by Step 1, with x = 2 # twice", "E(x)", "by Step 1, with x = 2 # twice"],
    ["E(x), because E(0) = 0", "E(x)", "because E(0) = 0"],
    ["E(x) (by induction)", "E(x)", "(by induction)"],
    ["E(x) by (3)", "E(x)", "by (3)"],
    ["x divided by two", "x divided by two", ""],
    ["x + by - 1", "x + by - 1", ""],
    ["sum(k for k from one to x)", "sum(k for k from one to x)", ""],
  ])
    assert.deepEqual(linesIn(line), [{ maths, reason }]);
  expect(
    derivation("x", range(1, 9), "E(x) - E(0)", "E(x)", { using: [E] }),
    ["right", "", raw`E(x) # 1 = 2, <b> ¦ E(x) since E(0) = 0 ¦ # first an idea ⏎ E(x) ¦ E(x) \quad\text{as the pile is empty} ¦ E(x) [by definition]`],
    ["wrong", "Line 2", "# first an idea ⏎ E(x) + 1 # because"],
    ["unread", "Type the next line", "# only a reason"],
  );
});

test("a chain of inequalities", () => {
  const moves = pairs(2, 12)
    .filter(([a, b]) => a < b && gcd(a, b) === 1)
    .flatMap(([a, b]) => pairs(0, b).filter(([x, y]) => x <= a && Math.abs(a * y - b * x) === 1).map((left) => [a, b, ...left]));
  expect(
    derivation("a b x y", moves, "ay", "ax", { relation: "≥", steps: 2, model: ">= bx - 1\n>= (a+1)x - 1" }),
    ["right", "Each step holds on all", raw`>= bx - 1 ⏎ >= (a+1)x - 1 ⏎ = ax + x - 1 ⏎ >= ax ¦ ay \ge bx - 1 \ge (a + 1)x - 1 \ge ax, ¦ ay ≥ bx−1 ⏎ ay ≥ ax+x−1 ⏎ ay ≥ xa
      ay >= bx - 1 ⏎ bx - 1 >= ax + x - 1 # as b > a ⏎ ≥ ax ¦ ay >= ⏎ bx - 1 >= ax + x - 1 >= ... = ax`],
    ["wrong", "Line 1, read as b·x, can be more than the line above. At (a, b, x, y) = (2, 3, 1, 1) it gives 3, and the line above gives 2.", ">= bx ⏎ >= ax"],
    ["wrong", "is not less than the line above. At (a, b, x, y) = (2, 3, 1, 1) it gives 2, and the line above gives the same.", "> bx - 1"],
    ["wrong", "start the line with its sign", "bx - 1"],
    ["wrong", "Line 1", "ax > ay"],
    ["close", "not from the line above", "ax <= bx - 1 <= ay ¦ >= bx - 1 ⏎ b >= a + 1 ⏎ >= ax"],
    ["close", "not reached the bound", ">= bx - 1"],
    ["close", "goes the other way", "<= bx + 1"],
    ["close", "gives away too much", ">= bx - 2 ⏎ >= 0"],
    ["close", "at least 2 different steps", ">= ax"],
  );
  expect(
    derivation("x", range(1, 40), "1/(2(x+1)^2)", "1/2 (1/(x+1) - 1/(x+2))", { relation: ">" }),
    ["right", "", "> 1/(2(x+1)(x+2)) ¦ >= 1/(2(x+1)^2) > 1/(2(x+1)(x+2))"],
    ["close", "must be strict", ">= 1/(2(x+1)(x+2))"],
  );
  expect(derivation("x", range(2, 9), "ln(x^2)", "2x", { relation: "<" }), ["wrong", "gives the same", "< 2 ln x < 2x"], ["right", "but for rounding", "= 2 ln x < 2x"]);
});

test("the deduction that E(12366) < 10", () => {
  const options = { relation: "<", definitions: [{ name: "c", value: "e^(10 - gamma)" }], via: ["ln 12366 + gamma + 1/24732"], model: "< ln(12366) + gamma + 1/(2*12366)" };
  const float = (x) => range(1, x).reduce((sum, k) => sum + 1 / k, 0);
  for (const values of [harmonic, float])
    expect(
      derivation("", once, "E(12366)", "10", { ...options, using: [table("E", 12366, 12367, values)] }),
      ["right", "Each step holds.", "< ln 12366 + γ + 1/24732 ⏎ < ln c - 0.96/c + γ + 1/24732 ⏎ < 10 - 0.000077 + 0.000041 ⏎ < 10"],
      ["wrong", "Line 1, read as ln(12366) + γ, is not more than the line above. Here it gives about 9.999922", "< ln 12366 + gamma"],
      ["close", "skips a step", "< 10 ¦ < 9.99999 < 10"],
      ["close", "gives away too much", "< E(12367)"],
    );
});

test("solving an equation", () => {
  expect(
    derivation("p", chances, "E = 1 + (1 - p)E", "E = 1/p", { unknown: "E" }),
    ["right", "the same solutions on all 6 cases", raw`E - (1-p)E = 1 ⏎ pE = 1 ⏎ E = 1/p ¦ 1/p = E ¦ E = 1 + E - pE => Ep = 1 => E = p^-1 ¦ E = 1/(1-(1-p)) ⏎ = 1/p
      ⇔ 0 = 1 - pE # expand ⏎ ... ⏎ so E = \frac1p ¦ pE = 1, so E = 1/p ¦ 2E-2E(1-p) = 2 ⏎ E = 1/p ¦ 1/E = p \iff E = 1/p ¦ (pE - 1)^2 = 0 ⏎ E = 1/p ¦ ln E = -ln p ⏎ E = 1/p
      1. pE = 1 ⏎ 2. E = 1/p ¦ (1) pE = 1 ⏎ (2) E = 1/p ¦ 1) pE = 1 ⏎ 2) E = 1/p ¦ (2) E = 2/p ⏎ E = 1/p`],
    ["wrong", "Line 2, read as E = p, loses a solution. At p = 1/2 it does not hold for E = 2.", "pE = 1 ⏎ E = p"],
    ["wrong", "loses a solution. At p = 1/3", "E = 2 ¦ E = 1/(1-p)"],
    ["wrong", "At p = 1/2 it divides by zero for E = 2", "(pE - 1)/(2p - 1) = 0"],
    ["wrong", "Line 1, read as p·E^2 = E, gains a solution. At p = 1/2 it also holds for E = 0.", "pE^2 = E ⏎ E = 1/p"],
    ["wrong", "gains a solution. At p = 1/2 it also holds for E = −2.", "E^2 = 1/p^2 ¦ |pE| = 1 ¦ E = ±1/p ¦ E = 1/p or -1/p"],
    ["wrong", "gains a solution. At p = 1/3", "(3p - 1)(pE - 1) = 0"],
    ["wrong", "gains a solution", "0 = 0 ¦ E = E ¦ E > 0 ¦ (pE - 1)(E - 7.3)^2 = 0 ¦ floor(pE) = 1 ¦ (pE - 1)(E - 1/p - 0.01) = 0"],
    ["close", "does not stand alone", "pE = 1 ¦ E = 1 + E - pE"],
    ["close", "where you started", "1 + E(1 - p) = E"],
    ["unread", "Each line is an equation", "1/p"],
  );
  const golden = ["1/c + 1/(c+1) = 1", "c = (1 + sqrt(5))/2"];
  expect(
    derivation("", once, ...golden, { unknown: "c", where: "c > 0", steps: 1, model: "c^2 = c + 1" }),
    ["right", "", raw`(c+1) + c = c(c+1) ⏎ c^2 - c - 1 = 0 ⏎ c = (1 ± √5)/2 ⏎ c = (1 + √5)/2 ¦ c^2 = c + 1 ⏎ c = phi ¦ c^2 = c + 1 ⏎ c = (1 + \sqrt5)/2 = 1.618\ldots ¦ (c - 1/2)^2 = 5/4 ⏎ c = 1/2 + \frac{\sqrt5}2 ¦ c^3 = c^2 + c ⏎ c = φ`],
    ["close", "keep only what has c > 0", raw`c^2 = c + 1 ⏎ c = (1 +- sqrt(5))/2 ¦ c^2 = c + 1 ⏎ c = \frac{1 \pm \sqrt5}{2}`],
    ["close", "one step", "c = phi"],
    ["close", "rounded", "c^2 = c + 1 ⏎ c = 1.618"],
    ["wrong", "Here it does not hold for c = about 1.618034", "c^2 = c - 1 ¦ c = (1 - √5)/2 ¦ c = 2"],
  );
  expect(
    derivation("", once, golden[0], "c = (1 ± sqrt 5)/2", { unknown: "c" }),
    ["right", "", "c = φ or c = 1 - φ ¦ c = φ, c = -1/φ"],
    ["wrong", "loses a solution. Here it does not hold for c = about −0.618034", "c = φ"],
    ["wrong", "also holds for c = 0", "c^3 = c^2 + c"],
  );
  expect(derivation("", once, "sqrt(x + 2) = x", "x = 2", { unknown: "x" }), ["wrong", "also holds for x = −1", "x + 2 = x^2"], ["close", "", "x + 2 = x^2 and x >= 0"]);
  expect(
    derivation("m", range(1, 12), "S = 1/4 + 1/16 + ... + 1/4^m", "S = (1 - 4^-m)/3", { unknown: "S", without: ["sum"] }),
    ["right", "", raw`4S = 1 + 1/4 + ... + 1/4^(m-1) ⏎ 4S_m - S_m = 1 - 4^{-m} ⏎ S = 1/3 - 1/(3·4^m)`],
    ["close", "still has sum", "S = sum(k=0..m-1, 4^-k)/4"],
    ["unread", "not a function", "S(m) = (1 - 4^-m)/3"],
  );
});

test("a factor with a real root always gains it, and one without never does", () => {
  const [question, random] = [derivation("", once, "3x = 7", "x = 7/3", { unknown: "x" }), seeded(7)];
  for (let i = 0; i < 150; i++) {
    const r = `(${random(4001) - 2000}/${[1, 8, 50, 1000][random(4)]})`;
    const rooted = [`(x - ${r})`, `(x - ${r})^2`, `(x^2 - 2${r}x + ${r}^2)`, `(x^3 - ${r})`, `(x^2 - |${r}|)`, `(ln(x) - ${r}/2000)`][random(6)];
    const rootless = [`(x^2 + ${r}^2 + 1)`, `((x - ${r})^2 + 1/1000)`, `1/(x - ${r})`, `e^(-x^2)`, `1/(x - ${r})^2`][random(5)];
    expect(question, ["wrong", "gains", `3x*${rooted} = 7*${rooted}`], ["close", "", `(3x - 7)*${rootless} = 0 ¦ 3x*${rootless} = 7*${rootless}`]);
  }
});

test("an author's mistake shows at once", () => {
  const x = range(1, 9);
  for (const [want, make] of [
    [/own answer is not right. Read as x \+ 1/, () => formula("x", x, (n) => n, { model: "x + 1" })],
    [/“y” is unknown/, () => formula("x", x, (n) => n, { slips: [{ value: "y" }] })],
    [/Without takes a name/, () => formula("x", x, (n) => n, { without: ["x + 1"] })],
    [/it gives 3/, () => derivation("x", x, "x + x", "3x")],
    [/only its start/, () => derivation("x", x, "x + 1", "1 + x")],
    [/At x = 1 the start divides by zero/, () => derivation("x", x, "2/(2x - 2)", "1/(x - 1)")],
    [/3x is not equal to its goal/, () => derivation("x", x, "x + x", "2x", { also: ["3x"] })],
    [/at least one step/, () => derivation("x", x, "x + x", "2x", { steps: 1 })],
    [/is not more than/, () => derivation("x", x, "x", "x^2", { relation: "<" })],
    [/the start gains a solution/, () => derivation("", once, "c^2 = 4", "c = 2", { unknown: "c" })],
    [/the start loses a solution/, () => derivation("", once, "2c = 4", "c = 3", { unknown: "c" })],
    [/form c = …/, () => derivation("", once, "2c = 4", "3c = 6", { unknown: "c" })],
    [/c > 0 does not hold/, () => derivation("", once, "c^2 = 4", "c = ±2", { unknown: "c", where: "c > 0" })],
  ])
    assert.throws(make, want);
  assert.equal(formula("x", x, (n) => n / 2, { model: "1/2x" }).model, "1/2x", "an author's text follows the usual rules");
});
