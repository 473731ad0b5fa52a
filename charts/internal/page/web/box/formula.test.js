import assert from "node:assert/strict";
import test from "node:test";
import { E, expect, formula, fraction, gcd, harmonic, pairs, range, table } from "./testdata/questions.js";

const raw = String.raw;
const W = (n) => Math.floor((n * (n + 1)) / 4);

test("the reciprocal, as people type it", () => {
  expect(
    formula("x", range(1, 40), (x) => fraction(1, x)),
    ["right", "agrees on all 40 cases tried", raw`1/x ¦  1 / x  ¦ 1/X ¦ x^-1 ¦ x^(-1) ¦ x**-1 ¦ x⁻¹ ¦ x^{−1} ¦ 1÷x ¦ 1⁄x ¦ １／ｘ ¦ 1/𝑥 ¦ 2/(2x) ¦ x/x² ¦ 1./x ¦ 1.0/x
      (x+1)/(x(x+1)) ¦ (x−1)!/x! ¦ 1 – (x – 1)/x ¦ 1/√(x²) ¦ 1/|x| ¦ 1/abs(-x) ¦ 0,5·2/x ¦ ½·2/x ¦ 100%/x ¦ pow(x, -1) ¦ +1/x ¦ 1:x ¦ 1 over x ¦ √2·√3/(x√6)
      \frac{1}{x} ¦ $\frac1x$ ¦ \(\dfrac{1}{x}\) ¦ \left(\frac{2}{2 \cdot x}\right) ¦ y = 1/x ¦ f(x)=1/x ¦ = 1/x ¦ 1/x. ¦ 2/[2x] ¦ 1/\lvert x\rvert ¦ one over x
      E(x)-E(x-1) = 1/x ¦ E_x - E_{x-1} = 1/x ¦ H_x − H_(x−1) := 1/x ¦ d = 2/(2x) = 1/x ¦ ΔE = 1/x ¦ f'(x) = 1/x ¦ \frac{\mathit{x}}{x^2} ¦ 1 divided by x
      sum(k=1..x, 1/k) - sum(k=1..x-1, 1/k) ¦ prod(k=2..x, (k-1)/k) ¦ 1/gcd(x, 2x) ¦ 1/MAX(1, x) ¦ 1/binom(x, 1) ¦ x × 1/x² ¦ (φ² − φ)/x` + " ¦ 1/\u200bx\u00a0"],
    ["right", "agrees, but for rounding,", "exp(-ln x) ¦ e^(-ln(x)) ¦ x^(1/3)/x^(4/3)"],
    ["wrong", "At x = 1 yours gives 1/2, and it is 1.", "1/(x+1) ¦ 1/2 ¦ 0.5 ¦ 1/2^x ¦ 1/(2x) ¦ 1/2x ¦ E(x)-E(x-1) = 1/(x+1)"],
    ["wrong", "At x = 3 yours gives 1/4, and it is 1/3.", "1/2^(x-1) ¦ 2^(1-x)"],
    ["wrong", "At x = 40 yours gives 41/40", "1/x + floor(x/40)"],
    ["wrong", "At x = 1 yours gives 1000000000000000001/", "1/x + 10^-18"],
    ["wrong", "Read as 1/x + 1.", "1/x+1"],
    ["wrong", "At x = 1 yours divides by zero, and it is 1.", "1/(x-1)"],
    ["wrong", "about 0.6931472", "ln(x+1)"],
    ["unread", "could mean", "2/2x ¦ [1/x] ¦ (x+1)/x(x+1) ¦ (x+1)/(x)(x+1) ¦ 2/2 x ¦ 1/2 / x/2 ¦ 1/2÷x/2"],
    ["unread", "divides by zero", "1/0 ¦ 1/(x-x) ¦ x mod 0 ¦ 0^-x"],
    ["unread", "is unknown here. You can use x.", "1/n ¦ E(x) ¦ foo(x) ¦ 1/xth ¦ alert(1) ¦ constructor ¦ toString(x) ¦ sum(k=1..x, j) ¦ sum(k=1..x, k) + k ¦ 2S = 2/x"],
    ["unread", "The command", raw`\constructor x ¦ \overline{x} ¦ \x ¦ \int x`],
    ["unread", "is still open", "1/(x ¦ floor(x ¦ ⌊x ¦ |x ¦ (x] ¦ ("],
    ["unread", "never opened", "1/x)"],
    ["unread", "missing", "1/ ¦ /x ¦ x^ ¦ 1 2 ¦ sqrt"],
    ["unread", "could mean x^2 or 2x", "x2 ¦ x 2"],
    ["unread", "one expression", "x > 1 ¦ 1/x = 2/x ¦ x(x+1) = 1/x ¦ x - 1 = 1/x ¦ x is odd ¦ 1/x ="],
    ["unread", "", raw`x_1 ¦ x' ¦ x.5 ¦ 1/x, 2/x ¦ 1 ± x ¦ 1 \pm x ¦ 1 +/- x ¦ x << 1 ¦ x ? 1 : 0 ¦ S - x = 1/x`],
    ["unread", "more than 12000 digits", "9^9^9^9 ¦ x + 99999! ¦ 1e99999x"],
    ["unread", "too long to work out", "sum(k=1..10^12, 1) ¦ sum(i=1..9999, sum(j=1..9999, 0))"],
    ["unread", "limit of 1000 characters", "x+".repeat(600) + "x"],
    ["unread", "nested", "(".repeat(400) + "x" + ")".repeat(400)],
    ["unread", "Type an answer", " "],
  );
});

