package keep

import (
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/kernel/internal/session/draft"
)

// What the package does to whole cells is tested through sessions, with the real compiler.

func TestSpelling(t *testing.T) {
	for _, c := range []struct {
		spelling        spelling
		shown, source   string // source is empty if no cell can name it
		paths, ownNames []string
	}{
		{"map[main.Heap]*math/big.Int", "map[Heap]*big.Int", "map[Heap]*P.Int", []string{"math/big"}, []string{"Heap"}},
		{"math/rand/v2.PCG", "rand.PCG", "P.PCG", []string{"math/rand/v2"}, nil},
		{"main.Pair[example.org/yaml%2ev3.Node,int]", "Pair[yaml.Node,int]", "Pair[P.Node,int]", []string{"example.org/yaml.v3"}, []string{"Pair"}},
		{`struct{a int "x.y \" z.w"}`, `struct{a int "x.y \" z.w"}`, `struct{a int "x.y \" z.w"}`, nil, nil},
		{"func(...main.硬币)", "func(...硬币)", "func(...硬币)", nil, []string{"硬币"}},
		{"*math/rand.rngSource", "*rand.rngSource", "", nil, nil},
		{"internal/poll.FD", "poll.FD", "", nil, nil},
		{"func(*big·Int)", "func(*big.Int)", "", nil, nil},
		{"[]invalid type", "[]invalid type", "", nil, nil},
	} {
		source := ""
		var paths []string
		if c.spelling.nameable() {
			source = c.spelling.source()
		}
		for _, imp := range draft.AliasesIn(source) {
			source, paths = strings.ReplaceAll(source, imp.Name, "P"), append(paths, imp.Path)
		}
		if c.spelling.String() != c.shown || source != c.source || !slices.Equal(paths, c.paths) || !slices.Equal(c.spelling.ownNames(), c.ownNames) {
			t.Errorf("%q is shown as %q and written as %q, with packages %q and names %q", string(c.spelling), c.spelling, source, paths, c.spelling.ownNames())
		}
	}
}

func TestExplain(t *testing.T) {
	got := Explain(`_takeaway_kept_名 + (*_takeaway_follow_n()), *_takeaway_follow_m(), (*_takeaway_captured.i), ` + carryAlias + `.Exit(os.Exit)`)
	if want := `名 + n, m, i, os.Exit`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
