package figuretest

import (
	"bytes"
	"encoding/base64"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/takeaway/takeaway/charts"
	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// The toolbox's icons, from the left.
const (
	boxTool = iota
	inTool
	outTool
	resetTool
	saveTool
)

func tool(page *rig.Page, which int) proto.Point {
	return middle(page.MustElements(`svg [stroke-miterlimit="7"]:not([d=""])`)[which])
}

// A zoomable is a tall page with a plot of two dots, on log axes that ECharts' zoom alone would get wrong.
type zoomable struct {
	*rig.Page
	t     *testing.T
	whole float64
}

func openZoomable(t *testing.T) zoomable {
	plot := charts.Plot("Two dots", "x", "y", charts.Line("", charts.Curve(1e-6, 1e6, func(x float64) float64 { return 1 / x })).Faint(),
		charts.Scatter("", charts.XY([]float64{1, 1.5}, []float64{1, 1 / 1.5}))).LogX().LogY()
	z := zoomable{Page: open(t, htmlOf(t, plot)+`<div style="height: 3000px"></div>`), t: t, whole: 1}
	z.whole = z.scale()
	return z
}

const dots = `svg path[fill="#0072b2"]`

// scale is how many times further apart the dots are than they were at first.
func (z zoomable) scale() float64 {
	return z.MustEval(`s => {
		const [a, b] = [...document.querySelectorAll(s)].map(dot => dot.getBoundingClientRect().x);
		return b - a || 0;
	}`, dots).Num() / z.whole
}

func (z zoomable) await(what string, low, high float64) {
	z.t.Helper()
	var scale float64
	defer func() { z.t.Logf("waiting for %s, the scale became %.2f", what, scale) }()
	rig.Eventually(z.t, what, func() bool { scale = z.scale(); return low <= scale && scale <= high })
}

func (z zoomable) dot() proto.Point { return middle(z.MustElement(dots)) }

func (z zoomable) drag(from proto.Point, dx, dy float64) {
	z.Mouse.MustMoveTo(from.X, from.Y).MustDown("left").MustMoveTo(from.X+dx/2, from.Y+dy/2).MustMoveTo(from.X+dx, from.Y+dy).MustUp("left")
}

func (z zoomable) clickTool(which int) {
	at := tool(z.Page, which)
	z.Mouse.MustMoveTo(at.X, at.Y).MustClick("left")
}

func TestZoomByKeys(t *testing.T) {
	z := openZoomable(t)
	keys(z.Page, ".takeaway-chart", input.Home, input.ArrowUp, input.Equal, input.Equal, input.Equal, input.Equal, input.Equal)
	z.await("five doublings", 31, 33)
	wantText(t, z.Page, ".takeaway-values", "x 1 y 1")
	wantText(t, z.Page, "svg text", "1.2") // a tick between two powers of ten
	z.Snap("zoomed")
	z.Keyboard.MustType(input.Minus)
	z.await("a halving", 15.5, 16.5)
	before := z.dot()
	z.KeyActions().Press(input.ShiftLeft).Type(input.ArrowRight).MustDo()
	if after := z.dot(); after.X > before.X-100 || after.Y != before.Y {
		t.Errorf("panning right moved a dot from %v to %v", before, after)
	}
	z.Keyboard.MustType(input.Digit0)
	z.await("the reset", 0.99, 1.01)
}

func TestZoomByMouseLeavesTheWheelToThePage(t *testing.T) {
	z := openZoomable(t)
	at := z.dot()
	wheel := func(dy float64, modifiers int) {
		z.Mouse.MustMoveTo(at.X, at.Y)
		event := proto.InputDispatchMouseEvent{Type: proto.InputDispatchMouseEventTypeMouseWheel, X: at.X, Y: at.Y, DeltaY: dy, Modifiers: modifiers}
		if err := event.Call(z); err != nil {
			t.Fatal(err)
		}
	}
	wheel(-120, input.ModifierControl)
	z.await("Ctrl and the wheel to zoom", 1.05, 1.5)
	if now := z.dot(); math.Hypot(now.X-at.X, now.Y-at.Y) > 1 {
		t.Errorf("the dot under the pointer moved from %v to %v", at, now)
	}
	z.clickTool(resetTool)
	z.await("the reset", 0.99, 1.01)

	z.clickTool(boxTool)
	z.drag(proto.Point{X: at.X - 40, Y: at.Y - 20}, 80, 40)
	z.await("the box to fill the plot", 9, 11)
	at = z.dot()
	z.drag(at, -60, 30)
	rig.Eventually(t, "a drag to pan", func() bool { now := z.dot(); return math.Hypot(now.X-at.X+60, now.Y-at.Y-30) < 2 })
	z.clickTool(inTool)
	z.await("the button to zoom in", 18, 22)
	z.clickTool(outTool)
	z.await("the button to zoom out", 9, 11)

	wheel(50, 0)
	z.Until(`() => scrollY > 0`)
	z.await("the plain wheel to leave the plot alone", 9, 11)
}

func TestZoomByTouchLeavesSwipesToThePage(t *testing.T) {
	z := openZoomable(t)
	tap(t, z.Page, ".takeaway-title")
	z.MustReload() // ECharts looks for a touch screen as it loads
	z.await("the plot", 0.99, 1.01)
	at := z.dot()
	// gesture puts fingers down at offsets from the dot, and moves each by its own step.
	gesture := func(fingers ...[4]float64) {
		for step := range 12 {
			var points []*proto.InputTouchPoint
			for i, f := range fingers {
				id := float64(i)
				points = append(points, &proto.InputTouchPoint{X: at.X + f[0] + f[2]*float64(step), Y: at.Y + f[1] + f[3]*float64(step), ID: &id})
			}
			if step == 0 {
				z.Touch.MustStart(points...)
			} else {
				z.Touch.MustMove(points...)
			}
			settle(z.Page)
		}
		z.Touch.MustEnd()
	}
	gesture([4]float64{-20, 0, -8, 0}, [4]float64{20, 0, 8, 0})
	z.await("a pinch to zoom", 1.5, 10)
	at = z.dot()
	gesture([4]float64{0, 0, 8, 0})
	rig.Eventually(t, "a swipe sideways to pan", func() bool { return z.dot().X > at.X+50 })
	reset := tool(z.Page, resetTool)
	z.Touch.MustTap(reset.X, reset.Y)
	z.await("the reset", 0.99, 1.01)
	gesture([4]float64{0, 0, 0, -8})
	z.Until(`() => scrollY > 0`)
}

func TestHeatMapZoomsUntilItsValuesFit(t *testing.T) {
	page := show(t, charts.HeatMap("Products", "a", "b", 59, 59, func(a, b int) int { return 1000 + a*b }))
	if strings.Contains(text(page, "svg text"), "1001") {
		t.Error("the values are written in tiny cells")
	}
	keys(page, ".takeaway-chart", input.Home, input.Equal, input.Equal, input.Equal)
	wantText(t, page, "svg text", "1001", "1049")
	page.Snap("heat-zoomed")
}

func TestSaveAsAPicture(t *testing.T) {
	z := openZoomable(t)
	z.MustEval(`() => { HTMLAnchorElement.prototype.click = function () { window.saved = this } }`)
	z.clickTool(saveTool)
	z.Until(`() => window.saved?.download === "Two dots.png"`)
	encoded, _ := base64.StdEncoding.DecodeString(z.MustEval(`() => saved.href.split(",")[1]`).Str())
	picture, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	var blue, title int
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			switch r, _, b, _ := picture.At(x, y).RGBA(); {
			case r == 0 && b>>8 == 0xb2:
				blue++
			case r>>8 == 0x1c && y < 70 && x > 150:
				title++
			}
		}
	}
	if blue < 100 || title < 100 {
		t.Errorf("the picture has %d pixels of dots and %d of title", blue, title)
	}
}