test("floors", () => {
  expect(
    formula("n", range(0, 300), W),
    ["right", "", raw`floor(n(n+1)/4) ¦ ⌊n(n+1)/4⌋ ¦ FLOOR((N²+N)/4) ¦ n*(n+1)//4 ¦ \lfloor \frac{n(n+1)}{4} \rfloor ¦ W(n) = ⌊¼n(n+1)⌋ ¦ math.Floor(n*(n+1)/4) ¦ Floor[n(n+1)/4]
      (n(n+1) - n(n+1) mod 4)/4 ¦ (n^2+n - (n^2+n)%4)/4 ¦ -ceil(-n(n+1)/4) ¦ ⌊C(n+1, 2)/2⌋ ¦ floor((1 + 2 + ... + n)/2) ¦ floor(1/4 n(n+1)) ¦ floor([n(n+1)]/4)
      n(n+1)/4 rounded down ¦ W(n) = n(n+1)/4, rounded down`],
    ["wrong", "At n = 1 yours gives 1/2, and it is 0.", "n(n+1)/4"],
    ["unread", "could mean", "[n(n+1)/4] ¦ floor n(n+1)/4 ¦ the floor of n(n+1)/4 ¦ floor(1/4n(n+1))"],
  );
  expect(formula("n", range(1, 60), (n) => Math.floor(n / 3)), ["unread", "“⌊n⌋/3” or “⌊n/3⌋”", "floor n/3"], ["unread", "“n/3” or “⌊n/3⌋”", "[n/3]"], ["wrong", "", "[n/4] ¦ floor n/4"]);
  expect(
    formula("d", range(0, 1000), (d) => Math.floor((d * (1 + Math.sqrt(5))) / 2), { slips: [{ value: "dφ", remark: "Round it." }] }),
    ["right", "", raw`floor(d phi) ¦ ⌊dφ⌋ ¦ floor(dphi) ¦ Floor(Phi*D) ¦ ⌊ϕd⌋ ¦ \lfloor d\varphi \rfloor ¦ floor(d(1+√5)/2) ¦ (d + isqrt(5d²)) div 2 ¦ ⌊dφ²⌋ − d ¦ d\varphi rounded down
      ⌊(d + ⌊√(5d^2)⌋)/2⌋ ¦ a_d = d + floor(d/φ) ¦ floor(d (1 + 5^0.5)/2) ¦ ⌊d(φ^80 - φ^78)/φ^78⌋ ¦ floor(φ(d+1) - φ) ¦ floor((d + \sqrt{5}d)/2)`],
    ["wrong", "At d = 233 yours gives 376, and it is 377.", "floor(1.618d)"],
    ["wrong", "about 1.618034, and it is 1. Round it.", "phi d ¦ d(1+sqrt5)/2"],
    ["unread", "could mean", "[dφ] ¦ floor d phi ¦ floor((d + √5d)/2)"],
    ["unread", "write φ*(d)", "floor(phi(d))"],
  );
});

