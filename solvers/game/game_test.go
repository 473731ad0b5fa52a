package game_test

import (
	"errors"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/solvers/game"
	"github.com/takeaway/takeaway/solvers/internal/solvertest"
)

// takeUpTo returns the moves of the game that takes 1..most from a pile.
func takeUpTo(most int) func(int) []int {
	return func(n int) (next []int) {
		for take := 1; take <= min(most, n); take++ {
			next = append(next, n-take)
		}
		return next
	}
}

// randomGames returns seeded games on 0..39 whose moves lead downwards and may repeat.
func randomGames() (games [][][]int) {
	random := solvertest.Random()
	for range 100 {
		moves := make([][]int, 40)
		for p := 1; p < len(moves); p++ {
			for range random.IntN(6) {
				moves[p] = append(moves[p], random.IntN(p))
			}
		}
		games = append(games, moves)
	}
	return games
}

func fromTable(moves [][]int) *game.Game[int] { return game.New(func(p int) []int { return moves[p] }) }

func TestAgainstTheDefinitions(t *testing.T) {
	for _, moves := range randomGames() {
		for _, misere := range []bool{false, true} {
			g := fromTable(moves)
			if misere {
				g = g.Misere()
			}
			lost, grundy, turns := make([]bool, len(moves)), make([]int, len(moves)), make([]int, len(moves))
			for p, next := range moves {
				lost[p] = !slices.ContainsFunc(next, func(q int) bool { return lost[q] })
				for slices.ContainsFunc(next, func(q int) bool { return grundy[q] == grundy[p] }) {
					grundy[p]++
				}
				if misere && len(next) == 0 {
					lost[p], grundy[p] = false, 1
				}
				for _, q := range next {
					if lost[p] {
						turns[p] = max(turns[p], turns[q]+1)
					} else if lost[q] && (turns[p] == 0 || turns[q]+1 < turns[p]) {
						turns[p] = turns[q] + 1
					}
				}
			}
			for p := len(moves) - 1; p >= 0; p-- {
				if g.Lost(p) != lost[p] || g.Grundy(p) != grundy[p] {
					t.Fatalf("%v, misère %v: %d has the value %d, want %d", moves, misere, p, g.Grundy(p), grundy[p])
				}
				var winning []int
				for _, q := range moves[p] {
					if lost[q] && !slices.Contains(winning, q) {
						winning = append(winning, q)
					}
				}
				if got := g.WinningMoves(p); !slices.Equal(got, winning) {
					t.Fatalf("%v: WinningMoves(%d) = %v, want %v", moves, p, got, winning)
				}
				played := 0
				for q, ok := g.BestMove(p); ok; q, ok = g.BestMove(q) {
					played++
				}
				if firstLoses := played%2 == 0 != misere; played != turns[p] || firstLoses != lost[p] {
					t.Fatalf("%v: best play from %d takes %d turns, want %d", moves, p, played, turns[p])
				}
			}
		}
	}
}

func TestSumsFollowSpragueGrundy(t *testing.T) {
	games := randomGames()
	for i := range 10 {
		left, right := fromTable(games[2*i]), fromTable(games[2*i+1])
		sum := game.Sum(left, right)
		for p := range 40 {
			for q := range 40 {
				if got, want := sum.Grundy(game.Pair[int, int]{p, q}), left.Grundy(p)^right.Grundy(q); got != want {
					t.Fatalf("game %d: %d + %d has the value %d, want %d", i, p, q, got, want)
				}
			}
		}
	}
}

func TestMisereNim(t *testing.T) {
	pile := game.New(takeUpTo(math.MaxInt))
	nim := game.Sum(pile, pile).Misere()
	for _, p := range nim.Positions(game.Pair[int, int]{6, 6}) {
		if want := p.Left+p.Right == 1 || p.Left == p.Right && p.Left > 1; nim.Lost(p) != want {
			t.Errorf("Lost(%v) = %v", p, !want)
		}
	}
}

func TestRulesKeepTheirSlices(t *testing.T) {
	moves := [][]int{{}, {0}, {1, 1, 0, 1}}
	g := fromTable(moves)
	if got := g.Moves(2); !slices.Equal(got, []int{1, 0}) {
		t.Errorf("Moves(2) = %v", got)
	}
	if g.WinningMoves(2); !slices.Equal(moves[2], []int{1, 1, 0, 1}) {
		t.Errorf("the rules' slice became %v", moves[2])
	}

	var buffer []int
	reusing := game.New(func(n int) []int {
		buffer = append(buffer[:0], takeUpTo(3)(n)...)
		return buffer
	})
	if got := reusing.WinningMoves(22); !slices.Equal(got, []int{20}) {
		t.Errorf("with a reused slice, WinningMoves(22) = %v", got)
	}
}

func TestDeepGameNeedsNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	if !game.New(takeUpTo(1)).Lost(1_000_000) {
		t.Error("an even pile is not lost")
	}
}

func TestCyclesAreNamed(t *testing.T) {
	for _, c := range []struct {
		moves func(int) []int
		want  string
	}{
		{func(n int) []int { return []int{n} }, ": 0 → 0 is a cycle of length 1"},
		{func(n int) []int { return []int{n%3 + 1} }, ": 1 → 2 → 3 → 1 is a cycle of length 3"},
		{func(n int) []int { return []int{(n + 1) % 1000} }, ": 0 → 1 → 2 → 3 → … → 996 → 997 → 998 → 999 → 0 is a cycle of length 1000"},
	} {
		g := game.New(c.moves)
		for range 2 { // a failure must leave nothing behind
			err := g.Solve(0)
			if solvertest.Fails(t, err, c.want); !errors.Is(err, game.ErrCycle) {
				t.Errorf("%v is not ErrCycle", err)
			}
		}
	}
}

func TestLimitsAreNamed(t *testing.T) {
	upwards := func(n int) []int {
		next := takeUpTo(n)(n)
		slices.Reverse(next)
		return next
	}
	for want, moves := range map[string]func(int) []int{
		"over 1000 positions":       func(n int) []int { return takeUpTo(min(n/10, 1))(n + 2) },
		"over 4000 moves in memory": takeUpTo(math.MaxInt),
		"over 40000 moves":          upwards,
	} {
		g := game.New(moves).WithLimit(1000)
		err := g.Solve(900)
		if solvertest.Fails(t, err, want); !errors.Is(err, game.ErrLimit) {
			t.Errorf("%v is not ErrLimit", err)
		}
		if err := g.Solve(5); err != nil {
			t.Errorf("after %s, a small question fails: %v", want, err)
		}
	}
	if err := game.New(takeUpTo(1)).WithLimit(1000).Solve(999); err != nil {
		t.Errorf("exactly at the limit: %v", err)
	}
}

func TestGameSurvivesAPanicInTheRules(t *testing.T) {
	broken := true
	g := game.New(func(n int) []int {
		if broken && n == 3 {
			panic(errors.New("the rules broke"))
		}
		return takeUpTo(3)(n)
	})
	solvertest.Refuses(t, map[string]func(){"the rules broke": func() { g.Lost(8) }})
	if broken = false; !g.Lost(8) {
		t.Error("8 is not lost")
	}
}

func TestBadInput(t *testing.T) {
	g := game.New(takeUpTo(3))
	var circular *game.Game[int]
	circular = game.New(func(n int) []int { return circular.WinningMoves(n) })
	solvertest.Refuses(t, map[string]func(){
		"the moves function is nil":  func() { game.New[int](nil) },
		"has no rules":               func() { new(game.Game[int]).Lost(1) },
		"make it with game.New":      func() { new(game.Game[int]).Moves(1) },
		"must be at least 1":         func() { g.WithLimit(0) },
		"a game is nil":              func() { game.Sum[int, int](g, nil) },
		"a part is misère":           func() { game.Sum(g, g.Misere()) },
		"while it was being solved":  func() { circular.Lost(1) },
		"is not equal to itself":     func() { game.New(func(float64) []float64 { return nil }).Lost(math.NaN()) },
		"is a cycle of length 2":     func() { game.New(func(n int) []int { return []int{-n} }).Positions(1) },
		"check that every game ends": func() { game.New(func(n int) []int { return []int{n - 1} }).WithLimit(99).Grundy(1) },
	})
}

func TestGrowingPositionsReachALimit(t *testing.T) {
	long := strings.Repeat("a", 1<<22) // of which each position is a longer part
	grow := game.New(func(s string) []string { return []string{long[:len(s)+1<<12]} })
	for _, err := range []error{grow.Solve(""), game.Sum(game.New(takeUpTo(1)), grow).Solve(game.Pair[int, string]{})} {
		if solvertest.Fails(t, err, "bytes of text"); !errors.Is(err, game.ErrLimit) || len(err.Error()) > 400 {
			t.Errorf("%.500v is not a short ErrLimit", err)
		}
	}
}
