import assert from "node:assert/strict";
import test from "node:test";
import { answer, expect, fraction, harmonic, seeded } from "./testdata/questions.js";

const raw = String.raw;

test("whole numbers as people type them", () => {
  expect(
    answer(12367),
    ["right", "", "12367 ¦  12367  ¦ 12367 coins"],
    ["right", "Read as 12367.", raw`12 367 ¦ 12,367 ¦ 12.367 ¦ 12'367 ¦ 12’367 ¦ 12_367 ¦ １２３６７ ¦ +12367 ¦ 12367. ¦ 12367.0 ¦ 12,367.00 ¦ 12.367,0
      x = 12367 ¦ H(10) = 12,367 ¦ 1.2367e4 ¦ 1,2367E+4 ¦ 24734/2 ¦ 012367 ¦ 0x304f ¦ $12367$
      12\,367 ¦ 12{,}367 ¦ 12,\!367 ¦ \boxed{12367} ¦ 12,367 Coins. ¦ x = 12 367 stones ¦ 12367\text{}` + " ¦ 12\u202f367 ¦ 12\u00a0367"],
    ["wrong", "Read as 1000.", "1,000 ¦ 1e3 ¦ 1 e3 ¦ 1.e3"],
    ["wrong", "which is 1000.", "10³ ¦ 10^3 ¦ 10**3 ¦ 1.250 * 800 ¦ 1.000 × 10^3"],
    ["wrong", "Read as 100000.", "1,00,000"],
    ["wrong", "Read as 123.67.", "123,67"],
    ["wrong", "Try again", "12366 ¦ -12367 ¦ 12367.001 ¦ 12366 coins"],
    ["unread", "could mean 162 or 162000", "162.000"],
    ["unread", "does not read", raw`1 2367 ¦ 12 36 7 ¦ 1,23,67 ¦ --1 ¦ e5 ¦ NaN ¦ Infinity ¦ (100, 162) ¦ 12367₁ ¦ 1_2367 ¦ 12367 million ¦ 12 thousand ¦ 12k
      12367 or 12368 ¦ 12367 or more ¦ about 12367 ¦ ~12367 ¦ > 12366 ¦ ±12367 ¦ 12367° ¦ 12367' ¦ 12367 bananas ¦ 12000 + 368 = 12367 ¦ 1e 4 ¦ 1 e 4`],
    ["right", "which is 12367", raw`1.2367 × 10^4 ¦ 1.2367·10⁴ ¦ 24,734 / 2 ¦ 12000+367 ¦ 12 000 + 367 ¦ 12,000+367 ¦ 83 x 149 ¦ 83X149 ¦ (12368 − 1) ¦ x = 2^13 + 4175 ¦ ⌈e^(10 − γ)⌉ ¦ 83 times 149
      \left\lceil e^{10-\gamma} \right\rceil ¦ e^(10 - gamma) rounded up ¦ 12367 = 83 * 149 ¦ 83 multiplied by 149`],
    ["right", "", "12000 + 367 = 12367 ¦ x = 12000 + 367 = 12367 coins"],
    ["wrong", "which is 1/6", "1/2/3"],
    ["wrong", "which is 512", "2^3^2"],
    ["wrong", "Read as (1/2)·10^3, which is 500", "1/2×10^3"],
    ["unread", "still open", "(1+2"],
    ["unread", "Type a number", " ¦    ¦ ."],
    ["unread", "divides by zero", "1/0 ¦ 0/0 ¦ 1/(2-2) ¦ 0^-1 ¦ 1/0^-1"],
    ["unread", "more than 12000 digits", `9^9^9^9 ¦ 1e999999999 ¦ 9^99999999999 ¦ ${"1".repeat(20000)}`],
    ["unread", "limit of 24000 characters", "1".repeat(30000)],
  );
  expect(
    answer(202642367520564145n),
    ["right", "", "202642367520564145 ¦ 202,642,367,520,564,145 ¦ 202.642.367.520.564.145 ¦ 202 642 367 520 564 145"],
    ["unread", "precisely enough", "202642367520564145 + π - 3"],
    ["wrong", "", "202642367520564160 ¦ 202642367520564144 ¦ 2.0264236752056414e17"],
  );
  expect(answer(10 ** 10), ["right", "", raw`1e10 ¦ 1 e10 ¦ 1E+10 ¦ 10^10 ¦ 10^{10} ¦ 1\times10^{10} ¦ 1*10**10 ¦ ten to the 10`], ["unread", "", "1e 10 ¦ 1 e 10"]);
});