test("sums and tables", () => {
  const question = formula("x", range(1, 20), harmonic, { using: [E], without: ["E(x)"] });
  expect(
    question,
    ["right", "", raw`E(x-1) + 1/x ¦ e(x-1)+1/x ¦ E_{x-1} + 1/x ¦ Eₓ₋₁ + 1/x ¦ E(x+1) - 1/(x+1) ¦ (xE(x-1) + 1)/x ¦ 1 + (E(0) + ... + E(x-1))/x ¦ 1 + sum(j=0..x-1, E(j))/x
      sum(k=1..x, 1/k) ¦ sum(1/k, k=1..x) ¦ sum(1/k, k, 1, x) ¦ sum(k, 1, x, 1/k) ¦ sum(k=1, x, 1/k) ¦ sum(1/k for k from 1 to x) ¦ sum 1/k for k = 1 to x
      \sum_{k=1}^{x} \frac{1}{k} ¦ Σ_{i=1}^x 1/i ¦ ∑ₖ₌₁ˣ 1/k ¦ Sum(K=1..X, 1/k) ¦ sum(k=1..x) 1/k ¦ sum k=1..x of 1/k ¦ 1 + 1/2 + … + 1/x ¦ 1+1/2+1/3+...+1/x
      1 + \frac12 + \cdots + \frac1x ¦ 1/1 + ... + 1/x ¦ 1 + ... + 1/(x-1) + 1/x ¦ E(x) = E(x - 1) + \frac1x ¦ E[x-1] + 1/x ¦ 1 + [E(0) + ... + E(x-1)]/x
      1/x + 1/(x-1) + ... + 1 ¦ 1/x+1/(x-1)+1/(x-2)+…+1/2+1 ¦ 3 + 1/x + ... + 1/2 - 2 ¦ E(x-1) + 1/x + 4 + 3 + ... + 1 - 10 ¦ \sum\limits_{k=1}^x k^{-1} ¦ \sum^x_{k=1} 1/k
      E(x-1) + 1/x + (1/4 + 1/16 + ... + 1/4^x) - (1 - 4^-x)/3 ¦ E(x-1) + 1/x + 1 + 4 + ... + x² - x(x+1)(2x+1)/6`],
    ["wrong", "without E(x)", "E(x) ¦ E(2x - x) + 0 ¦ (E(1) - E(0)) + ... + (E(x) - E(x-1))"],
    ["wrong", "At x = 2 yours gives 1, and it is 3/2", "1 + 1/3 + 1/5 + ... + 1/x"],
    ["unread", "pattern of the dots", "1 + 1/2 + ... ¦ 1/2 + 1/6 + ... + 1/(x(x+1)) ¦ 1 - 1/2 + 1/3 + ... + 1/x ¦ 1 + 1/2 + 1/4 + ... + 1/x"],
    ["unread", "knows E only from 0 to 60", "E(100x)"],
    ["unread", "", "E^2(x) ¦ E'(x)"],
    ["unread", "could mean", raw`E_x-1 + 1/x ¦ \sum_{k=0}^x-1 \frac{1}{k+1} ¦ 1 + \frac1x\sum_{k=0}^{x-1} E(k) + E_2x - E(2x)`],
  );
  assert.match(question.worksheet.judge("E(2x - x)").message, /without E\(x\)/);
  assert.doesNotMatch(question.worksheet.judge("E(x - 1) + E(7)").message, /without/);

  const mobius = (n) => (n === 1 ? 1 : -range(1, n - 1).reduce((sum, d) => sum + (n % d ? 0 : mobius(d)), 0));
  const H = (N) => pairs(1, N).filter(([a, b]) => a + b <= N && gcd(a, b) === 1 && Math.min(a, b) % 2).length;
  expect(
    formula("N", range(1, 30), H, { using: [table("μ", 1, 99, mobius), table("W", 0, 99, W)] }),
    ["right", "", raw`sum(d=1..N, d is odd, mu(d) W(floor(N/d))) ¦ sum(n=1..N, (n mod 2) µ(n) w(N//n)) ¦ sum(μ(d)W(⌊n/d⌋) for d = 1..n if d odd)
      \sum_{d=1}^N (d \bmod 2)\mu(d) W(\lfloor N/d \rfloor)`],
    ["wrong", "At N = 4", "sum(d=1..N, μ(d) W(⌊N/d⌋))"],
    ["wrong", "At N = 1 yours gives 1", "sum(d | N, μ(d))"],
  );
  const square = formula("n", range(1, 30), (n) => n * n, { without: ["sum"] });
  expect(
    square,
    ["right", "", "n² ¦ nn ¦ -(-n^2) ¦ n^2 + floor(log2(2^n)) - n ¦ (n^(1/3))^6 ¦ round(n² + 0.4) ¦ lcm(n, n²) ¦ n^2 + (n xor n) ¦ n squared ¦ n x n ¦ n to the power of 2"],
    ["wrong", "without sum", "1 + 3 + ... + (2n-1) ¦ sum(e=1..n, 2e-1) ¦ sum(k=1..n, n)"],
    ["wrong", "At n = 1 yours gives −1", "-n^2"],
  );
  assert.match(square.worksheet.judge("1 + 3 + ... + (2n-1)").message, /without sum/);
  expect(formula("n", range(1, 30), (n) => n * n), ["unread", "could mean", raw`\sum_{k=1}^n 2k - 1 ¦ 1 + 3 + ... + 2n-1 ¦ 2(1 + 2 + ... + n - 1) + n`]);
  expect(formula("n", range(1, 9), (n) => n * n, { using: [E] }), ["right", "", "nE(n)n/E(n) ¦ ne^(ln n) ¦ sum(2n - 1, n, 1, n)"]);
});

