package figuretest

import (
	"testing"

	"github.com/takeaway/takeaway/charts"
	"github.com/takeaway/takeaway/solvers/wythoff"
)

// Bob's board in the lesson on Wythoff's game is the largest that we ship. To list its moves is the least
// that tabulating it could cost.
func BenchmarkBobsBoard(b *testing.B) {
	var bowls []wythoff.Position
	for bob := range 201 {
		bowls = append(bowls, wythoff.Position{A: 100, B: bob})
	}
	b.Run("moves", func(b *testing.B) {
		for b.Loop() {
			for i := range 101 * 201 {
				wythoff.Moves(wythoff.Position{A: i / 201, B: i % 201})
			}
		}
	})
	b.Run("board", func(b *testing.B) {
		for b.Loop() {
			if _, err := charts.Board("Bob", bowls[0], wythoff.Moves, wythoff.Lost, bowls...).Grid("a", "b").HTML(); err != nil {
				b.Fatal(err)
			}
		}
	})
}
