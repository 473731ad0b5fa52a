package figuretest

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/event"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/takeaway/takeaway/charts"
	"github.com/takeaway/takeaway/kernel/display"
	"github.com/takeaway/takeaway/notebooks/internal/rig"
	"github.com/takeaway/takeaway/solvers/halving"
)

// keys focuses an element and types.
func keys(page *rig.Page, selector string, typed ...input.Key) {
	page.MustElement(selector).MustFocus()
	page.Keyboard.MustType(typed...)
}

// middle returns the middle of an element, scrolled into view.
func middle(e *rod.Element) proto.Point {
	e.MustEval(`() => this.scrollIntoView({block: "nearest"})`)
	box := e.MustShape().Box()
	return proto.Point{X: box.X + box.Width/2, Y: box.Y + box.Height/2}
}

// drawnText waits for a chart to draw a text.
func drawnText(page *rig.Page, text string) *rod.Element {
	return page.MustElementX(`//*[local-name() = "text"][. = "` + text + `"]`)
}

// click clicks where a shape is drawn. The events go to the chart, and not to its shapes.
func click(page *rig.Page, shape *rod.Element) {
	at := middle(shape)
	page.Mouse.MustMoveTo(at.X, at.Y).MustClick("left")
}

func TestTooltipsAreExactByKeyboardMouseAndTouch(t *testing.T) {
	huge, _ := new(big.Int).SetString("123456789012345678901234567891", 10)
	page := show(t,
		charts.Plot("Counts", "N", "H", charts.Scatter("exact", charts.XY([]int64{100, 1<<53 + 1}, []int64{2043, 202642367520564145})),
			charts.Mark("far", huge, big.NewRat(1, 3))).LogX().LogY(),
		charts.Plot("Two", "x", "y", charts.Line("up", charts.Indexed([]int{1, 2, 3})), charts.Bars("down", charts.Indexed([]float64{0.5, 0.25, 0.125}))),
		charts.HeatMap("Table", "a", "b", 2, 1, func(a, b int) uint64 { return 1<<60*uint64(a) + uint64(b) }).Highlight("nought", 0),
		charts.Tree("Tree", 6, 2, halving.Moves).Group(outcome))

	keys(page, "#f0 .takeaway-chart", input.End)
	wantText(t, page, "#f0 .takeaway-values", "N 9007199254740993", "H 202642367520564145")
	page.Keyboard.MustType(input.ArrowUp)
	wantText(t, page, "#f0 .takeaway-values", "far", huge.String(), "1/3 ≈ 0.3333333333")

	page.MustElement("#f1 .takeaway-chart").MustHover()
	wantText(t, page, "#f1 .takeaway-values", "x 1 up 2 down 0.25")
	click(page, drawnText(page, "up"))
	tap(t, page, "#f1 .takeaway-chart")
	if got := text(page, "#f1 .takeaway-values"); got != "x 1 down 0.25" {
		t.Errorf("with one series hidden, a tap shows %q", got)
	}

	keys(page, "#f2 .takeaway-chart", input.ArrowRight)
	wantText(t, page, "#f2 .takeaway-values", "a 0 b 0 value 0 nought")
	page.Keyboard.MustType(input.ArrowRight, input.ArrowUp)
	wantText(t, page, "#f2 .takeaway-values", "a 1 b 1 value 1152921504606846977")

	keys(page, "#f3 .takeaway-chart", input.ArrowRight, input.ArrowUp, input.ArrowUp)
	wantText(t, page, "#f3 .takeaway-values", "6 depth 0 lost")
	if !page.MustEval(`() => [...document.querySelectorAll('#f3 svg path[fill="#0072b2"]')].some(e => e.getBoundingClientRect().width > 8)`).Bool() {
		t.Error("the tree's legend has no swatch")
	}
}

