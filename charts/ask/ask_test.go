package ask

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
)

func double(x int) int { return 2 * x }

func TestMistakesAreErrors(t *testing.T) {
	formula := Formula("Q", "x", 1, 3, double)
	even := func(n int) bool { return n%2 == 0 }
	for want, q := range map[string]Question{
		"a question comes from":         {},
		"there are 0 cases":             Formula("Q", "x", 2, 1, double),
		"limit of 5000 cases":           Formula("Q", "x", math.MinInt, math.MaxInt, double),
		"there are 5001 cases":          Rule("Q", "n", Range(0, 5000), even),
		`each of the variables "a b"`:   Formula("Q", "a b", 1, 3, double),
		"the case one does not have":    Rule("Q", "n", []string{"one"}, func(string) bool { return true }),
		"below 2^53":                    Rule("Q", "n", []int{1 << 53}, even),
		`"x_1" is not made of letters`:  Formula("Q", "x_1", 1, 3, double),
		`"x" is given twice`:            formula.Using(Table("x", 0, 1, double)),
		"at 1: the number is nil":       Formula("Q", "x", 1, 3, func(int) *big.Rat { return nil }),
		"the table f: at 0: nobody can": formula.Using(Table("f", 0, 1, func(int) float64 { return math.NaN() })),
		"there are no values":           formula.Using(Table("f", 1, 0, double)),
		"Words is only for":             formula.Words("a", "b"),
		"a goal that differs":           Steps("Q", "x", 1, 3, "x", "x"),
		"does not start with <":         Chain("Q", "1", "2"),
		`"p" is given twice`:            SolveOver("Q", "p", "p", Range(1, 3), "2p = 2", "p = 1"),
		`"c" is given twice`:            Solve("Q", "c", "2c = 2", "c = 1").Let("c", "1"),
		"Where is only for":             formula.Where("x > 0"),
		"from 0 to 29 steps":            Chain("Q", "1", "< 2").RequireSteps(30),
		"the case <nil> does not have":  Rule("Q", "p", []*big.Rat{nil}, func(*big.Rat) bool { return true }),
		"not a line before it":          Order("Q", Line("a", "A", "b"), Line("b", "B")),
		`two lines are named "a"`:       Order("Q", Line("a", "A"), Line("a", "B")),
		"no true line":                  Order("Q", FalseFriend("A", "")),
		`the line "A" is given twice`:   Choice("Q", Right("A", ""), Wrong("A", "")),
		"a right one among them":        Choice("Q", Wrong("A", ""), Wrong("B", "")),
	} {
		if _, err := q.HTML(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCasesGoSmallestFirst(t *testing.T) {
	q := FormulaOver("Q", "a, b", []struct{ a, b int }{{4, 7}, {-3, 0}, {1, 1}, {0, 2}}, func(p struct{ a, b int }) float64 { return float64(p.a) / 2 })
	if fmt.Sprint(q.key.Cases) != "[[1 1] [0 2] [-3 0] [4 7]]" || !slices.Equal(q.key.Values, []string{"~1/2", "0", "~-3/2", "2"}) {
		t.Errorf("the cases are %v, with the values %v", q.key.Cases, q.key.Values)
	}
	if got := Pairs(1, 2); !slices.Equal(got, [][2]int{{1, 1}, {1, 2}, {2, 1}, {2, 2}}) || len(Pairs(1, 0)) > 0 {
		t.Errorf("Pairs(1, 2) = %v", got)
	}
}

func TestCasesMayBeFractions(t *testing.T) {
	if got := fmt.Sprint(Fractions(-1, 1, 3), Fractions(1, 1, 9)); got != "[0/1 -1/2 1/2 -2/3 -1/3 1/3 2/3] []" {
		t.Errorf("the fractions are %s", got)
	}
	type trial struct {
		n int
		p *big.Rat
	}
	q := StepsOver("Q", "n p", []trial{{1, big.NewRat(2, 7)}, {2, big.NewRat(1, 2)}, {1, big.NewRat(2, 2)}}, "np + np", "2np")
	if got := fmt.Sprintf("%#v", q.key.Cases); !strings.Contains(strings.ReplaceAll(got, "[]interface {}", ""), `{{1, 1}, {2, "1/2"}, {1, "2/7"}}`) {
		t.Errorf("the cases are %s", got)
	}
}

func TestARulesWordsComeFromItsQuestion(t *testing.T) {
	for question, want := range map[string]string{
		"When is (a, b) won?": "won", "Which n are LOST? Use mod.": "lost", "When is n not won?": "true", "When isn't it lost?": "true", "Which n are won twice?": "true",
	} {
		if got := wordsOf(question)[0]; got != want {
			t.Errorf("%s: %s, want %s", question, got, want)
		}
	}
}

func TestShuffleHidesTheOrder(t *testing.T) {
	for _, text := range strings.Fields("a b c d e f g h i j k l m n o p") {
		first, second, friend := Line("1", "First "+text), Line("2", "Second", "1"), FalseFriend("Third", "")
		q := Order("Q", first, second, friend)
		if shown := q.spec.Lines; slices.Index(shown, first.text) < slices.Index(shown, second.text) {
			t.Errorf("%q is already in order", shown)
		}
		if other := Order("Q", friend, first, second); q.String() != other.String() {
			t.Errorf("the order in which lines are given shows: %s and %s", q, other)
		}
	}
}

func TestCopiesShareNothing(t *testing.T) {
	base := Formula("Q", "x", 1, 3, double).Hints("1").Hints("2").Hints("3").Slip("1", "").Slip("2", "").Slip("3", "")
	a := base.Hints("a").Slip("a", "")
	base.Hints("b").Slip("b", "")
	if a.key.Hints[3] != "a" || a.key.Slips[3].Value != "a" {
		t.Errorf("another copy changed this one: %v", a.key)
	}
}

func TestSame(t *testing.T) {
	tenth := 0.1
	for _, c := range []struct {
		a, b any
		want bool
	}{
		{big.NewRat(4, 2), new(big.Rat).SetInt64(2), true}, {[]*big.Int{new(big.Int)}, []*big.Int{big.NewInt(0)}, true}, {[]int(nil), []int{}, true},
		{tenth + 0.2, 0.3, true}, {nil, nil, true}, {1e15, 1e15 + 1, false}, {0.5, math.Inf(1), false}, {[]int{1}, []int{1, 2}, false},
		{(*big.Rat)(nil), new(big.Rat), false}, {1, "1", false},
	} {
		if same(c.a, c.b) != c.want {
			t.Errorf("same(%v, %v) is not %v", c.a, c.b, c.want)
		}
	}
}

// What a cell pays for a question of the lessons' size.
func BenchmarkRule(b *testing.B) {
	for b.Loop() {
		html, _ := Rule("Q", "a b", Pairs(1, 25), func(p [2]int) bool { return min(p[0], p[1])%2 == 1 }).HTML()
		b.ReportMetric(float64(len(html)), "bytes")
	}
}
