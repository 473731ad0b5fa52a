package livetest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// The cells of sample that a reader can edit.
const (
	declares = iota
	usesIt
	apart
	encodes
)

func sample(t testing.TB) string {
	return notebook(t, "sample",
		prose("# A sample"),
		prose("A note for the teacher.", "remove-cell"),
		prose("Choose Restart in the menu.", "notebook-only"),
		prose("Change the numbers.", "notebook-only", "live"),
		code("const base = 10\n%%\nfmt.Println(\"hidden statement\"[:0])", "remove-cell"),
		code("func double(n int) int { return 2 * n }"),
		code("%%\nfmt.Println(double(base))"),
		code("%%\nfmt.Println(\"apart\")"),
		code("%%\nfmt.Println(base32.StdEncoding.EncodeToString([]byte(\"Go\")))"),
	)
}

func TestPage(t *testing.T) {
	out := export(t, sample(t), whatIf(t))
	report := filepath.Join(out, "sample.html")
	for name, test := range map[string]func(*testing.T, string){
		"editing": testEditing, "cells": testCells, "without the folder": testWithoutTheFolder, "Firefox": testFirefox,
		"typing": testTyping, "two tabs": testTwoTabs, "controls": testControls, "stopping": testStopping,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, report)
		})
	}
	if licence, err := os.ReadFile(filepath.Join(out, folder, "LICENSE-Go.txt")); err != nil || !strings.Contains(string(licence), "The Go Authors") {
		t.Errorf("Go's licence is %q, %v", licence, err)
	}
}

// testEditing has the page on a web host, which declares a charset of its own.
func testEditing(t *testing.T, report string) {
	files := http.FileServer(http.Dir(filepath.Dir(report)))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".js") {
			w.Header().Set("Content-Type", "application/javascript; charset=iso-8859-1")
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(host.Close)
	page := rig.Open(t, host.URL+"/sample.html")
	cells := cellsOf(page)
	if got := cells[usesIt].outputs(); got != "20" || len(page.Requests()) > 0 {
		t.Errorf("as it opens, the page shows %q and has asked for %q", got, page.Requests())
	}

	if text := page.Text(); !strings.Contains(text, "Change the numbers.") || strings.Contains(text, "in the menu") {
		t.Errorf("of the text for those who can run cells, the page shows\n%s", text)
	}

	// An edit marks only what depends on it, and one click mends that.
	cells[declares].MustElement("textarea").MustSelectText("2").MustInput("3")
	page.Until(`() => /out of date/.test(document.querySelector(".live-notice").innerText)`)
	if a, b := cells[usesIt].state(), cells[apart].state(); a != "outdated" || b != "saved" {
		t.Errorf("after an edit, a cell that uses it is %s and another is %s", a, b)
	}
	page.Snap("live-outdated")
	page.MustElementR(".live-notice button", "Run it again").MustClick()
	if got := cells[usesIt].wait(); got != "30" {
		t.Errorf("run again, the cell gives %q", got)
	}

	// A cell that has not changed is not compiled again.
	cells[usesIt].MustEval(`() => new MutationObserver(() => window.said += this.textContent).observe(this, { childList: true, subtree: true })`)
	cells[usesIt].run()
	if said := page.MustEval(`() => window.said`).Str(); strings.Contains(said, "Compiling") || !strings.Contains(said, "Running") {
		t.Errorf("the cell said %q", said)
	}

	added := cells[usesIt].addBelow()
	page.MustInsertText("double(7)")
	page.KeyActions().Press(input.ShiftLeft).Type(input.Enter).MustDo()
	if got := added.wait(); got != "21" {
		t.Errorf("Shift+Enter in a new cell gives %q", got)
	}
	added.addBelow().edit("// last")
	cells[usesIt].addBelow().edit("// first")
	wantQuiet(t, page)

	page.Reload()
	want := []string{"func double(n int) int { return 3 * n }", "%%\nfmt.Println(double(base))", "// first", "double(7)", "// last"}
	cells = cellsOf(page)
	for i, source := range want {
		if got := cells[i].source(); got != source {
			t.Errorf("after a reload, cell %d holds %q, want %q", i, got, source)
		}
	}
	cells[usesIt].MustWait(`() => this.dataset.state === "outdated"`)

	sources, text := download(t, page)
	if !slices.Equal(sources[1:9], append([]string{"Choose Restart in the menu.", "Change the numbers.", "const base = 10"}, want...)) {
		t.Errorf("the notebook holds %q", sources)
	}
	if text += page.MustHTML(); strings.Contains(text, "for the teacher") || strings.Contains(text, "hidden statement") {
		t.Error("the page or its notebook holds what the report leaves out")
	}

	cells[declares].press("Reset cell")
	cells[usesIt].MustWait(`() => this.dataset.state === "saved"`)
	confirm(page, func() { cells[3].press("Delete cell") })
	page.Reload()
	if cells = cellsOf(page); !strings.Contains(cells[declares].source(), "2 * n") || cells[3].source() != "// last" {
		t.Errorf("after a reset and a deletion, the cells hold %q and %q", cells[declares].source(), cells[3].source())
	}

	page.PressAndReload("Reset page")
	if n := len(cellsOf(page)); n != encodes+1 {
		t.Errorf("the page that was reset has %d cells", n)
	}
}

