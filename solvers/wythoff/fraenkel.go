package wythoff

import (
	"fmt"
	"math"
	"math/big"

	"github.com/takeaway/takeaway/solvers/internal/bigmath"
	"github.com/takeaway/takeaway/solvers/internal/domain"
)

// Fraenkel(a) is Fraenkel's a-Wythoff game, for a ≥ 1. A move takes any number of coins from one
// pile, or i and j from the two piles if |i − j| < a. Fraenkel(1) is Wythoff's game.
type Fraenkel int

// Moves returns the positions one move from p. It panics if there could be over ten million.
func (f Fraenkel) Moves(p Position) []Position { return f.moves("wythoff.Fraenkel.Moves", p) }

// Pair returns the lost pair with index k: (⌊kα⌋, ⌊kα⌋ + ak), where α = (2 − a + √(a²+4))/2.
func (f Fraenkel) Pair(k int) Position { return f.pair("wythoff.Fraenkel.Pair", k) }

// Lost reports whether the player to move at p loses against perfect play.
func (f Fraenkel) Lost(p Position) bool {
	const fn = "wythoff.Fraenkel.Lost"
	a := f.a(fn)
	p.require(fn, math.MaxInt)
	low, high := p.sorted()
	if (high-low)%a != 0 {
		return false
	}
	want, fits := f.floorAlpha((high - low) / a)
	return fits && low == want
}

func (f Fraenkel) a(fn string) int {
	domain.Require(fn, "a", int(f), 1, math.MaxInt)
	return int(f)
}

func (f Fraenkel) moves(fn string, p Position) []Position {
	a := f.a(fn)
	p.require(fn, maxListed/10)
	low, high := p.sorted()
	a = min(a, high+1)
	most := int64(low)*int64(min(2*a-1, high)) + int64(low+high)
	if most > maxListed {
		panic(fmt.Errorf("%s: %v has too many moves to list; the limit is %d", fn, p, maxListed))
	}
	next := make([]Position, 0, most)
	for i := 1; i <= p.A; i++ {
		next = append(next, Position{p.A - i, p.B})
	}
	for j := 1; j <= p.B; j++ {
		next = append(next, Position{p.A, p.B - j})
	}
	for i := 1; i <= p.A; i++ {
		for j := max(1, i-a+1); j <= min(p.B, i+a-1); j++ {
			next = append(next, Position{p.A - i, p.B - j})
		}
	}
	return next
}

func (f Fraenkel) pair(fn string, k int) Position {
	a := f.a(fn)
	domain.Require(fn, "k", k, 0, math.MaxInt)
	low, fits := f.floorAlpha(k)
	if !fits || k > (math.MaxInt-low)/a {
		panic(fmt.Errorf("%s: pair %d overflows int", fn, k))
	}
	return Position{low, low + a*k}
}

// floorAlpha returns ⌊kα⌋ = ⌊(2k − ak + ⌊√((ak)² + (2k)²)⌋)/2⌋.
//
// Below 2^52 a float64 holds the square exactly, and its rounded root has the true root's floor:
// √(m² − 1) lies over 1/(2m) below m, which is more than the spacing of floats near m.
func (f Fraenkel) floorAlpha(k int) (floor int, fits bool) {
	const small = 1 << 25
	if a := int(f); a < small && k < small/(a+2) {
		root := int(math.Sqrt(float64((a*k)*(a*k) + (2*k)*(2*k))))
		return (2*k - a*k + root) / 2, true
	}
	return toInt(f.floorAlphaBig(k))
}

func (f Fraenkel) floorAlphaBig(k int) *big.Int {
	ak, twoK := big.NewInt(int64(k)), big.NewInt(int64(k))
	ak.Mul(ak, big.NewInt(int64(f)))
	twoK.Lsh(twoK, 1)
	square := new(big.Int).Mul(ak, ak)
	root, _ := bigmath.SqrtRem(square.Add(square, new(big.Int).Mul(twoK, twoK)))
	return root.Add(root, twoK).Sub(root, ak).Rsh(root, 1)
}
