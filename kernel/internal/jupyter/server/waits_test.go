package server

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/host/native"
	"github.com/takeaway/takeaway/kernel/internal/lab"
)

// A stopwatch collects the times of named waits.
type stopwatch map[string][]float64

func (s stopwatch) time(name string, wait func()) {
	began := time.Now()
	wait()
	s[name] = append(s[name], time.Since(began).Seconds())
}

func (s stopwatch) median(name string) float64 {
	return slices.Sorted(slices.Values(s[name]))[len(s[name])/2]
}

// warm does what every command but "kernel" does first.
func warm(b *testing.B) {
	if err := native.Warm(b.Context(), native.Config{Files: os.DirFS("../../../.."), Dir: b.TempDir()}); err != nil {
		b.Fatal(err)
	}
}

// nonce is a number that no cache has seen.
func nonce() string { return fmt.Sprint(time.Now().UnixNano()) }

// BenchmarkWaits reports each of a reader's waits as a ratio to "go run" of an
// edited program with the same imports. The two take turns.
func BenchmarkWaits(b *testing.B) {
	for _, program := range []struct{ name, imports, body string }{
		{"plain", `import ("fmt"; "math/big")`, "fmt.Println(big.NewInt(NONCE))"},
		{"chart", `import ("fmt"; "` + library.ECharts + `/charts"; "` + library.ECharts + `/opts")`,
			"line := charts.NewLine()\nline.AddSeries(\"s\", []opts.LineData{{Value: NONCE}})\nfmt.Println(line.RenderSnippet().Option)"},
	} {
		b.Run(program.name, func(b *testing.B) {
			warm(b)
			k, module, watch := startKernel(b), b.TempDir(), stopwatch{}
			k.run("!*cp go.mod go.sum '" + module + "'")
			for b.Loop() {
				body := strings.ReplaceAll(program.body, "NONCE", nonce())
				os.WriteFile(filepath.Join(module, "main.go"), []byte("package main\n"+program.imports+"\nfunc main() {\n"+body+"\n}\n"), 0o644)
				watch.time("go-run", func() {
					if out, err := exec.Command("go", "-C", module, "run", ".").CombinedOutput(); err != nil {
						b.Fatalf("%v: %s", err, out)
					}
				})
				watch.time("edited", func() { k.run(program.imports + "\n%%\n" + body) })
				watch.time("again", func() { k.run(program.imports + "\n%%\n" + body) })
				watch.time("declare", func() { k.run("func f() int { return " + nonce() + " }") })
				watch.time("error", func() { k.finish(k.execute("%%\nfmt.Println(x" + nonce() + ")")) })
				watch.time("complete", func() { k.ask("complete_request", content{"code": "%%\nbig.NewInt(1).Ad"}) })
			}
			for _, name := range []string{"edited", "again", "declare", "error", "complete"} {
				b.ReportMetric(watch.median(name)/watch.median("go-run"), name+"/go-run")
			}
			b.ReportMetric(1000*watch.median("go-run"), "go-run-ms")
		})
	}
}

// BenchmarkLongNotebook reports the wait for the 500th cell as a ratio to that
// for the 50th, where each cell declares a function and calls it. Two kernels
// take turns. In a chain each function calls the one before it.
func BenchmarkLongNotebook(b *testing.B) {
	for _, shape := range []string{"apart", "chain"} {
		b.Run(shape, func(b *testing.B) {
			declare := func(n int) string {
				if shape == "chain" && n > 1 {
					return fmt.Sprintf("func f%d(x int) int { return f%d(x) + %s%%7 }", n, n-1, nonce())
				}
				return fmt.Sprintf("func f%d(x int) int { return x + %s%%7 }", n, nonce())
			}
			kernels, watch := map[int]*kernel{50: startKernel(b), 500: startKernel(b)}, stopwatch{}
			for length, k := range kernels {
				for n := 1; n < length; n++ {
					k.run(declare(n))
				}
			}
			for b.Loop() {
				for n, k := range kernels {
					watch.time(fmt.Sprint("declare", n), func() { k.run(declare(n)) })
					watch.time(fmt.Sprint("run", n), func() { k.run(fmt.Sprintf("%s\n%%%%\nfmt.Println(f%d(1))", declare(n), n)) })
				}
			}
			b.ReportMetric(watch.median("declare500")/watch.median("declare50"), "declare-500th/50th")
			b.ReportMetric(watch.median("run500")/watch.median("run50"), "run-500th/50th")
		})
	}
}

