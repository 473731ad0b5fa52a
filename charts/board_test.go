package charts

import (
	"fmt"
	"strings"
	"testing"
)

// takeAny moves in two piles: any number from one of them.
func takeAny(p [2]int) (moves [][2]int) {
	for a := range p[0] {
		moves = append(moves, [2]int{a, p[1]})
	}
	for b := range p[1] {
		moves = append(moves, [2]int{p[0], b})
	}
	return moves
}

func takeOne(n int) []int { return []int{n - 1}[:min(n, 1)] }

// A hushed position grows without showing it.
type hushed struct{ word [1]any }

func (hushed) String() string { return "hush" }

func TestBadGamesAreNamed(t *testing.T) {
	const negative = "the move from 1 to -1 goes below zero: your moves function should offer a move only if there is enough to take"
	unguarded := func(n int) []int { return []int{n - 2} }
	halfGuarded := func(n int) []int { return []int{n - 1, n - 2}[:2*min(max(n, 0), 1)] }
	longer := func(s string) []string { return []string{s + "a"} }
	for _, c := range []struct {
		want   string
		figure interface{ HTML() (string, error) }
	}{
		{"closes a cycle", Board("T", 0, func(n int) []int { return []int{(n + 1) % 3} }, nil).Number().Label(func(int) string { return "" })},
		{"limit of 100000 positions, such as 100005", Board("T", 5, func(n int) []int { return []int{n + 1} }, nil)},
		{"limit of 5000000 moves", Board("T", [2]int{200, 200}, takeAny, nil).Grid("a", "b")},
		{"grow past the limit of 128 MB in all, as in aaa", Board("T", "", longer, nil)},
		{"grow past the limit", Robots("T", "a", longer)},
		{"grow past the limit", Board("T", "a", func(s string) []string { return []string{s + s} }, nil)},
		{"grow past the limit", Board("T", hushed{[1]any{""}}, func(h hushed) []hushed { return []hushed{{[1]any{h.word[0].(string) + "a"}}} }, nil)},
		{"grow past the limit", Board("T", hushed{}, func(h hushed) []hushed { return []hushed{{[1]any{h}}} }, nil)},
		{negative, Board("T", 5, unguarded, nil)},
		{negative, Robots("T", 5, unguarded)},
		{negative, Board("T", 5, halfGuarded, nil).Number()},
		{negative, Board("T", 5, halfGuarded, nil).Piles("coins")},
		{"says that 2 is won, but none of its moves", Board("T", 2, takeOne, func(n int) bool { return n == 0 })},
		{"the moves function is nil", Board("T", 2, nil, nil).Chomp()},
		{"the position 2 is not 2 integers", Board("T", 2, takeOne, nil).Grid("a", "b")},
		{"the position -1 is not 1 integer", Board("T", -1, func(int) []int { return nil }, nil).Number()},
		{"each pile needs a name", Board("T", 2, takeOne, nil).Piles()},
		{"[201 0] is off the grid", Board("T", [2]int{201, 0}, takeAny, nil).Grid("a", "b")},
		{"the move from [2 2] to [0 2] is not one bite", Board("T", [2]int{2, 2}, takeAny, nil).Chomp()},
		{"the position x is not 1 integer", Board("T", "x", func(string) []string { return nil }, nil).Chomp()},
		{"give Board several starts", Board("T", 2, takeOne, nil).Number().Choose("Which?")},
		{"draw them with Piles", Board("T", 2, takeOne, nil, 3).Choose("Which?")},
		{"no move from the start", Robots("T", 0, takeOne)},
	} {
		if _, err := c.figure.HTML(); err == nil || !strings.Contains(err.Error(), c.want) || len(err.Error()) > 400 {
			t.Errorf("got %.500v, want %q in a short message", err, c.want)
		}
	}
}

func TestAGameMayUseNegativeNumbers(t *testing.T) {
	if _, err := Board("T", 2, func(n int) []int { return []int{n - 1}[:min(n+3, 1)] }, nil).HTML(); err != nil {
		t.Error(err)
	}
}

func TestALargeGridIsCompact(t *testing.T) {
	small, _ := Board("T", [2]int{1, 1}, takeAny, nil).Grid("a", "b").HTML()
	large, err := Board("T", [2]int{40, 40}, takeAny, nil).Grid("a", "b").HTML()
	if extra := len(large) - len(small); err != nil || extra > 25_000 {
		t.Errorf("1,681 positions and 67,240 moves take %d bytes (%v)", extra, err)
	}
}

func TestDrawnSuitsAnyPosition(t *testing.T) {
	type heaps struct{ left, Right int }
	type turn struct {
		Coins  int
		Passed bool
	}
	for want, spec := range map[string]boardSpec{
		"number []":             Board("T", 3, takeOne, nil).Drawn().spec,
		"piles [pile 1 pile 2]": Board("T", [2]int{2, 1}, takeAny, nil).Drawn().spec,
		"piles [left Right]":    Board("T", heaps{1, 2}, stuck, nil).Drawn().spec,
		"list [] {1 true}":      Board("T", turn{1, true}, stuck, nil).Drawn().spec,
		"list [] xox":           Board("T", "xox", stuck, nil).Drawn().spec,
		"list [] -1":            Board("T", -1, stuck, nil).Drawn().spec,
		"list [] <nil>":         Board[any]("T", nil, stuck, nil).Drawn().spec,
	} {
		if got := fmt.Sprint(spec.View, " ", spec.Names, " ", spec.Labels[0]); !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func stuck[P any](P) []P { return nil }
