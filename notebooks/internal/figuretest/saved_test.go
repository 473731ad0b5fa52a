package figuretest

import (
	"compress/gzip"
	"io"
	"os"
	"testing"

	"github.com/go-rod/rod/lib/input"
)

// The file holds a plot as release 51adb0a saved it, less its copy of ECharts. Its styles and ours apply
// to both figures, in whichever order the page has them.
func TestSavedPlotDrawsBesideANewOne(t *testing.T) {
	file, err := os.Open("testdata/plot-51adb0a.html.gz")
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
	saved, fresh := `<div id="saved">`+string(html)+`</div>`, htmlOf(t, lostPairs(3))
	for _, body := range []string{saved + fresh, fresh + saved} {
		page := open(t, body)
		keys(page, "#saved .takeaway-chart", input.End)
		wantText(t, page, "#saved .takeaway-tip", "n 3 squares 9")
		wantText(t, page, "#saved .takeaway-legend", "squares")
		click(page, drawnText(page, "lost"))
		page.Until(`() => !document.querySelector('#f0 svg path[fill="#0072b2"]')`)
		if touch := page.MustEval(`() => getComputedStyle(document.querySelector("#f0 .takeaway-chart")).touchAction`).Str(); touch != "pan-y" {
			t.Errorf("the new plot leaves %s to the browser", touch)
		}
	}
}