func TestSlider(t *testing.T) {
	page := show(t, charts.Slider("k", 2, 12, lostPairs))
	ticks := func() string {
		return page.MustEval(`() => [...document.querySelectorAll("svg text")].filter(e => /^\d+$/.test(e.textContent)).map(e => e.textContent + e.getAttribute("transform")).join()`).Str()
	}
	pinned := ticks()
	at := func(k int) {
		t.Helper()
		wantText(t, page, ".takeaway-reading", fmt.Sprint("k = ", k))
		wantText(t, page, ".takeaway-title", strings.Split(lostPairs(k).String(), " (a plot")[0])
		// The pairs and their mirror images, of which (0, 0) is its own; and the legend's.
		if dots := page.Count(`svg path[fill="#0072b2"]`); dots != 2*k+2 {
			t.Errorf("frame %d has %d dots", k, dots)
		}
		if now := ticks(); now != pinned || now == "" {
			t.Errorf("the ticks moved from %s to %s", pinned, now)
		}
	}
	at(2)
	press(page, "previous")
	at(2)
	press(page, "next")
	at(3)
	keys(page, ".takeaway-range", input.ArrowRight, input.ArrowRight)
	at(5)
	tap(t, page, ".takeaway-range")
	at(7)
	keys(page, ".takeaway-range", input.End, input.ArrowLeft, input.ArrowLeft)
	press(page, "play")
	page.Until(`() => document.querySelector(".takeaway-range").value === "12"`)
	at(12)
	wantText(t, page, "[data-action=play]", "Play")
}

// Each plot's last point must be drawn where the inspector rings it.
func TestAwkwardValuesAreDrawnInTheirPlaces(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	plot := func(xs, ys []float64) charts.PlotFigure {
		points := charts.XY(xs, ys)
		return charts.Plot(fmt.Sprint(xs, ys), "x", "y", charts.Scatter("", points), charts.Line("line", points).Color(charts.Orange))
	}
	cases := []struct {
		plot charts.PlotFigure
		dots int
		note string
	}{
		{plot([]float64{1, 2, 3, 4, 5, 6}, []float64{1, nan, 2, inf, 3, 2}), 4, "2 points (NaN, infinite"},
		{plot([]float64{0, 1, 10, 100}, []float64{5, -1, 20, 3}).LogX().LogY(), 2, "2 points of “line” (zero or negative on a log axis)"},
		{plot([]float64{0}, []float64{0}), 1, ""},
		{plot([]float64{7}, []float64{-7}).LogX(), 1, ""},
		{plot([]float64{1, 2, 3}, []float64{1e-30, 3e-30, 2e-30}), 3, ""},
		{plot([]float64{1e-200, 1, 1e150}, []float64{1e-40, 1e-25, 1e-30}).LogX().LogY(), 3, ""},
		{plot([]float64{-1e300, 1e300, 1e299}, []float64{1, 2, 3}), 3, ""},
		{plot([]float64{12365, 12366, 12367}, []float64{9.999881, 9.999962, 10.000043}), 3, ""},
		{plot([]float64{1, 1000, 500}, []float64{2, 2, 2}).Equal(), 3, ""},
		{plot([]float64{3, 4, 5}, []float64{2, 6, 5}).LogX().LogY(), 3, ""},
		{plot([]float64{1, 2, 3}, []float64{1, 1e9, 5}).YRange(0, 10), 2, ""},
	}
	var figures []display.Figure
	for _, c := range cases {
		figures = append(figures, c.plot)
	}
	page := show(t, figures...)
	for i, c := range cases {
		id := fmt.Sprint("#f", i)
		wantText(t, page, id, c.note)
		keys(page, id+" .takeaway-chart", input.End)
		got := page.MustEval(`id => {
			const middle = e => { const b = e.getBoundingClientRect(); return [b.x + b.width / 2, b.y + b.height / 2] };
			const dots = [...document.querySelectorAll(id + ' svg path[fill="#0072b2"]')].map(middle);
			const [x, y] = middle(document.querySelector(id + " .takeaway-cursor"));
			const ticks = [...document.querySelectorAll(id + " svg text")].filter(e => /\d/.test(e.textContent)).length;
			return {dots: dots.length, miss: Math.min(1e6, ...dots.map(d => Math.hypot(d[0] - x, d[1] - y))), ticks};
		}`, id)
		if got.Get("dots").Int() != c.dots || got.Get("miss").Num() > 1 || got.Get("ticks").Int() < 3 {
			t.Errorf("%v: got %v, want %d dots, the last in the ring, and ticks", c.plot, got, c.dots)
		}
		page.Snap(fmt.Sprint("awkward-", i))
	}
}

