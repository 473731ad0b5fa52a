package livetest

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func TestANumberAProofAndAFunctionAreMarked(t *testing.T) {
	private := t.TempDir()
	out := export(t, "--student", "--key-to", private, notebook(t, "week",
		prose("# Week 1"),
		prose("**1.** There are 500 coins.", "exercise"),
		code("%%\n"+`display.Show(charts.Answer("How many do you leave?", 498))`),
		prose("Take two.", "solution"),
		prose("**2.** Prove it.", "exercise", "points-3"),
		code(`import "github.com/takeaway/takeaway/charts/ask"`+"\n%%\n"+`display.Show(ask.Prose("Why is $3k$ lost?"))`),
		prose("By induction.", "solution"),
		prose("**3.** Write `lost`.", "exercise", "points-2"),
		code("func lost(n int) bool { return n == n/3*3 }", "solution")))
	const (
		markup   = `<img src=x onerror="document.title='ran'">`
		proof    = "=From $3k$ every move leaves $3k - 1$ or $3k - 2$.\n" + markup
		function = "func lost(n int) bool { return n%3 == 0 }\n%%\nfmt.Println(lost(498), `" + markup + "`)"
	)
	underThird := func(page *rig.Page) []cell {
		return slices.DeleteFunc(cellsOf(page), func(c cell) bool {
			return c.MustEval(`() => !(document.querySelector('[data-label="3"]').compareDocumentPosition(this) & Node.DOCUMENT_POSITION_FOLLOWING)`).Bool()
		})
	}
	worksheet := filepath.Join(out, "week.html")
	page := rig.Open(t, worksheet)
	page.Box("How many").Answer("498")
	page.Box("Why is").Answer(proof)
	wantText(t, page.Text(), "Still blank: 3.")
	written := underThird(page)[0].edit(function)
	wantText(t, written.run(), "true")
	written.addBelow().edit("// To do: a test.")
	page.MustElement("input[name=name]").MustInput("Ada")
	page.Reload()
	page.Boxes()
	wantText(t, page.Text(), "You have answered 3 of 3 questions.")
	file := page.Download("Download my answers")

	elsewhere := rig.Open(t, worksheet)
	elsewhere.Boxes()
	elsewhere.MustElement(".course-top input").MustSetFiles(file)
	elsewhere.Until(`() => document.body.innerText.includes("is loaded.")`)
	if cells := underThird(elsewhere); len(cells) != 2 || cells[0].source() != function {
		t.Errorf("another copy of the worksheet gets %d cells, and the first is %q", len(cells), cells[0].source())
	}

	key := rig.Open(t, filepath.Join(private, "week.html"))
	key.Boxes()
	key.MustElement(".course-drop input").MustSetFiles(elsewhere.Download("Download my answers"))
	key.Until(`() => document.body.innerText.includes("2 answers to mark by hand")`)
	hand := key.MustElement(".course-hand")
	if wantText(t, hand.MustText(), "every move leaves", markup); key.Count(".course-answer math") == 0 {
		t.Error("the proof's formulas are not typeset")
	}
	hand.MustElement("[name=comment]").MustInput("Where is the base?")
	hand.MustElement("[name=mark]").MustInput("2.5").MustType(input.Enter)
	key.Snap("marking-a-proof")
	hand.MustElement("select").MustSelect("Question 3")
	wantText(t, hand.MustText(), "return n%3 == 0", "true "+markup, "To do")
	hand.MustElement("[name=mark]").MustInput("2")
	key.Snap("marking-a-function")
	if key.MustInfo().Title != "Week 1" || key.Count(".course-marking img") > 0 {
		t.Error("what the student wrote became markup")
	}

	key.Reload()
	key.Boxes()
	data, _ := os.ReadFile(key.Download("Download CSV"))
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	want := []string{"Ada", "5.5", "6", "1", "right", "498",
		"2.5", "by hand", "'" + strings.ReplaceAll(proof, "\n", " ⏎ "),
		"2", "by hand", "'" + strings.ReplaceAll(function, "\n", " ⏎ ") + " ⏎ // To do: a test.",
		filepath.Base(file), "0", "", "Where is the base?", ""}
	if err != nil || len(rows) != 2 || !slices.Equal(rows[1], want) {
		t.Errorf("the CSV file has\n%q, %v; want\n%q", rows, err, want)
	}
	wantQuiet(t, page)
	wantQuiet(t, key)
}
