// Package game solves any impartial game from its moves alone.
//
// A position is any comparable value, and the rules are one function that lists the positions
// one move away. Both players have the same moves, and whoever cannot move loses. A position is
// lost if the player to move loses against perfect play.
//
//	g := game.New(func(n int) (next []int) {
//		for take := 1; take <= min(3, n); take++ {
//			next = append(next, n-take)
//		}
//		return next
//	})
//	g.Lost(20) // true
//
// A question about a position searches all that can be reached from it, and the game remembers
// the results. If play can go round in a circle or the search is too large, [Game.Solve] returns
// an error, and the other methods panic with that error.
package game

import (
	"errors"
	"fmt"
	"slices"
)

// DefaultLimit is the number of positions that a game may hold unless [Game.WithLimit] changes it.
const DefaultLimit = 5_000_000

var (
	// ErrCycle is wrapped by the error for a position that can be reached from itself.
	ErrCycle = errors.New("play can go on for ever")
	// ErrLimit is wrapped by the error for a search that outgrows the game's limit.
	ErrLimit = errors.New("the search is too large")
)

// A Game is a set of rules with the positions solved so far. Make one with [New] or [Sum].
// It is not safe for concurrent use.
type Game[P comparable] struct {
	rules  rules[P]
	misere bool
	limit  int
	values solved[P]
}

// solved holds what the searches have found.
type solved[P comparable] map[P]value

// ForgetCached marks the type as a cache. A notebook's kernel calls it when a kept game's rules are redefined.
func (s solved[P]) ForgetCached() { clear(s) }

// rules lists the positions one move away. It is no func, so that a sum need not be a closure,
// which a notebook could not keep from one cell to the next.
type rules[P any] interface{ moves(P) []P }

type movesFunc[P any] struct{ list func(P) []P }

func (f *movesFunc[P]) moves(p P) []P { return f.list(p) }

// New returns the game in which moves(p) lists the positions one move from p.
// The list is empty when the game is over, and must be the same each time it is asked for.
func New[P comparable](moves func(P) []P) *Game[P] {
	if moves == nil {
		panic(errors.New("game.New: the moves function is nil"))
	}
	return &Game[P]{rules: &movesFunc[P]{moves}, limit: DefaultLimit}
}

// Misere returns the game with the same moves in which whoever makes the last move loses.
func (g *Game[P]) Misere() *Game[P] {
	return &Game[P]{rules: g.rules, misere: true, limit: g.limit}
}

// WithLimit returns the same game with room for the given number of positions.
// One search may also examine 40 moves, and hold 4 in memory, for each position allowed.
// The strings in its positions may take 128 bytes for each, or 256 MiB if that is more.
func (g *Game[P]) WithLimit(positions int) *Game[P] {
	if positions < 1 {
		panic(fmt.Errorf("game.WithLimit: the limit must be at least 1, but is %d", positions))
	}
	return &Game[P]{rules: g.rules, misere: g.misere, limit: min(positions, maxLimit)}
}

// Moves returns the positions one move from p, each once, in the order that the rules give.
func (g *Game[P]) Moves(p P) []P {
	if g == nil || g.rules == nil {
		panic(errNoRules)
	}
	seen := map[P]bool{}
	return slices.DeleteFunc(slices.Clone(g.rules.moves(p)), func(q P) bool {
		repeated := seen[q]
		seen[q] = true
		return repeated
	})
}

// Lost reports whether the player to move at p loses against perfect play.
func (g *Game[P]) Lost(p P) bool { return g.value(p).lost() }

// Grundy returns the Grundy value of p: the least number from 0 up that is not the value of a
// position one move away. It is 0 exactly when p is lost. In a misère game a finished position
// has the value 1, and values do not decide sums.
func (g *Game[P]) Grundy(p P) int { return int(g.value(p).grundy) }

// WinningMoves returns the lost positions one move from p.
func (g *Game[P]) WinningMoves(p P) []P {
	g.value(p)
	return slices.DeleteFunc(g.Moves(p), func(q P) bool { return !g.Lost(q) })
}

// BestMove returns a perfect player's move from p: the quickest win, or else the slowest defeat.
// It returns p and false if the game is over.
func (g *Game[P]) BestMove(p P) (next P, ok bool) {
	here := g.value(p)
	for _, q := range g.Moves(p) {
		if there := g.value(q); there.lost() != here.lost() && there.turns == here.turns-1 {
			return q, true
		}
	}
	return p, false
}

// Positions returns start and all that can be reached from it, nearest first.
func (g *Game[P]) Positions(start P) []P {
	g.value(start) // the search finds any cycle or excess before the walk below can
	found, seen := []P{start}, map[P]bool{start: true}
	for i := 0; i < len(found); i++ {
		for _, q := range g.rules.moves(found[i]) {
			if !seen[q] {
				seen[q] = true
				found = append(found, q)
			}
		}
	}
	return found
}

// Mex returns the minimum excluded value: the least of 0, 1, 2, … that is not among values.
func Mex(values ...int) int {
	present := make([]bool, len(values)+1)
	for _, v := range values {
		if 0 <= v && v < len(present) {
			present[v] = true
		}
	}
	return slices.Index(present, false)
}

func (g *Game[P]) value(p P) value {
	if err := g.Solve(p); err != nil {
		panic(err)
	}
	return g.values[p]
}