test("a noun is taken off only if it counts things", () => {
  expect(
    answer(3, { question: "Of two dozens or millions of robots, in halves and thirds, how many have tails?" }),
    ["right", "", "3 robots ¦ 3 robot ¦ three tails ¦ 3 moves"],
    ["unread", "", "3 dozens ¦ 3 dozen ¦ 3 million ¦ 3 thirds ¦ 3 halves ¦ 3 half ¦ 3 cats ¦ 3 less"],
    ["wrong", "which is 9", "3 squared"],
  );
});

test("roots, logarithms and other bases", () => {
  expect(
    answer(4),
    ["right", "", raw`64^(1/3) ¦ \sqrt[3]{64} ¦ \sqrt[2]{16} ¦ sqrt[3]{64} ¦ \sqrt[3]64 ¦ ∛64 ¦ ³√64 ¦ ∜256 ¦ ⁵√1024 ¦ cbrt(64) ¦ -cbrt(-64) ¦ -\sqrt[3]{-64} ¦ Sqrt[16]
      cube root of 64 ¦ the square root of 16 ¦ 2²√1 ¦ log_2(16) ¦ log_3(81) ¦ \log_{3} 81 ¦ \log_3{81} ¦ log₃81 ¦ log3(81) ¦ log base 3 of 81 ¦ log_e(e^4) ¦ lg 16
      log_{1/2}(1/16) ¦ -\log_2\frac{1}{16} ¦ log_{10} 10000 ¦ log10(1e4) ¦ ln(81)/ln(3) ¦ log 81/log 3 ¦ \log_2^2 4 ¦ \log^2_2 4 ¦ 100_2 ¦ 11₃ ¦ 100_{2} ¦ 0b100 ¦ 0o4
      \binom41 ¦ \dbinom{4}{3} ¦ C(4, 1) ¦ -1 % 5 ¦ -(1 % -5) ¦ 400% ¦ 500% - 1 ¦ 7 xor 3 ¦ 2 squared ¦ half of 8 ¦ twice two`],
    ["unread", "could mean", "64^1/3 ¦ 8^2/3 ¦ 3√64 ¦ 4 (2 + 2) ¦ 4·0 ¦ log(10000) ¦ log 16 ¦ lg 10000 ¦ [9/2] ¦ floor 9/2 ¦ √2(8) ¦ Sqrt[4]2"],
    ["unread", "log_3(6)", "log(81, 3) ¦ log(3, 81)"],
    ["unread", "could name a base", "log 3 (81) ¦ log 3(81)"],
    ["unread", "7^(1/5)", "root(64, 3) ¦ nthroot(64, 3)"],
    ["unread", "no number in base 2", "102_2"],
    ["unread", "", raw`ln_3(81) ¦ sqrt_3(64) ¦ 4C3 ¦ ln^-1(4) ¦ Γ(5) ¦ \Gamma(5) ¦ gamma(5) ¦ φ(5) ¦ pi(7) ¦ 3!! ¦ 4 choose 3 ¦ {4 \choose 1} ¦ sin(4) ¦ \sin 4 ¦ \infty ¦ round(4.04, 1)`],
  );
});