// download returns the sources of the cells in the notebook that the page gives, and its whole text.
func download(t *testing.T, page *rig.Page) (sources []string, text string) {
	t.Helper()
	file, err := os.ReadFile(page.Download("Download notebook"))
	if err != nil {
		t.Fatal(err)
	}
	var saved struct{ Cells []struct{ Source []string } }
	if err := json.Unmarshal(file, &saved); err != nil {
		t.Fatal(err)
	}
	for _, c := range saved.Cells {
		sources = append(sources, strings.Join(c.Source, ""))
	}
	return sources, string(file)
}

func testWithoutTheFolder(t *testing.T, report string) {
	source, err := os.ReadFile(report)
	if err != nil {
		t.Fatal(err)
	}
	page := rig.OpenHTML(t, string(source))
	if got := cellsOf(page)[usesIt].run(); got != "20" {
		t.Errorf("the saved output has become %q", got)
	}
	wantText(t, notice(page), "cannot run Go", folder)
	page.Snap("live-no-folder")
	wantQuiet(t, page)
}

func testFirefox(t *testing.T, report string) {
	page := rig.OpenFirefox(t, report)
	page.Eval(`() => {
		window.cell = document.querySelectorAll(".report-cell:has(textarea)")[1];
		const box = cell.querySelector("textarea");
		box.value = "%%\nfmt.Println(double(21))\ndisplay.Show(display.NewTable(\"n\").Add(double(50)))";
		box.dispatchEvent(new Event("input"));
		cell.querySelector(".live-run").click();
	}`)
	page.Until(`() => cell.dataset.state !== "running"`)
	wantText(t, page.Eval(`() => [...cell.querySelectorAll(".report-output pre, td")].map(e => e.textContent)`), `["42","100"]`)
}

// ownModule is a set-up cell that makes a module and imports it.
const ownModule = `!*mkdir own && echo 'module example.com/own' > own/go.mod && echo 'package own; const Factor = 7007' > own/own.go
!*go mod edit -require example.com/own@v0.0.0 -replace example.com/own=./own
import "example.com/own"`

func TestWorksheetWithAModuleOfItsOwn(t *testing.T) {
	out := export(t, "--student", notebook(t, "sheet",
		prose("# A sheet"),
		code(ownModule, "setup"),
		prose("What is 6 times 7007?", "exercise"),
		code("%%\ndisplay.Show(charts.Answer(\"The product?\", 6*7007, \"Think of 1001.\"))", "hide-input"),
		prose("<details><summary>Solution</summary>\n\nIt is 42042.\n\n</details>", "solution"),
	))
	page := rig.Open(t, filepath.Join(out, "sheet.html"))
	_, text := download(t, page)
	text += page.MustEval(`() => document.querySelector("main").outerHTML + document.getElementById("live-data").text`).Str()
	for _, secret := range []string{"42042", "6*7007", "Think of 1001"} {
		if strings.Contains(text, secret) {
			t.Errorf("the page or its notebook holds %q", secret)
		}
	}
	cells := cellsOf(page)
	if len(cells) != 1 || cells[0].source() != "" || page.Count(".takeaway") != 1 {
		t.Fatalf("the worksheet has %d cells to edit and %d boxes", len(cells), page.Count(".takeaway"))
	}
	wantText(t, cells[0].edit("6 * own.Factor").run(), "42042")
	page.Snap("live-worksheet")
}

// Pages of several exports share the folder, and it keeps only what they use.
func TestExportingAgain(t *testing.T) {
	out := export(t, "--no-execute", sample(t))
	archives := func() int {
		found, _ := filepath.Glob(filepath.Join(out, folder, "base32-*"))
		return len(found)
	}
	again := func(name string) {
		rig.Run(t, rig.Command(t, "export", "--live", "--no-execute", "-o", out, notebook(t, name, code("1 + 1"))))
	}
	if again("other"); archives() != 1 {
		t.Error("another export has removed a package that the first page needs")
	}
	if again("sample"); archives() != 0 {
		t.Error("a package that no page needs is still there")
	}
}
