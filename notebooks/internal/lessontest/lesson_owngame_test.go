package lessontest

import (
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

var ownGameLesson = lesson{
	name:    "05-your-own-game",
	prints:  []string{"Lost: [0 2 5 7 10 12 15 17 20 22 34 ", "A winning move:", "is a cycle"},
	refutes: []string{"no lost pile ends in 6: fails at 11356", "value(2) gives 0, and it should be 1"},
	charts:  []string{"Subtract a square: Grundy values", "Grundy values of the sum"},
	questions: []box{
		{kind: "rule", wrong: "a + b is even", reply: "(0, 2)", right: "a xor b = 0"},
		{kind: "choice", wrong: "1", reply: "need not", right: "3"},

		{kind: "answer", wrong: "7", right: "2"},
		{kind: "formula", wrong: "n mod 2", reply: "n = 2", right: "n - 3 floor(n/3)"},
		{kind: "prose"},
		{kind: "prose"},
		{kind: "rule", wrong: "a = b", reply: "(1, 0)", right: "a - b = 1"},
		{kind: "answer", wrong: "999", reply: "even pile", right: "62"},
	},
}

// These lessons invite the reader to change moves. No question may use it, or anything made from it.
func TestQuestionsIgnoreTheReadersRules(t *testing.T) {
	fixed := []string{"ask", "charts", "display", "game", "taking", "bites", "Bar", "half"}
	for _, l := range []lesson{startLesson, ownGameLesson} {
		asked := 0
		for _, c := range read(t, l.source()).Cells {
			if !strings.HasPrefix(string(c.Source), "// Question") {
				continue
			}
			asked++
			_, body := split(c.Source)
			file, err := parser.ParseFile(token.NewFileSet(), c.ID, "package main\nfunc main() {\n"+body+"\n}", 0)
			if err != nil {
				t.Fatal(err)
			}
			for _, name := range file.Unresolved {
				if types.Universe.Lookup(name.Name) == nil && !slices.Contains(fixed, name.Name) {
					t.Errorf("the question in cell %s uses %s", c.ID, name.Name)
				}
			}
		}
		if asked != len(l.questions) {
			t.Errorf("%s has %d question cells, want %d", l.name, asked, len(l.questions))
		}
	}
}

// The lesson tells its reader how to change to two piles. With Wythoff's rules, all of it must still run.
func TestTheOwnGameCanHaveTwoPiles(t *testing.T) {
	t.Parallel()
	n := read(t, ownGameLesson.source())
	i := slices.IndexFunc(n.Cells, func(c cell) bool { return strings.Contains(string(c.Source), "func moves(") })
	rules := strings.NewReplacer("Position = int", "Position = [2]int", "Position(30)", "Position{5, 8}",
		"k*k <= p;", "k <= max(p[0], p[1]);", "next = append(next, p-k*k)", `
		for _, q := range []Position{{p[0] - k, p[1]}, {p[0], p[1] - k}, {p[0] - k, p[1] - k}} {
			if min(q[0], q[1]) >= 0 {
				next = append(next, q)
			}
		}`)
	n.Cells[i].Source = lines(rules.Replace(string(n.Cells[i].Source)))
	n.Cells = n.Cells[:slices.IndexFunc(n.Cells, func(c cell) bool { return c.tagged("exercise") })]
	var text string
	for _, c := range n.run(t).Cells {
		text += c.printed(t)
	}
	for _, want := range []string{"from [5 8] leave [[4 7] [5 3]]", "Go on to the next.", "✓ g is the mex", "✓ the value of the sum"} {
		if !strings.Contains(text, want) || strings.Contains(text, "✗") {
			t.Errorf("want %q, and no failed check, in\n%s", want, text)
		}
	}
}
