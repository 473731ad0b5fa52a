package carry

import (
	"bytes"
	"container/list"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/big"
	"math/rand"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"unique"
	"unsafe"
)

// saveIn saves variables as a cell's program would, and asks the next program in dir to restore them.
func saveIn(t testing.TB, dir string, program Program, vars []Var, limit int) Report {
	t.Helper()
	program.Main = tree{}
	p := newProcess(program, dir)
	p.vars, p.limit = vars, limit
	p.save()
	return handOver(t, p)
}

// handOver gives a process's images to the next program in its folder, as the kernel would.
func handOver(t testing.TB, p *process) Report {
	t.Helper()
	dir := p.dir
	p.report.write(dir)
	report := ReadReport(dir)
	files := map[string]string{}
	for _, group := range report.Groups {
		for _, name := range group.Names {
			files[name] = group.File
		}
	}
	if err := WriteRequest(dir, files); err != nil {
		t.Fatal(err)
	}
	return report
}

func restoreIn(dir string, program Program) Report {
	program.Main = tree{}
	p := newProcess(program, dir)
	var names []string
	for _, v := range slices.Concat(program.Needed, program.Sharing) {
		names = append(names, v.Name)
	}
	p.restore(names)
	runtime.GC() // which finds any pointer that was stored as bytes
	return p.report
}

func requireNone(t testing.TB, report Report) {
	t.Helper()
	if len(report.Refused) > 0 {
		t.Fatalf("refused %v", report.Refused)
	}
}

// carried returns what a later cell would find in place of v.
func carried[T any](t testing.TB, v T) (got T) {
	t.Helper()
	dir := t.TempDir()
	requireNone(t, saveIn(t, dir, Program{}, []Var{{"v", &v}}, Limit))
	requireNone(t, restoreIn(dir, Program{Needed: []Var{{"v", &got}}}))
	return got
}

func TestGeneratedValuesComeBackExactly(t *testing.T) {
	for seed := range uint64(300) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			dir := t.TempDir()
			want, types := generate(seed)
			got := blank(want)
			requireNone(t, saveIn(t, dir, Program{}, want, Limit))
			requireNone(t, restoreIn(dir, Program{Needed: got, Types: types}))
			requireSame(t, want, got)
		})
	}
}

// libraryValues are values whose meaning could depend on the process that made them.
type libraryValues struct {
	eof, wrapped, missing error
	own                   error
	local, utc, start     time.Time
	out                   io.Writer
	kind                  reflect.Type
	ip                    netip.Addr
	random                *rand.Rand
	byName                map[string]int
}

