package figuretest

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/charts/ask"
	"github.com/takeaway/takeaway/notebooks/internal/rig"
	"github.com/takeaway/takeaway/solvers/autonim"
	"github.com/takeaway/takeaway/solvers/bezout"
	"github.com/takeaway/takeaway/solvers/halving"
	"github.com/takeaway/takeaway/solvers/wythoff"
)

var (
	harmonic = ask.Table("E", 0, 60, autonim.E)
	coin     = ask.Formula("What does the x-th coin add?", "x", 1, 40, func(x int) *big.Rat { return big.NewRat(1, int64(x)) })
	won      = ask.Rule("When is (a, b) won?", "a b", bezout.Positions(40), func(p bezout.Position) bool { return !bezout.Lost(p) })
)

// A reply is what a box must say to each of some texts, which have " ¦ " or a new line between them.
type reply struct{ verdict, message, typed string }

func wantReplies(t *testing.T, box rig.Box, replies ...reply) {
	t.Helper()
	for _, want := range replies {
		texts := strings.Split(strings.ReplaceAll(want.typed, "\n\t\t\t", " ¦ "), " ¦ ")
		for i, got := range box.MustEval(`all => all.map(this.box.judge)`, texts).Arr() {
			if verdict, message := got.Get("verdict").Str(), got.Get("message").Str(); verdict != want.verdict || !strings.Contains(message, want.message) {
				t.Errorf("%.30s %.60q: %s, %.200q; want %s, %q", box.Question(), texts[i], verdict, message, want.verdict, want.message)
			}
		}
	}
}

