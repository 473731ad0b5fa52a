package livetest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// BenchmarkWaits measures, in a new browser profile each time, what a reader of the last lesson
// waits for, from a click on Run to the cell's end. The edited cells are the mean of five, and
// take turns with "go run" of an edited plain program.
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
			waits["go-run"] += goRun(b) / edits
			run("edited", edits, fmt.Sprintf(prints, i))
			run("edited-chart", edits, fmt.Sprintf(draws, 50+i))
		}
		run("unchanged", 1, fmt.Sprintf(prints, 162))
		page.MustClose()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(folderSize(b, out))/1e6, "MB-folder")
	b.ReportMetric(float64(waits["edited-chart"])/float64(waits["go-run"]), "chart/go-run")
	for name, wait := range waits {
		b.ReportMetric(wait.Seconds()/float64(b.N), "s-"+name)
	}
}

func goRun(b *testing.B) time.Duration {
	cmd := rig.Program(b, "go", "run", "main.go")
	source := fmt.Sprintf("package main; import \"fmt\"; func main() { fmt.Println(%d) }", time.Now().UnixNano())
	if err := os.WriteFile(filepath.Join(cmd.Dir, "main.go"), []byte(source), 0o644); err != nil {
		b.Fatal(err)
	}
	start := time.Now()
	rig.Run(b, cmd)
	return time.Since(start)
}

// BenchmarkMemory runs every cell of the first lesson, and reports what Chromium's largest renderer holds, on Linux:
// as the page opens, the most between two cells, and the most at any moment.
func BenchmarkMemory(b *testing.B) {
	out := export(b)
	var opened, between, peak float64
	for b.Loop() {
		page := rig.Open(b, filepath.Join(out, "00-start.html"))
		opened = rendererMemory(b, page, "VmRSS")
		for _, c := range cellsOf(page) {
			c.run()
			between = max(between, rendererMemory(b, page, "VmRSS"))
		}
		peak = max(peak, rendererMemory(b, page, "VmHWM"))
		page.MustClose()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(opened, "MB-opened")
	b.ReportMetric(between, "MB-between")
	b.ReportMetric(peak, "MB-peak")
}

func rendererMemory(b *testing.B, page *rig.Page, field string) (megabytes float64) {
	all, err := proto.SystemInfoGetProcessInfo{}.Call(page.Browser())
	if err != nil {
		b.Fatal(err)
	}
	for _, process := range all.ProcessInfo {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.ID))
		_, value, _ := strings.Cut(string(status), field+":")
		var kilobytes float64
		if fmt.Sscan(value, &kilobytes); process.Type == "renderer" {
			megabytes = max(megabytes, kilobytes/1024)
		}
	}
	return megabytes
}
