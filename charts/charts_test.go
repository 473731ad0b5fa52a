package charts

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/big"
	"strings"
	"testing"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"pgregory.net/rapid"
)

// Every run tries the same cases, unless -rapid.seed says otherwise.
func init() { flag.Set("rapid.seed", "1") }

type figure interface {
	HTML() (string, error)
	String() string
}

func same(n int) int { return n }

func countDown(n int) []int { return []int{n - 1}[:min(n, 1)] }

// rook lists the moves of two-pile Nim, whose table grows as the cube of the piles.
func rook(p [2]int) (moves [][2]int) {
	for a := range p[0] {
		moves = append(moves, [2]int{a, p[1]})
	}
	for b := range p[1] {
		moves = append(moves, [2]int{p[0], b})
	}
	return moves
}

func plot(layers ...Layer) PlotFigure { return Plot("T", "x", "y", layers...) }

func TestBadInputIsNamed(t *testing.T) {
	line := Line("L", Each(1, 3, same))
	never := func(int) int { panic("a function was called though its input is over the limit") }
	for want, f := range map[string]figure{
		`charts: "T": there is no data to draw`: plot(),
		"no data":                               plot(Line("L", Each(1, 0, same)), HLine("h", 1)),
		"no data to draw. Not drawn: 1 point of “L”": plot(Line("L", Indexed([]float64{math.NaN()}))),
		"zero or negative on a log axis":             plot(Line("L", Indexed([]int{0, -1}))).LogY(),
		`layer "L": there are 2 x values but 1 y`:    plot(Line("L", XY([]int{1, 2}, []int{1}))),
		"1 names but 0 values":                       plot(Bars("L", Named([]string{"a"}, []int{}))),
		"501 names":                                  plot(Bars("L", Named(make([]string, 501), make([]int, 501)))),
		"names cannot stand on a log axis":           plot(Bars("L", Named([]string{"a"}, []int{1}))).LogX(),
		"element 0, a [3]int, is not a pair":         plot(Scatter("L", Pairs([][3]int{{}}))),
		"element 1, a <nil>, is not a pair":          plot(Scatter("L", Pairs([]any{[]int{1, 2}, nil, "x"}))),
		"18446744073709551616 points are more than":  plot(Line("L", Each(math.MinInt, math.MaxInt, never))),
		"the layers hold more than":                  plot(line, Line("M", Each(1, maxPoints, same))),
		"a lattice of 1000000001 by 1":               plot(Scatter("L", Lattice(int(1e9), 0, nil))),
		"the lattice has more than":                  plot(Scatter("L", Lattice(500, 500, nil))),
		"a curve cannot run from 0 to +Inf":          plot(Line("L", Curve(0, math.Inf(1), math.Sin))),
		"not 5 values from 0 to 9":                   plot(Line("L", Geometric(0, 9, 5, never))),
		`"red" is not in the palette`:                plot(line.Color("red")),
		"a layer comes from":                         plot(Layer{}),
		"the x axis cannot run from 2 to NaN":        plot(line).XRange(2, math.NaN()),
		"logarithmic, so it cannot start at 0":       plot(line).YRange(0, 5).LogY(),
		"both axes linear":                           plot(line).Equal().LogX(),
		"1001 by 1001 cells":                         HeatMap("T", "x", "y", 1000, 1000, func(x, _ int) int { return never(x) }),
		`"empty": there is no data`:                  HeatMap("empty", "x", "y", -1, 3, func(x, _ int) int { return x }),
		"limit of 2000 nodes":                        Tree("T", 0, 1e9, func(n int) []int { return []int{n, n} }).Label(func(int) string { return "" }),
		"depth -1":                                   Tree("T", 0, -1, countDown),
		`"pink" is not in the palette`:               Tree("T", 0, 1, countDown).Color("a", "pink"),
		"from 5 to 4 there are 0":                    Slider("k", 5, 4, func(int) PlotFigure { return plot(line) }),
		"frame 2: layer":                             Slider("k", 1, 3, func(k int) PlotFigure { return plot(Line("L", XY([]int{1}, make([]int, k)))) }),
		"frame 1: its axes are not of the same kind": Slider("k", 0, 1, func(k int) Drawing { return []Drawing{plot(line), plot(line).LogY()}[k] }),
		"cannot start at 9":                          Slider("k", 0, 1, func(int) PlotFigure { return plot(line) }).Start(9),
		"closes a cycle":                             Board("T", 0, func(n int) []int { return []int{(n + 1) % 3} }, nil).Number().Label(func(int) string { return "" }),
		"limit of 100000 positions, such as -":       Board("T", 5, func(n int) []int { return []int{n - 1} }, nil),
		"limit of 3000000 moves":                     Board("T", [2]int{200, 200}, rook, nil).Grid("a", "b"),
		"says that 2 is won, but none of its moves":  Board("T", 2, countDown, func(n int) bool { return n == 0 }),
		"the moves function is nil":                  Board("T", 2, nil, nil),
		"the position 2 is not 2 integers":           Board("T", 2, countDown, nil).Grid("a", "b"),
		"the position -1 is not 1 integer":           Board("T", -1, func(int) []int { return nil }, nil).Number(),
		"each pile needs a name":                     Board("T", 2, countDown, nil).Piles(),
		"[201 0] is off the grid":                    Board("T", [2]int{201, 0}, rook, nil).Grid("a", "b"),
		"no move from the start":                     Robots("T", 0, countDown),
		"the number is nil":                          Answer("T", (*big.Int)(nil)),
		"nobody can type the number NaN":             Answer("T", math.NaN()),
		"about 10,000 digits":                        Answer("T", new(big.Int).Lsh(big.NewInt(1), 40_000)),
		"-1 is not a tolerance":                      Answer("T", 1).Within(-1),
		"a string is not a number":                   Answer("T", 1).Slip("2", "no"),
		"the chart is nil":                           ECharts((*echarts.Bar)(nil)),
		"is nil, or not one":                         ECharts(nil),
		`"Untitled": there is no data`:               ECharts(echarts.NewBar()),
		`holds +Inf, which go-echarts cannot draw`:   ECharts(echarts.NewBar().AddSeries("s", []opts.BarData{{Value: math.Inf(1)}})),
	} {
		if _, err := f.HTML(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", f, err, want)
		}
	}
}

