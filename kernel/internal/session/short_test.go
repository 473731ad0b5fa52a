package session_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/session"
	"github.com/takeaway/takeaway/kernel/internal/session/assist"
)

// A shortBook runs cells and keeps what the last one showed.
type shortBook struct {
	*session.Session
	number                         int
	stdout, stderr, result, failed string
	types                          []string // of the result
	printed                        func()
}

func newShortBook(t testing.TB) *shortBook {
	t.Helper()
	s, err := session.New(session.Config{Files: os.DirFS("../../.."), Dir: t.TempDir(), Env: []string{"GOPROXY=off"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return &shortBook{Session: s}
}

func (b *shortBook) Stream(name, text string) {
	if name == "stderr" {
		b.stderr += text
		return
	}
	if b.stdout += text; b.printed != nil {
		b.printed()
	}
}

func (b *shortBook) Display(d session.Display) {
	if d.Result {
		b.result, b.types = fmt.Sprint(d.Data["text/plain"]), slices.Collect(maps.Keys(d.Data))
	}
}

func (b *shortBook) Input(context.Context, string, bool) (string, error) { return "", io.EOF }

func (b *shortBook) run(ctx context.Context, source string) {
	b.number++
	b.stdout, b.stderr, b.result, b.failed, b.types = "", "", "", "", nil
	if e, ok := errors.AsType[*session.Error](b.Execute(ctx, session.Request{Source: source, Number: b.number}, b)); ok {
		b.failed = strings.Join(e.Traceback, "\n")
	}
}

func (b *shortBook) mustRun(t testing.TB, source string) {
	t.Helper()
	if b.run(t.Context(), source); b.failed != "" {
		t.Fatalf("%s\nfailed: %s", source, b.failed)
	}
}

// TestShortTranscripts runs testdata/short/*.txt. A line "=== name" starts a notebook, and each
// cell ends with lines that say all that it does:
//
//	--> ok              nothing
//	--> prints TEXT     one line of its output; or prints-part, for any part of it
//	--> shows TEXT      its result; or shows-part, for a part of it or a MIME type
//	--> notes TEXT      a part of its standard error
//	--> fails TEXT      a part of its error
//
// TEXT may be a quoted string.
func TestShortTranscripts(t *testing.T) {
	files, err := filepath.Glob("testdata/short/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, notebook := range strings.Split("\n"+string(data), "\n=== ")[1:] {
			name, transcript, _ := strings.Cut(notebook, "\n")
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				b := newShortBook(t)
				for lines := strings.Split(strings.TrimSpace(transcript), "\n"); len(lines) > 0; {
					end := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "--> ") })
					source, want := strings.Join(lines[:end], "\n"), map[string][]string{}
					for lines = lines[end:]; len(lines) > 0 && strings.HasPrefix(lines[0], "--> "); lines = lines[1:] {
						verb, text, _ := strings.Cut(lines[0][len("--> "):], " ")
						if unquoted, err := strconv.Unquote(text); err == nil {
							text = unquoted
						}
						want[verb] = append(want[verb], text)
					}
					b.run(t.Context(), source)
					b.check(t, source, want)
				}
			})
		}
	}
}

func (b *shortBook) check(t *testing.T, source string, want map[string][]string) {
	t.Helper()
	has := func(got string, parts []string) bool {
		return (got == "") == (parts == nil) && !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(got, part) })
	}
	is := func(got, verb, detail string) bool {
		if parts := want[verb+"-part"]; parts != nil {
			return has(got+detail, parts)
		}
		return strings.TrimSuffix(got, "\n") == strings.Join(want[verb], "\n")
	}
	if !is(b.stdout, "prints", "") || !is(b.result, "shows", fmt.Sprint(b.types)) || !has(b.stderr, want["notes"]) || !has(b.failed, want["fails"]) ||
		strings.Contains(b.failed+b.stderr, "takeaway") {
		t.Fatalf("cell %d:\n%s\nwant: %q\nprinted: %s\nshowed: %.300s\nnoted: %s\nfailed: %s", b.number, source, want, b.stdout, b.result, b.stderr, b.failed)
	}
}

