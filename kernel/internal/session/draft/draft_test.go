package draft

import (
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// noPackages is an environment for code that imports nothing.
type noPackages struct{ program.Catalog }

func (noPackages) Packages([]string) []*types.Package { return nil }

func TestEditsKeepPlacesAndFaultsFindTheirPieces(t *testing.T) {
	c, err := cell.Parse(cell.NewSource("type T struct{ n int }\nfunc f(m int) T { return T{n: m + n + k} }"))
	if err != nil {
		t.Fatal(err)
	}
	f := New(noPackages{}, nil)
	sound, broken := f.Add(c.Decls[0]), f.Add(c.Decls[1])
	if err := f.Check(); err != nil {
		t.Fatal(err)
	}
	var used []string
	for _, u := range f.Uses(broken) {
		if used = append(used, u.ID.Name); u.ID.Name == "n" {
			f.Replace(u.ID, "(1000 + 1000)")
		}
	}
	if want := strings.Fields("int T T n k"); !slices.Equal(used, want) {
		t.Errorf("f uses %q, want %q", used, want)
	}
	if err := f.Check(); err != nil || len(sound.Faults) > 0 || len(broken.Faults) != 1 {
		t.Fatalf("the faults are %v and %v, and the error is %v", sound.Faults, broken.Faults, err)
	}
	if at := f.At(broken.Faults[0].Pos); !strings.HasPrefix(c.Source.Line(at.Line)[at.Col-1:], "k}") {
		t.Errorf("%v is said to be at %v", broken.Faults[0].Msg, at)
	}
}
