package figuretest

import (
	"fmt"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"testing"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"

	"github.com/takeaway/takeaway/charts"
	"github.com/takeaway/takeaway/kernel/display"
	"github.com/takeaway/takeaway/solvers/autonim"
	"github.com/takeaway/takeaway/solvers/bezout"
	"github.com/takeaway/takeaway/solvers/game"
	"github.com/takeaway/takeaway/solvers/halving"
	"github.com/takeaway/takeaway/solvers/wythoff"
)

func lostPairs(k int) charts.PlotFigure {
	last := wythoff.Pair(k)
	return charts.Plot(fmt.Sprint("The lost positions up to ", last), "first pile", "second pile",
		charts.Segment("slopes φ and 1/φ", 0, 0, 34/math.Phi, 34).Faint(),
		charts.Segment("slopes φ and 1/φ", 0, 0, 34, 34/math.Phi).Faint(),
		charts.Scatter("lost", charts.Pairs(wythoff.Pairs(k+1)).Mirrored()),
		charts.Mark(last.String(), last.A, last.B).Color(charts.Orange)).Equal()
}

func crossing(target int) charts.PlotFigure {
	x := autonim.Threshold(target)
	return charts.Plot(fmt.Sprintf("E(x) reaches %d at x = %d", target, x), "coins x", "expected turns",
		charts.Steps("E(x)", charts.Each(x-3, x+2, autonim.EFloat)).Dots(),
		charts.HLine(fmt.Sprint(target, " turns"), target),
		charts.Mark(fmt.Sprintf("E(%d) = %.5f", x, autonim.EFloat(x)), x, autonim.EFloat(x)))
}

func inverse(u float64) float64 { return 1 / u }

func outcome(n int) string {
	if halving.Lost(n) {
		return "lost"
	}
	return "won"
}

func halve(from, to int) string {
	if to == from-1 {
		return "subtract 1"
	}
	return "halve"
}

func ownBar() *echarts.Bar {
	bar := echarts.NewBar()
	bar.SetGlobalOptions(echarts.WithTitleOpts(opts.Title{Title: "Games won", Subtitle: "built with go-echarts"}))
	return bar.SetXAxis([]string{"Mon", "Tue", "Wed"}).
		AddSeries("first", []opts.BarData{{Value: 3}, {Value: 5}, {Value: 2}}).
		AddSeries("second", []opts.BarData{{Value: 4}, {Value: 1}, {Value: 6}})
}