// BenchmarkPrebuild reports a first Run All of the four puzzles, once lab has built their programs, as a ratio
// to a second and to one with nothing built. It also reports an edited cell's wait during the building as a ratio to that without.
func BenchmarkPrebuild(b *testing.B) {
	command, cache, watch := filepath.Join(b.TempDir(), "takeaway"), b.TempDir(), stopwatch{}
	if out, err := exec.Command("go", "build", "-o", command, "../../../..").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	b.Setenv("TAKEAWAY_CACHE", cache)
	b.Setenv(commandVariable, command)
	if out, err := exec.Command(command, "install", "--prefix", b.TempDir()).CombinedOutput(); err != nil { // which compiles the library
		b.Fatalf("%v: %s", err, out)
	}
	runAll := func(name string) {
		watch.time(name, func() {
			for _, puzzle := range []string{"01-wythoff", "02-bezout", "03-halving", "04-auto-nim"} {
				k := startKernel(b)
				for _, code := range lesson(b, puzzle) {
					k.run(code)
				}
			}
		})
	}
	k, folder := startKernel(b), b.TempDir()
	os.CopyFS(folder, os.DirFS("../../../../notebooks"))
	edit := func(name string) { watch.time(name, func() { k.run("%%\nfmt.Println(" + nonce() + ")") }) }
	for b.Loop() {
		os.RemoveAll(filepath.Join(cache, "build"))
		runAll("unbuilt")
		os.RemoveAll(filepath.Join(cache, "build"))
		for range 10 {
			edit("alone")
			stop := lab.Background(b.Context(), command, "lab", "--prebuild", folder)
			time.Sleep(time.Second / 2)
			edit("beside")
			stop()
		}
		os.RemoveAll(filepath.Join(cache, "build"))
		watch.time("prebuild", func() { exec.Command(command, "lab", "--prebuild", folder).Run() })
		runAll("first")
		runAll("second")
	}
	b.ReportMetric(watch.median("first")/watch.median("second"), "first/second")
	b.ReportMetric(watch.median("first")/watch.median("unbuilt"), "first/unbuilt")
	b.ReportMetric(watch.median("beside")/watch.median("alone"), "cell-beside/alone")
	b.ReportMetric(watch.median("prebuild"), "prebuild-s")
}

// BenchmarkRunAll reports a lesson's Run All after a restart as a ratio to that
// with no built programs in the cache: whole, and with the cells' own work taken
// out of both. That work is what a cell takes when it is run again at once,
// beyond what a program that only shows a number takes.
func BenchmarkRunAll(b *testing.B) {
	for _, name := range []string{"01-wythoff", "02-bezout", "03-halving", "04-auto-nim"} {
		b.Run(name, func(b *testing.B) {
			cache, watch, cells := b.TempDir(), stopwatch{}, lesson(b, name)
			runAll := func(name string) *kernel {
				k := startKernel(b, "TAKEAWAY_CACHE="+cache)
				watch.time(name, func() {
					for _, code := range cells {
						k.run(code)
					}
				})
				return k
			}
			runAll("first") // which compiles the library
			for b.Loop() {
				os.RemoveAll(filepath.Join(cache, "build"))
				runAll("empty")
				k := runAll("warm")
				for i, code := range append(cells, "%%\ndisplay.Show(1)") {
					if strings.Contains(code, "%%") {
						k.run(code)
						watch.time(fmt.Sprint(i), func() { k.run(code) })
					}
				}
			}
			work, least := 0.0, watch.median(fmt.Sprint(len(cells)))
			for i := range cells {
				if watch[fmt.Sprint(i)] != nil {
					work += max(watch.median(fmt.Sprint(i))-least, 0)
				}
			}
			warm, empty := watch.median("warm"), watch.median("empty")
			b.ReportMetric(warm/empty, "warm/empty")
			b.ReportMetric((warm-work)/(empty-work), "warm/empty-without-work")
			b.ReportMetric(warm, "warm-s")
		})
	}
}
