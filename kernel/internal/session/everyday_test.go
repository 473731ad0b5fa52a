package session

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var everydaySeeds = flag.Uint64("seeds", 6, "how many programs TestEverydayGoInCells tries")

// everydayDeclarations are what the generated statements may use.
const everydayDeclarations = `type Box struct { n int; next *Box; hook func() int }
func (b *Box) Grow() int { b.n++; return b.n }
func (b Box) Size() int { return b.n }
type Sizer interface{ Size() int }
func counter(step int) func() int { total := 0; return func() int { total += step; return total } }
func cycle[T any](xs []T) func() T { i := -1; return func() T { i++; return xs[i%len(xs)] } }
func seven() int { return 7 }
func send(c chan int, n int) { select { case c <- n: default: } }
func take(c chan int) int { select { case n := <-c: return n; default: return -1 } }
func temp() *os.File { f, _ := os.CreateTemp(".", ""); return f }
func state(f *os.File) string { at, _ := f.Seek(0, 1); text, _ := os.ReadFile(f.Name()); return fmt.Sprintf("%d %q", at, text) }`

// In a template, $int stands for a variable of the kind int, and # for a digit.
var (
	everydayValues = map[string][]string{
		"int":   {"#", "$int + #", "*$pointer", "$slice[0]", "$func() % 100", "$box.Grow()", "$map[#]", "$sizer.Size()", "take($chan)", "len(log.Prefix())"},
		"chan":  {"make(chan int, #)", "make(chan int, 3)", "$chan"},
		"file":  {"temp()", "temp()", "$file"},
		"slice": {"[]int{#, #, #}", "[]int{$int, #}", "$slice", "$slice[len($slice)/2:]", "append($slice, #)", "make([]int, 2, 8)"},
		"map":   {"map[int]int{#: #}", "$map"},
		"box":   {"&Box{n: #}", "&Box{n: $int, next: $box}", "$box", "&Box{hook: $func}"},
		"func": {"seven", "counter(#)", "cycle($slice)", "$box.Grow", "$box.Size", "$sizer.Size", "$func",
			"func() int { $int++; return $int }", "func() int { return *$pointer + $func() % 10 }"},
		"pointer": {"new(int)", "&$int", "&$slice[0]", "&$box.n"},
		"sizer":   {"Sizer($box)", "Sizer(*$box)", "Sizer(Box{n: #})"},
	}
	everydayChanges = []string{
		"$int += #", "$int, $int = $int, #", "*$pointer = #", "$pointer = &$int", "$slice[0]++", "$slice = append($slice, $int)", "slices.Sort($slice)",
		"$map[#] += $int", "delete($map, #)", "$box.Grow()", "$box.next = $box", "$box.hook = $box.Grow", "$func()", "$sizer = $box",
		"for i, s := 0, $slice; i < #; i++ { s[i%len(s)] += i }", "for i := 0; i < 2; i++ { if i == # % 2 { $func = func() int { i += 5; return i } } }",
		"if b := $box; b.hook != nil { b.hook() } else if b.next != nil { b.next.n-- }",
		"send($chan, $int)", "send($chan, #)", "take($chan)", "fmt.Fprint($file, $int)", "fmt.Fprint($file, #)", "$file.Seek(#, 0)",
		"log.SetPrefix(fmt.Sprint($int))", `os.Setenv("PILE", fmt.Sprint($int))`, "os.Args = append(os.Args, fmt.Sprint($int))",
	}
	everydayViews = map[string]string{
		"int": "%s", "slice": "%s", "map": "%s", "box": "%s.n", "func": "%s()", "pointer": "*%s", "sizer": "%s.Size()",
		"chan": "take(%s)", "file": "state(%s)",
	}
	everydayKinds = []string{"int", "slice", "map", "box", "func", "pointer", "sizer", "chan", "file"}
	placeholder   = regexp.MustCompile(`\$[a-z]+|#`)
)

// An everyday is a random program, as lines that are either statements or declarations of functions.
type everyday struct {
	*rand.Rand
	names map[string][]string // by kind
	lines []string
}

// fill fills in one of the templates for which there are variables.
func (e *everyday) fill(templates []string) string {
	for {
		missing := false
		text := placeholder.ReplaceAllStringFunc(templates[e.IntN(len(templates))], func(match string) string {
			if match == "#" {
				return fmt.Sprint(e.IntN(5))
			}
			names := e.names[match[1:]]
			if missing = missing || len(names) == 0; missing {
				return ""
			}
			return names[e.IntN(len(names))]
		})
		if !missing {
			return text
		}
	}
}