func TestFormulasAsPeopleTypeThem(t *testing.T) {
	boxes := show(t,
		coin,
		ask.Formula("W(n)?", "n", 0, 300, bezout.W),
		ask.Formula("The smaller pile?", "d", 0, 1000, func(d int) int { return wythoff.Pair(d).A }).Slip("dφ", "Round it."),
		ask.Formula("E(x)?", "x", 1, 20, autonim.E).Using(harmonic).Without("E(x)"),
		ask.Formula("H(N)?", "N", 1, 60, bezout.H).Using(ask.Table("μ", 1, 99, bezout.Mobius), ask.Table("W", 0, 99, bezout.W)),
		ask.FormulaOver("Moves?", "a, b", ask.Pairs(0, 9), func(p [2]int) int { return len(wythoff.Moves(wythoff.Position{A: p[0], B: p[1]})) }),
		ask.Formula("A float?", "x", 1, 50, func(x int) float64 { return math.Exp(float64(x)) * math.Log(float64(x+1)) }),
		ask.Formula("A square?", "n", 1, 30, func(n int) int { return n * n }).Without("sum"),
	).Boxes()
	wantReplies(t, boxes[0],
		reply{"right", "agrees on all 40 cases tried", `1/x ¦  1 / x  ¦ 1/X ¦ x^-1 ¦ x^(-1) ¦ x**-1 ¦ x⁻¹ ¦ x^{−1} ¦ 1÷x ¦ 1⁄x ¦ １／ｘ ¦ 1/𝑥 ¦ 2/(2x) ¦ x/x² ¦ 1./x ¦ 1.0/x
			(x+1)/(x(x+1)) ¦ (x−1)!/x! ¦ 1 – (x – 1)/x ¦ 1/√(x²) ¦ 1/|x| ¦ 1/abs(-x) ¦ 0,5·2/x ¦ ½·2/x ¦ 100%/x ¦ pow(x, -1) ¦ +1/x ¦ [1/x] ¦ 1:x ¦ 1 over x ¦ √2·√3/(x√6)
			\frac{1}{x} ¦ $\frac1x$ ¦ \(\dfrac{1}{x}\) ¦ \left(\frac{2}{2 \cdot x}\right) ¦ y = 1/x ¦ f(x)=1/x ¦ = 1/x ¦ 1/x.
			sum(k=1..x, 1/k) - sum(k=1..x-1, 1/k) ¦ prod(k=2..x, (k-1)/k) ¦ 1/gcd(x, 2x) ¦ 1/MAX(1, x) ¦ 1/binom(x, 1) ¦ x × 1/x² ¦ (φ² − φ)/x` + " ¦ 1/\u200bx\u00a0"},
		reply{"right", "agrees, but for rounding,", `exp(-ln x) ¦ e^(-ln(x)) ¦ x^(1/3)/x^(4/3)`},
		reply{"wrong", "At x = 1 yours gives 1/2, and it is 1.", `1/(x+1) ¦ 1/2 ¦ 0.5 ¦ 1/2^x ¦ 1/(2x)`},
		reply{"wrong", "At x = 3 yours gives 1/4, and it is 1/3.", `1/2^(x-1) ¦ 2^(1-x)`},
		reply{"wrong", "At x = 40 yours gives 41/40", `1/x + floor(x/40)`},
		reply{"wrong", "At x = 1 yours gives 1000000000000000001/", `1/x + 10^-18`},
		reply{"wrong", "Read as (1/2)·x. At x = 1 yours gives 1/2, and it is 1. To divide by a product", `1/2x`},
		reply{"wrong", "Read as 1/x + 1.", `1/x+1`},
		reply{"wrong", "At x = 1 yours divides by zero, and it is 1.", `1/(x-1)`},
		reply{"wrong", "about 0.6931472", `ln(x+1)`},
		reply{"unread", "divides by zero", `1/0 ¦ 1/(x-x) ¦ x mod 0 ¦ 0^-x`},
		reply{"unread", "is unknown here. You can use x.", `1/n ¦ E(x) ¦ foo(x) ¦ 1/xth ¦ alert(1) ¦ constructor ¦ toString(x) ¦ sum(k=1..x, j) ¦ sum(k=1..x, k) + k`},
		reply{"unread", "is still open", `1/(x ¦ floor(x ¦ ⌊x ¦ |x ¦ (x] ¦ (`},
		reply{"unread", "never opened", `1/x)`},
		reply{"unread", "missing", `1/ ¦ /x ¦ x^ ¦ 1 2 ¦ sqrt`},
		reply{"unread", "could mean x^2 or 2x", `x2`},
		reply{"unread", "one expression", `x > 1 ¦ 1/x = 2/x`},
		reply{"unread", "more than 12000 digits", `9^9^9^9 ¦ x + 99999! ¦ 1e99999x`},
		reply{"unread", "too long to work out", `sum(k=1..10^12, 1) ¦ sum(i=1..9999, sum(j=1..9999, 0))`},
		reply{"unread", "limit of 1000 characters", strings.Repeat("x+", 600) + "x"},
		reply{"unread", "nested", strings.Repeat("(", 400) + "x" + strings.Repeat(")", 400)},
		reply{"unread", "Type an answer", ` `})
	wantReplies(t, boxes[1],
		reply{"right", "", `floor(n(n+1)/4) ¦ ⌊n(n+1)/4⌋ ¦ FLOOR((N²+N)/4) ¦ n*(n+1)//4 ¦ \lfloor \frac{n(n+1)}{4} \rfloor ¦ W(n) = ⌊¼n(n+1)⌋ ¦ math.Floor(n*(n+1)/4)
			(n(n+1) - n(n+1) mod 4)/4 ¦ (n^2+n - (n^2+n)%4)/4 ¦ -ceil(-n(n+1)/4) ¦ ⌊C(n+1, 2)/2⌋ ¦ floor((1 + 2 + ... + n)/2) ¦ floor(1/4 n(n+1))`},
		reply{"wrong", "At n = 1 yours gives 1/2, and it is 0.", `n(n+1)/4`})
	wantReplies(t, boxes[2],
		reply{"right", "", `floor(d phi) ¦ ⌊dφ⌋ ¦ floor(dphi) ¦ Floor(Phi*D) ¦ ⌊ϕd⌋ ¦ \lfloor d\varphi \rfloor ¦ floor(d(1+√5)/2) ¦ (d + isqrt(5d²)) div 2 ¦ ⌊dφ²⌋ − d
			⌊(d + ⌊√(5d^2)⌋)/2⌋ ¦ a_d = d + floor(d/φ) ¦ floor(d (1 + 5^0.5)/2) ¦ ⌊d(φ^80 - φ^78)/φ^78⌋`},
		reply{"wrong", "At d = 233 yours gives 376, and it is 377.", `floor(1.618d)`},
		reply{"wrong", "about 1.618034, and it is 1. Round it.", `phi d ¦ d(1+sqrt5)/2`})
	wantReplies(t, boxes[3],
		reply{"right", "", `E(x-1) + 1/x ¦ e(x-1)+1/x ¦ E_{x-1} + 1/x ¦ Eₓ₋₁ + 1/x ¦ E(x+1) - 1/(x+1) ¦ (xE(x-1) + 1)/x ¦ 1 + (E(0) + ... + E(x-1))/x ¦ 1 + sum(j=0..x-1, E(j))/x
			sum(k=1..x, 1/k) ¦ sum(1/k, k=1..x) ¦ sum(1/k, k, 1, x) ¦ sum(k, 1, x, 1/k) ¦ sum(k=1, x, 1/k) ¦ sum(1/k for k from 1 to x) ¦ sum 1/k for k = 1 to x
			\sum_{k=1}^{x} \frac{1}{k} ¦ Σ_{i=1}^x 1/i ¦ ∑ₖ₌₁ˣ 1/k ¦ Sum(K=1..X, 1/k) ¦ sum(k=1..x) 1/k ¦ sum k=1..x of 1/k ¦ 1 + 1/2 + … + 1/x ¦ 1+1/2+1/3+...+1/x
			1 + \frac12 + \cdots + \frac1x ¦ 1/1 + ... + 1/x ¦ 1 + ... + 1/(x-1) + 1/x
			1/x + 1/(x-1) + ... + 1 ¦ 1/x+1/(x-1)+1/(x-2)+…+1/2+1 ¦ 3 + 1/x + ... + 1/2 - 2 ¦ E(x-1) + 1/x + 4 + 3 + ... + 1 - 10
			E(x-1) + 1/x + (1/4 + 1/16 + ... + 1/4^x) - (1 - 4^-x)/3 ¦ E(x-1) + 1/x + 1 + 4 + ... + x² - x(x+1)(2x+1)/6`},
		reply{"wrong", "without E(x)", `E(x) ¦ E(2x - x) + 0 ¦ (E(1) - E(0)) + ... + (E(x) - E(x-1))`},
		reply{"wrong", "At x = 2 yours gives 1, and it is 3/2", `1 + 1/3 + 1/5 + ... + 1/x`},
		reply{"unread", "pattern of the dots", `1 + 1/2 + ... ¦ 1/2 + 1/6 + ... + 1/(x(x+1)) ¦ 1 - 1/2 + 1/3 + ... + 1/x ¦ 1 + 1/2 + 1/4 + ... + 1/x`},
		reply{"unread", "knows E only from 0 to 60", `E(100x)`})
	wantReplies(t, boxes[4],
		reply{"right", "", `sum(d=1..N, d is odd, mu(d) W(floor(N/d))) ¦ sum(n=1..N, (n mod 2) µ(n) w(N//n)) ¦ sum(μ(d)W(⌊n/d⌋) for d = 1..n if d odd)`},
		reply{"wrong", "At N = 4", `sum(d=1..N, μ(d) W(⌊N/d⌋))`},
		reply{"wrong", "At N = 1 yours gives 1", `sum(d | N, μ(d))`})
	wantReplies(t, boxes[5],
		reply{"right", "", `a + b + min(a, b) ¦ 2a + 2b - max(a,b) ¦ (3A + 3B - |a - b|)/2 ¦ a+b+min{a,b} ¦ a + b + min(a; b) + ab - ba`},
		reply{"wrong", "At (a, b) = (1, 1) yours gives 2, and it is 3.", `a + b`},
		reply{"unread", "min takes two numbers or more", `min(a)`})
	wantReplies(t, boxes[6],
		reply{"right", "", `e^x ln(x+1) ¦ exp(x) log(1+x) ¦ eˣ·log₂(x+1)·ln 2`},
		reply{"wrong", "At x = 1", `2.71828^x ln(x+1)`})
	wantReplies(t, boxes[7],
		reply{"right", "", `n² ¦ nn ¦ -(-n^2) ¦ n^2 + floor(log2(2^n)) - n ¦ (n^(1/3))^6 ¦ round(n² + 0.4) ¦ lcm(n, n²) ¦ n^2 + (n xor n)`},
		reply{"wrong", "without sum", `1 + 3 + ... + (2n-1) ¦ sum(e=1..n, 2e-1) ¦ sum(k=1..n, n)`},
		reply{"wrong", "At n = 1 yours gives −1", `-n^2`})
}

