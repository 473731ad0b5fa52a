package livetest

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// BenchmarkWaits measures, in a new browser profile each time, what a reader of the last lesson
// waits for, from a click on Run to the cell's end. The edited cells are the mean of five.
func BenchmarkWaits(b *testing.B) {
	out := export(b)
	const (
		prints = "%%%%\nfmt.Println(wythoff.Lost(wythoff.Position{A: 100, B: %d}))"
		draws  = "%%%%\ndisplay.Show(charts.Plot(\"H\", \"N\", \"H(N)\", charts.Line(\"H\", charts.Each(1, %d, bezout.H))))"
		edits  = 5
	)
	waits := map[string]time.Duration{}
	for b.Loop() {
		page := rig.Open(b, filepath.Join(out, "05-your-own-game.html"))
		c := cellsOf(page)[0].addBelow()
		run := func(name string, share time.Duration, source string) {
			start := time.Now()
			got := c.edit(source).run()
			waits[name] += time.Since(start) / share
			if c.MustHas(".report-error") || got == "" {
				b.Fatalf("the cell gives %q: %s", got, notice(page))
			}
		}
		run("first", 1, fmt.Sprintf(prints, 162))
		for i := range edits {
			run("edited", edits, fmt.Sprintf(prints, i))
			run("edited-chart", edits, fmt.Sprintf(draws, 50+i))
		}
		run("unchanged", 1, fmt.Sprintf(prints, 162))
		page.MustClose()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(folderSize(b, out))/1e6, "MB-folder")
	for name, wait := range waits {
		b.ReportMetric(wait.Seconds()/float64(b.N), "s-"+name)
	}
}