func TestShortValuesChecks(t *testing.T) {
	var cases []struct {
		ID    string
		Cells []struct {
			Code   string
			Expect struct {
				Status      string
				Stdout      *string
				Contains    []string
				NotContains []string `json:"not_contains"`
			}
		}
	}
	data, err := os.ReadFile("testdata/short/values.json")
	if err == nil {
		err = json.Unmarshal(data, &cases)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.ID, func(t *testing.T) {
			t.Parallel()
			b := newShortBook(t)
			for _, cell := range c.Cells {
				b.run(t.Context(), cell.Code)
				want, text := cell.Expect, b.stdout+b.stderr+b.result+b.failed
				shown := func(part string) bool { return strings.Contains(text, part) }
				if (want.Status == "ok") != (b.failed == "") || want.Stdout != nil && *want.Stdout != b.stdout ||
					slices.ContainsFunc(want.Contains, func(part string) bool { return !shown(part) }) || slices.ContainsFunc(want.NotContains, shown) {
					t.Fatalf("%s\ngave %q", cell.Code, text)
				}
			}
		})
	}
}

func TestShortInterruptChangesNothing(t *testing.T) {
	t.Parallel()
	b := newShortBook(t)
	b.mustRun(t, "n := 1")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	b.printed = interrupt
	// This program takes the interrupt for a request to end well.
	b.run(ctx, "stop := make(chan os.Signal, 1)\nsignal.Notify(stop, os.Interrupt)\nn = 2\nfmt.Println()\n_ = <-stop")
	if !strings.Contains(b.failed, "interrupted") {
		t.Fatalf("the cell ended with %q", b.failed)
	}
	if b.mustRun(t, "n"); b.result != "1" {
		t.Errorf("n is %s after the interrupt", b.result)
	}
}

func TestShortCompletion(t *testing.T) {
	t.Parallel()
	b := newShortBook(t)
	b.mustRun(t, "import \"path\"\ntype Bowl struct{ coins int }\nbowl, total, path := Bowl{}, big.NewInt(1), path.Base(\"a\")")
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
	b := newShortBook(t)
	const uses = "\nsource, _ := os.ReadFile(os.Getenv(\"GONB_TMP_DIR\") + \"/main.go\")\nfmt.Print(bytes.Contains(source, []byte(\"keep/\" + \"carry\")))"
	b.mustRun(t, "n := 1\nfunc get() int { return n }")
	for source, want := range map[string]string{"%%": "false", "%%\nn := 2\n_ = struct{ n int }{n: n}": "false", "%%\nget()": "true"} {
		if b.mustRun(t, source+uses); b.stdout != want {
			t.Errorf("%q: linked is %s, want %s", source, b.stdout, want)
		}
	}
}

func TestShortImagesAreDeleted(t *testing.T) {
	t.Parallel()
	b := newShortBook(t)
	b.mustRun(t, "a, b := 1, 2")
	b.mustRun(t, "a++")
	b.mustRun(t, "%rm b\nvar unrelated int")
	if b.mustRun(t, `!ls "$GONB_TMP_DIR/.kept"`); len(strings.Fields(b.stdout)) != 1 {
		t.Errorf("one variable has the files %q", b.stdout)
	}
}

// BenchmarkShortCost reports what kept variables add to an edited cell, as a ratio to go run of an
// edited program. The cell's own work on them is included.
func BenchmarkShortCost(b *testing.B) {
	book, dir := newShortBook(b), b.TempDir()
	book.mustRun(b, "xs := make([]int, 10_000_000)\nfor i := range xs { xs[i] = i }")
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
			timed(name, func() { book.mustRun(b, cell+"\n"+edit) })
		}
	}
	median := func(name string) float64 { return slices.Sorted(slices.Values(times[name]))[len(times[name])/2] }
	for name := range cells {
		if name != "plain" {
			b.ReportMetric((median(name)-median("plain"))/median("go run"), name+"/go-run")
		}
	}
}
