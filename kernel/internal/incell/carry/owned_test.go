package carry

import (
	"fmt"
	"hash/crc32"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// These stand for a library's unexported variables.
var (
	staticTree  = tree{label: "static"}
	staticTable = []int{1, 2, 3}
	lazyTree    = sync.OnceValue(func() *tree { return &tree{parent: &tree{}} })
	lazyMap     = sync.OnceValue(func() map[string][]byte { return map[string][]byte{"large": make([]byte, 1<<20)} })
	lazyNumber  = sync.OnceValue(func() *int32 { return new(int32) })
	registry    sync.Map
	hoard       []*tree
)

// noticesFor returns what the user is told when a cell keeps v.
func noticesFor(t *testing.T, v any) []string {
	t.Helper()
	report := saveIn(t, t.TempDir(), Program{}, []Var{{"v", &v}}, Limit)
	if len(report.Refused) > 0 {
		t.Fatalf("refused %q", report.Refused)
	}
	return report.Notices
}

func TestCopyOfAPackagesDataIsNoticed(t *testing.T) {
	registered := &tree{}
	registry.Store("key", [1]any{&registered.label})
	for name, v := range map[string]any{
		"a package-level variable":   &staticTree,
		"part of a static array":     staticTable[1:],
		"made at the start":          log.Default(),
		"made on first use":          crc32.MakeTable(crc32.Castagnoli),
		"held by a closure":          lazyTree(),
		"held by way of another":     lazyTree().parent,
		"a field of it":              &lazyTree().parent.label,
		"a map":                      lazyMap(),
		"the end of a large slice":   lazyMap()["large"][1<<19:],
		"a value in a tiny block":    lazyNumber(),
		"deep inside the kept value": map[int][]any{1: {&tree{parent: lazyTree()}}},
		"handed to the package":      registered,
	} {
		if notices := noticesFor(t, v); len(notices) != 1 || !strings.HasPrefix(notices[0], "v shares memory with a library's") {
			t.Errorf("%s: got the notices %q", name, notices)
		}
	}
}

type duo struct{ a, b int32 }

func (*duo) Error() string { return "duo" }

type code int16

func (code) Error() string { return "code" }

// tinyValues are each held in one way.
var tinyValues struct {
	bare   *duo
	slice  []duo
	text   string
	method error
	box    error
}

func TestLaterPartOfATinyValueIsNoticed(t *testing.T) {
	defer func() { tinyValues.bare, tinyValues.slice, tinyValues.method = nil, nil, nil }()
	tinyValues.bare, tinyValues.slice, tinyValues.method = &duo{a: 1}, make([]duo, 1), new(duo)
	for v, want := range map[*int32]string{
		&tinyValues.slice[0].b:      "v may share",
		&tinyValues.method.(*duo).b: "v shares memory",
		&tinyValues.bare.b:          "v may share",
	} {
		if notices := noticesFor(t, v); len(notices) != 1 || !strings.HasPrefix(notices[0], want) {
			t.Errorf("got the notices %q, want one that starts %q", notices, want)
		}
	}
}

func TestNeighbourOfATinyValueIsNotNoticed(t *testing.T) {
	for name, hold := range map[string]func(int){
		"a string, and a fence":        func(n int) { tinyValues.text = strconv.Itoa(n); Fence() },
		"a string that is not aligned": func(n int) { tinyValues.text = strconv.Itoa(n)[1:] },
		"a pointer in an interface":    func(int) { tinyValues.method = new(duo) },
		"a number in an interface":     func(n int) { tinyValues.box = code(n) },
	} {
		Fence()
		hold(1000)
		if notices := noticesFor(t, new(int32)); len(notices) > 0 {
			t.Errorf("after %s, got the notices %q", name, notices)
		}
	}
}

func TestMemoryThatNoPackageHoldsIsNotNoticed(t *testing.T) {
	awaited, done := &tree{}, make(chan *tree)
	go func() { done <- awaited }()
	defer func() { <-done }()
	for name, v := range map[string]any{
		"made for the caller":        log.New(os.Stderr, "", 0),
		"a copy":                     slices.Clone(lazyMap()["large"]),
		"a library's constant table": regexp.MustCompile(`a.(?s:.)\pL`),
		"held by a goroutine":        awaited,
	} {
		if notices := noticesFor(t, v); len(notices) > 0 {
			t.Errorf("%s: got the notices %q", name, notices)
		}
	}
}

// TestNoticesAgreeWithReachability lets a package hold random parts of random chains.
func TestNoticesAgreeWithReachability(t *testing.T) {
	defer func() { hoard = nil }()
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		var vars []Var
		var want []string
		hoard = nil
		for i := range 8 {
			chain := []*tree{{}}
			for range random.IntN(50) {
				chain = append(chain, &tree{parent: chain[len(chain)-1]})
			}
			name, kept := fmt.Sprint("v", i), chain[random.IntN(len(chain))]
			vars = append(vars, Var{name, &kept})
			if random.IntN(2) == 0 || i < 2 { // any link reaches the first, as the kept one does
				hoard, want = append(hoard, chain[random.IntN(len(chain))]), append(want, name)
			}
		}
		notices := saveIn(t, t.TempDir(), Program{}, vars, Limit).Notices
		if len(notices) != 1 || !strings.HasPrefix(notices[0], inWords(want)+" share memory") {
			t.Errorf("seed %d: got the notices %q, want one about %s", seed, notices, want)
		}
	}
}