func TestValuesComeBackInAnotherProcess(t *testing.T) {
	const seeds, variable = 60, "CARRY_TEST_DIR"
	var values libraryValues
	if root := os.Getenv(variable); root != "" {
		for seed := range uint64(seeds) {
			want, types := generate(seed)
			got := blank(want)
			requireNone(t, restoreIn(filepath.Join(root, fmt.Sprint(seed)), Program{Needed: got, Types: types}))
			requireSame(t, want, got)
		}
		requireNone(t, restoreIn(root, Program{Needed: []Var{{"v", &values}}}))
		since := time.Since(values.start)
		for claim, holds := range map[string]bool{
			"io.EOF is itself":            values.eof == io.EOF,
			"a wrapped sentinel is found": errors.Is(values.wrapped, strconv.ErrSyntax) && errors.Is(values.missing, fs.ErrNotExist),
			"a namesake is no sentinel":   values.own != io.EOF && values.own.Error() == "EOF",
			"locations are themselves":    values.local.Location() == time.Local && values.utc.Location() == time.UTC,
			"time.Since is right":         (since-time.Now().Round(0).Sub(values.start.Round(0))).Abs() < time.Second && since > time.Hour,
			"os.Stdout is itself":         values.out == os.Stdout,
			"a reflect.Type is itself":    values.kind == reflect.TypeFor[[]tree](),
			"an address has its version":  values.ip.Is4() && values.ip == netip.MustParseAddr("192.0.2.1"),
			"a generator goes on":         values.random.Int() == rand.New(rand.NewSource(3)).Int(),
			"a map is hashed anew":        values.byName["b"] == 2,
		} {
			if !holds {
				t.Errorf("it is not so that %s", claim)
			}
		}
		return
	}

	root := t.TempDir()
	for seed := range uint64(seeds) {
		dir := filepath.Join(root, fmt.Sprint(seed))
		if err := os.Mkdir(dir, 0o700); err != nil {
			t.Fatal(err)
		}
		vars, _ := generate(seed)
		requireNone(t, saveIn(t, dir, Program{}, vars, Limit))
	}
	_, syntax := strconv.Atoi("x")
	_, missing := os.Open(filepath.Join(root, "missing"))
	values = libraryValues{
		io.EOF, fmt.Errorf("reading: %w", syntax), missing, errors.New("EOF"), time.Now(), time.Now().UTC(), time.Now().Add(-time.Hour),
		os.Stdout, reflect.TypeFor[[]tree](), netip.MustParseAddr("192.0.2.1"), rand.New(rand.NewSource(3)), map[string]int{"a": 1, "b": 2},
	}
	requireNone(t, saveIn(t, root, Program{}, []Var{{"v", &values}}, Limit))
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
	child.Env = append(os.Environ(), variable+"="+root)
	if out, err := child.CombinedOutput(); err != nil || !bytes.Contains(out, []byte("--- PASS")) {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestLibraryTypesStillWork(t *testing.T) {
	type all struct {
		whole    *big.Int
		ratio    big.Rat
		real     *big.Float
		builder  strings.Builder
		buffer   *bytes.Buffer
		pattern  *regexp.Regexp
		queue    *list.List
		cond     *sync.Cond
		pointer  atomic.Pointer[string]
		from, to time.Time
	}
	v := &all{whole: new(big.Int).Lsh(big.NewInt(-1), 70), real: new(big.Float).SetPrec(300).SetInt64(3), buffer: bytes.NewBufferString("ab"),
		pattern: regexp.MustCompile(`(\w+)@(.+)`), queue: list.New(), cond: sync.NewCond(new(sync.Mutex)), from: time.Now()}
	v.to = time.Now()
	v.ratio.SetFrac64(1, 3)
	v.builder.WriteString("built")
	v.buffer.ReadByte()
	v.queue.PushBack(1)
	v.queue.PushBack("two")
	v.cond.Signal()
	v.pointer.Store(new("held"))

	got := carried(t, v)
	got.builder.WriteString(" on")
	got.queue.Remove(got.queue.Front())
	got.cond.Signal()
	text := fmt.Sprintln(got.whole, &got.ratio, got.real.Prec(), got.builder.String(), got.buffer, got.pattern.FindStringSubmatch("a@b"),
		got.queue.Len(), got.queue.Front().Value, *got.pointer.Load(), got.to.Sub(got.from) == v.to.Sub(v.from))
	if want := "-1180591620717411303424 1/3 300 built on b [a@b a b] 1 two held true\n"; text != want {
		t.Errorf("got %swant %s", text, want)
	}
}

// This also holds the runtime to the layout in channelHeader.
func TestChannelsComeBackAndStayAsTheyWere(t *testing.T) {
	for turns := range 5 {
		c := make(chan *string, 3)
		for range turns {
			c <- nil
			<-c
		}
		c <- new("a")
		c <- new("b")
		close(c)
		got := carried(t, c)
		if text := fmt.Sprint(len(c), cap(got), *<-got, *<-got, <-got); text != "2 3ab<nil>" {
			t.Errorf("after %d turns: %s", turns, text)
		}
	}
}

func TestFilesComeBackOpenAsTheyWere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	out, _ := os.Create(path)
	out.WriteString("one ")
	in, _ := os.Open(path)
	in.Read(make([]byte, 1))
	closed, _ := os.Open(path)
	closed.Close()
	got := carried(t, []*os.File{out, in, closed, out})
	got[0].WriteString("two ")
	got[3].WriteString("three")
	text, _ := io.ReadAll(got[1])
	_, readOnly := got[1].WriteString("x")
	if string(text) != "ne two three" || readOnly == nil || !errors.Is(got[2].Close(), os.ErrClosed) || got[2].Name() != path {
		t.Errorf("read %q, wrote with %v, and closed %s with %v", text, readOnly, got[2].Name(), got[2].Close())
	}
}

func TestMethodValueThatNoCellTook(t *testing.T) {
	type all struct {
		buffer *bytes.Buffer
		write  func(string) (int, error)
	}
	buffer := new(bytes.Buffer)
	got := carried(t, all{buffer, buffer.WriteString})
	if got.write("a"); got.buffer.String() != "a" || buffer.Len() > 0 {
		t.Errorf("it wrote %q, and %q to the old buffer", got.buffer, buffer)
	}
}

func TestPartsOfStringsComeBack(t *testing.T) {
	whole := fmt.Sprint(rand.New(rand.NewSource(1)).Perm(5000))
	parts := []string{strings.Clone(whole[:100])}
	for i := 0; i+200 < len(whole); i += 3 {
		parts = append(parts, whole[i:i+i%200], whole[len(whole)/2+i/2:])
	}
	dir := t.TempDir()
	requireNone(t, saveIn(t, dir, Program{}, []Var{{"v", &parts}}, 1<<20))
	var got []string
	if requireNone(t, restoreIn(dir, Program{Needed: []Var{{"v", &got}}})); !slices.Equal(got, parts) {
		t.Error("the parts differ")
	}
}

func TestMapKeys(t *testing.T) {
	type all struct {
		key     *int
		byAny   map[any]string
		byFloat map[float64]int
	}
	key := new(1)
	got := carried(t, all{key, map[any]string{key: "pointer", [1]any{[1]any{key}}: "nested"}, map[float64]int{math.NaN(): 1, -math.NaN(): 2}})
	if got.key == key || got.byAny[got.key] != "pointer" || got.byAny[[1]any{[1]any{got.key}}] != "nested" {
		t.Errorf("pointer keys were lost: %v", got.byAny)
	}
	sum := 0
	for _, n := range got.byFloat {
		sum += n
	}
	if sum != 3 {
		t.Errorf("NaN keys were lost: %v", got.byFloat)
	}
}

func TestDepthAndSharingDoNotBlowUp(t *testing.T) {
	const size = 100_000
	type all struct {
		chain    *tree
		doubled  any
		suffixes [][]*int
		texts    []string
	}
	var v all
	array, text := make([]*int, size), strings.Repeat("x", 1<<20)
	for i := range size {
		v.chain, v.doubled = &tree{parent: v.chain}, [2]any{v.doubled, v.doubled}
		v.suffixes, v.texts = append(v.suffixes, array[size-1-i:]), append(v.texts, text)
	}
	got := carried(t, v)
	links, levels := 0, 0
	for ; got.chain != nil; got.chain = got.chain.parent {
		links++
	}
	for ; got.doubled != nil; got.doubled = got.doubled.([2]any)[1] {
		levels++
	}
	if links != size || levels != size || &got.suffixes[0][0] != &got.suffixes[size-1][size-1] || got.texts[size-1] != text {
		t.Errorf("got %d links and %d levels of %d, or lost an array or a string", links, levels, size)
	}
}

func TestRefusalsSpareOtherVariables(t *testing.T) {
	file, _, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	type local struct{}
	type worker struct{ pool sync.Map }
	var busy worker
	busy.pool.Store(1, 2)
	for want, bad := range map[string]any{
		"holds a sync.Map in the field carry.worker.pool": &busy,
		"holds a timer's channel":                         time.After(time.Hour),
		"holds a closure":                                 map[string]any{"f": slices.Values([]int{1})},
		"holds an open pipe":                              file,
		"holds an unsafe.Pointer":                         unsafe.Pointer(file),
		"holds a timer":                                   time.AfterFunc(time.Hour, func() {}),
		"holds a reflect.Value":                           reflect.ValueOf(1),
		"holds a unique.Handle":                           unique.Make("a"),
		"declared inside a function":                      []local{},
		"is larger than the limit of 1 MiB":               make([]int, 0, 1<<20),
	} {
		dir, shared := t.TempDir(), []int{1, 2}
		v, before, after := []any{shared, bad}, shared[1:], &shared[0]
		vars := []Var{{"before", &before}, {"v", &v}, {"after", &after}}
		report := saveIn(t, dir, Program{Local: []string{"local"}}, vars, 1<<20)
		if len(report.Refused) != 1 || !strings.Contains(report.Refused["v"].Text, want) {
			t.Errorf("refused %v, want only v, which %s", report.Refused, want)
		}
		vars = slices.Delete(vars, 1, 2)
		got := blank(vars)
		requireNone(t, restoreIn(dir, Program{Needed: got}))
		requireSame(t, vars, got)
	}
}

func TestLimitCountsAllThatIsReached(t *testing.T) {
	pieces, texts, chain := [][]byte{make([]byte, 600<<10), make([]byte, 600<<10)}, []string{strings.Repeat("a", 2<<20)}, new(tree)
	for range 20_000 {
		chain = &tree{parent: chain}
	}
	array := make([]byte, 600<<10)
	windows := [][]byte{array[: 1<<19 : 1<<19], array[1:], array[2 : 1<<19 : 1<<19+1]}
	report := saveIn(t, t.TempDir(), Program{}, []Var{{"pieces", &pieces}, {"texts", &texts}, {"chain", &chain}, {"windows", &windows}}, 1<<20)
	if len(report.Refused) != 3 || report.Refused["windows"].Cause != 0 {
		t.Errorf("refused %v, want all but the windows on one array", report.Refused)
	}
}

func TestRedefinedTypeIsRefusedAlone(t *testing.T) {
	dir, numbers := t.TempDir(), []int{1, 2}
	{
		type inner struct{ a int }
		type outer struct {
			numbers []int
			next    *inner
		}
		direct, held := outer{numbers, &inner{a: 1}}, any(&outer{numbers: numbers})
		saveIn(t, dir, Program{}, []Var{{"direct", &direct}, {"held", &held}, {"numbers", &numbers}}, Limit)
	}
	type inner struct{ b int }
	type outer struct {
		numbers []int
		next    *inner
	}
	direct, held, got := outer{next: &inner{b: 0}, numbers: nil}, any(nil), []int(nil)
	report := restoreIn(dir, Program{Needed: []Var{{"numbers", &got}}, Sharing: []Var{{"held", &held}, {"direct", &direct}}})
	if report.Refused["direct"].Cause != Outdated || report.Refused["held"].Cause != Outdated || !slices.Equal(got, numbers) {
		t.Errorf("refused %v and restored %v", report.Refused, got)
	}
}

func TestFuncsTravelByName(t *testing.T) {
	type all struct {
		listed, found func(string) string
		method        func(string) (int, error)
		builder       *strings.Builder
	}
	program := Program{
		Funcs:   []Func{{"upper", strings.ToUpper}},
		Methods: []Method{{"WriteString", (**strings.Builder)(nil), func(p any) any { return (*p.(**strings.Builder)).WriteString }}},
	}
	dir, builder := t.TempDir(), new(strings.Builder)
	v, got := all{strings.ToUpper, strconv.Quote, builder.WriteString, builder}, all{}
	requireNone(t, saveIn(t, dir, program, []Var{{"v", &v}}, Limit))
	program.Needed = []Var{{"v", &got}}
	requireNone(t, restoreIn(dir, program))
	if got.method(got.found(got.listed("a"))); got.builder.String() != `"A"` || builder.Len() > 0 {
		t.Errorf("the restored funcs wrote %q, and %q to the old builder", got.builder, builder)
	}
	program.Funcs = []Func{{"upper", strings.Fields}}
	if refusal := restoreIn(dir, program).Refused["v"]; refusal.Cause != Outdated {
		t.Errorf("a func with another signature gave %v", refusal)
	}
}

func TestChangesAreSeen(t *testing.T) {
	v := map[string][]int{"a": {1, 2}, "b": {3}}
	p := newProcess(Program{Main: tree{}}, t.TempDir())
	for i, change := range []func(){func() { v["a"][1]++ }, func() { v["c"] = nil }, func() { v["a"], v["b"] = v["b"], v["a"] }, func() { delete(v, "c") }} {
		p.keep(Var{"v", &v}, Limit)
		before := p.isUnchanged(Var{"v", &v})
		if change(); !before || p.isUnchanged(Var{"v", &v}) {
			t.Errorf("change %d does not show in the digest alone", i)
		}
	}
}

func TestCutImageIsRefused(t *testing.T) {
	dir, v := t.TempDir(), map[string][]int{"a": {1, 2, 3}}
	image := saveIn(t, dir, Program{}, []Var{{"v", &v}}, Limit).Groups[0].File
	info, err := os.Stat(image)
	if err != nil {
		t.Fatal(err)
	}
	for size := info.Size() - 1; size >= 0; size -= 7 {
		if err := os.Truncate(image, size); err != nil {
			t.Fatal(err)
		}
		if report := restoreIn(dir, Program{Needed: []Var{{"v", &v}}}); report.Refused["v"].Cause != Unreadable {
			t.Fatalf("an image cut to %d bytes gave %v", size, report.Refused)
		}
	}
}

// BenchmarkRoundTrip saves and restores a million elements in each of three shapes.
func BenchmarkRoundTrip(b *testing.B) {
	const size = 1_000_000
	queue, byNumber, rows := list.New(), map[int]string{}, make([][]int, size)
	for i := range size {
		queue.PushBack(i)
		byNumber[i], rows[i] = strconv.Itoa(i), []int{i}
	}
	for _, v := range []Var{{"list", &queue}, {"map", &byNumber}, {"rows", &rows}} {
		b.Run(v.Name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				dir := b.TempDir()
				requireNone(b, saveIn(b, dir, Program{}, []Var{v}, Limit))
				requireNone(b, restoreIn(dir, Program{Needed: blank([]Var{v})}))
			}
		})
	}
}

