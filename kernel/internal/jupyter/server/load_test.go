package server

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// lesson returns the code cells of a lesson.
func lesson(t testing.TB, name string) (cells []string) {
	data, err := os.ReadFile("../../../../notebooks/" + name + ".ipynb")
	if err != nil {
		t.Fatal(err)
	}
	var notebook struct {
		Cells []struct {
			Type   string `json:"cell_type"`
			Source []string
		}
	}
	if err := json.Unmarshal(data, &notebook); err != nil {
		t.Fatal(err)
	}
	for _, c := range notebook.Cells {
		if c.Type == "code" {
			cells = append(cells, strings.Join(c.Source, ""))
		}
	}
	return cells
}

// runClass has 30 kernels run the cells at once, from one cache that starts
// empty. They keep in step, so that they race for every entry.
func runClass(t testing.TB, cells []string) []*kernel {
	cache := "TAKEAWAY_CACHE=" + t.TempDir()
	var class []*kernel
	for range 30 {
		class = append(class, startKernel(t, cache))
	}
	for _, code := range cells {
		var ids []string
		for _, k := range class {
			ids = append(ids, k.execute(code))
		}
		var first outcome
		for i, k := range class {
			o := k.finish(ids[i])
			if i == 0 {
				first = o
			}
			if o.reply["status"] != "ok" || slices.Contains(o.kinds, "display_data") != slices.Contains(first.kinds, "display_data") {
				t.Fatalf("kernel %d: %s\ngave %v", i, code, o.reply)
			}
		}
	}
	return class
}

func TestAClassSharesOneCache(t *testing.T) {
	runClass(t, []string{"func answer() int { return wythoff.Partner(100) }", "%%\nif answer() != 162 { panic(answer()) }\nfor i := range 200 { display.Show(i) }"})
}

// memory returns a line of a kernel's /proc status, such as VmRSS, in MB.
func (k *kernel) memory(field string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", k.cmd.Process.Pid))
	match := regexp.MustCompile(field + `:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		k.t.Skip("needs Linux's /proc")
	}
	kB, _ := strconv.ParseFloat(string(match[1]), 64)
	return kB / 1024
}

// BenchmarkClass has 30 kernels run a whole lesson, and reports the memory of the largest.
func BenchmarkClass(b *testing.B) {
	var peak, own float64
	for b.Loop() {
		for _, k := range runClass(b, lesson(b, "01-wythoff")) {
			peak, own = max(peak, k.memory("VmHWM")), max(own, k.memory("RssAnon"))
		}
	}
	b.ReportMetric(peak, "peak-MB")
	b.ReportMetric(own, "unshared-MB")
}

// BenchmarkFlood reports the kernel's peak memory after 5 GB of output, as a
// ratio to that after 50 MB.
func BenchmarkFlood(b *testing.B) {
	k := startKernel(b)
	for b.Loop() {
		k.run("!yes | head -c 50000000")
		before := k.memory("VmHWM")
		k.run("!yes | head -c 5000000000")
		b.ReportMetric(k.memory("VmHWM")/before, "x-memory")
	}
}
