package export

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
)

func TestRecorderJoinsStreamsAndUpdatesEarlierCells(t *testing.T) {
	text := func(s string) map[string]any { return map[string]any{"text/plain": s} }
	r := newRecorder()
	r.Stream("stdout", "a")
	r.Display(output.Display{ID: "bar", Data: text("0%")})
	r.Stream("stdout", "b")
	r.Display(output.Display{ID: "bar", Data: text("50%"), Update: true})
	r.Stream("stdout", "c")
	r.Stream("stderr", "d")
	first := r.take()
	r.Display(output.Display{ID: "bar", Data: text("100%"), Update: true})
	r.Display(output.Display{Data: text("7"), Result: true})

	want := [][]*ipynb.Output{{
		{Type: ipynb.Stream, Name: "stdout", Text: "a"},
		{Type: ipynb.Display, Data: text("100%")},
		{Type: ipynb.Stream, Name: "stdout", Text: "bc"},
		{Type: ipynb.Stream, Name: "stderr", Text: "d"},
	}, {
		{Type: ipynb.Result, Data: text("7")},
	}}
	if diff := cmp.Diff(want, [][]*ipynb.Output{first, r.take()}, cmpopts.IgnoreUnexported(ipynb.Output{})); diff != "" {
		t.Error(diff)
	}
}