func TestRulesAsPeopleTypeThem(t *testing.T) {
	boxes := show(t,
		won,
		ask.Rule("When is n lost?", "n", ask.Range(1, 200), halving.Lost).Using(ask.Table("v", 1, 400, halving.Twos)),
		ask.Rule("Which n?", "n", ask.Range(0, 60), func(n int) bool { return n%7 == 0 || n%7 == 2 }),
		ask.Rule("When is it not won?", "a b", ask.Pairs(1, 9), func(p [2]int) bool { return p[0]*p[1]%2 == 1 }).Words("lost", "won"),
	).Boxes()
	wantReplies(t, boxes[0],
		reply{"right", "agrees on all 489 cases tried", `min(a, b) is odd ¦ MIN(A,B) IS ODD ¦ min(a,b) odd ¦ min(b,a) mod 2 = 1 ¦ min(a,b)%2==1 ¦ min(a,b) % 2 != 0 ¦ min(a,b) mod 2 ≠ 0
			min(a,b) is not even ¦ min(a,b) isn’t even ¦ not min(a,b) is even ¦ !(min(a,b)%2 == 0) ¦ ¬(2 | min(a,b)) ¦ 2 ∤ min(a,b) ¦ 2 does not divide min(a, b) ¦ odd(min(a,b))
			min(a,b) ≡ 1 (mod 2) ¦ min(a,b) = 1 mod 2 ¦ \min(a,b) \equiv 1 \pmod{2} ¦ min(a,b) + 1 mod 2 = 0 ¦ min(a,b) is not divisible by 2 ¦ min(a,b)+1 is a multiple of 2
			when min(a, b) is an odd number. ¦ (-1)^min(a,b) < 0 ¦ (a + b - |a - b|)/2 is odd ¦ gcd(min(a,b), 2) = 1 ¦ min(a,b) mod 2 is 1 ¦ min(a,b) (mod 2) = 1
			a ≤ b and a is odd or b < a and b is odd ¦ (a<=b && a%2==1) || (b<=a && b%2==1) ¦ a<=b&&a%2==1||b<=a&&b%2==1 ¦ a is odd and a is at most b or b is odd and b is less than a
			min(a,b) is odd and gcd(a,b) = 1 ¦ 0 < min(a,b) mod 2 < 2 ¦ min(a,b) mod 4 in {1, 3} ¦ min(a,b)/2 is not an integer
			min(a,b)&1 == 1 ¦ min(a,b) = odd ¦ the minimum of a and b is an odd integer ¦ (a, b) is won exactly when min(a,b) is odd ¦ |a||b| > 0 and ||a|-b| ≥ 0 & min(a,b) odd`},
		reply{"wrong", "At (2, 3) you say won; it is lost.", `a is odd or b is odd ¦ a or b is odd ¦ true ¦ a > 0`},
		reply{"wrong", "At (2, 1) you say lost; it is won.", `a is odd`},
		reply{"wrong", "At (1, 2) you say lost; it is won.", `max(a,b) is odd ¦ a + b is even ¦ a and b are both odd`},
		reply{"wrong", "At (1, 1) yours divides by zero; it is won.", `b mod (a-1) = 1`},
		reply{"unread", "is a number", `min(a, b) ¦ min(a,b) mod 2 ¦ a and b ¦ not a`},
		reply{"unread", "stands where a number should", `(a > b) + 1 = 2`},
		reply{"unread", "is unknown here. You can use a and b.", `the smaller pile is odd ¦ min(x, y) is odd`},
		reply{"unread", "missing", `min(a,b) is ¦ a is odd and ¦ a =`},
		reply{"unread", "divides by zero", `a/0 = 1`},
		reply{"unread", "more than 12000 digits", `a < 9^9^9^9`})
	wantReplies(t, boxes[1],
		reply{"right", "", `v(n) is odd ¦ V(N) mod 2 = 1 ¦ 2 | v(2n) ¦ v(n) = 1 or 3 or 5 or 7`},
		reply{"wrong", "At n = 8 you say won; it is lost.", `n mod 4 = 2 ¦ nmod4=2 ¦ n is divisible by 2 but not by 4 ¦ n is even and not a multiple of 4 ¦ n > 1 and is not odd and n/2 is odd`},
		reply{"wrong", "At n = 1 you say lost; it is won.", `n is a power of two ¦ n&(n-1) == 0 ¦ (n > 0) & (n < 2) ¦ n is a perfect square`},
		reply{"wrong", "At n = 3 you say lost", `n is prime`},
		reply{"unread", "write n mod 9 = 5", `n = 4k + 2`},
		reply{"unread", "v is a function", `v is odd`})
	wantReplies(t, boxes[2],
		reply{"right", "", `n mod 7 = 0 or n mod 7 = 2 ¦ n mod 7 = 0 or 2 ¦ n mod 7 is 0 or 2 ¦ n%7 ∈ {0,2} ¦ n ≡ 0, 2 (mod 7) ¦ n = 0 or 2 mod 7 ¦ 7|n or 7|n-2 ¦ 7 divides n(n-2)
			n mod 7 not in [1,3,4,5,6] ¦ n mod 7 ≠ 1, 3, 4, 5 or 6 ¦ |n mod 7 - 1| = 1 ¦ 2|n mod 7 - 1| = 2`},
		reply{"wrong", "At n = 2 you say false; it is true.", `n mod 7 = 0`})
	wantReplies(t, boxes[3],
		reply{"right", "", `a and b are odd ¦ both a and b are odd ¦ ab is odd ¦ a ≡ b ≡ 1 (mod 2) ¦ a mod 2 + b mod 2 = 2 ¦ a mod 2 = b mod 2 = 1`},
		reply{"wrong", "At (2, 2) you say lost; it is won.", `a = b mod 2 ¦ a + b mod 2 = 0`})
}

