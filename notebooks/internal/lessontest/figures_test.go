package lessontest

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// checkFigures scrolls through a page of JupyterLab or a report, and requires every figure to be drawn.
func (l lesson) checkFigures(t *testing.T, page *rig.Page) {
	t.Helper()
	l.awaitBoxes(page)
	var titles []string
	for _, figure := range page.MustElements(".takeaway") {
		show(figure)
		await(t, figure, `this.dataset.state === "ready" || this.dataset.state === "failed"`)
		if data(figure, "state") != "ready" {
			t.Fatalf("a figure failed: %s", figure.MustText())
		}
		if slices.Contains([]string{"plot", "heatmap", "tree", "slider"}, data(figure, "kind")) {
			await(t, figure, `this.querySelector(".takeaway-chart :is(svg path, canvas)")`)
			// JupyterLab may scroll by itself, and a cell that is off the screen has no visible text.
			var title string
			rig.Eventually(t, "a chart's title to show", func() bool {
				title = show(figure).MustElement(".takeaway-title").MustText()
				return title != ""
			})
			titles = append(titles, title)
		}
	}
	for _, want := range l.charts {
		if !slices.Contains(titles, want) {
			t.Errorf("the chart %q is not among those drawn: %q", want, titles)
		}
	}
	for _, thrown := range page.Exceptions() {
		// JupyterLab's own debugger extension throws this when the kernel has no debugger.
		if !strings.Contains(thrown, "No active debugger session") {
			t.Errorf("the page threw %s", thrown)
		}
	}
}

// interact plays the lesson's first board to its end, and moves its sliders.
func (l lesson) interact(t *testing.T, page *rig.Page) {
	t.Helper()
	board := show(page.MustElement(".takeaway:is([data-kind=board], [data-kind=robots])"))
	if data(board, "kind") == "robots" {
		runRobots(t, board)
	} else {
		win(t, board)
	}
	for _, slider := range page.MustElements(".takeaway[data-kind=slider]") {
		slide(t, show(slider))
	}
}

// win follows the hints. Each lesson promises that its board can be won by going first.
func win(t *testing.T, board *rod.Element) {
	t.Helper()
	for data(board, "turn") != "over" {
		before := data(board, "position")
		board.MustElement("[data-action=hint]").MustClick()
		board.MustElement(".takeaway-move[data-hint]").MustClick()
		await(t, board, `this.dataset.turn !== "computer" && this.dataset.position !== `+strconv.Quote(before))
	}
	if winner := data(board, "winner"); winner != "you" {
		t.Errorf("after following every hint the winner is %q", winner)
	}
}

func runRobots(t *testing.T, robots *rod.Element) {
	t.Helper()
	robots.MustElement("[data-action=game]").MustClick()
	await(t, robots, `this.dataset.games === "1"`)
	robots.MustElement("[data-action=thousand]").MustClick()
	await(t, robots, `this.dataset.games === "1001"`)
	// E(100) is 5.19, and these limits are over ten standard errors from it.
	if average, err := strconv.ParseFloat(data(robots, "average"), 64); err != nil || average < 4.5 || average > 5.9 {
		t.Errorf("the robots average %q turns", data(robots, "average"))
	}
}

func slide(t *testing.T, slider *rod.Element) {
	t.Helper()
	const view = `this.querySelector(".takeaway-chart").innerHTML`
	reading := slider.MustElement(".takeaway-reading").MustText()
	slider.MustEval(`() => { this.before = ` + view + ` }`)
	slider.MustElement("input.takeaway-range").MustType(input.ArrowRight)
	await(t, slider, `this.before !== `+view+` && this.querySelector(".takeaway-reading").innerText !== `+strconv.Quote(reading))
}

func show(figure *rod.Element) *rod.Element {
	figure.MustEval(`() => this.scrollIntoView({block: "center", behavior: "instant"})`)
	return figure
}

func data(figure *rod.Element, key string) string {
	return figure.MustEval(`key => this.dataset[key] ?? ""`, key).Str()
}

// await waits for a JavaScript condition, in which this is the figure.
func await(t *testing.T, figure *rod.Element, condition string) {
	t.Helper()
	rig.Eventually(t, condition, func() bool { return figure.MustEval(`() => Boolean(` + condition + `)`).Bool() })
}
