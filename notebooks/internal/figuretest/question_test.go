package figuretest

import (
	"math"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/charts"
	"github.com/takeaway/takeaway/charts/ask"
	"github.com/takeaway/takeaway/notebooks/internal/rig"
	"github.com/takeaway/takeaway/solvers/autonim"
	"github.com/takeaway/takeaway/solvers/bezout"
)

var (
	harmonic = ask.Table("E", 0, 60, autonim.E)
	coin     = ask.Formula("What does the x-th coin add?", "x", 1, 40, func(x int) *big.Rat { return big.NewRat(1, int64(x)) })
)

// A reply is what a box must say to each of some texts, which have " ¦ " between them.
type reply struct{ verdict, message, typed string }

func wantReplies(t *testing.T, box rig.Box, replies ...reply) {
	t.Helper()
	for _, want := range replies {
		texts := strings.Split(want.typed, " ¦ ")
		for i, got := range box.MustEval(`all => all.map(this.box.judge)`, texts).Arr() {
			if verdict, message := got.Get("verdict").Str(), got.Get("message").Str(); verdict != want.verdict || !strings.Contains(message, want.message) {
				t.Errorf("%.30s %.60q: %s, %.200q; want %s, %q", box.Question(), texts[i], verdict, message, want.verdict, want.message)
			}
		}
	}
}

// What the reader makes of texts is tested in Node. This is that it gets from Go all that it needs.
func TestDerivations(t *testing.T) {
	var moves [][4]int
	for _, p := range bezout.Positions(20) {
		for _, left := range bezout.Moves(p) {
			if 2 <= p.A && p.A < p.B {
				moves = append(moves, [4]int{p.A, p.B, left.A, left.B})
			}
		}
	}
	page := show(t,
		ask.Solve("Solve for $c$.", "c", "1/c + 1/(c + 1) = 1", "c = (1 + sqrt(5))/2").Where("c > 0").
			RequireSteps(1).Model("(c + 1) + c = c(c + 1) # multiply by $c(c + 1)$", "c^2 = c + 1"),
		ask.SolveOver("Solve for $E$.", "E", "p", ask.Fractions(0, 1, 6), "E = 1 + (1 - p)E", "E = 1/p").Model("pE = 1"),
		ask.SolveOver("Sum the series.", "S", "m", ask.Range(1, 12), "S = 1/4 + 1/16 + ... + 1/4^m", "S = (1 - 4^(-m))/3").
			Without("sum").Model("4S = 1 + 1/4 + ... + 1/4^(m-1)", "4S - S = 1 - 1/4^m"),
		ask.ChainOver(`Show that $ay \ge ax$.`, "a b x y", moves, "ay", ">= ax").RequireSteps(2).Model(">= bx - 1", ">= (a + 1)x - 1"),
		ask.ChainOver("Bound it below.", "x", ask.Range(1, 40), "δ", "> (1/(x+1) - 1/(x+2))/2").Let("δ", "ln(x+1) - ln(x) - 1/(x+1)").
			Via("1/(2(x+1)^2)").Model("> 1/(2(x+1)^2)", "> 1/(2(x+1)(x+2))"),
		ask.Chain("Show that $E(12366) < 10$.", "E(12366)", "< 10").Using(ask.Table("E", 12366, 12367, autonim.E)).
			Let("c", "e^(10 - gamma)").Via("ln(12366) + gamma + 1/(2*12366)").RequireSteps(2).
			Model("< ln(12366) + gamma + 1/(2*12366)", "< ln(c) - 0.96/c + gamma + 1/(2*12366)", "< 10 - 0.000077 + 0.000041"),
		ask.Steps("Simplify.", "x", 1, 20, "1 + ((x-1)(E(x-1) - 1) + E(x-1))/x", "E(x-1) + 1/x").Using(harmonic).Also("E(x+1) - 1/(x+1)"),
		ask.FormulaOver("Integrate.", "t", ask.Fractions(-1, 1, 5), func(t *big.Rat) float64 { x, _ := t.Float64(); return -math.Log(1 - x) }),
	)
	boxes := page.Boxes()
	for i, replies := range [][]reply{
		{{"right", "", "c^2 - c - 1 = 0\nc = phi"}, {"wrong", "loses a solution", "c^2 = c - 1"}, {"close", "c > 0", "c^2 = c + 1\nc = (1 ± √5)/2"}},
		{{"right", "all 11 cases", "E - (1-p)E = 1\nE = 1/p"}, {"wrong", "At p = 1/3 it does not hold for E = 3", "E = 1/(1-p)"}},
		{{"right", "", "3S = 1 - 4^-m\nS = 1/3 - 1/(3*4^m)"}, {"wrong", "At m = 1", "3S = 1 - 1/4^(m+1)"}},
		{{"right", "", "ay >= bx - 1 >= ax + x - 1 >= ax"}, {"wrong", "(2, 3, 1, 1)", ">= bx"}, {"close", "2 different steps", ">= ax"}},
		{{"right", "", `\delta_x > 1/(2(x+1)^2) > 1/(2(x+1)(x+2))`}, {"wrong", "At x = 1", "> 1/(2x(x+1))"}, {"close", "skips", "> 1/(2(x+1)(x+2))"}},
		{{"right", "", "< ln 12366 + γ + 1/24732\n< 9.99993 + 0.00005\n< 10"}, {"wrong", "about 9.999922", "< ln 12366 + gamma"}, {"close", "", "< 10"}},
		{{"right", "", "1/x + E(x-1) ¦ E(x+1) - 1/(1+x)"}, {"close", "form", "(xE(x-1)+1)/x"}},
		{{"right", "", "-ln(1-t)"}, {"wrong", "At t = −1/2", "t"}},
	} {
		wantReplies(t, boxes[i], replies...)
	}

	// With keys: a line, its reason, a check, and a line that is pasted with its own.
	solve := boxes[1]
	solve.MustElement("input").MustInput("E - (1-p)E = 1")
	page.Keyboard.MustType(input.Tab)
	page.MustInsertText("collect <E>")
	page.Keyboard.MustType(input.Enter)
	page.MustEval(`() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", "pE = 1, because 1 - (1-p) = p\r\npE^2 = E");
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
	}`)
	page.Keyboard.MustType(input.Enter)
	wantReply(t, solve, "wrong", "Line 3, read as p·E^2 = E, gains a solution.")
	const written = "E - (1-p)E = 1 # collect <E>\npE = 1 # because 1 - (1-p) = p\npE^2 = E"
	if got := solve.MustEval(`() => { this.box.restore(this.box.text()); return this.box.text() }`).Str(); got != written {
		t.Errorf("the box keeps %q, want %q", got, written)
	}
	boxes[3].Answer(">= bx - 1 # the determinant is ±1\n>= (a+1)x - 1 # b > a\n> ax")
	boxes[5].Answer(boxes[5].Model())
	boxes[6].Answer("1 + (x E(x-1) - x + 1)/x\n...\n\\sqrt[3]{x^3}/x^2 + log_3(3) E(x-1)")
	for _, i := range []int{0, 4} {
		boxes[i].MustEval(`() => this.box.reveal()`)
	}
	wantText(t, page, ".takeaway-revealed", "multiply by")
	page.Resize(900, 2900)
	page.Snap("derivations")
	page.Resize(360, 2400)
	page.Snap("derivations-phone")
	if page.MustEval(`() => [...document.querySelectorAll(".takeaway")].some(e => e.scrollWidth > e.clientWidth)`).Bool() {
		t.Error("a derivation is wider than a phone")
	}
}

