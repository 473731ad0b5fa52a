package graph

import (
	"flag"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Every run tries the same cases, unless -rapid.seed says otherwise.
func init() { flag.Set("rapid.seed", "1") }

// On random games, normal and misère, the table gives back the moves and plays as a plain search does.
func TestTableAgreesWithSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := make([][]int, rapid.IntRange(1, 9).Draw(t, "positions"))
		for p := 1; p < len(rules); p++ {
			rules[p] = rapid.SliceOfN(rapid.IntRange(0, p-1), 0, 3).Draw(t, "moves")
		}
		misere := rapid.Bool().Draw(t, "misère")
		// score is positive for a win, and larger the sooner a win or the later a loss comes.
		var score func(p int) int
		score = func(p int) int {
			if len(rules[p]) == 0 {
				return map[bool]int{false: -100, true: 100}[misere]
			}
			best := math.MinInt
			for _, next := range rules[p] {
				s := -score(next)
				best = max(best, s-s/max(s, -s))
			}
			return best
		}

		starts := rapid.SliceOfN(rapid.IntRange(0, len(rules)-1), 1, 3).Draw(t, "starts")
		g, err := Explore(starts, func(p int) []int { return rules[p] })
		if err != nil {
			t.Fatal(err)
		}
		play, err := g.Solve(func(p int) bool { return score(p) < 0 })
		if err != nil || len(g.Order) != len(g.Positions) {
			t.Fatalf("%d of %d positions are in order: %v", len(g.Order), len(g.Positions), err)
		}
		for i, runs := range g.Runs() {
			p, at := g.Positions[i], int32(i)
			var moves []int
			var steps []int32
			for run := range slices.Chunk(runs, 2) {
				steps = append(steps, slices.Repeat(run[:1], int(run[1]))...)
			}
			for _, step := range steps {
				at += step
				moves = append(moves, g.Positions[at])
				if score(g.Positions[at]) < score(g.Positions[play.Best[i]]) {
					t.Fatalf("from %d, %d is better than %d", p, g.Positions[at], g.Positions[play.Best[i]])
				}
			}
			if !slices.Equal(moves, rules[p]) || play.Lost[i] != (score(p) < 0) {
				t.Fatalf("%d has the moves %v and lost is %v", p, moves, play.Lost[i])
			}
		}
	})
}

func TestDeepestGame(t *testing.T) {
	g, err := Explore([]int{MaxPositions - 1}, func(n int) []int { return []int{n - 1}[:min(n, 1)] })
	if err != nil {
		t.Fatal(err)
	}
	if turns, firstWins := g.Chance(); turns != MaxPositions-1 || firstWins != 1 {
		t.Errorf("got %v turns and a chance of %v", turns, firstWins)
	}
}

func TestRepeatedMoveIsLikelier(t *testing.T) {
	g, _ := Explore([]int{2}, func(n int) []int { return [][]int{nil, {0}, {0, 0, 0, 1}}[n] })
	if turns, firstWins := g.Chance(); turns != 1.25 || firstWins != 0.75 {
		t.Errorf("got %v turns and a chance of %v", turns, firstWins)
	}
}
