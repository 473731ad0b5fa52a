// Package graph tabulates the positions and moves that can be reached from a start, so that a browser
// can play a game without knowing its rules.
package graph

import (
	"errors"
	"fmt"
)

// The limits of a table.
const (
	MaxPositions = 100_000
	MaxMoves     = 3_000_000
)

// A Graph is positions, numbered as they were met, and the moves between them. It has no cycle.
type Graph[P comparable] struct {
	Positions []P
	Moves     [][]int32 // in the order given, repeats included
	Starts    []int32
	Order     []int32 // every position, each after all that it can move to
}

// Explore follows moves from the starts until it has met every position.
func Explore[P comparable](starts []P, moves func(P) []P) (Graph[P], error) {
	var g Graph[P]
	if moves == nil {
		return g, errors.New("the moves function is nil")
	}
	numbers := map[P]int32{}
	number := func(p P) int32 {
		n, ok := numbers[p]
		if !ok {
			n = int32(len(g.Positions))
			numbers[p] = n
			g.Positions = append(g.Positions, p)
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
			return Graph[P]{}, fmt.Errorf("the game from %v has more than the limit of %d moves: start from a smaller position", starts[0], MaxMoves)
		}
		row := make([]int32, len(options))
		for j, option := range options {
			if row[j] = number(option); len(g.Positions) > MaxPositions {
				return Graph[P]{}, fmt.Errorf("the game from %v has more than the limit of %d positions, such as %v: start from a smaller one, and check that the moves stop", starts[0], MaxPositions, option)
			}
		}
		g.Moves = append(g.Moves, row)
	}
	if err := g.sort(); err != nil {
		return Graph[P]{}, err
	}
	return g, nil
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

// Steps returns the moves with each as its difference from the one before, the first from the
// position itself. In a regular game the differences repeat, so the table compresses to almost nothing.
func (g Graph[P]) Steps() [][]int32 {
	steps := make([][]int32, len(g.Moves))
	for p, row := range g.Moves {
		steps[p] = make([]int32, len(row))
		previous := int32(p)
		for i, next := range row {
			steps[p][i], previous = next-previous, next
		}
	}
	return steps
}