test("speech has no brackets", () => {
  const of = (value) => formula("n", range(2, 20), value);
  expect(of((n) => (n * n + n) / 2), ["unread", "could mean", "n^2+n over 2 ¦ n squared plus n divided by 2 ¦ T = n^2 + n over 2"], ["wrong", "", "n^2 - n over 2"]);
  expect(of((n) => 2 ** (n - 1)), ["unread", "could mean", "2 to the n-1 ¦ 2 to the power of n minus 1 ¦ 2 raised to the power n - 1"]);
  expect(of((n) => Math.abs(n - 7)), ["unread", "could mean", "abs n-7"]);
  expect(of((n) => Math.sqrt(n + 1)), ["unread", "could mean", "square root of n plus 1 ¦ √n+1"]);
  expect(of((n) => 2 ** n - 1), ["right", "", "2 to the n - 1"]);
  expect(of((n) => n - 1), ["unread", "could mean", "n^2 - 1 over n + 1 ¦ (n^2 - 1) over n + 1"]);
});

test("several variables", () => {
  expect(
    formula("a b", pairs(0, 9), (a, b) => a + b + Math.min(a, b)),
    ["right", "", raw`a + b + min(a, b) ¦ 2a + 2b - max(a,b) ¦ (3A + 3B - |a - b|)/2 ¦ a+b+min{a,b} ¦ a + b + min(a; b) + ab - ba ¦ a + b + \min\{a, b\} ¦ a plus b plus the smaller of a and b`],
    ["wrong", "At (a, b) = (1, 1) yours gives 2, and it is 3.", "a + b"],
    ["unread", "min takes two numbers or more", "min(a)"],
  );
  expect(formula("a b", pairs(1, 7), (a, b) => a * a * b), ["right", "", "a^2b ¦ a²b ¦ ba^2 ¦ a^2(b) ¦ aab"]);
  expect(formula("a b", pairs(0, 7), (a, b) => a ^ b), ["right", "", raw`a xor b ¦ a ⊕ b ¦ a \oplus b`], ["unread", "could mean", "a^b"]);
  expect(formula("a n t", [[1, 2, 3]], (a, n, t) => a * n * t), ["right", "", "ant ¦ t a n"], ["unread", "unknown", raw`tan(1) ¦ \tan 1`]);
  expect(formula("n", range(0, 30), (n) => n % 3), ["right", "", "the remainder of $n$ on division by 3 ¦ remainder when n is divided by three"]);
  expect(formula("n", range(0, 30), (n) => (n + 1) % 3), ["right", "", "(n + 1) mod 3 ¦ n + 1 (mod 3) ¦ mod(n + 1, 3)"], ["unread", "could mean", "n + 1 mod 3"]);
});