func TestSteps(t *testing.T) {
	boxes := show(t,
		ask.Steps("Telescope.", "x", 1, 20, "sum(k=1..x, E(k) - E(k-1))", "E(x)").Using(harmonic).Model("E(x) - E(0)"),
		ask.StepsOver("Expand.", "a b", ask.Pairs(0, 6), "(a+b)^2", "a^2 + 2ab + b^2"),
		ask.Steps("Simplify.", "x", 1, 20, "x E(x) - x E(x-1)", "1").Using(harmonic),
		ask.Steps("Unfold.", "x", 8, 20, "E(x)", "1 + 1/2 + ... + 1/x").Using(harmonic),
	).Boxes()
	wantReplies(t, boxes[0],
		reply{"right", "Each line agrees on all 20 cases", "E(x) - E(0)\n= E(x) ¦ E(x) ¦ E(x) - E(0) = E(x) ¦ \r\nE(x) - 0\r\n\r\nE(x)\r\n"},
		reply{"close", "where you started", `sum(k=1..x, E(k) - E(k-1)) ¦ sum(j=1..x, -E(j-1) + E(j))`},
		reply{"close", "can be made simpler", "E(x) - E(0) ¦ E(x)\nE(x) + 1 - 1"},
		reply{"close", "still has sum", `sum(k=1..x, 1/k)`},
		reply{"wrong", "Line 2, read as E(x) − 1, is not equal to the line above. At x = 1 it gives 0, and the line above gives 1.", "E(x) - E(0)\nE(x) - 1\nE(x)"},
		reply{"wrong", "Line 1, read as E(x + 1)", `E(x+1) = E(x)`},
		reply{"unread", "Line 2: The bracket", "E(x) - 0\nE(x"},
		reply{"unread", "limit of 30 lines", strings.Repeat("E(x)\n", 31)})
	wantReplies(t, boxes[1],
		reply{"right", "", "(a+b)(a+b)\nb² + a² + 2ba"},
		reply{"close", "", `(b+a)^2 ¦ (a+b)(a+b) ¦ a^2 + ab + ab + b^2 ¦ 1(a+b)^2`},
		reply{"wrong", "At (a, b) = (1, 1) it gives 2, and the line above gives 4.", `a^2 + b^2`})
	wantReplies(t, boxes[2],
		reply{"right", "", "x(E(x) - E(x-1))\nx · 1/x\n1"},
		reply{"close", "", `x(E(x) - E(x-1)) ¦ x/x`},
		reply{"wrong", "At x = 1 it divides by zero", `(x-1)/(x-1)`})
	wantReplies(t, boxes[3],
		reply{"right", "", `1/x + ... + 1 ¦ sum(j=0..x-1, 1/(j+1)) ¦ 1+1/2+..+1/x ¦ 1+1/2+1/3...+1/x ¦ 1+1/2+...1/x ¦ 1 + 1/2 + . . . + 1/x`},
		reply{"close", "still has E", `E(x-1) + 1/x ¦ E(0) + 1 + ... + 1/x`})
}
