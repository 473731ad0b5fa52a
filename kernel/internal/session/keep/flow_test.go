package keep

import (
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// noPackages is the environment of cells that import nothing.
type noPackages struct{}

func (noPackages) Candidates(string) ([]string, error) { return nil, nil }
func (noPackages) Name(string) string                  { return "" }
func (noPackages) Exports(string) []string             { return nil }
func (noPackages) Foreign(string) bool                 { return false }
func (noPackages) Packages([]string) []*types.Package  { return nil }

func TestFlow(t *testing.T) {
	var before program.Program
	for _, c := range []struct{ source, reads, writes string }{
		{"const title = 1\nfunc moves() int { return 1 }\nvar mine = moves()\n%%", "", "mine moves title"},
		{"%%\nprintln(title)", "title", ""},
		{"func twice() int { return 2 * mine }\n%%\nprintln(twice())", "mine moves", "twice"},
		{"var table []int\nfunc add() bool { table = append(table, 1); return true }\nvar added = add()\n%%", "", "add added table"},
		{"%%\nprintln(len(table))", "add added table", ""},
		{"missing++\nmade := title", "missing? title", "made missing"},
	} {
		parsed, err := cell.Parse(cell.NewSource(c.source))
		if err != nil {
			t.Fatal(err)
		}
		plan, err := Store{}.Plan(before, parsed, program.Options{}, noPackages{})
		if err != nil {
			t.Fatal(err)
		}
		flow := plan.Flow()
		reads := slices.Sorted(maps.Keys(flow.Reads))
		for i, name := range reads {
			if flow.Reads[name].Cell == "" {
				reads[i] += "?"
			}
		}
		if strings.Join(reads, " ") != c.reads || strings.Join(flow.Writes, " ") != c.writes {
			t.Errorf("%q reads %q and writes %q, want %q and %q", c.source, reads, flow.Writes, c.reads, c.writes)
		}
		before = plan.Program
	}
}