// gallery is one figure of each kind, as the lessons use them.
func gallery() []display.Figure {
	type interval struct{ p, q, r, s int }
	coprime := func(lost bool) charts.Points {
		return charts.Lattice(40, 40, func(a, b int) bool {
			p := bezout.Position{A: a, B: b}
			return a*b > 0 && big.NewRat(int64(a), int64(b)).Denom().Int64() == int64(b) && bezout.Lost(p) == lost
		})
	}
	counts := autonim.Simulate(100, 5000, 1)
	sum := game.Sum(game.New(wythoff.Moves), game.New(halving.Moves))
	return []display.Figure{
		charts.Slider("k", 0, 12, lostPairs).Start(9),
		charts.Plot("H(N) grows like N²", "N", "winning positions",
			charts.Line("2N²/π²", charts.Curve(1, 1e9, func(n float64) float64 { return 2 * n * n / (math.Pi * math.Pi) })).Color(charts.Orange),
			charts.Scatter("H(N)", charts.Geometric(10, 1e9, 9, bezout.H)),
			charts.Mark("H(100) = 2043", 100, bezout.H(100))).LogX().LogY(),
		charts.Plot("The second player's share", "n", "share of 1…n that is lost",
			charts.Line("share", charts.Each(1, 1000, func(n int) *big.Rat { return big.NewRat(int64(halving.CountLost(n)), int64(n)) })),
			charts.HLine("1/3", big.NewRat(1, 3))).LogX().Caption("It crosses 1/3 again and again, ever closer."),
		charts.Plot("The expected number of turns", "coins x", "turns",
			charts.Line("E(x)", charts.Curve(1, 20000, autonim.EFloat)),
			charts.Line("ln x + γ", charts.Curve(1, 20000, func(x float64) float64 { return math.Log(x) + autonim.Gamma })).Dashed(),
			charts.HLine("10 turns", 10), charts.Mark("x = 12367", 12367, autonim.EFloat(12367))),
		charts.Plot("Turns from 100 coins", "turns", "probability",
			charts.Bars("exact", charts.Indexed(autonim.DistributionFloat(100)[:14])),
			charts.Bars("simulated", charts.Each(0, 12, func(k int) float64 { return float64(counts[k]) / 5000 })),
			charts.VLine("mean", autonim.EFloat(100))),
		charts.Plot("The two moves from (8, 5)", "a", "b",
			charts.Scatter("", charts.Lattice(9, 6, nil)).Faint(),
			charts.Polygon("area 1", charts.Pairs([][2]int{{0, 0}, {5, 3}, {8, 5}, {3, 2}})),
			charts.Arrow("take (3, 2)", 8, 5, 5, 3).Color(charts.Orange),
			charts.Mark("(8, 5)", 8, 5), charts.Mark("P", 5, 3), charts.Mark("Q", 3, 2)).Equal(),
		charts.Plot("Who wins Bézout's game", "a", "b", charts.Scatter("won", coprime(false)), charts.Scatter("lost", coprime(true))).Equal(),
		charts.HeatMap("Grundy values", "first pile", "second pile", 17, 17, func(a, b int) int { return wythoff.Grundy(wythoff.Position{A: a, B: b}) }).
			Values("Grundy value").Highlight("lost", 0),
		charts.Tree("The Stern–Brocot tree", interval{0, 1, 1, 0}, 4, func(i interval) []interval {
			return []interval{{i.p, i.q, i.p + i.r, i.q + i.s}, {i.p + i.r, i.q + i.s, i.r, i.s}}
		}).Label(func(i interval) string { return fmt.Sprintf("%d/%d", i.p+i.r, i.q+i.s) }),
		charts.Tree("Every game from 12", 12, 3, halving.Moves).Group(outcome).Color("lost", charts.Orange).Edge(halve),
		charts.Plot("What the methods cost", "method", "steps", charts.Bars("", charts.Named([]string{"brute force", "linear", "sublinear"}, []int{5e7, 1e4, 464})).Labelled()).LogY(),
		charts.ECharts(ownBar()),
		charts.Slider("target", 2, 15, crossing).Refit().Start(10),
		charts.Plot("A sliver", "u", "height",
			charts.Between("between the curve and the step", charts.Curve(1.0, 2, inverse), charts.XY([]int{1, 2}, []float64{0.5, 0.5})),
			charts.Steps("1/k, for k the next whole number", charts.XY([]int{1, 2, 3}, []float64{1. / 2, 1. / 3, 1. / 3})).Labelled(),
			charts.Line("1/u", charts.Curve(0.9, 3, inverse))),
		charts.Board("Wythoff's game", wythoff.Position{A: 11, B: 14}, wythoff.Moves, wythoff.Lost).Grid("first pile", "second pile").
			Caption("Take coins from one pile, or as many from each. Whoever takes the last coin wins."),
		charts.Board("Bézout's game", bezout.Position{A: 34, B: 21}, bezout.Moves, bezout.Lost, bezout.Position{A: 12, B: 19}).Grid("a", "b"),
		charts.Board("Subtract or halve", 100, halving.Moves, halving.Lost, 1000).Number().Describe(halve),
		charts.Board("Two games at once", game.Pair[wythoff.Position, int]{Left: wythoff.Position{A: 3, B: 4}, Right: 9}, sum.Moves, sum.Lost).
			Piles("first pile", "second pile", "number to halve"),
		charts.Robots("Auto-Nim", 100, autonim.Moves).Caption("Each robot takes a random number of the coins that are left."),
		charts.Answer("What share of the starts does the second player win?", big.NewRat(1, 3), "Count those up to 1000."),
	}
}

// Every figure follows the theme and fits the window, from a desktop's down to a phone's.
func TestGallery(t *testing.T) {
	figures := gallery()
	page := show(t, figures...)
	page.MustEval(`() => {
		for (const board of document.querySelectorAll("[data-kind=board]")) board.querySelector(".takeaway-move:nth-child(2)").click();
		for (const action of ["thousand", "turn", "turn"]) document.querySelector("[data-action=" + action + "]").click();
		document.querySelector(".takeaway-input").value = "0,333";
		document.querySelector("[data-action=check]").click();
	}`)
	page.Until(`() => !document.querySelector("[data-turn=computer]")`)
	page.MustEval(`() => document.querySelectorAll("[data-action=hint]").forEach(hint => hint.click())`)

	for _, width := range []int{900, 360} {
		for _, theme := range []string{"light", "dark"} {
			page.Resize(width, 900)
			page.PreferDark(theme == "dark")
			settle(page)
			if n := page.Count(".takeaway[data-state=ready][data-theme=" + theme + "]"); n != len(figures) {
				t.Errorf("%d wide: %d of %d figures are drawn in the %s theme", width, n, len(figures), theme)
			}
			overflowing := page.MustEval(`() => [...document.querySelectorAll(".takeaway, .takeaway:not([data-kind=tree]) .takeaway-body > .takeaway-scroll")]
				.filter(e => e.scrollWidth > e.clientWidth).map(e => e.closest("[id]").id).join(" ")`).Str()
			if overflowing != "" {
				t.Errorf("%d wide: %s overflow", width, overflowing)
			}
			if dir := os.Getenv("TAKEAWAY_SCREENSHOTS"); dir != "" {
				page.Resize(width, 12000)
				settle(page)
				for i := range figures {
					page.MustElement(fmt.Sprint("#f", i)).MustScreenshot(filepath.Join(dir, fmt.Sprintf("figure-%d-%s-%02d.png", width, theme, i)))
				}
			}
		}
	}
}