func TestAWorksheetReadsAsItsKey(t *testing.T) {
	html := htmlOf(t, charts.Answer("Whole?", 2048), charts.Answer("Fraction?", big.NewRat(2048, 1)), charts.Answer("Near?", 2048).Within(1),
		coin.Using(harmonic).Without("sum", "E(x)"),
		ask.Rule("When is n lost?", "n", ask.Range(0, 9), func(n int) bool { return n%2 == 0 }))
	boxes := open(t, html+regexp.MustCompile(`<script [^>]*class="takeaway-key">.*?</script>`).ReplaceAllString(html, "")).Boxes()
	key, sheet := boxes[:5], boxes[5:]
	wantReplies(t, key[0], reply{"right", "Read as 2048.", "2,048 ¦ 2.048"}, reply{"unread", "could mean", "498.000"})
	wantReplies(t, sheet[0], reply{"recorded", "Read as 2048.", "2,048 ¦ 2.048"}, reply{"unread", "could mean", "498.000"})
	for _, box := range []rig.Box{key[1], key[2], sheet[1], sheet[2]} {
		wantReplies(t, box, reply{"unread", "could mean", "2,048"})
	}
	wantReplies(t, key[3], reply{"wrong", "without E(x)", "E(x) - E(x-1)"})
	wantReplies(t, sheet[3], reply{"recorded", "without E(x)", "E(x) - E(x-1)"}, reply{"recorded", "without sum", "sum(k=x..x, 1/k)"})
	wantReplies(t, key[4], reply{"right", "not (n is odd)", "won when n is odd"})
	wantReplies(t, sheet[4], reply{"recorded", "not (n is odd)", "won when n is odd"})
}
