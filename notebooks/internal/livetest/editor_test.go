package livetest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// TestScripts runs the tests of the page's scripts that need no browser.
func TestScripts(t *testing.T) {
	rig.NeedProgram(t, "node")
	cmd := rig.Program(t, "node", "--test")
	cmd.Dir = filepath.Join(rig.Root(t), "kernel/internal/export/live/web")
	rig.Run(t, cmd)
}

// typeKeys presses a key for each character.
func typeKeys(page *rig.Page, text string) {
	for _, r := range strings.ReplaceAll(text, "\n", "\r") {
		page.Keyboard.MustType(input.Key(r))
	}
}

func testTyping(t *testing.T, report string) {
	page := rig.Open(t, report)
	c := cellsOf(page)[declares].addBelow()
	want := func(after, source string) {
		t.Helper()
		if got := c.source(); got != source {
			t.Fatalf("after %s the cell holds\n%s\nwant\n%s", after, got, source)
		}
	}
	typeKeys(page, "for i := range 2 {\nif i > 0 {\nn := doub\t")
	c.MustWait(`() => this.querySelector("textarea").value.endsWith("double")`)
	typeKeys(page, "(i)\nfmt.")
	page.MustElementR("[role=option]", "^Errorf")
	typeKeys(page, "Print")
	if names := c.MustElement("[role=listbox]").MustText(); !strings.Contains(names, "Printf") || strings.Contains(names, "Errorf") {
		t.Errorf("the names on offer are %q", names)
	}
	page.Snap("live-names")
	c.MustElementR("[role=option]", "^Println").MustClick()
	typeKeys(page, "(m)\n}\n}")
	const typed = "for i := range 2 {\n\tif i > 0 {\n\t\tn := double(i)\n\t\tfmt.Println(m)\n\t}\n}"
	want("typing", typed)

	c.MustElement("textarea").MustSelectAllText()
	typeKeys(page, "\t")
	want("Tab", "\t"+strings.ReplaceAll(typed, "\n", "\n\t"))
	page.KeyActions().Press(input.ShiftLeft).Type(input.Tab).MustDo()
	want("Shift+Tab", typed)

	// A hidden cell stands above the first that the reader sees.
	wantText(t, c.run(), "cell 2, line 4: undefined: m")
	wantText(t, c.MustElement(".live-status").MustText(), "Cell 2")
	if got := c.MustElement(".live-lines").MustText(); got != "1\n2\n3\n4\n5\n6" {
		t.Errorf("the lines are numbered %q", got)
	}

	page.Keyboard.MustType(input.Escape, input.Tab)
	want("Escape and Tab", typed)
	page.Resize(390, 800)
	if size := c.MustEval(`() => parseFloat(getComputedStyle(this.querySelector("textarea")).fontSize)`).Num(); size < 16 {
		t.Errorf("a phone would zoom in on text of %v pixels", size)
	}
	wantQuiet(t, page)
}