func TestTextStaysText(t *testing.T) {
	const s = `</script><img id=x> {a|b} {c} __f__ $1$ <!--`
	named := func(int) string { return s }
	figures := []display.Figure{
		charts.Plot(s, s, s, charts.Bars(s, charts.Named([]string{s}, []int{2})), charts.Mark(s, 0, 1)).Caption(s),
		charts.HeatMap(s, s, s, 1, 1, func(a, b int) int { return a }).Values(s).Highlight(s+"0", 0),
		charts.Tree(s, 2, 1, halving.Moves).Label(named).Group(named).Edge(func(_, _ int) string { return s }),
		charts.Slider(s, 0, 1, lostPairs),
		charts.Board(s, 5, halving.Moves, nil).Piles(s).Label(named).Describe(func(_, _ int) string { return s }).Caption(s),
		charts.Robots(s, 5, halving.Moves).Caption(s),
		charts.Answer(strings.ReplaceAll(s, "$", `\$`), 1, s),
		display.NewTable(s).Add(s).Title(s),
	}
	page := show(t, figures...)
	for i := range 3 {
		keys(page, fmt.Sprintf("#f%d .takeaway-chart", i), input.ArrowRight)
		wantText(t, page, fmt.Sprintf("#f%d .takeaway-values", i), s)
	}
	if n := strings.Count(text(page, "#f0 svg text"), s); n != 5 {
		t.Errorf("the plot draws the text %d times, want it in the legend, on both axes, the tick and the mark", n)
	}
	for i := range figures {
		wantText(t, page, fmt.Sprint("#f", i), s)
	}
	if page.Count("img") > 0 {
		t.Error("text became an element")
	}
}

func TestLongLineIsSampledButKeepsItsSpikes(t *testing.T) {
	ys := make([]float64, 50_000)
	for i := range ys {
		ys[i] = float64(i%2) / 10
	}
	ys[10_001], ys[30_003] = 1, -1
	page := show(t, charts.Plot("Spikes", "x", "y", charts.Line("", charts.Indexed(ys))).YRange(-1, 1))
	got := page.MustEval(`() => {
		const line = document.querySelector('svg path[stroke="#0072b2"]');
		return {height: line.getBBox().height, points: line.getAttribute("d").split("L").length};
	}`)
	if got.Get("height").Num() < 339 || got.Get("points").Int() > 4000 {
		t.Errorf("got %v, want the whole height of 340 and few points", got)
	}
}

func TestLineKeepsItsGapsAndLonePoints(t *testing.T) {
	nan := math.NaN()
	page := show(t, charts.Plot("Gaps", "x", "y", charts.Line("", charts.Indexed([]float64{1, 2, nan, 3, nan, 2, 1}))))
	pieces := page.MustEval(`() => document.querySelector('svg path[stroke="#0072b2"]').getAttribute("d").match(/M[^M]*L/g).length`).Int()
	if dots := page.Count(`svg path[fill="#0072b2"]`); pieces != 2 || dots != 1 {
		t.Errorf("there are %d pieces and %d dots, want 2 and 1", pieces, dots)
	}
}

// In a close-up a hundredth, to which ECharts rounds a mark line by default, is off the plot.
func TestReferenceLineMeetsItsPoint(t *testing.T) {
	page := show(t, charts.Plot("Thirds", "x", "y", charts.Scatter("", charts.Indexed([]float64{0.3333, 0.3334})),
		charts.HLine("", 1./3).Color(charts.Green), charts.Mark("", 0.5, 1./3).Color(charts.Purple)))
	line, dot := middle(page.MustElement(`svg path[stroke="#008a66"][stroke-dasharray]`)), middle(page.MustElement(`svg path[fill="#b8599a"]`))
	if math.Abs(line.Y-dot.Y) > 1 {
		t.Errorf("the line is at height %v, and its point at %v", line.Y, dot.Y)
	}
}