test("roots, logarithms and powers", () => {
  const of = (f) => formula("n", range(2, 20), f);
  expect(of(Math.cbrt), ["right", "", raw`n^(1/3) ¦ \sqrt[3]{n} ¦ sqrt[3]{n} ¦ sqrt[3](n) ¦ ³√n ¦ ∛n ¦ cbrt(n) ¦ n^⅓ ¦ n^\frac13 ¦ n^{1/3} ¦ \sqrt[6]{n^2}`], ["unread", "", "root(n,3) ¦ n^1/3"]);
  expect(
    of((n) => Math.log(n) / Math.log(3)),
    ["right", "", raw`ln(n)/ln(3) ¦ log_3(n) ¦ \log_{3} n ¦ \log_3 n ¦ log₃(n) ¦ log3(n) ¦ log base 3 of n ¦ ln n/ln 3 ¦ log(n)/log(3) ¦ \frac{\ln n}{\ln 3} ¦ 1/log_n(3)`],
    ["unread", "", "log(n,3) ¦ log 3 n ¦ log 3n"],
  );
  expect(of(Math.log), ["right", "", raw`ln n ¦ log(n) ¦ log_e(n) ¦ lnn ¦ \ln{n} ¦ ln|n| ¦ \operatorname{ln}(n) ¦ (ln n^2)/2 ¦ ln n^2/2 ¦ ln(2n) - ln 2`]);
  expect(of(Math.log2), ["right", "", raw`log_2 n ¦ log_2n ¦ \log_{2} n ¦ log₂ n ¦ log _ 2 n ¦ log_{ 2 } n ¦ log2(n) ¦ lg n`], ["unread", "could mean", "log n"], ["wrong", "", "ln n"]);
  expect(of((n) => Math.log(2 * n)), ["right", "", "ln(2n) ¦ ln 2 + ln n"], ["unread", "“ln(2)·n” or “ln(2n)”", raw`ln 2n ¦ \ln 2n ¦ ln2n`]);
  expect(of((n) => Math.log(n) ** 2), ["right", "", raw`ln(n)^2 ¦ (ln n)^2 ¦ ln^2(n) ¦ ln²(n) ¦ \ln^2 n ¦ ln n ln n ¦ \log^{2}(n)`]);
  expect(of((n) => Math.sqrt(2 * n)), ["right", "", raw`sqrt(2n) ¦ \sqrt{2n} ¦ √2√n ¦ (2n)^.5`], ["unread", "could mean", "√2n ¦ sqrt 2n"], ["wrong", "", raw`\sqrt{2}n`]);
  expect(of((n) => Math.exp(2 * n)), ["right", "", "e^(2n) ¦ e²ⁿ ¦ exp(2n) ¦ e^{2n}"], ["unread", "could mean", "e^2n ¦ exp 2n"]);
  expect(formula("a b", pairs(2, 7), (a, b) => Math.log(a * b)), ["right", "", "ln(ab) ¦ ln a + ln b"], ["unread", "could mean", raw`ln ab ¦ \ln ab`]);
  expect(formula("m", range(1, 12), (m) => (1 - 4 ** -m) / 3), ["right", "", "(1-2^(-2m))/3 ¦ [1 - 1/4^m]/3 ¦ (1-4^-m)/3 ¦ 1/3 (1 - 4^-m)"], ["unread", "could mean", "(1-2^-2m)/3"]);
  expect(
    formula("x", range(1, 50), (x) => Math.exp(x) * Math.log(x + 1)),
    ["right", "", "e^x ln(x+1) ¦ exp(x) log(1+x) ¦ eˣ·log₂(x+1)·ln 2"],
    ["wrong", "At x = 1", "2.71828^x ln(x+1)"],
  );
});

test("fractions from TeX, and commas", () => {
  expect(
    formula("n", range(1, 20), (n) => (n * (n + 1)) / 2),
    ["right", "", raw`\frac{n(n+1)}{2} ¦ \frac12 n(n+1) ¦ \frac{n(n+1)}2 ¦ \frac n2(n+1) ¦ 1/2 n(n+1) ¦ n/2 (n+1) ¦ ½n(n+1) ¦ .5n(n+1) ¦ \binom{n+1}2 ¦ \frac{n}{2}{(n+1)} ¦ half of n(n+1)`],
  );
  const capped = formula("n", range(1, 20), (n) => Math.min(200 * n, 1200));
  expect(capped, ["right", "", "min(200n, 1200) ¦ min(200n,1200) ¦ min(1 200, 200n)"], ["unread", "could mean", "min(200n, 1,200)"], ["unread", "without one", "min(200n, 1,000)"]);
  expect(formula("n", range(1, 20), (n) => 3 * n), ["right", "", "n gcd(12,345)"]);
});

test("variables that are fractions", () => {
  expect(
    formula("t", ["1/2", "1/3", "2/3", "-1/4"], (t) => -Math.log(1 - t.split("/").reduce((n, d) => n / d))),
    ["right", "such as t = −1/4", "-ln(1 - t) ¦ ln(1/(1-t))"],
    ["wrong", "At t = 1/2 yours gives 2", "1/(1-t)"],
  );
});

test("a worksheet asks which of two common readings is meant", () => {
  const { worksheet } = formula("x", range(1, 9), (x) => x);
  for (const text of ["1/2x", "ln 2x", "[x/3]", "2^-2x", "floor x/3"]) assert.match(worksheet.judge(text).message, /could mean/, text);
  for (const text of ["1/2 x", "x^2(x+1)", "log x", "2[x+1]", "x ln x/2"]) assert.equal(worksheet.judge(text).verdict, "recorded", text);
});
