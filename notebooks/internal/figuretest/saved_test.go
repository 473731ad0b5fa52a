package figuretest

import (
	"compress/gzip"
	"encoding/json"
	"html"
	"io"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/charts"
	"github.com/takeaway/takeaway/charts/ask"
	"github.com/takeaway/takeaway/kernel/display"
)

// savedFigure returns a figure as the release in its file's name saved it, less any copy of ECharts.
func savedFigure(t *testing.T, name string) string {
	t.Helper()
	file, err := os.Open("testdata/" + name + ".html.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	html, err := io.ReadAll(unpacked)
	if err != nil {
		t.Fatal(err)
	}
	return `<div id="saved">` + string(html) + `</div>`
}

func TestSavedAndNewFiguresKeepTheirOwnStyles(t *testing.T) {
	// Each sheet gets a rule that the other has nothing to override with.
	saved := strings.Replace(savedFigure(t, "plot-51adb0a"), "</style>", ".takeaway, .takeaway-title { opacity: 0.9 }</style>", 1)
	fresh := strings.Replace(htmlOf(t, lostPairs(3)), "}</style>", ".takeaway-title { z-index: 7 }}</style>", 1)
	for _, body := range []string{saved + fresh, fresh + saved} {
		page := open(t, body)
		keys(page, "#saved .takeaway-chart", input.End)
		wantText(t, page, "#saved .takeaway-tip", "n 3 squares 9")
		wantText(t, page, "#saved .takeaway-legend", "squares")
		click(page, drawnText(page, "lost"))
		page.Until(`() => !document.querySelector('#f0 svg path[fill="#0072b2"]')`)
		got := page.MustEval(`() => ["#saved .takeaway", "#saved .takeaway-title", "#f0 .takeaway", "#f0 .takeaway-title"]
			.map(s => getComputedStyle(document.querySelector(s))).map(style => style.opacity + " " + style.zIndex).join()`).Str()
		if want := "0.9 auto,0.9 auto,1 auto,1 7"; got != want {
			t.Errorf("the styles are %s, want %s", got, want)
		}
	}
}

// The file has the ids that release ffe59ce gave these boxes, under which students' answers are stored.
// It is also what export's package figure is tested against.
func TestFiguresSayWhatTheyAre(t *testing.T) {
	var want []map[string]any
	text, err := os.ReadFile("../../../kernel/internal/export/figure/testdata/data.json")
	if err != nil || json.Unmarshal(text, &want) != nil {
		t.Fatal(err)
	}
	same := func(x int) int { return x }
	for i, figure := range []display.Figure{ // with other answers than they had then
		charts.Answer("Is it $1 or <b>2</b>?", 0.5),
		ask.Formula("Twice $x$?", "x", 1, 5, same).Using(ask.Table("E", 0, 5, same)).Without("sum"),
		ask.Steps("Expand.", "x", 1, 5, "(x+1)^2", "x(x+2)+1"),
		ask.Choice("Which?", ask.Right(strings.Repeat("long ", 1000), ""), ask.Wrong("This one.", "")),
		charts.Board("Take one", 3, func(n int) []int { return []int{n - 1}[:min(n, 1)] }, nil).Number(),
		charts.Plot("Squares", "n", "n²", charts.Scatter("n²", charts.Each(1, 3, same))),
	} {
		source, err := figure.HTML()
		if err != nil {
			t.Fatal(err)
		}
		var got map[string]any
		said := html.UnescapeString(regexp.MustCompile(`^<div [^>]*data-figure="([^"]*)"`).FindStringSubmatch(source)[1])
		if json.Unmarshal([]byte(said), &got) != nil || !reflect.DeepEqual(got, want[i]) {
			t.Errorf("got %.200s, want %.200v", said, want[i])
		}
	}
}
