package livetest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// The cells of whatIf.
const (
	controlled = iota
	rules
	asks
	unrelated
)

func whatIf(t testing.TB) string {
	return notebook(t, "whatif",
		code(`%%
pile := control.Int("Pile", 100, 1, 1_000_000)
share := control.Float("Share", 0.5, 0, 1)
who := control.Choice("Who", "Bob", "Carol")
shout := control.Check("Shout", false)
note := control.Text("Note", "none")
for pile == 13 {
}
if pile == 7 {
	panic("unlucky")
}
fmt.Println(who, wythoff.Partner(pile), share, shout, note)`),
		code("func answer() int { return 4 }"),
		prose("**1.** A question follows.", "exercise"),
		code("%%\ndisplay.Show(charts.Answer(\"Two and two?\", answer()))", "hide-input"),
		prose("<details><summary>Solution</summary>\n\nFour.\n\n</details>", "solution"),
		code("%%\nfmt.Println(\"unrelated\")"),
	)
}

func testControls(t *testing.T, report string) {
	page := rig.Open(t, filepath.Join(filepath.Dir(report), "whatif.html"))
	c := cellsOf(page)[controlled]
	field := func(label string) *rod.Element {
		return c.MustElementR("label", "^"+label).MustElement("input, select")
	}
	enter := func(label, text string) { field(label).MustSelectAllText().MustInput(text).MustType(input.Enter) }
	shows := func(text string) {
		t.Helper()
		rig.Eventually(t, text, func() bool {
			return c.state() != "running" && strings.Contains(c.MustElement(".live-outputs").MustText(), text)
		})
	}
	shows("Bob 162 0.5 false none")
	if text := c.MustText(); strings.Contains(text, "Pile: ") {
		t.Errorf("the value is shown twice:\n%s", text)
	}
	// The output must never be blank, even for a frame.
	c.MustEval(`() => new MutationObserver(() => {
		window.blinked ||= !this.querySelector(".live-outputs:not(.live-coming) pre");
	}).observe(this, { childList: true, subtree: true, attributes: true })`)

	enter("Pile", "150")
	shows("Bob 243 0.5 false none")
	if !field("Pile").MustEval(`() => this === document.activeElement && this.value === "150"`).Bool() {
		t.Error("the control has lost its value or its focus")
	}
	enter("Share", "0,25")
	field("Who").MustSelect("Carol")
	field("Shout").MustClick()
	enter("Note", "<b>é & %41")
	shows("Carol 243 0.25 true <b>é & %41")

	for _, bad := range []string{"0", "many", "1.5"} {
		enter("Pile", bad)
		c.MustWait(`() => this.querySelector(".live-problem").textContent !== ""`)
		if c.state() != "ran" {
			t.Errorf("after %q the cell is %s", bad, c.state())
		}
		page.Snap("live-controls")
		enter("Pile", "150")
		c.MustWait(`() => this.querySelector(".live-problem").textContent === ""`)
	}

	enter("Pile", "7")
	shows("unlucky")
	enter("Pile", "13")
	c.MustWait(`() => this.textContent.includes("Running")`)
	// The endless run is stopped, and so is each that the next key outdates. The floor of 618,034 φ is 1,000,000.
	slider := c.MustElement("[type=range]")
	slider.MustType(input.ArrowRight, input.ArrowRight, input.ArrowRight, input.End)
	shows("Carol 1618034 0.25")
	if got := field("Pile").MustProperty("value").Str(); got != "1000000" || !slider.MustEval(`() => this === document.activeElement`).Bool() {
		t.Errorf("after the drag the pile is %s, or the slider has lost the focus", got)
	}
	if page.MustEval(`() => window.blinked`).Bool() {
		t.Error("the output was blank between two runs")
	}

	if got := c.run(); got != "Bob 162 0.5 false none" || field("Pile").MustProperty("value").Str() != "100" {
		t.Errorf("Run, which starts from the values in the code, gives %q", got)
	}
	wantQuiet(t, page)
}

func testStopping(t *testing.T, report string) {
	page := rig.Open(t, filepath.Join(filepath.Dir(report), "whatif.html"))
	cells := cellsOf(page)
	page.Box("Two and two?").Answer("4")
	cells[rules].edit("func answer() int {\n\tfor {\n\t}\n}")
	page.MustElementR(".live-notice button:not([hidden])", "Run it again").MustClick()
	cells[asks].MustWait(`() => this.textContent.includes("Running")`)
	page.MustElementR(".live-notice button", "Stop").MustClick()
	if got := cells[asks].wait(); got != "figure: answer" || cells[asks].state() != "outdated" || cells[unrelated].state() != "saved" {
		t.Errorf("stopped, the question's cell is %s and shows %q; another is %s", cells[asks].state(), got, cells[unrelated].state())
	}

	cells[rules].edit("func answer() int { return 2 + 2 }")
	cells[asks].run()
	if verdict, _ := page.Box("Two and two?").Reply(); verdict != "right" {
		t.Errorf("the box that was drawn again says %q of its answer", verdict)
	}
	_, text := download(t, page)
	wantText(t, text, `"takeaway-answers"`, `"text": "4"`, `"> Two and two?`)

	// The question's own "Add cell" is folded away with its answer.
	page.MustElement(".live-invite button").MustClick()
	page.MustInsertText("for {\n\tfmt.Println(strings.Repeat(\"more \", 15))\n}")
	endless := cellsOf(page)[asks+1]
	endless.run()
	endless.MustScrollIntoView()
	page.Snap("live-endless")
	if height := endless.MustEval(`() => this.offsetHeight`).Int(); height > 900 {
		t.Errorf("an endless loop's cell is %d pixels tall", height)
	}
	wantText(t, endless.MustElement(".report-output").MustText(), "printed more than")
	wantQuiet(t, page)
}
