package game

import (
	"errors"
	"fmt"
)

// A Pair is a position in the sum of two games.
type Pair[P, Q comparable] struct {
	Left  P
	Right Q
}

// String returns the pair as "left + right".
func (p Pair[P, Q]) String() string { return fmt.Sprintf("%v + %v", p.Left, p.Right) }

// Sum returns the game in which left and right lie side by side and a turn is one move in either.
//
// The sum is searched like any other game, so it can be used to check the Sprague–Grundy theorem:
// the value of a pair is left.Grundy(p) ^ right.Grundy(q). Sum panics if a part is misère,
// because only the whole has a last move; use Sum(left, right).Misere().
func Sum[P, Q comparable](left *Game[P], right *Game[Q]) *Game[Pair[P, Q]] {
	if left == nil || right == nil {
		panic(errors.New("game.Sum: a game is nil"))
	}
	if left.misere || right.misere {
		panic(errors.New("game.Sum: a part is misère, but only the whole sum has a last move; use Sum(left, right).Misere()"))
	}
	return &Game[Pair[P, Q]]{rules: &sum[P, Q]{left.rules, right.rules}, limit: max(left.limit, right.limit)}
}

type sum[P, Q comparable] struct {
	left  rules[P]
	right rules[Q]
}

func (s *sum[P, Q]) moves(at Pair[P, Q]) (next []Pair[P, Q]) {
	for _, p := range s.left.moves(at.Left) {
		next = append(next, Pair[P, Q]{p, at.Right})
	}
	for _, q := range s.right.moves(at.Right) {
		next = append(next, Pair[P, Q]{at.Left, q})
	}
	return next
}
