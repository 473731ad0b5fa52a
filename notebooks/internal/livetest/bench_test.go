package livetest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// BenchmarkWaits measures what a reader of the last lesson waits for, from a click on Run to the cell's end.
// Each wait but the first is a median. They take turns with "go run" of an edited plain program, after
// a pause in which the browser ends the work that it does in the background.
func BenchmarkWaits(b *testing.B) {
	const (
		prints = "%%%%\nfmt.Println(wythoff.Lost(wythoff.Position{A: 100, B: %d}))"
		draws  = "%%%%\ndisplay.Show(charts.Plot(\"H\", \"N\", \"H(N)\", charts.Line(\"H\", charts.Each(1, %d, bezout.H))))"
		asks   = "%%\nfmt.Println(2 * control.Int(\"n\", 1, 1, 1000))"
	)
	out := export(b)
	page := rig.Open(b, filepath.Join(out, "05-your-own-game.html"))
	c := cellsOf(page)[0].addBelow()
	waits := map[string][]float64{}
	measure := func(name string, work func()) {
		time.Sleep(time.Second)
		start := time.Now()
		work()
		waits[name] = append(waits[name], time.Since(start).Seconds())
	}
	run := func(name, source string) {
		measure(name, func() { c.edit(source).press("Run"); c.wait() })
		if c.MustHas(".report-error") || c.outputs() == "" {
			b.Fatalf("the cell gives %q: %s", c.outputs(), notice(page))
		}
	}
	run("first", fmt.Sprintf(prints, 162))
	for i := 2; b.Loop(); i++ {
		measure("go-run", goRun(b))
		run("plain", fmt.Sprintf(prints, i))
		run("chart", fmt.Sprintf(draws, 50+i))
		c.edit(asks).run()
		run("unchanged", asks)
		measure("control", func() {
			c.MustEval(`n => new Promise(done => {
				new MutationObserver(() => this.querySelector(".live-outputs:not(.live-coming)").textContent.trim() == 2 * n && done())
					.observe(this, { subtree: true, childList: true, attributes: true });
				Object.assign(this.querySelector("input:not([type=range])"), { value: n }).dispatchEvent(new Event("change"));
			})`, i)
		})
	}
	median := func(name string) float64 { return slices.Sorted(slices.Values(waits[name]))[len(waits[name])/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(folderSize(b, out))/1e6, "MB-folder")
	b.ReportMetric(median("go-run"), "s-go-run")
	for _, name := range []string{"first", "plain", "chart", "unchanged", "control"} {
		b.ReportMetric(median(name)/median("go-run"), name+"/go-run")
	}
}

func goRun(b *testing.B) func() {
	cmd := rig.Program(b, "go", "run", "main.go")
	source := fmt.Sprintf("package main; import \"fmt\"; func main() { fmt.Println(%d) }", time.Now().UnixNano())
	if err := os.WriteFile(filepath.Join(cmd.Dir, "main.go"), []byte(source), 0o644); err != nil {
		b.Fatal(err)
	}
	return func() { rig.Run(b, cmd) }
}

// BenchmarkMemory runs every cell of each lesson, and reports what Chromium's largest renderer has resident, on Linux:
// as the page opens, the most between two cells, and the most at any moment. Of each, 130 MB is the browser's own code.
func BenchmarkMemory(b *testing.B) {
	reports, _ := filepath.Glob(filepath.Join(export(b), "0*.html"))
	for _, report := range reports {
		b.Run(filepath.Base(report), func(b *testing.B) {
			var opened, between, peak float64
			for b.Loop() {
				page := rig.Open(b, report)
				opened = rendererMemory(b, page, "VmRSS")
				for _, c := range cellsOf(page) {
					if !c.heavy() {
						c.run()
						between = max(between, rendererMemory(b, page, "VmRSS"))
					}
				}
				peak = max(peak, rendererMemory(b, page, "VmHWM"))
				page.MustClose()
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(opened, "MB-opened")
			b.ReportMetric(between, "MB-between")
			b.ReportMetric(peak, "MB-peak")
		})
	}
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
