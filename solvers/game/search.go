package game

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	maxLimit = math.MaxInt32 // keeps a value's fields in range

	// A game with few positions and very many moves costs time and memory too.
	// These bound one search, as multiples of the limit on positions.
	movesExamined = 40
	movesHeld     = 4
	// So does one whose positions are ever longer strings.
	textHeld  = 128
	leastText = 256 << 20
)

var errNoRules = errors.New("game: this Game has no rules; make it with game.New")

// A value is what the search knows of a position.
type value struct {
	grundy int32
	turns  int32 // the length of the game when the winner hurries and the loser delays
}

const onPath = -1 // the grundy field of a position whose moves are still being searched

func (v value) lost() bool { return v.grundy == 0 }

// A frame is a position on the path from the start. Its moves are search.moves[first:], up to the
// next frame's, and the values of those already solved are search.options[first:].
type frame[P comparable] struct {
	position P
	first    int
	next     int // the index of its first unsolved move
}

// A search goes depth first on stacks of its own, so that a game may be as deep as memory allows.
type search[P comparable] struct {
	game     *Game[P]
	path     []frame[P]
	moves    []P
	options  []value // parallel to moves
	examined int64
	mayGrow  bool  // positions may hold strings
	text     int64 // the bytes of those
	grundies []int // scratch for Mex
}

// Solve searches all positions that can be reached from start. Its error wraps [ErrCycle] and
// names the cycle, or wraps [ErrLimit]. After it returns nil, no question about start panics.
func (g *Game[P]) Solve(start P) error {
	if g == nil || g.rules == nil {
		return errNoRules
	}
	if v, known := g.values[start]; known {
		if v.grundy == onPath {
			return fmt.Errorf("game: the moves function asked about %v while it was being solved", start)
		}
		return nil
	}
	if g.values == nil {
		g.values = map[P]value{}
	}
	s := search[P]{game: g, mayGrow: mayHoldText((*P)(nil))}
	defer s.abandon() // also when the rules panic
	err := s.run(start)
	if errors.Is(err, ErrLimit) {
		g.values = map[P]value{} // or no room would be left for a smaller question
	}
	return err
}

func (s *search[P]) run(start P) error {
	if err := s.enter(start); err != nil {
		return err
	}
	for len(s.path) > 0 {
		top := &s.path[len(s.path)-1]
		if top.next == len(s.moves) {
			s.leave()
			continue
		}
		q := s.moves[top.next]
		switch v, known := s.game.values[q]; {
		case !known:
			if err := s.enter(q); err != nil {
				return err
			}
		case v.grundy == onPath:
			return s.cycleAt(q)
		default:
			s.options[top.next] = v
			top.next++
		}
	}
	return nil
}

// enter puts p on the path.
func (s *search[P]) enter(p P) error {
	g := s.game
	if len(g.values) >= g.limit {
		return s.tooLarge(int64(g.limit), "positions", p)
	}
	if s.mayGrow {
		s.text += textIn(p)
		if most := max(textHeld*int64(g.limit), leastText); s.text > most {
			return s.tooLarge(most, "bytes of text in positions", p)
		}
	}
	g.values[p] = value{grundy: onPath}
	if _, stored := g.values[p]; !stored {
		return fmt.Errorf("game: the position %v is not equal to itself, so it must hold a NaN", p)
	}
	s.path = append(s.path, frame[P]{p, len(s.moves), len(s.moves)})
	moves := g.rules.moves(p)
	if most := movesHeld * int64(g.limit); int64(len(s.moves)+len(moves)) > most {
		return s.tooLarge(most, "moves in memory", p)
	}
	s.examined += int64(len(moves))
	if most := movesExamined * int64(g.limit); s.examined > most {
		return s.tooLarge(most, "moves", p)
	}
	s.moves = append(s.moves, moves...)
	s.options = append(s.options, make([]value, len(moves))...)
	return nil
}

// leave records the value of the last position on the path, all of whose moves are solved.
func (s *search[P]) leave() {
	top := s.path[len(s.path)-1]
	s.game.values[top.position] = s.evaluate(s.options[top.first:])
	s.path, s.moves, s.options = s.path[:len(s.path)-1], s.moves[:top.first], s.options[:top.first]
}

// evaluate returns the value of a position whose moves lead to options.
func (s *search[P]) evaluate(options []value) value {
	if len(options) == 0 {
		if s.game.misere {
			return value{grundy: 1}
		}
		return value{}
	}
	s.grundies = s.grundies[:0]
	quickestWin, slowestDefeat := int32(math.MaxInt32), int32(0)
	for _, v := range options {
		s.grundies = append(s.grundies, int(v.grundy))
		if v.lost() {
			quickestWin = min(quickestWin, v.turns)
		}
		slowestDefeat = max(slowestDefeat, v.turns)
	}
	if grundy := Mex(s.grundies...); grundy != 0 {
		return value{int32(grundy), quickestWin + 1}
	}
	return value{0, slowestDefeat + 1}
}

// abandon forgets the positions that a failed search left unsolved.
func (s *search[P]) abandon() {
	for _, f := range s.path {
		delete(s.game.values, f.position)
	}
}

func (s *search[P]) tooLarge(most int64, what string, at P) error {
	return fmt.Errorf("game: %w: over %d %s, the latest at %.200s; check that every game ends, or raise the limit with WithLimit",
		ErrLimit, most, what, fmt.Sprint(at))
}

// cycleAt names the part of the path that leads from p back to p, leaving out the middle of a long one.
func (s *search[P]) cycleAt(p P) error {
	const ends = 4
	cycle := s.path[slices.IndexFunc(s.path, func(f frame[P]) bool { return f.position == p }):]
	var names strings.Builder
	for i, f := range cycle {
		if i < ends || i >= len(cycle)-ends {
			fmt.Fprintf(&names, "%v → ", f.position)
		} else if i == ends {
			names.WriteString("… → ")
		}
	}
	return fmt.Errorf("game: %w: %s%v is a cycle of length %d", ErrCycle, &names, p, len(cycle))
}
