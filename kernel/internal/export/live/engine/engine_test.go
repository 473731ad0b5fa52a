package engine

import (
	"slices"
	"testing"
)

func cellsOf(sources []string) (cells []Cell) {
	for _, source := range sources {
		cells = append(cells, Cell{Source: source})
	}
	return cells
}

func TestAnEditOutdatesOnlyWhatItCanChange(t *testing.T) {
	original := []string{
		"const n = 1\nfunc f() int { return n }\n%%\nprintln(f())",
		"func g() int { return 2 }",
		"%%\nprintln(f())",
		"%%\nprintln(g())",
		"const n = 5",
		"%%\nprintln(n)",
	}
	for _, test := range []struct {
		cell     int
		source   string
		outdated []int
	}{
		{0, "const n = 1\nfunc f() int { return n }\n%%\nprintln(f() + 1)", []int{0}},
		{0, "const n = 3\nfunc f() int { return n }\n%%\nprintln(f())", []int{0, 2}},
		{1, "func g() int { return 3 }", []int{1, 3}},
		{1, "func g() int {", []int{1, 3}},
		{1, "%rm f\nfunc g() int { return 2 }", []int{1, 2}},
		{4, "%env A 1\nconst n = 5", []int{4, 5}},
		{4, "", []int{4, 5}},
	} {
		e := New(Contents{}, nil)
		before := e.Fingerprints(cellsOf(original))
		edited := slices.Clone(original)
		edited[test.cell] = test.source
		var outdated []int
		for i, print := range e.Fingerprints(cellsOf(edited)) {
			if print != before[i] {
				outdated = append(outdated, i)
			}
		}
		if !slices.Equal(outdated, test.outdated) {
			t.Errorf("%q in cell %d outdates %v, want %v", test.source, test.cell, outdated, test.outdated)
		}
		if !slices.Equal(e.Fingerprints(cellsOf(original)), before) {
			t.Errorf("undoing %q leaves a cell outdated", test.source)
		}
	}
}

func TestVariablesThatTheKernelWouldKeep(t *testing.T) {
	for _, test := range []struct {
		above      []string
		gone, used bool // of x
	}{
		{above: []string{"var x = 1", "%%\nx++"}},
		{above: []string{"var x = 1", "println(2)"}},
		{above: []string{"x := 1", "var x = 2"}},
		{above: []string{"x := 1", "%reset"}},
		{above: []string{"x := 1"}, gone: true},
		{above: []string{"var x = 1", "x := 2"}, gone: true},
		{above: []string{"var x [2]int", "x[1] = 2"}, gone: true, used: true},
		{above: []string{"y := 1", "func f() int { return y }\nvar x = f()"}, gone: true},
		{above: []string{"var x = 1\nfunc bump() { x++ }", "bump()"}, used: true},
	} {
		steps := New(Contents{}, nil).read(cellsOf(test.above))
		s := steps[len(steps)-1].below
		gone, used := len(s.kept.advice("undefined: x")) > 0, s.kept.used["x"] > 0
		if _, declared := s.program.Remove("x"); gone != test.gone || used != test.used || gone && declared {
			t.Errorf("below %q, x is refused: %v, noted: %v, declared: %v", test.above, gone, used, declared)
		}
	}
}