func TestSliderAxesFollowEachFrame(t *testing.T) {
	page := show(t, charts.Slider("target", 2, 11, crossing).Refit().Start(10))
	wantText(t, page, "svg text", "12 364", "9.9999", "10.0001", "E(12367) = 10.00004")
	keys(page, ".takeaway-range", input.Home)
	if got := text(page, "svg text"); strings.Contains(got, "9.9999") || !strings.Contains(got, "E(4) = 2.08333") {
		t.Errorf("the first frame reads %q", got)
	}
}

func TestUserOptionsLieOverOurs(t *testing.T) {
	squares := charts.Each(1, 3, func(n int) int { return n * n })
	plain := charts.Plot("Ours", "across", "up", charts.Scatter("", squares))
	page := show(t,
		plain.With(charts.Line("", squares).Color(charts.Green).Options(
			echarts.WithLineStyleOpts(opts.LineStyle{Width: 7}),
			echarts.WithMarkLineNameTypeItemOpts(opts.MarkLineNameTypeItem{Type: "average"}))).
			Options(echarts.WithYAxisOpts(opts.YAxis{Inverse: opts.Bool(true), AxisLabel: &opts.AxisLabel{Formatter: opts.FuncOpts(`v => v + " coins"`)}})).
			Options(echarts.WithColorsOpts(opts.Colors{"#123456", "#222222", "#654321"}), echarts.WithTitleOpts(opts.Title{Title: "Theirs"})),
		plain.Options(
			echarts.WithTooltipOpts(opts.Tooltip{Formatter: opts.FuncOpts(`p => "square of " + p.value[0]`)}),
			echarts.WithDataZoomOpts(opts.DataZoom{Type: "slider", Start: 30}),
			echarts.WithEventListeners(event.Listener{EventName: "click", Handler: opts.FuncOpts(`p => { document.title = "clicked " + p.value[1] }`)})),
		charts.HeatMap("Heat", "a", "b", 1, 0, func(a, _ int) int { return a }).
			Options(echarts.WithVisualMapOpts(opts.VisualMap{InRange: &opts.VisualMapInRange{Color: []string{"#ff0000", "#00ff00"}}})))
	page.Snap("options")

	wantText(t, page, "#f0 svg text", "Theirs", "up", "4 coins", "4.66667")
	page.MustElement(`#f0 svg path[stroke="#654321"][stroke-width="7"]`)
	keys(page, "#f0 .takeaway-chart", input.Home)
	dots := page.MustElements(`#f0 svg path[fill="#123456"]`)
	if first, last, ring := middle(dots.First()), middle(dots.Last()), middle(page.MustElement("#f0 .takeaway-cursor")); first.Y > last.Y || math.Abs(ring.Y-first.Y) > 1 {
		t.Errorf("on an inverse axis 1 is at %v, its ring at %v, and 9 at %v", first, ring, last)
	}

	if dots = page.MustElements(`#f1 svg path[fill="#0072b2"]`); len(dots) != 2 {
		t.Fatalf("the user's zoom leaves %d dots", len(dots))
	}
	click(page, dots.Last())
	page.Until(`() => document.title === "clicked 9" && document.body.innerText.includes("square of 3")`)
	page.MustElement(`#f2 svg path[fill^="rgb(0,255,0"]`)
}

