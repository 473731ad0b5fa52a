import test from "node:test";
import { expect, gcd, pairs, range, rule, table } from "./testdata/questions.js";

const raw = String.raw;
const twos = (n) => (n % 2 ? 0 : 1 + twos(n / 2));

test("Bézout's rule, as people state it", () => {
  const positions = pairs(1, 39).filter(([a, b]) => a + b <= 40 && gcd(a, b) === 1);
  expect(
    rule("a b", positions, (a, b) => Math.min(a, b) % 2, { words: ["won", "lost"] }),
    ["right", "agrees on all 489 cases tried", raw`min(a, b) is odd ¦ MIN(A,B) IS ODD ¦ min(a,b) odd ¦ min(b,a) mod 2 = 1 ¦ min(a,b)%2==1 ¦ min(a,b) % 2 != 0 ¦ min(a,b) mod 2 ≠ 0
      min(a,b) is not even ¦ min(a,b) isn’t even ¦ not min(a,b) is even ¦ !(min(a,b)%2 == 0) ¦ ¬(2 | min(a,b)) ¦ 2 ∤ min(a,b) ¦ 2 does not divide min(a, b) ¦ odd(min(a,b))
      min(a,b) ≡ 1 (mod 2) ¦ min(a,b) = 1 mod 2 ¦ \min(a,b) \equiv 1 \pmod{2} ¦ min(a,b) + 1 mod 2 = 0 ¦ min(a,b) is not divisible by 2 ¦ min(a,b)+1 is a multiple of 2
      when min(a, b) is an odd number. ¦ (-1)^min(a,b) < 0 ¦ (a + b - |a - b|)/2 is odd ¦ gcd(min(a,b), 2) = 1 ¦ min(a,b) mod 2 is 1 ¦ min(a,b) (mod 2) = 1
      a ≤ b and a is odd or b < a and b is odd ¦ (a<=b && a%2==1) || (b<=a && b%2==1) ¦ a<=b&&a%2==1||b<=a&&b%2==1 ¦ a is odd and a is at most b or b is odd and b is less than a
      min(a,b) is odd and gcd(a,b) = 1 ¦ 0 < min(a,b) mod 2 < 2 ¦ min(a,b) mod 4 in {1, 3} ¦ min(a,b)/2 is not an integer ¦ 2 \nmid \min(a,b) ¦ \min(a,b) \not\equiv 0 \pmod 2
      min(a,b)&1 == 1 ¦ min(a,b) = odd ¦ the minimum of a and b is an odd integer ¦ (a, b) is won exactly when min(a,b) is odd ¦ |a||b| > 0 and ||a|-b| ≥ 0 & min(a,b) odd
      the smaller pile is odd ¦ the smaller is odd ¦ Smaller pile odd ¦ the smaller one is not even ¦ the smaller of a and b is odd ¦ the smaller of the two is odd ¦ min is odd
      the position $(a, b)$ is won exactly when the smaller pile is odd. ¦ lost when the smaller pile is even ¦ it is a losing position if min(a,b) is even
      the smaller pile is odd and a and b are coprime ¦ \min(a,b) \text{ is odd}`],
    ["wrong", "At (2, 3) you say won; it is lost.", "a is odd or b is odd ¦ a or b is odd ¦ true ¦ a > 0 ¦ either a or b is odd ¦ a and b are not both even ¦ not both even"],
    ["wrong", "At (2, 1) you say lost; it is won.", "a is odd"],
    ["wrong", "At (1, 2) you say lost; it is won.", "max(a,b) is odd ¦ a + b is even ¦ a and b are both odd ¦ the larger pile is odd ¦ their sum is even"],
    ["wrong", "At (1, 1) you say lost", "(a, b) is lost when min(a, b) is odd"],
    ["wrong", "At (1, 1) yours divides by zero; it is won.", "b mod (a-1) = 1"],
    ["unread", "is a number", "min(a, b) ¦ min(a,b) mod 2 ¦ a and b ¦ not a"],
    ["unread", "stands where a number should", "(a > b) + 1 = 2"],
    ["unread", "is unknown here. You can use a and b.", "min(x, y) is odd ¦ one is odd ¦ one of them is odd ¦ neither is even ¦ it is not won when min(a,b) is even ¦ the first pile is odd"],
    ["unread", "missing", "min(a,b) is ¦ a is odd and ¦ a = ¦ odd"],
    ["unread", "divides by zero", "a/0 = 1"],
    ["unread", "more than 12000 digits", "a < 9^9^9^9"],
  );
});

