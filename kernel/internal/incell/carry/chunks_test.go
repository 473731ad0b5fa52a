package carry

import (
	"os"
	"slices"
	"testing"
)

func TestOnlyChangedChunksAreWritten(t *testing.T) {
	const perChunk = chunkSize / 4
	dir, want := t.TempDir(), make([]int32, 2*perChunk+5)
	for i := range want {
		want[i] = int32(i)
	}
	before := saveIn(t, dir, Program{}, []Var{{"v", &want}}, Limit).Groups[0].Chunks

	for step, c := range []struct {
		change func([]int32) []int32
		same   []bool
	}{
		{func(v []int32) []int32 { return v }, []bool{true, true, true}},
		{func(v []int32) []int32 { v[2*perChunk-1]++; return v }, []bool{true, false, true}},
		{func(v []int32) []int32 { v[0], v[len(v)-1] = -1, -1; return v }, []bool{false, true, false}},
		{slices.Clone[[]int32], []bool{true, true, false}}, // its capacity is rounded up
		{func(v []int32) []int32 { return v[: perChunk+1 : perChunk+1] }, []bool{true, false}},
		{func(v []int32) []int32 { return v[1:] }, []bool{false}},
	} {
		var v, got []int32
		p := newProcess(Program{Main: tree{}, Needed: []Var{{"v", &v}}}, dir)
		p.restore([]string{"v"})
		v, want = c.change(v), c.change(want)
		p.save()
		after := handOver(t, p).Groups[0].Chunks
		var same []bool
		for i := range after {
			same = append(same, after[i] == before[i])
		}
		requireNone(t, restoreIn(dir, Program{Needed: []Var{{"v", &got}}}))
		if !slices.Equal(same, c.same) || !slices.Equal(got, want) {
			t.Fatalf("change %d: kept the files %v, want %v; the value is right: %v", step, same, c.same, slices.Equal(got, want))
		}
		before = after
	}
}

func TestCutChunkIsRefused(t *testing.T) {
	dir, v := t.TempDir(), make([]byte, chunkSize+2)
	if err := os.Truncate(saveIn(t, dir, Program{}, []Var{{"v", &v}}, Limit).Groups[0].Chunks[1], 1); err != nil {
		t.Fatal(err)
	}
	if report := restoreIn(dir, Program{Needed: []Var{{"v", &v}}}); report.Refused["v"].Cause != Unreadable {
		t.Errorf("refused %v", report.Refused)
	}
}