func TestZeroFiguresAreErrors(t *testing.T) {
	for _, f := range []figure{PlotFigure{}, HeatFigure{}, TreeFigure[int]{}, SliderFigure{}, BoardFigure[int]{}, RobotsFigure{}, AnswerFigure{}, EChartsFigure{}} {
		if _, err := f.HTML(); err == nil {
			t.Errorf("a zero %T (%s) gives no error", f, f)
		}
	}
}

// sent returns the data of a plot's first series as the browser gets it.
func sent(t *testing.T, p PlotFigure) string {
	t.Helper()
	s, err := p.scene()
	if err != nil {
		t.Fatal(err)
	}
	encoded, err := json.Marshal(s.series[0].Option.Data)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

func TestPoints(t *testing.T) {
	type pile uint8
	type private struct {
		a pile
		b *big.Rat
	}
	for want, points := range map[string]Points{
		"[[254,0.1],[255,0.1]]":                              Each(254, 255, func(pile) float32 { return 0.1 }),
		"[[-1,1],[0,0],[1,1]]":                               Each(-1, 1, func(n int8) int8 { return n * n }),
		"[[1,1],[2,2],[3,3]]":                                Curve(1, 3, same),
		"[[10,10],[100,100],[1000,1000]]":                    Geometric(10, 1000, 3, same),
		`[[1,0.25,"","1/4"],[null,null]]`:                    Pairs([]private{{1, big.NewRat(1, 4)}, {2, nil}}),
		`[[0,9007199254740992,"","9007199254740993"]]`:       Indexed([]int64{1<<53 + 1}),
		"[[0,1],[null,null],[null,null],[3,2]]":              Indexed([]float64{1, math.NaN(), math.Inf(-1), 2}),
		"[[null,null]]":                                      Indexed([]*big.Int{new(big.Int).Lsh(big.NewInt(1), 2000)}),
		"[[0,0],[0,1],[1,1],[1,0]]":                          Lattice(1, 1, func(x, y int) bool { return x <= y }).Mirrored(),
		"[[0,1],[1,2],[0,3]]":                                Named([]string{"a", "b", "a"}, []int{1, 2, 3}),
		`[[9223372036854776000,7,"9223372036854775807",""]]`: Curve(math.MaxInt64, math.MaxInt64, func(int64) int { return 7 }),
	} {
		if got := sent(t, plot(Line("", points))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := sent(t, plot(Polygon("", Indexed([]float64{1, 2, math.NaN(), 1})))); got != "[]" {
		t.Errorf("a polygon with a corner missing is sent as %s", got)
	}
}

func TestSamplesSuitTheAxis(t *testing.T) {
	for i, p := range Geometric(1, 1e18, 19, same).list {
		if want := math.Pow10(i); p.x.value != want {
			t.Errorf("step %d is %v", i, p.x.value)
		}
	}
	curve := Line("", Curve(1, 1e8, math.Sqrt))
	if !strings.Contains(sent(t, plot(curve).LogX()), "[100,10]") || !strings.Contains(sent(t, plot(curve)), "[50000000.5,") {
		t.Error("a curve is not sampled evenly along its axis")
	}
	if n := len(Curve(1e15, 1e15+100, math.Sqrt).list); n != curveSamples {
		t.Errorf("a short curve far from zero has %d points", n)
	}
}

// Whatever the values, a plot is an error or has finite axes that hold all that it draws.
func TestAxesHoldTheirValues(t *testing.T) {
	values := rapid.SliceOfN(rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{0, 1, 5e-324, 1e300, -1e300, math.NaN()})), 3, 3)
	rapid.Check(t, func(t *rapid.T) {
		layer := rapid.SampledFrom([]func(string, Points) Layer{Scatter, Bars}).Draw(t, "layer")
		p := plot(layer("", XY(values.Draw(t, "xs"), values.Draw(t, "ys"))))
		p.x.log, p.y.log = rapid.Bool().Draw(t, "log x"), rapid.Bool().Draw(t, "log y")
		p.equal = p.x.log == p.y.log && rapid.Bool().Draw(t, "equal")
		s, err := p.scene()
		if err != nil {
			t.Fatal(err)
		}
		spec, err := stage([]scene{s}, false)
		if s.empty != (err != nil) {
			t.Fatalf("empty is %v and the error is %v", s.empty, err)
		}
		for _, datum := range s.series[0].Option.Data.([][]any) {
			for i, a := range []opts.XAxis{spec.Frames[0].X, spec.Frames[0].Y} {
				low, v, high := a.Min.(float64), datum[i].(float64), a.Max.(float64)
				if !(low <= v && v <= high && low < high) || math.IsInf(high-low, 0) || a.Type == "log" && low <= 0 {
					t.Fatalf("%v is on a %s axis from %v to %v", v, a.Type, low, high)
				}
			}
		}
	})
}

func TestFramesShareAxesColoursAndSeries(t *testing.T) {
	slider := Slider("k", 0, 2, func(k int) PlotFigure {
		layers := []Layer{Line("fixed", Each(0, 3, same)), Scatter("growing", Each(1, 10*k, same)), Line("asked", Each(0, 1, same)).Color(Blue)}
		return plot(layers[k%2:]...)
	})
	spec, _ := stage(slider.scenes, false)
	var colors []string
	for _, encoded := range spec.Series {
		var s series
		if err := json.Unmarshal(encoded, &s); err != nil {
			t.Fatal(err)
		}
		colors = append(colors, fmt.Sprint(s.Option.Name, " ", s.Color))
	}
	if got, want := strings.Join(colors, ", "), "fixed orange, growing green, asked blue, growing green, growing green"; got != want {
		t.Errorf("the series are %s, want %s", got, want)
	}
	for _, frame := range spec.Frames {
		if frame.X.Min != 0.0 || frame.X.Max != 20.8 || frame.Y.Max != 20.8 {
			t.Errorf("a frame has the axes %+v and %+v", frame.X, frame.Y)
		}
	}
}

func TestMethodsLeaveTheirReceiverAlone(t *testing.T) {
	name := func(int) string { return "changed" }
	p, tree, board := plot(Line("a", Each(0, 1, same))), Tree("T", 2, 2, countDown).Color("", Blue), Board("T", 2, countDown, nil)
	html := func() string {
		a, _ := p.HTML()
		b, _ := tree.HTML()
		c, _ := board.HTML()
		return a + b + c
	}
	before := html()
	_ = p.With(Mark("m", 1, 1)).LogX().Caption("c")
	_ = tree.Label(name).Group(name).Color("", Gold)
	_ = board.Label(name).Number().Describe(func(int, int) string { return "" })
	if html() != before {
		t.Error("a figure changed")
	}
}

func TestLargeBoardIsCompact(t *testing.T) {
	small, _ := Board("T", [2]int{1, 1}, rook, nil).Grid("a", "b").HTML()
	large, err := Board("T", [2]int{40, 40}, rook, nil).Grid("a", "b").HTML()
	if extra := len(large) - len(small); err != nil || extra > 25_000 {
		t.Errorf("1,681 positions and 67,240 moves take %d bytes (%v)", extra, err)
	}
}