func TestRestoredMemoryIsNotNoticed(t *testing.T) {
	defer func() { hoard = nil }()
	dir, v := t.TempDir(), &tree{}
	saveIn(t, dir, Program{}, []Var{{"v", &v}}, Limit)
	p := newProcess(Program{Main: tree{}, Needed: []Var{{"v", &v}}}, dir)
	p.restore()
	hoard, v.parent = []*tree{v}, &tree{}
	p.save()
	requireNone(t, p.report)
}

func TestHeapPastTheLimitIsNoticed(t *testing.T) {
	v, ballast := new(tree), make([]byte, 2<<20)
	notices := saveIn(t, t.TempDir(), Program{}, []Var{{"v", &v}}, 1<<20).Notices
	if len(notices) != 1 || !strings.HasPrefix(notices[0], "v may share") || !strings.HasSuffix(notices[0], "holds more than 2 MiB.") {
		t.Errorf("got the notices %q", notices)
	}
	runtime.KeepAlive(ballast)
}

func TestSharedZoneIsItself(t *testing.T) {
	parsed, err := time.Parse(time.RFC3339, "2001-02-03T04:05:06+13:00")
	if err != nil {
		t.Fatal(err)
	}
	if got := carried(t, parsed); got != parsed {
		t.Errorf("%v came back with another location", got)
	}
	named := time.FixedZone("east", 3600)
	if got := carried(t, named); got == named || got.String() != "east" {
		t.Errorf("a zone of the cell's own came back as %q, at %p for %p", got, got, named)
	}
}

func TestCutHeapDumpIsRefused(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "heap"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	debug.WriteHeapDump(file.Fd())
	data, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	whole := &heapDump{data: data}
	if reason := attempt(whole.index); reason != "" || len(whole.segments) != 2 || len(whole.goroutines) < 2 {
		t.Fatalf("got %d segments and %d goroutines, and the refusal %q", len(whole.segments), len(whole.goroutines), reason)
	}
	for size := whole.segments[1].place; size > 0; size = size * 2 / 3 {
		if attempt((&heapDump{data: data[:size]}).index) == "" {
			t.Errorf("a dump cut to %d bytes was read", size)
		}
	}
}

func FuzzHeapDump(f *testing.F) {
	// An object at 64 that points to itself, a goroutine, and a segment that points to the object.
	const word = "\x40\x00\x00\x00\x00\x00\x00\x00"
	f.Add([]byte("\x01\x40\x08" + word + "\x01\x00\x00" + "\x04" + strings.Repeat("\x00", 13) + "\x0d\x08\x08" + word + "\x01\x00\x00"))
	f.Fuzz(func(t *testing.T, records []byte) {
		d := &heapDump{data: append([]byte(dumpHeader), records...)}
		if attempt(d.index) != "" {
			return
		}
		for _, s := range d.holdings(nil).objects {
			if !slices.ContainsFunc(d.objects, func(o dumpedObject) bool { return o.covers(byteAt(s.start)) }) {
				t.Errorf("%v is held, and is in no object", s)
			}
		}
	})
}

func TestSpanSet(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	some := func() span {
		start := uintptr(random.IntN(60))
		return span{start, start + 1 + uintptr(random.IntN(6))}
	}
	for range 500 {
		spans := make([]span, random.IntN(12))
		for i := range spans {
			spans[i] = some()
		}
		probe := some()
		want := true
		for address := probe.start; address < probe.end; address++ {
			want = want && slices.ContainsFunc(spans, func(s span) bool { return s.start <= address && address < s.end })
		}
		if got := union(slices.Clone(spans)).covers(probe); got != want {
			t.Fatalf("that %v covers %v is %v", spans, probe, got)
		}
	}
}
