// Package graph tabulates the positions and moves that can be reached from a start, so that a browser
// can play a game without knowing its rules.
package graph

import (
	"errors"
	"fmt"
	"reflect"
)

// The limits of a table.
const (
	MaxPositions = 100_000
	MaxMoves     = 5_000_000
	MaxBytes     = 128 << 20 // that the positions hold, in all
)

// A Graph is positions, numbered as they were met, and the moves between them. It has no cycle.
type Graph[P comparable] struct {
	Positions []P
	Moves     [][]int32 // in the order given, repeats included
	Starts    []int32
	Order     []int32 // every position, each after all that it can move to
}

// Explore follows moves from the starts until it has met every position. With an error it returns the
// positions and moves that it has met so far.
func Explore[P comparable](starts []P, moves func(P) []P) (Graph[P], error) {
	var g Graph[P]
	if moves == nil {
		return g, errors.New("the moves function is nil")
	}
	numbers, bytes := map[P]int32{}, 0
	number := func(p P) int32 {
		n, ok := numbers[p]
		if !ok {
			n = int32(len(g.Positions))
			numbers[p] = n
			g.Positions = append(g.Positions, p)
			bytes += held(p)
		}
		return n
	}
	for _, start := range starts {
		g.Starts = append(g.Starts, number(start))
	}
	total := 0
	for i := 0; i < len(g.Positions); i++ {
		options := moves(g.Positions[i])
		if total += len(options); total > MaxMoves {
			return g, fmt.Errorf("the game from %s has more than the limit of %d moves: start from a smaller position", brief(starts[0]), MaxMoves)
		}
		row := make([]int32, len(options))
		for j, option := range options {
			// In a regular game the numbers of the options go in equal steps, and a look-up costs ten times this guess.
			if j >= 2 {
				if guess := 2*row[j-1] - row[j-2]; 0 <= guess && int(guess) < len(g.Positions) && g.Positions[guess] == option {
					row[j] = guess
					continue
				}
			}
			switch row[j] = number(option); {
			case len(g.Positions) > MaxPositions:
				return g, fmt.Errorf("the game from %s has more than the limit of %d positions, such as %s: start from a smaller one, and check that the moves stop", brief(starts[0]), MaxPositions, brief(option))
			case bytes > MaxBytes:
				return g, fmt.Errorf("the positions of the game from %s grow past the limit of %d MB in all, as in %s: check that the moves stop", brief(starts[0]), MaxBytes>>20, brief(option))
			}
		}
		g.Moves = append(g.Moves, row)
	}
	err := g.sort()
	return g, err
}

// held returns the bytes that a position holds beyond its type's fixed size. Only strings and
// interfaces let a comparable value grow.
func held(position any) int { return heldBy(reflect.ValueOf(position)) }

func heldBy(v reflect.Value) (bytes int) {
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Interface:
		// An interface counts as more than its 16 bytes, since each level of nesting slows every look-up.
		return 64 + heldBy(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += heldBy(v.Field(i))
		}
	case reflect.Array:
		for i := range v.Len() {
			bytes += heldBy(v.Index(i))
		}
	}
	return bytes
}

// brief returns the beginning of a position's text, for a message.
func brief(position any) string {
	text := fmt.Sprint(position)
	if cut := fmt.Sprintf("%.60s", text); cut != text {
		return cut + "…"
	}
	return text
}

// sort fills Order by a depth-first search, on a stack of its own because games may be deep.
func (g *Graph[P]) sort() error {
	const unseen, open, closed = 0, 1, 2
	state := make([]byte, len(g.Positions))
	tried := make([]int, len(g.Positions))
	for _, start := range g.Starts {
		for stack := []int32{start}; len(stack) > 0 && state[start] != closed; {
			p := stack[len(stack)-1]
			state[p] = open
			if tried[p] == len(g.Moves[p]) {
				state[p], stack = closed, stack[:len(stack)-1]
				g.Order = append(g.Order, p)
				continue
			}
			next := g.Moves[p][tried[p]]
			tried[p]++
			switch state[next] {
			case open:
				return fmt.Errorf("the game need not end: the move from %v to %v closes a cycle", g.Positions[p], g.Positions[next])
			case unseen:
				stack = append(stack, next)
			}
		}
	}
	return nil
}

// Runs returns each position's moves as pairs of a step and how many times to take it. A step is a
// move's difference from the one before, or at first from the position itself. In a regular game the
// steps repeat, so a few pairs stand for hundreds of moves.
func (g Graph[P]) Runs() [][]int32 {
	all := make([][]int32, len(g.Moves))
	for p, row := range g.Moves {
		runs, previous := []int32{}, int32(p)
		for _, next := range row {
			if n := len(runs); n > 0 && runs[n-2] == next-previous {
				runs[n-1]++
			} else {
				runs = append(runs, next-previous, 1)
			}
			previous = next
		}
		all[p] = runs
	}
	return all
}