test("rules about one number", () => {
  expect(
    rule("n", range(1, 200), (n) => twos(n) % 2, { using: [table("v", 1, 400, twos)] }),
    ["right", "", raw`v(n) is odd ¦ V(N) mod 2 = 1 ¦ 2 | v(2n) ¦ v(n) = 1 or 3 or 5 or 7 ¦ v(n) is 1, 3, 5, or 7 ¦ A number $n \ge 1$ is lost exactly when $v(n)$ is odd.`],
    ["wrong", "At n = 8 you say won; it is lost.", `n mod 4 = 2 ¦ nmod4=2 ¦ n is divisible by 2 but not by 4 ¦ n is even and not a multiple of 4 ¦ n > 1 and is not odd and n/2 is odd
      even but not divisible by 4 ¦ n is 2 more than a multiple of 4 ¦ n is a multiple of 4 plus 2 ¦ n is two less than a multiple of four`],
    ["wrong", "At n = 1 you say lost; it is won.", "n is a power of two ¦ n&(n-1) == 0 ¦ (n > 0) & (n < 2) ¦ n is a perfect square ¦ powers of 2 ¦ squares ¦ n is an odd number"],
    ["wrong", "At n = 3 you say lost", "n is prime ¦ primes ¦ the prime numbers"],
    ["unread", "write n mod 9 = 5", "n = 4k + 2"],
    ["unread", "“n is odd” or “v(n) is odd”", "odd"],
    ["unread", "with no index", "v_2(n) is odd ¦ v₂(n) is odd ¦ v2(n) is odd ¦ v_{2}(n) mod 2 = 1"],
    ["unread", "v is a function", "v is odd"],
    ["unread", "", "n is twice an odd number ¦ n is an odd power of 2 ¦ n ≡ 2 (4) ¦ n = 2 [4] ¦ n by 2 ¦ n = 2, 6, 8, ... ¦ for odd n it is won when n > 0 ¦ n is not odd or prime ¦ not divisible by 4 or by 3"],
  );
  expect(
    rule("n", range(0, 60), (n) => n % 7 === 0 || n % 7 === 2),
    ["right", "", raw`n mod 7 = 0 or n mod 7 = 2 ¦ n mod 7 = 0 or 2 ¦ n mod 7 is 0 or 2 ¦ n%7 ∈ {0,2} ¦ n ≡ 0, 2 (mod 7) ¦ n = 0 or 2 mod 7 ¦ 7|n or 7|n-2 ¦ 7 divides n(n-2)
      n mod 7 not in [1,3,4,5,6] ¦ n mod 7 ≠ 1, 3, 4, 5 or 6 ¦ |n mod 7 - 1| = 1 ¦ 2|n mod 7 - 1| = 2 ¦ n ≡ 0 or -5 (mod 7) ¦ n or n - 2 is a multiple of 7 ¦ n = 0 mod 7 or 2 mod 7
      n \bmod 7 \in \{0, 2\} ¦ n mod 7 = 0 or 7|n-2 ¦ n leaves a remainder of 0 or 2 when divided by 7
      The lost piles leave the remainder 0 or 2 on division by 7.`],
    ["wrong", "At n = 2 you say won; it is lost.", "n mod 7 = 0"],
    ["unread", "Write a set as", "n mod 7 in [0, 2] ¦ n in (0, 3)"],
  );
  expect(
    rule("n", range(1, 31), (n) => n % 4 === 2 || n % 16 === 8),
    ["right", "", "n mod 4 = 2 or n mod 16 = 8 ¦ n is 2 mod 4 or 8 mod 16 ¦ n ≡ 2 (mod 4) or 8 (mod 16) ¦ n = 2 mod 4 or 8 mod 16 ¦ n = 2 or 6 mod 8 or 8 mod 16 ¦ n is 2 mod 4 or n is 8 or 24"],
    ["unread", "could mean", "n is 8 or 24 or 2 mod 4 ¦ n = 8, 24 or 2 mod 4"],
    ["unread", "which numbers the mod is for", "n is 2 mod 4 or 8 or 24 ¦ n mod 4 = 2 or 8 mod 16"],
  );
  expect(
    rule("n", range(0, 60), (n) => n % 4 === 0),
    ["right", "", `multiples of 4 ¦ a multiple of 4 ¦ divisible by 4 ¦ The lost piles are the multiples of 4. ¦ all multiples of four ¦ multiples of 4 are lost ¦ it's a multiple of 4
      when the pile is divisible by 4 ¦ 4 is a factor of n ¦ 4 | n ¦ n is 0 mod 4 ¦ won when n is not a multiple of 4 ¦ n/4 is a whole number ¦ is a multiple of 4`],
    ["wrong", "", "even ¦ multiples of 4 are won ¦ not a multiple of 4 ¦ n | 4 ¦ multiples of 4 or 6"],
  );
  expect(rule("n", range(1, 40), (n) => [1, 3, 7, 15, 31].includes(n)), ["right", "", "n is one less than a power of 2 ¦ n is a power of 2 minus 1 ¦ n + 1 is a power of 2"]);
});

