package livetest

import (
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// testCells runs each case as cell 5, below the sample's own and after an optional cell 4.
func testCells(t *testing.T, report string) {
	page := rig.Open(t, report)
	cells := cellsOf(page)
	wantText(t, cells[encodes].run(), "I5XQ====")
	above := cells[apart].addBelow()
	c := above.addBelow()

	for _, test := range []struct {
		above, source string
		want          []string
	}{
		{source: "a, unused := 20, 0\nfor range 2 {\n\ta++\n}\ndouble(a)", want: []string{"44"}},
		{source: `strconv.Atoi("x")`, want: []string{"invalid syntax", "cell 5"}},
		{above: "%env WHO you", source: "var n = flag.Int(\"n\", 0, \"\")\n%% -n 4\nfmt.Println(*n, os.Getenv(\"WHO\"))", want: []string{"4 you"}},
		{source: "%%\nfmt.Print(\"a\")\ndisplay.Show(display.NewTable(\"b\"))\nprintln(\"<i>c\")\ntime.Sleep(300 * time.Millisecond)\nfmt.Print(\"d\")", want: []string{"a\nb\n<i>c\nd"}},

		{source: "%%\nfmt.Println(missing)", want: []string{"cell 5, line 2: undefined: missing\n    fmt.Println(missing)\n                ^"}},
		{source: "func f( {", want: []string{"cell 5, line 1"}},
		{above: "func at(i int) int {\n\treturn []int{}[i]\n}", source: "%%\nat(3)", want: []string{"index out of range [3]", "at cell 4, line 2, in at", "at cell 5, line 2"}},
		{above: "func triple(n int {", source: "%%\nfmt.Println(triple(4))", want: []string{"undefined: triple", "Cell 4 has an error"}},
		{above: "x := 12", source: "x * 2", want: []string{"24"}},
		{source: "%%\ntokyo, _ := time.LoadLocation(\"Asia/Tokyo\")\nfmt.Println(time.Unix(0, 0).In(tokyo))", want: []string{"09:00:00 +0900 JST"}},
		{source: "%%\n<-make(chan int)", want: []string{"deadlock", "cell 5, line 2"}},
		{source: "%%\nos.Exit(3)", want: []string{"cell 5: the program ended with exit status 3"}},

		{source: "!ls", want: []string{"cell 5, line 1: a shell line cannot run in a browser"}},
		{source: "%test", want: []string{"%test is not a command that a browser can run"}},
		{source: "//go:debug panicnil=1\npackage main\nfunc main() {}", want: []string{"go:debug line cannot take effect"}},
		{source: `import "C"`, want: []string{"needs cgo"}},
		{source: "%%\nhttp.Get(\"\")", want: []string{"net/http is not in this page's folder"}},
		{source: "%%\nfmt.Scanln()", want: []string{"asked for input"}},
		{source: "%%\ndisplay.Input(\"name\")", want: []string{"asked for input"}},

		{source: "%%\nfor {\n\tfmt.Println(strings.Repeat(\"more \", 20))\n}", want: []string{"more more", "printed more than the 1 MiB"}},
		{source: "var all [][]byte\n%%\nfor {\n\tall = append(all, make([]byte, 300<<20))\n}", want: []string{"ran out of memory"}},
		{source: "func down(n int) int { return down(n+1) + 1 }\n%%\ndown(0)", want: []string{"stack overflow"}},
	} {
		above.edit(test.above)
		got := c.edit(test.source).run()
		for _, part := range test.want {
			if !strings.Contains(got, part) {
				t.Errorf("the cell\n%s\ngives no %q in\n%s\n%s", test.source, part, got[max(0, len(got)-1000):], notice(page))
			}
		}
	}

	if got := c.edit("%%\npanic(\"on\" + \"ce\")").run(); strings.Count(got, "once") != 1 {
		t.Errorf("a panic gives\n%s", got)
	}

	c.edit("%%\nfmt.Println(\"begun\")\nfor {\n}").press("Run")
	c.MustWait(`() => this.querySelector(".report-output")?.textContent.includes("begun")`)
	c.press("Stop")
	wantText(t, c.wait(), "begun\ncell 5 was interrupted")

	// The page had no chart, and no formula.
	c.edit("%%\ndisplay.Show(charts.Plot(\"Doubles\", \"n\", \"2n\", charts.Line(\"2n\", charts.Each(1, 9, double))))\ndisplay.Markdown(\"$x^2$\")").run()
	c.MustScrollIntoView()
	c.MustWait(`() => Boolean(this.querySelector(".takeaway[data-state=ready] :is(canvas, svg)") && this.querySelector(".report-tex svg"))`)
	page.Snap("live-chart")
	wantQuiet(t, page)
}
