package session

import (
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

const typingSetUp = `import str "strings"

type Base struct{ Depth int }

// A Point is a place.
type Point struct {
	Base
	X, Y int // in metres
}

// Dist measures the way home.
func (p *Point) Dist() int { return p.X }

func harvestMoon() {}`

// cursorIn removes the ‸ from text, and returns its offset.
func cursorIn(text string) (string, int) {
	return strings.Replace(text, "‸", "", 1), strings.Index(text, "‸")
}

func TestComplete(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	b.must(typingSetUp)
	for typed, want := range map[string]string{
		"%%\nharvestM‸": "harvestMoon",
		"harvestM‸":     "harvestMoon",
		"%%\r\nfmt.Println(\"🌱\",\r\nharvestM‸)":      "harvestMoon",
		"%%\nstrings.ToUpperS‸":                       "ToUpperSpecial",
		"%%\nstr.ToUpperS‸":                           "ToUpperSpecial",
		"%%\nwythoff.PartnerB‸":                       "PartnerBig",
		"%%\ndefer strings.ToUpperS‸":                 "ToUpperSpecial",
		"func f() { go harvestM‸":                     "harvestMoon",
		"%%\nvar wg sync.WaitGroup\ndefer wg.Do‸":     "Done",
		"%%\nstrco‸":                                  "strconv",
		"%%\np := Point{}\np.‸":                       "Base Depth Dist X Y",
		"%%\nfor _, p := range []*Point{} {\n\tp.Di‸": "Dist",
		"%%\np := Point{}\nif p.De‸":                  "Depth",
		"%%\n_ = Point{X: 1, Y‸":                      "Y",
		"%%\nbig.NewInt(3).AndN‸":                     "AndNot",
		"func f(größe int) { grö‸":                    "größe",
		"%%\nlate‸\nlater := 1":                       "",
		"%%\nfallth‸":                                 "fallthrough",
		"%%\nstrings := Point{}\nstrings.D‸":          "Depth Dist",
		"import \"no.test/x\"\n%%\nx.F(str.NewRep‸":   "NewReplacer",
		"%%\nfmt.Println(\"harvestM‸\")":              "",
		"// harvestM‸":                                "",
		"%%bash\nharvestM‸":                           "",
		"%gow‸":                                       "%goworkfix",
		"%%wri‸":                                      "%%writefile",
		"%rm harv‸":                                   "harvestMoon",
	} {
		text, cursor := cursorIn(typed)
		found := b.Complete(t.Context(), text, cursor)
		var got []string
		for _, m := range found.Matches {
			got = append(got, m.Text)
		}
		if !slices.Equal(got, strings.Fields(want)) || len(got) > 0 && !strings.HasPrefix(got[0], text[found.Start:cursor]) {
			t.Errorf("%q gave %q from %d, want %q", typed, got, found.Start, want)
		}
	}
}

func TestInspect(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	b.must(typingSetUp)
	for typed, want := range map[string]string{
		"%%\nnew(Point).Di‸st()":             "func (*Point).Dist() int\n\nDist measures the way home.",
		"%%\n_ = Poi‸nt{}":                   "A Point is a place.",
		"%%\n_ = Point{}.X‸":                 "in metres",
		"%%\nstrings.Repeat(\"a\", ‸":        "func strings.Repeat(s string, count int) string\n\nRepeat returns",
		"%%\nfmt.Println‸":                   "Println formats",
		"%%\nwythoff.Partner(‸)":             "func wythoff.Partner(",
		"%%\n_ = ma‸th.Pi":                   "Package math provides",
		"%%\nlen‸(\"\")":                     "func len(v Type) int\n\nThe len built-in",
		"// Fresh is new.\nfunc Fre‸sh() {}": "Fresh is new.",
		"%goflags‸":                          "flags of go build",
	} {
		if text, cursor := cursorIn(typed); !strings.Contains(b.Inspect(t.Context(), text, cursor), want) {
			t.Errorf("%q gave %q, want %q", typed, b.Inspect(t.Context(), text, cursor), want)
		}
	}
	if got := b.Inspect(t.Context(), "%%\nnothing", 5); got != "" {
		t.Errorf("an unknown name gave %q", got)
	}
}

func TestHelpAtEveryCursorNeverFails(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	const text = "%env A b\nimport \"fmt\"\ntype T[K any] struct{ a K }\nfunc (t T[K]) M(x ...int) { switch y := any(t).(type) { case int: _ = y } }\n%%\nL: for i := range 3 { fmt.Println(T[int]{a: i}.a, `é`); continue L }"
	found := 0
	for cursor := range text {
		for _, typed := range []string{text, text[:cursor]} {
			found += len(b.Complete(t.Context(), typed, cursor).Matches) + len(b.Inspect(t.Context(), typed, cursor))
		}
	}
	if found == 0 {
		t.Error("no help anywhere")
	}
}

func TestCompleteness(t *testing.T) {
	for want, texts := range map[string][]string{
		"complete":   {"", "func f() {}", "%%\nfmt.Println(1)", "6 * 7", "!ls", "%%bash\n{"},
		"incomplete": {"func f() {", "var s = `a", "/* a", "%%\nx := 1 +", "%%\nf(1,\n", "var x =", "!echo \\", "%%", "func f() {}\n%%\n", "%%bash", "%%writefile a\n"},
		"invalid":    {"func f() }", "var s = \"a", "%%\nx := := 1", "f(]"},
	} {
		for _, text := range texts {
			if got := Completeness(text); got != want {
				t.Errorf("%q is %s, want %s", text, got, want)
			}
		}
	}
}

func TestHelpTellsOfEveryCommand(t *testing.T) {
	for name := range commands {
		if helpOn(name) == "" {
			t.Errorf("help.md lacks %s", name)
		}
	}
}

func TestCompleteFileNames(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	for _, name := range []string{"data/rides 2025.csv", "data/.hidden", "dates.txt"} {
		b.write(name, "")
	}
	for typed, want := range map[string]string{
		`os.Open("da‸`:                    `os.Open("data/ os.Open("dates.txt`,
		"%%\nos.Open(\"data/‸\")":         "%%\nos.Open(\"data/rides 2025.csv",
		"!echo \"\nf(`data/rides 2‸`, 1)": "!echo \"\nf(`data/rides 2025.csv",
		`f("data/.‸`:                      `f("data/.hidden`,
		`f("x", dates‸`:                   "",
	} {
		text, cursor := cursorIn(typed)
		found := b.Complete(t.Context(), text, cursor)
		var got []string
		for _, m := range found.Matches {
			got = append(got, text[:found.Start]+m.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}

type rewritten struct {
	*book
	text string
}

func (r *rewritten) Rewrite(text string) { r.text = text }

func TestFmtRewritesTheCellAndRunsThat(t *testing.T) {
	t.Parallel()
	r := &rewritten{book: newBook(t)}
	err := r.Execute(t.Context(), Request{Source: "%fmt\n\n\nx:=1\nx=missing", Number: 1}, r)
	if r.text != "x := 1\nx = missing" || err == nil || !strings.Contains(strings.Join(err.(*traceback.Error).Traceback, ""), "line 2") {
		t.Errorf("the cell became %q, and gave %#v", r.text, err)
	}
}
