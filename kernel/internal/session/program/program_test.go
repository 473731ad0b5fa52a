package program

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

func merged(t *testing.T, p Program, texts ...string) Program {
	t.Helper()
	for _, text := range texts {
		c, err := cell.Parse(cell.NewSource(text))
		if err != nil {
			t.Fatal(err)
		}
		p = p.Merge(c)
	}
	return p
}

func names(decls []*cell.Decl) string {
	var all []string
	for _, d := range decls {
		all = append(all, d.Names...)
	}
	return strings.Join(all, " ")
}

func TestUnitHoldsOnlyWhatIsNeeded(t *testing.T) {
	base := merged(t, Program{}, "type T int\nfunc (T) M() { a() }\nfunc a() {}\nfunc b() { a() }\nfunc c() { b() }\nvar idle = 1", "func other() {}")
	for text, want := range map[string]string{
		"func d() { c() }":          "a b c d",
		"var t T":                   "T T~M a t",
		"func b() {}":               "b",
		"func b() { a() }":          "a b",
		"func a() int { x() }":      "a",
		"var T = 1":                 "T",
		"func z() {}\nvar idle int": "z idle",
	} {
		if got := names(merged(t, base, text).Unit().Decls); got != want {
			t.Errorf("after %q the unit holds %q, want %q", text, got, want)
		}
	}
	if got := names(merged(t, base, "var busy = len(make([]T, 1))", "const k = 1").Unit().Decls); got != "T T~M a busy k" {
		t.Errorf("a variable that acts left %q", got)
	}
	if got := names(base.Decls()); got != "T T~M a b c idle other" {
		t.Errorf("merging changed the old program to %q", got)
	}
}

func TestALateCellRendersNoMoreThanAnEarlyOne(t *testing.T) {
	var p Program
	sizes := map[int]int{}
	for i := range 500 {
		p = merged(t, p, fmt.Sprintf("type T%03d int\nfunc f%03[1]d() T%03[1]d { return 1 }", i))
		sizes[i] = len(p.Unit().Render())
	}
	if sizes[499] != sizes[49] {
		t.Errorf("cell 500 renders %d bytes, and cell 50 %d", sizes[499], sizes[49])
	}
}

func TestRenderKeepsEveryNameInItsPlace(t *testing.T) {
	const text = "!ls\nvar (\n\t// doc\n\ta, b int = 1, c\n\tc = 2\n)\n  const (k = iota; m)\n\nfunc init_f() { _ = a }"
	source := cell.NewSource(text)
	p, _ := merged(t, Program{}, text).Remove("k")
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", p.Whole().Render(), 0)
	if err != nil {
		t.Fatal(err)
	}
	placed := 0
	for node := range ast.Preorder(file) {
		if id, ok := node.(*ast.Ident); ok && id.Name != "_" {
			if at := fset.Position(id.Pos()); at.Filename == source.Label {
				if placed++; !strings.HasPrefix(source.Line(at.Line)[at.Column-1:], id.Name) {
					t.Errorf("%s is said to be at %v", id.Name, at)
				}
			}
		}
	}
	if placed != 10 {
		t.Errorf("%d names are placed in the cell, want 10", placed)
	}
}

func TestOutlineLeavesOutCheckedBodies(t *testing.T) {
	base := merged(t, Program{}, "func a() {}\nfunc b(T) { a() }\nfunc c() { b(1) }\ntype T int\nvar busy = f()\nfunc f() int { return 1 }")
	unit := merged(t, base, "func d() { b(2) }").Outline()
	if got := names(unit.Decls); got != "b T d" || !strings.Contains(string(unit.Render()), "func b(T) { for {} }") {
		t.Errorf("the outline holds %q:\n%s", got, unit.Render())
	}
}

func TestAChangeMakesItsUsersSuspect(t *testing.T) {
	base, _ := merged(t, Program{}, "type T int\nfunc (T) M() { a() }\nfunc a() {}\nfunc b() { a() }\nfunc c() { b() }\nvar t T").Checked()
	for text, want := range map[string]string{"func b() {}": "c", "func b() { a() }": "", `import a "strings"`: "T T~M b c t", "func (T) N() {}": "T T~M t"} {
		_, suspects := merged(t, base, text).Checked()
		if got := names(slices.DeleteFunc(slices.Clone(base.Decls()), func(d *cell.Decl) bool { return !slices.Contains(suspects, d) })); got != want {
			t.Errorf("after %q the suspects are %q, want %q", text, got, want)
		}
	}
}
