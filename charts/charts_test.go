package charts

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/components"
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
		"times and numbers cannot share an axis":     plot(line, VLine("now", time.Now())),
		"an axis of times cannot be logarithmic":     plot(Mark("m", 1, time.Now())).LogY(),
		"not of the same kind as frame 0":            Slider("i", 0, 1, func(i int) PlotFigure { return plot([]Layer{line, Mark("m", time.Now(), 1)}[i]) }),
		"bins cannot be -1 wide":                     plot(Bars("L", Bins([]int{1}, -1))),
		"the limit is 2000 bins":                     plot(Bars("L", Bins([]int{1, 1e9}, 1))),
		"no data to draw. Not drawn: 1 point (NaN":   Histogram("T", "x", []float64{math.NaN()}),
		"both axes linear":                           plot(line).Equal().LogX(),
		"1001 by 1001 cells":                         HeatMap("T", "x", "y", 1000, 1000, func(x, _ int) int { return never(x) }),
		`"empty": there is no data`:                  HeatMap("empty", "x", "y", -1, 3, func(x, _ int) int { return x }),
		"limit of 2000 nodes":                        Tree("T", 0, 1e9, func(n int) []int { return []int{n, n} }).Label(func(int) string { return "" }),
		`"T": the children function is nil`:          Tree("T", 1, 2, nil),
		"the Label function is nil":                  Tree("T", 1, 2, countDown).Label(nil),
		"the Group function is nil":                  Tree("T", 1, 2, countDown).Group(nil),
		"the Edge function is nil":                   Tree("T", 1, 2, countDown).Edge(nil),
		"the frame function is nil":                  Slider[PlotFigure]("k", 1, 2, nil),
		"frame 1 is nil":                             Slider("k", 1, 2, func(int) Drawing { return nil }),
		"the value function is nil":                  HeatMap[int, int]("T", "x", "y", 1, 1, nil),
		`"Each": the y function is nil`:              plot(Line("Each", Each[int, int](1, 2, nil))),
		`"Curve": the y function is nil`:             plot(Line("Curve", Curve[int, int](1, 200, nil))),
		`"Geometric": the y function is nil`:         plot(Between("Geometric", Each(1, 2, same), Geometric[int, int](1, 9, 3, nil))),
		`"T": the option function is nil`:            plot(line).Options(nil),
		`"L": the option function is nil`:            plot(line.Options(nil)),
		"no region between named values":             plot(Between("L", Named([]string{"a"}, []int{1}), Each(1, 2, same))),
		"takes no other":                             plot(line).Options(echarts.WithInitializationOpts(opts.Initialization{Theme: "chalk"})),
		`"50%" is not a number of pixels`:            plot(line).Options(echarts.WithInitializationOpts(opts.Initialization{Height: "50%"})),
		"the nodes print as more than the limit":     Tree("T", "a", 1000, func(s string) []string { return []string{s + s} }),
		`"go-echarts page": the page is nil`:         EChartsPage(nil),
		`charts: "Untitled": there is no data`:       EChartsPage(components.NewPage()),
		"depth -1":                                   Tree("T", 0, -1, countDown),
		`"pink" is not in the palette`:               Tree("T", 0, 1, countDown).Color("a", "pink"),
		"from 5 to 4 there are 0":                    Slider("k", 5, 4, func(int) PlotFigure { return plot(line) }),
		"frame 2: layer":                             Slider("k", 1, 3, func(k int) PlotFigure { return plot(Line("L", XY([]int{1}, make([]int, k)))) }),
		"frame 1: its axes are not of the same kind": Slider("k", 0, 1, func(k int) Drawing { return []Drawing{plot(line), plot(line).LogY()}[k] }),
		"cannot start at 9":                          Slider("k", 0, 1, func(int) PlotFigure { return plot(line) }).Start(9),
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
	encoded, err := json.Marshal(s.series[0].data)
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

// axesOf returns a frame's x and y axes as the browser gets them.
func axesOf(t rapid.TB, frame frameSpec) []opts.XAxis {
	var option struct{ XAxis, YAxis []opts.XAxis }
	if err := json.Unmarshal(frame.Options[0], &option); err != nil {
		t.Fatal(err)
	}
	return []opts.XAxis{option.XAxis[0], option.YAxis[0]}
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
		for _, datum := range s.series[0].data {
			for i, a := range axesOf(t, spec.Frames[0]) {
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
	for _, encoded := range spec.Series.Values {
		var s series
		if err := json.Unmarshal(encoded, &s); err != nil {
			t.Fatal(err)
		}
		colors = append(colors, fmt.Sprint(s.Name, " ", s.Color))
	}
	if got, want := strings.Join(colors, ", "), "fixed orange, growing green, asked blue, growing green, growing green"; got != want {
		t.Errorf("the series are %s, want %s", got, want)
	}
	for _, frame := range spec.Frames {
		if axes := axesOf(t, frame); axes[0].Min != 0.0 || axes[0].Max != 20.8 || axes[1].Max != 20.8 {
			t.Errorf("a frame has the axes %+v", axes)
		}
	}
	refitted, _ := stage(slider.scenes, true)
	for k, want := range []float64{3.12, 10.4, 20.8} {
		if got := axesOf(t, refitted.Frames[k])[0].Max; got != want {
			t.Errorf("refitted, frame %d ends at %v, want %v", k, got, want)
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

func TestSliderHoldsAsMuchAsItsLimitsSay(t *testing.T) {
	slider := Slider("k", 1, maxFrames, func(k int) PlotFigure {
		return plot(Line("L", Each(1, maxSliderPoints/maxFrames, func(x int) float64 { return math.Sin(float64(k) + float64(x)/7) })))
	})
	spec, err := stage(slider.scenes, false)
	size := 0
	for _, column := range spec.Columns.Values {
		size += len(column)
	}
	if err != nil || slider.err != nil || size > 44<<20 {
		t.Errorf("the points take %d MB of the 48 (%v, %v)", size>>20, err, slider.err)
	}
}

// The constructors of go-echarts bring in a template engine, with which linking a cell takes far longer.
func TestFiguresLinkNoTemplateEngine(t *testing.T) {
	program := filepath.Join(t.TempDir(), "main.go")
	source := `package main
import "github.com/takeaway/takeaway/charts"
func main() {
	charts.Plot("", "", "", charts.Line("", charts.Indexed([]int{1})).Options()).Options().HTML()
	charts.ECharts(nil).HTML()
}`
	if err := os.WriteFile(program, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	linked, err := exec.Command("go", "build", "-ldflags=-s -w -dumpdep", "-o", program+".exe", program).CombinedOutput()
	if err != nil || !bytes.Contains(linked, []byte("charts.ECharts")) {
		t.Fatalf("%v: %.2000s", err, linked)
	}
	if bytes.Contains(linked, []byte("<ReflectMethod>")) {
		t.Error("something finds methods by name, so the linker keeps them all")
	}
}