func (e *everyday) define(kind string) {
	name, value := fmt.Sprint(kind, len(e.lines)), e.fill(everydayValues[kind])
	form := []string{"%s := %s", "var %s = %s", "var %s = %s"}[e.IntN(3)]
	if kind == "int" && e.IntN(4) == 0 {
		form = "var %s int%.0s"
	} else if len(e.lines) >= len(everydayKinds) && e.IntN(3) == 0 { // a := that assigns to an older variable too
		other := []string{"int", "slice", "map", "box", "pointer", "sizer"}[e.IntN(6)] // a func might come to call itself
		form, value = "%s, "+e.fill([]string{"$" + other})+" := %s", value+", "+e.fill(everydayValues[other])
	}
	e.lines, e.names[kind] = append(e.lines, fmt.Sprintf(form, name, value)), append(e.names[kind], name)
}

func (e *everyday) print(kind, name string) {
	e.lines = append(e.lines, fmt.Sprintf("fmt.Println(%q, "+everydayViews[kind]+")", name, name))
}

func newEveryday(seed uint64) *everyday {
	e := &everyday{Rand: rand.New(rand.NewPCG(seed, 2)), names: map[string][]string{}}
	for _, kind := range everydayKinds {
		e.define(kind)
	}
	for range 24 {
		switch kind := everydayKinds[e.IntN(len(everydayKinds))]; e.IntN(8) {
		case 0, 1, 2:
			e.define(kind)
		case 3:
			e.print(kind, e.fill([]string{"$" + kind}))
		case 4:
			name := fmt.Sprint("act", len(e.lines))
			e.lines, e.names["act"] = append(e.lines, fmt.Sprintf("func %s() { %s }", name, e.fill(everydayChanges))), append(e.names["act"], name)
		default:
			e.lines = append(e.lines, e.fill(append(slices.Clip(everydayChanges), "$act()", "$act()", "$act()", "$act()")))
		}
	}
	return e
}

// cells cuts the lines into cells, of which some hold a lone var and some are run twice. The last prints everything.
func (e *everyday) cells() (cells []string) {
	for lines := e.lines; len(lines) > 0; {
		count := min(1+e.IntN(4), len(lines))
		if strings.HasPrefix(lines[0], "var ") && e.IntN(2) == 0 {
			count = 1
		}
		cell := strings.Join(lines[:count], "\n")
		if cells, lines = append(cells, cell), lines[count:]; !declares.MatchString(cell) && e.IntN(2) == 0 {
			cells = append(cells, cell)
		}
	}
	e.lines = []string{`fmt.Println(log.Prefix(), os.Getenv("PILE"), os.Args[1:])`}
	for _, kind := range everydayKinds {
		for _, name := range e.names[kind] {
			e.print(kind, name)
		}
	}
	return append(cells, strings.Join(e.lines, "\n"))
}

var declares = regexp.MustCompile(`(?m)^(var |func |\w+(, \w+)? :=)`)

var functionLine = regexp.MustCompile(`(?m)^func (act\d+)\(\) (.*)`)

// TestEverydayGoInCells cuts random programs into cells at random, and compares what those print
// with what go run prints for the same lines in one func main.
func TestEverydayGoInCells(t *testing.T) {
	for seed := range *everydaySeeds {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			b, cells, got := newBook(t), newEveryday(seed).cells(), ""
			body := functionLine.ReplaceAllString(strings.Join(cells, "\n"), "$1 := func() $2; _ = $1")
			file := "package main\nimport (\"fmt\"; \"log\"; \"os\"; \"slices\")\nvar _ = slices.Sort[[]int]\n" + everydayDeclarations + "\nfunc main() {\n" + body + "\n}\n"
			oracle := exec.Command("go", "run", b.write("whole.go", file))
			oracle.Dir = t.TempDir()
			want, err := oracle.CombinedOutput()
			if err != nil {
				t.Fatalf("%v: %s\n%s", err, want, file)
			}
			for _, cell := range append([]string{everydayDeclarations}, cells...) {
				got += b.must(cell) + b.all("stderr")
			}
			if got != string(want) {
				t.Errorf("the cells\n%s\nprinted\n%s\nbut go run printed\n%s", strings.Join(cells, "\n----\n"), got, want)
			}
		})
	}
}