test("rules about two numbers", () => {
  const of = (holds) => rule("a b", pairs(1, 9), holds);
  expect(
    of((a, b) => (a * b) % 2),
    ["right", "", `a and b are odd ¦ both a and b are odd ¦ ab is odd ¦ a ≡ b ≡ 1 (mod 2) ¦ a mod 2 + b mod 2 = 2 ¦ a mod 2 = b mod 2 = 1 ¦ both are odd ¦ a, b odd ¦ both odd
      both piles are odd ¦ they are both odd ¦ a and b both odd ¦ a and b are not even ¦ a and b are both not even ¦ the product is odd ¦ a, b ≡ 1 (mod 2) ¦ not (a or b is even)
      lost iff both piles are odd ¦ a and b are odd numbers ¦ a and b are not multiples of 2`],
    ["wrong", "At (2, 2) you say lost; it is won.", "a = b mod 2 ¦ a + b mod 2 = 0 ¦ both odd or both even ¦ a and b have the same parity ¦ a and b are both odd or both even"],
    ["wrong", "At (1, 2) you say lost", "a and b are not both even"],
    ["wrong", "At (1, 3) you say won", "a and b are equal"],
  );
  expect(
    of((a, b) => a === b + 1),
    ["right", "", "a = b + 1 ¦ a is one more than b ¦ a is 1 greater than b ¦ b is one less than a ¦ a is at least 1 more than b and at most b + 1 ¦ a > b and they differ by 1"],
    ["wrong", "", "a is more than b ¦ a is 2 more than b ¦ b is one more than a ¦ a is twice b ¦ the difference is 1"],
    ["unread", "", "a is more than 1 more than b ¦ a is 2 times more than b ¦ 0 less than b less than a"],
  );
  expect(
    of((a, b) => a === b),
    ["right", "", "a = b ¦ equal ¦ they are equal ¦ the piles are the same ¦ A sum of two games is lost exactly when their values are equal. ¦ a xor b = 0 ¦ a and b are not different ¦ both are equal"],
    ["wrong", "", "a and b are different ¦ not equal ¦ a and b are not equal"],
    ["unread", "could mean", "a^b == 0"],
  );
  expect(of((a, b) => a > 3 !== b > 3), ["right", "", "(a>3 and b<=3) or (a<=3 and b>3) ¦ (a or b > 3) and not (a and b > 3)"], ["unread", "", "a>3 xor b>3 ¦ a>3 != b>3 ¦ (a>3) xor (b>3) ¦ a>3 | b>3 ¦ a>3 => b<=3"]);
  expect(of((a, b) => a !== b && a > 1 && b > 1), ["right", "", "a and b are different and greater than 1 ¦ they are not equal and are at least 2"]);
  expect(of((a, b) => Math.abs(a - b) === 2 && a % 2), ["right", "", "a and b differ by 2 and are odd"]);
  expect(of((a, b) => a === 2 * b), ["unread", "", "a is 100% more than b"]);
  expect(of((a, b) => (a + b) % 2 === 0), ["unread", "could mean", "a+b%2==0"], ["wrong", "", "a+(b%2)==0"]);
  expect(of((a, b) => a <= b - 2), ["right", "", "a is at least 2 less than b ¦ b is at least two more than a"]);
  expect(of((a, b) => a % 2 + b % 2 === 0), ["right", "", "a is even and the sum of a and b is even"], ["unread", "could mean", "a & b are even"]);
  expect(of((a, b) => a % (b + 1) === 0), ["right", "", "a is a multiple of b + 1 ¦ b + 1 divides a"]);
  expect(of((a, b) => b % 6 === 3), ["right", "", "b is odd and is a multiple of 3"], ["unread", "could mean", "b is odd and a multiple of 3"]);
});
