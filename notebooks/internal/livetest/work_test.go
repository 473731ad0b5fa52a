package livetest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// wantSources waits until the page's cells hold these texts.
func wantSources(t *testing.T, page *rig.Page, want ...string) {
	t.Helper()
	rig.Eventually(t, "the cells "+strings.Join(want, " | "), func() bool {
		var got []string
		for _, source := range page.MustEval(`() => [...document.querySelectorAll(".live-editor textarea")].map(box => box.value)`).Arr() {
			got = append(got, source.Str())
		}
		return len(got) >= len(want) && slices.Equal(got[:len(want)], want)
	})
}

func testTwoTabs(t *testing.T, report string) {
	one := rig.Open(t, report)
	other := one.SecondTab()
	original, below := cellsOf(one)[declares].source(), cellsOf(one)[usesIt].source()

	cellsOf(one)[declares].edit("// edited").addBelow().edit("// second")
	wantSources(t, other, "// edited", "// second", below)
	cellsOf(other)[declares].addBelow().edit("// first")
	wantSources(t, one, "// edited", "// first", "// second", below)
	confirm(one, func() { cellsOf(one)[1].press("Delete cell") })
	wantSources(t, other, "// edited", "// second", below)

	one.MustActivate()
	one.PressAndReload("Forget my answers")
	for _, page := range []*rig.Page{one, other} {
		rig.Eventually(t, "the code to be forgotten", func() bool { // while the page loads again
			boxes, err := page.Eval(`() => [...document.querySelectorAll("textarea")].slice(0, 2).map(box => box.value).join()`)
			return err == nil && boxes.Value.Str() == original+","+below
		})
	}
}

// The notebook's cells have no ids.
func TestCodeStaysUnderItsExercise(t *testing.T) {
	exercise := func(number, statement string, more ...object) []object {
		return slices.Concat([]object{prose("**"+number+".** "+statement, "exercise")}, more, []object{prose("Secret.", "solution")})
	}
	question := code("%%\ndisplay.Show(charts.Answer(\"The product?\", 6*7007))", "hide-input")
	starter := code("// Your code")
	out := export(t, "--student", notebook(t, "sheet", slices.Concat(exercise("1", "Multiply.", question), exercise("2", "Divide.", starter))...))
	page := rig.Open(t, filepath.Join(out, "sheet.html"))

	// As the first release stored a blank cell's code, a cell below it, and an edit of the starter.
	page.MustEval(`() => {
		const store = (key, edit) => localStorage.setItem("takeaway-live/1/" + location.pathname + "#" + key, JSON.stringify(edit));
		store("e3b0c44298fc~2", { source: "// multiply" });
		store("added-1", { source: "6 * 7", after: "e3b0c44298fc~2" });
		store("36e32eab45c2", { source: "// divide" });
	}`)
	page.Reload()
	wantSources(t, page, "// multiply", "6 * 7", "// divide", "")
	cellsOf(page)[1].run()
	cellsOf(page)[3].edit("// last")
	page.Box("The product?").Answer("*12*")

	sources, text := download(t, page)
	if sources[1] != "> The product?\n\n**My answer:**\n\n    *12*" || strings.Contains(text, "7007") || strings.Contains(text, "Secret") {
		t.Errorf("the notebook is\n%s", text)
	}

	rig.Run(t, rig.Command(t, "export", "--live", "--student", "-o", out, notebook(t, "sheet",
		slices.Concat(exercise("1", "Add.", starter), exercise("2", "Multiply.", question), exercise("3", "Divide.", starter))...)))
	page.Reload()
	wantSources(t, page, "// Your code", "", "// multiply", "6 * 7", "// divide", "// last")
	if c := cellsOf(page)[3]; c.outputs() != "42" || c.state() != "outdated" {
		t.Errorf("of what it last printed, the cell shows %q, and is %s", c.outputs(), c.state())
	}
	page.Snap("live-worksheet-again")
	wantQuiet(t, page)
}