test("fractions and decimals", () => {
  expect(
    answer("1/3"),
    ["right", "", raw`1/3 ¦ 1 / 3 ¦ 2/6 ¦ ⅓ ¦ 1⁄3 ¦ ¹⁄₃ ¦ 1÷3 ¦ 3^-1 ¦ 3⁻¹ ¦ 1,000/3,000 ¦ 33 1/3% ¦ 33⅓ % ¦ 1/2 - 1/6 ¦ ½ − ⅙ ¦ 0,5 - 1/6 ¦ φ²/(3φ + 3) ¦ \frac13 ¦ \tfrac 1 3
      \frac{10}30 ¦ \frac1{3} ¦ 1/3 ≈ 0.333 ¦ 1/3 = 0.33... ¦ 1 1/3 - 1 ¦ 2\frac13 - 2 ¦ \frac\pi{3\pi}`],
    ["close", "as a fraction", "0.33 ¦ 0,333 ¦ .3333333333333333333 ¦ 33.3% ¦ $0.33$"],
    ["wrong", "", "0.3 ¦ 0.35 ¦ 3/1 ¦ 334/1000"],
    ["unread", "The dots", "0.333… ¦ 0.333..."],
    ["unread", "could mean", "1/4 / 3/4 ¦ 1/4 ÷ 3/4 ¦ 1/4÷3/4 ¦ 1/4 : 3/4 ¦ 1 ÷ 6/2 ¦ 100/3% ¦ 100/3 %"],
    ["right", "", "(1/4)/(3/4) ¦ ¼ ÷ ¾ ¦ 1/4 / (3/4) ¦ 4/2/2/3 ¦ 2 / 2 / 3"],
    ["unread", "", raw`0.(3) ¦ 0.3(3) ¦ 0.\overline{3} ¦ 0.\dot3 ¦ one third ¦ 1 in 3 ¦ (2/3).5` + " ¦ 0.3\u0305"],
    ["unread", "could mean 1833 or 1.833", "1,833"],
  );
  expect(
    answer("1545871/125", { tolerance: "1/1000" }),
    ["right", "", "12366.968 ¦ 12 366,968 ¦ 12,366.9681 ¦ 12366.967 ¦ 12366.968 1"],
    ["close", "more digits", "12366.97"],
    ["wrong", "Read as 12.367, with a decimal point", "12.367"],
  );
  expect(answer("-3/2"), ["right", "", raw`-3/2 ¦ −1.5 ¦ - 1,5 ¦ -1 1/2 ¦ -1½ ¦ -150% ¦ -1\frac{1}{2} ¦ -1 \frac12`], ["wrong", "", "3/2 ¦ -11/2"]);
  expect(answer("5/2"), ["right", "", raw`2 1/2 ¦ 2½ ¦ 2\frac{1}{2} ¦ 2\dfrac12 ¦ 5(1/2) ¦ 5\cdot\frac12 ¦ 1\frac52`]);
  expect(answer("3/2"), ["unread", "could mean", raw`1 100/200 ¦ \frac123`]);
  expect(answer(1), ["unread", "could mean", raw`2\frac{1}{2}`]);
  expect(answer("4436563657/1000000000", { tolerance: "1/1000000" }), ["right", "", "2e - 1 ¦ 2 e - 1 ¦ 2*e-1"], ["unread", "could mean", "2e-1"]);
  expect(answer("1/5"), ["right", "", "2e-1 ¦ 2E-1 ¦ 2e -1 ¦ 2 e-1 ¦ 20 %"]);
  expect(answer(harmonic(11000)), ["right", "", `${harmonic(11000)} ¦ 1 + 1/2 + … + 1/11000`]);
});

test("a worksheet reads a number as its key will", () => {
  const reading = ({ verdict, read, message }) => (verdict === "unread" ? message : read);
  for (const question of [answer(498), answer(2048), answer("256/125"), answer("498")])
    for (const text of ["498.000", "2,048", "2.048", "498,000", "1,000 + 1,048", "12{,}367", "498 coins"])
      assert.equal(reading(question.worksheet.judge(text)), reading(question.judge(text)), text);
  assert.equal(answer(2048).worksheet.judge("2,048").read, "2048");
  assert.equal(answer(498).worksheet.judge("498.000").verdict, "unread");
});

test("whatever is typed gets a verdict, and plain numbers have JavaScript's values", () => {
  const [question, random, alphabet] = [answer("22/7"), seeded(1), [..."1234567890123456789000.,/ -+e^%'_x²½"]];
  let compared = 0;
  for (let i = 0; i < 5000; i++) {
    const text = Array.from({ length: 1 + random(7) }, () => alphabet[random(alphabet.length)]).join("");
    const { verdict, read } = question.judge(text);
    const [, top, bottom] = /^(-?\d+)\/(\d+)$/.exec(text) ?? [];
    if (verdict === "unread" || (!bottom && (/x|e[-+]?\d{3}/.test(text) || Number.isNaN(Number(text))))) continue;
    if (bottom) assert.equal(read.replace("−", "-"), fraction(top, bottom), text);
    else assert.equal(Number(read.replace("−", "-")) + 0, Number(text) + 0, text);
    compared++;
  }
  assert.ok(compared > 500, `only ${compared} readings were compared`);
});
