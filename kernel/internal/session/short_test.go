package session

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/session/assist"
)

func TestShortInterruptChangesNothing(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	b.must("n := 1")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	b.printed = interrupt
	// This program takes the interrupt for a request to end well.
	b.runUntil(ctx, "stop := make(chan os.Signal, 1)\nsignal.Notify(stop, os.Interrupt)\nn = 2\nfmt.Println()\n_ = <-stop")
	if !strings.Contains(b.failure(), "interrupted") {
		t.Fatalf("the cell ended with %q", b.failure())
	}
	b.must("n")
	if n, _ := b.result(); n != "1" {
		t.Errorf("n is %s after the interrupt", n)
	}
}

func TestInterruptedVarIsForgotten(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	b.printed = interrupt
	b.runUntil(ctx, "func wait() int { fmt.Println(); for { time.Sleep(time.Hour) } }\nvar quick = strconv.Itoa(1)\nvar slow = wait()")
	if !strings.Contains(b.failure(), "var slow is forgotten") {
		t.Fatalf("the cell ended with %q", b.failure())
	}
	b.prints("%%\nfmt.Print(quick)", "1")
}

func TestShortCompletion(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	b.must("import \"path\"\ntype Bowl struct{ coins int }\nbowl, total, path := Bowl{}, big.NewInt(1), path.Base(\"a\")")
	for text, want := range map[string]string{"tot": "total", "total.BitL": "BitLen", "%%\nbowl.": "coins", "%rm bo": "bowl", "pat": "path"} {
		matches := b.Complete(t.Context(), text, len(text)).Matches
		if !slices.ContainsFunc(matches, func(m assist.Match) bool { return m.Text == want }) {
			t.Errorf("%q completes to %v, without %s", text, matches, want)
		}
	}
	if help := b.Inspect(t.Context(), "total", 2); !strings.Contains(help, "*big.Int") || strings.Contains(help, "takeaway") {
		t.Errorf("the help on total is %q", help)
	}
}

func TestShortFormIsLinkedOnlyWhereUsed(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	const uses = "\nsource, _ := os.ReadFile(os.Getenv(\"GONB_TMP_DIR\") + \"/main.go\")\nfmt.Print(bytes.Contains(source, []byte(\"incell/\" + \"carry\")))"
	b.must("n := 1\nfunc get() int { return n }")
	for source, want := range map[string]string{"%%": "false", "%%\nn := 2\n_ = struct{ n int }{n: n}": "false", "%%\nget()": "true"} {
		if b.must(source + uses); b.stdout() != want {
			t.Errorf("%q: linked is %s, want %s", source, b.stdout(), want)
		}
	}
}

func TestShortImagesAreDeleted(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	b.must("a, b := 1, 2")
	b.must("a++")
	b.must("%rm b\nvar unrelated int")
	if b.must(`!ls "$GONB_TMP_DIR/.kept"`); len(strings.Fields(b.stdout())) != 1 {
		t.Errorf("one variable has the files %q", b.stdout())
	}
}

// BenchmarkChainedCells reports the processor time of 150 cells, each with a variable computed from
// the last, as a ratio to that of 15. With pointers and closures the work itself grows, since each
// cell needs all the earlier variables.
func BenchmarkChainedCells(b *testing.B) {
	spent := func() (seconds float64) {
		for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
			var usage syscall.Rusage
			syscall.Getrusage(who, &usage)
			seconds += float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
		}
		return seconds
	}
	starts := map[string]string{"numbers": "0", "vars": "0", "pointers": "&Node{}", "closures": "func() int { return 0 }"}
	for name, form := range map[string]string{
		"numbers":  "v%d := v%d + 1",
		"vars":     "var v%d = v%d + 1",
		"pointers": "v%d := &Node{v%d}",
		"closures": "v%d := func() int { return v%d() + 1 }",
	} {
		b.Run(name, func(b *testing.B) {
			var first, all float64
			for b.Loop() {
				book := newBook(b)
				book.must("type Node struct{ next *Node }\nwarm := 0")
				book.must(fmt.Sprintf(strings.SplitAfter(form, "= ")[0], 0) + starts[name])
				start, nonce := spent(), fmt.Sprint(" // ", time.Now().UnixNano())
				for i := range 150 {
					if book.must(fmt.Sprintf(form, i+1, i) + nonce); i+1 == 15 {
						first += spent() - start
					}
				}
				all += spent() - start
			}
			b.ReportMetric(all/first, "cpu-150/15")
		})
	}
}

// BenchmarkShortCost reports what kept variables add to an edited cell, as a ratio to go run of an
// edited program. The cell's own work on them is included.
func BenchmarkShortCost(b *testing.B) {
	book, dir := newBook(b), b.TempDir()
	book.must("xs := make([]int, 10_000_000)\nfor i := range xs { xs[i] = i }")
	cells := map[string]string{
		"plain":        "%%",
		"new-number":   "n := 1",
		"new-slice":    "heaps := []int{3, 4}",
		"read-large":   "_ = xs[0]",
		"change-one":   "xs[0]++",
		"change-every": "for i := range xs { xs[i]++ }",
	}
	times := map[string][]float64{}
	timed := func(name string, f func()) {
		start := time.Now()
		f()
		times[name] = append(times[name], time.Since(start).Seconds())
	}
	for b.Loop() {
		edit := fmt.Sprintf("fmt.Println(%d)", time.Now().UnixNano())
		source := "package main\nimport \"fmt\"\nfunc main() { " + edit + " }\n"
		if err := os.WriteFile(filepath.Join(dir, "main.go"), []byte(source), 0o600); err != nil {
			b.Fatal(err)
		}
		timed("go run", func() {
			if out, err := exec.Command("go", "run", filepath.Join(dir, "main.go")).CombinedOutput(); err != nil {
				b.Fatalf("%v: %s", err, out)
			}
		})
		for name, cell := range cells {
			timed(name, func() { book.must(cell + "\n" + edit) })
		}
	}
	median := func(name string) float64 { return slices.Sorted(slices.Values(times[name]))[len(times[name])/2] }
	for name := range cells {
		if name != "plain" {
			b.ReportMetric((median(name)-median("plain"))/median("go run"), name+"/go-run")
		}
	}
}