func TestManyPointsGoOnACanvas(t *testing.T) {
	page := show(t, charts.Plot("Many", "x", "y", charts.Scatter("all", charts.Lattice(199, 199, nil))))
	keys(page, ".takeaway-chart", input.End)
	wantText(t, page, ".takeaway-values", "x 199 y 199")
	page.Snap("many")
	blue := page.MustEval(`() => [...document.querySelectorAll("canvas")].reduce((sum, canvas) => {
		const pixels = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
		return sum + pixels.filter((v, i) => i % 4 === 2 && v > pixels[i - 2] + 100).length;
	}, 0)`).Int()
	if blue < 200*200 {
		t.Errorf("only %d pixels are blue", blue)
	}

	// Only the tools are drawn in the top right corner.
	const tools = `() => [...document.querySelectorAll("canvas")].some(canvas => canvas.checkVisibility() &&
		canvas.getContext("2d").getImageData(canvas.width - 100, 0, 100, 45).data.some(Boolean))`
	page.Until(tools)
	page.AsPrinted()
	if page.MustEval(tools).Bool() {
		t.Error("the tools are printed")
	}
}

func TestAWideTreeScrollsUnderItsLegend(t *testing.T) {
	page := show(t, charts.Tree("Wide", 100, 5, halving.Moves).Group(outcome))
	page.Resize(360, 900)
	settle(page)
	first := middle(drawnText(page, "lost")).X
	for _, left := range []int{0, 1e4} {
		if !page.MustEval(`left => { const box = document.querySelector(".takeaway-scroll"), was = box.scrollLeft;
			box.scrollLeft = left; return box.scrollLeft !== was }`, left).Bool() {
			t.Fatal("the tree does not scroll")
		}
		rig.Eventually(t, "the legend to be where it was", func() bool { return math.Abs(middle(drawnText(page, "lost")).X-first) < 1 })
	}
}

// The browser is far from the data's time zone, whose clocks go forward in these days.
func TestTimesAndHistograms(t *testing.T) {
	zone, err := time.LoadLocation("Europe/Paris")
	if err != nil {
		t.Fatal(err)
	}
	start := time.Date(2025, 3, 1, 0, 0, 0, 0, zone)
	var days, hours []time.Time
	var heights []float64
	for i, random := 0, rand.New(rand.NewPCG(1, 2)); i < 1461; i++ {
		days, heights = append(days, start.AddDate(0, 0, i)), append(heights, 170+9*random.NormFloat64())
		hours = append(hours, start.AddDate(0, 0, 28).Add(time.Duration(i)*time.Hour))
	}
	type ride struct {
		Day time.Time
		N   int
	}
	page := show(t,
		charts.Plot("Years", "day", "height", charts.Line("all", charts.XY(days, heights)), charts.VLine("then", days[500].UTC())),
		charts.Plot("Hours", "time", "height", charts.Line("all", charts.XY(hours[:40], heights[:40])).Dots()),
		charts.Plot("Days", "day", "rides", charts.Bars("", charts.Pairs([]ride{{days[0], 3}, {days[1], 5}, {days[6], 4}}))),
		charts.Plot("Upright", "n", "day", charts.Scatter("", charts.Indexed(days[:90]))),
		charts.Histogram("Heights", "cm", append(heights, math.NaN())).With(charts.VLine("mean", 170)),
		charts.Histogram("Dice", "pips", []int{1, 2, 2, 3, 6, 6, 6}))
	if err := (proto.EmulationSetTimezoneOverride{TimezoneID: "America/Los_Angeles"}).Call(page); err != nil {
		t.Fatal(err)
	}
	page.Resize(900, 2800)
	page.Reload()
	settle(page)
	page.Snap("times")
	wantText(t, page, "#f0 svg text", "2026", "2028")
	wantText(t, page, "#f1 svg text", "30 Mar", "12:00")
	wantText(t, page, "#f4", "Not drawn: 1 point")
	for id, want := range map[string]string{"#f0": "28 Feb 2029", "#f1": "30 Mar 2025 16:00", "#f2": "7 Mar 2025", "#f3": "29 May 2025", "#f4": " to under ", "#f5": "pips 6"} {
		keys(page, id+" .takeaway-chart", input.End)
		wantText(t, page, id+" .takeaway-cursor", want)
	}
	keys(page, "#f2 .takeaway-chart", input.Equal, input.Equal, input.Equal)
	wantText(t, page, "#f2 svg text", " Mar", ":00")
}