// BenchmarkSuffixes reports what keeping every suffix of a string takes at ten times the length.
func BenchmarkSuffixes(b *testing.B) {
	var took, allocated [2]float64
	for b.Loop() {
		for i, length := range []int{20_000, 200_000} {
			var suffixes []string
			for text := strings.Repeat("ab", length/2); text != ""; text = text[1:] {
				suffixes = append(suffixes, text)
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			start := time.Now()
			carried(b, suffixes)
			took[i] += time.Since(start).Seconds()
			runtime.ReadMemStats(&after)
			allocated[i] += float64(after.TotalAlloc - before.TotalAlloc)
		}
	}
	b.ReportMetric(took[1]/took[0], "time-10x/1x")
	b.ReportMetric(allocated[1]/allocated[0], "memory-10x/1x")
	b.ReportMetric(allocated[0]/float64(b.N)/1e6, "MB-1x")
}

func FuzzReadReport(f *testing.F) {
	dir := f.TempDir()
	path := filepath.Join(dir, reportFile)
	Report{Ending: Saved, Groups: []Group{{File: "file", Names: []string{"a"}}}, Refused: map[string]Refusal{"b": {InUse, "why"}}}.write(dir)
	seed, err := os.ReadFile(path)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(seed)
	f.Add(seed[:len(seed)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		report := ReadReport(dir)
		if report.Refused == nil {
			return
		}
		report.write(dir)
		if again := ReadReport(dir); !reflect.DeepEqual(report, again) {
			t.Errorf("%v came back as %v", report, again)
		}
	})
}
