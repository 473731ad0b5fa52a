package display

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

// inNotebook stands in for the kernel, and collects what it is sent.
func inNotebook(t *testing.T) *[]pipe.Record {
	var records []pipe.Record
	connected = func() bool { return true }
	send = func(r pipe.Record) error {
		records = append(records, r)
		return nil
	}
	t.Cleanup(func() { connected, send, ask = pipe.Connected, pipe.Send, pipe.Ask })
	return &records
}

func TestEachCallSendsItsBundle(t *testing.T) {
	records := inNotebook(t)
	png := []byte("\x89PNG\r\n\x1a\n")
	Show("<b>", 2)
	Show(func() (int, error) { return 3, nil }())
	Show(errors.New("only text"))
	Markdown("$x$")
	HTML("<i>")
	PNG(png)
	want := []pipe.Record{
		{Data: map[string]any{"text/plain": "<b>"}},
		{Data: map[string]any{"text/plain": "2"}},
		{Data: map[string]any{"text/plain": "3"}},
		{Data: map[string]any{"text/plain": "only text"}},
		{Data: map[string]any{"text/plain": "$x$", "text/markdown": "$x$"}},
		{Data: map[string]any{"text/plain": "<i>", "text/html": "<i>"}},
		{Data: map[string]any{"text/plain": "A PNG image of 8 bytes.", "image/png": png}},
	}
	if diff := cmp.Diff(want, *records); diff != "" {
		t.Error(diff)
	}
}

func TestFailuresPanicWithTheirCause(t *testing.T) {
	inNotebook(t)
	send = func(pipe.Record) error { return io.ErrClosedPipe }
	for want, call := range map[string]func(){
		"too large":                          func() { Show(0, errors.New("too large")) },
		"row 2 of the table has 1 values":    func() { Show(NewTable("a", "b").Add(1, 2).Add(3)) },
		"not a PNG":                          func() { PNG([]byte("GIF89a")) },
		"display: io: read/write on closed ": func() { Show(1) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("panicked with %q, want %q", got, want)
				}
			}()
			call()
		}()
	}
}

func TestTableHTML(t *testing.T) {
	html, err := NewTable("<h>", "n").Title("<t>").Add("<script>$1$", big.NewRat(-11, 6)).Add(nil, uint64(math.MaxUint64)).HTML()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"mathjax_ignore", "&lt;h&gt;", "&lt;t&gt;", `left">&lt;script&gt;$1$`, `right">18446744073709551615`, "−<span", ">11<", ">6<", `left"></td>`} {
		if !strings.Contains(html, want) {
			t.Errorf("no %q in %s", want, html)
		}
	}
}

func TestLongTableCountsWhatItLeavesOut(t *testing.T) {
	calls := 0
	table := NewTable("n").Rows(math.MaxInt-1, math.MaxInt, func(n int) []any { return []any{n} }).
		Rows(1, 1e9, func(n int) []any { calls++; return []any{n} }).Add(0)
	html, _ := table.HTML()
	const want = "… 999998003 more rows"
	if calls != maxRows-2 || !strings.Contains(html, want) || !strings.HasSuffix(table.String(), want) {
		t.Errorf("%d rows were computed, and the table ends %q", calls, html[len(html)-60:])
	}
}

func TestProgressUpdatesOneDisplaySparingly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		records := inNotebook(t)
		bar := NewProgress("<sieve>", 1000)
		var workers sync.WaitGroup
		for range 5 {
			workers.Go(func() {
				for range 100 {
					bar.Add(1)
				}
			})
		}
		workers.Wait()
		time.Sleep(time.Second)
		bar.Add(0)
		bar.Update(2000, 2000)
		bar.Update(2001, 2000)
		bar.Done()
		bar.Done()
		time.Sleep(time.Second)
		bar.Add(1)
		NewProgress("count", 0)

		var texts []string
		for i, r := range *records {
			texts = append(texts, r.Data["text/plain"].(string))
			if same := r.DisplayID == (*records)[0].DisplayID; same != (i < 4) || strings.Contains(r.Data["text/html"].(string), "<sieve>") {
				t.Errorf("record %d is %q", i, r)
			}
		}
		if diff := cmp.Diff([]string{"<sieve>: 0%", "<sieve>: 50%", "<sieve>: 100%", "<sieve>: done in 1.0 s", "count: 0 done"}, texts); diff != "" {
			t.Error(diff)
		}
	})
}

func TestInput(t *testing.T) {
	inNotebook(t)
	ask = func(prompt string, password bool) (string, error) { return fmt.Sprint(prompt, password), nil }
	name, _ := Input("name ")
	key, _ := Password("key ")
	if name != "name false" || key != "key true" {
		t.Errorf("asked %q and %q", name, key)
	}

	terminal := strings.NewReader("one\r\n\nlast")
	for _, want := range []string{"one", "", "last"} {
		if got, err := readLine(terminal); got != want || err != nil {
			t.Errorf("read %q, %v; want %q", got, err, want)
		}
	}
	if _, err := readLine(terminal); !errors.Is(err, io.EOF) {
		t.Errorf("at the end: %v", err)
	}
}

func TestImages(t *testing.T) {
	records := inNotebook(t)
	JPEG([]byte("\xff\xd8\xff\xe0"))
	SVG(`<?xml version="1.0"?><svg width="9"/>`)
	SVG([]byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`))
	for i, want := range [][2]string{
		{"image/jpeg", "\xff\xd8\xff\xe0"},
		{"image/svg+xml", `<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg" width="9"/>`},
		{"image/svg+xml", `<svg xmlns="http://www.w3.org/2000/svg"/>`},
	} {
		if got := fmt.Sprintf("%s", (*records)[i].Data[want[0]]); got != want[1] {
			t.Errorf("%s is %q, want %q", want[0], got, want[1])
		}
	}
}

func TestANilFunctionForRowsIsNamed(t *testing.T) {
	if _, err := NewTable("n").Rows(1, 2, nil).HTML(); err == nil || !strings.Contains(err.Error(), "Rows is nil") {
		t.Errorf("got %v", err)
	}
}
