package cell

import (
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"
	"testing"
)

// outline describes a parsed cell in one line.
func outline(c *Cell) string {
	var parts []string
	for _, command := range c.Commands {
		parts = append(parts, fmt.Sprintf("%s%q%q", command.Name, command.Args, command.Text))
	}
	for _, imp := range c.Imports {
		parts = append(parts, "import "+imp.Key())
	}
	for _, d := range c.Decls {
		parts = append(parts, fmt.Sprintf("%s %s", d.Kind, strings.Join(d.Names, ",")))
	}
	for name, b := range map[string]*Block{"bare": c.Bare, "body": c.Body} {
		if b != nil {
			parts = append(parts, fmt.Sprint(name, " ", len(b.Statements)))
		}
	}
	return strings.Join(parts, "; ")
}

var outlines = map[string]string{
	"%% -n=1 \"a b\" \"\" \"q\\\"\\n\"\nf()":                `%%["-n=1" "a b" "" "q\"\n"]""; body 1`,
	`%goflags """`:                                          `%goflags[""]""`,
	"//gonb:! *ls \\\n//gonb:-l":                            `!*[]"ls  -l"`,
	"\n%%writefile f\n!a\n%b":                               `%%writefile["f"]"!a\n%b\n"`,
	"\uFEFFpackage main\r\nvar a, b = f()\r\nvar c, d int":  "var a,b; var c; var d",
	"func f() {}; import `gopkg.test/go-yaml.v3`":           "import yaml; func f",
	"import (\n_ \"a/b\"\n\"math/rand/v2\"\n)":              "import _~a/b; import rand",
	"func (s *S[K, V]) M() {}\nfunc() {}()":                 "func S~M; bare 1",
	"func() T[int] { return nil }()":                        "bare 1",
	"for i := 0; ; i++ {}\ntype T int\nif x := 1; x > 0 {}": "type T; bare 2",
	"for ; ; {}": "bare 1",
	"var s = `\n%%\n` /*\n!no\n*/\nvar t = 1.\n!yes":            `![]"yes"; var s; var t`,
	"func f() bool {\n\treturn g(\n!a,\n\t\t!b) ||\n\n!c\n}":    "func f",
	"const (\n\tA = iota\n\t_\n\tB\n)\ntype (\nT int\nU int\n)": "const A,B; type T; type U",
}

func TestParse(t *testing.T) {
	for text, want := range outlines {
		if c, err := Parse(NewSource(text)); err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := outline(c); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestRefsLeaveOutLocals(t *testing.T) {
	c, err := Parse(NewSource("func f(fmt T) { os := fmt.a; g(os.b, big.NewInt, U{key: 1}) }\nfunc g(...any) {}"))
	if err != nil {
		t.Fatal(err)
	}
	refs := c.Decls[0].Refs
	if got := slices.Sorted(maps.Keys(refs)); !slices.Equal(got, []string{"T", "U", "big", "g", "key"}) || !slices.Equal(refs["big"], []string{"NewInt"}) {
		t.Errorf("got %v", refs)
	}
}

func FuzzParse(f *testing.F) {
	for text := range outlines {
		f.Add(text)
	}
	f.Add("func (")
	f.Add("%%\nx := “a”\n% 3")
	f.Fuzz(func(t *testing.T, text string) {
		s := NewSource(text)
		Draft(text)
		CommandAt(s, len(text)/2)
		c, err := Parse(s)
		if err != nil {
			if e := err.(*Error); e.Line < 1 || e.Line > s.Lines() || e.Message == "" {
				t.Fatalf("the error %#v has no place in the cell", e)
			}
			return
		}
		if Incomplete(s) && !strings.HasSuffix(s.Text, `\`) {
			t.Fatal("it parses, but is incomplete")
		}
		for _, d := range c.Decls {
			if _, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+d.Text(), 0); err != nil {
				t.Fatalf("%q does not parse by itself: %v", d.Text(), err)
			}
			for _, part := range d.Parts {
				first, _, _ := strings.Cut(part.Text, "\n")
				if part.Label != "" && !strings.HasPrefix(s.Line(part.Line)[part.Col-1:], first) {
					t.Fatalf("%+v is not where it says", part)
				}
			}
		}
	})
}
