package wythoff

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/solvers/game"
	"github.com/takeaway/takeaway/solvers/internal/solvertest"
)

// legal states the rules of a-Wythoff as a test of one move.
func legal(a int, from, to Position) bool {
	i, j := from.A-to.A, from.B-to.B
	return to.A >= 0 && to.B >= 0 && i >= 0 && j >= 0 && (i > 0 || j > 0) && (i == 0 || j == 0 || max(i-j, j-i) < a)
}

func square(n int) (all []Position) {
	for a := range n + 1 {
		for b := range n + 1 {
			all = append(all, Position{a, b})
		}
	}
	return all
}

func TestMovesAreTheLegalOnes(t *testing.T) {
	all := square(12)
	for _, a := range []int{1, 2, 3, 7, math.MaxInt} {
		for _, p := range all {
			got := Fraenkel(a).Moves(p)
			want := slices.DeleteFunc(slices.Clone(all), func(q Position) bool { return !legal(a, p, q) })
			if len(got) != len(want) || slices.ContainsFunc(want, func(q Position) bool { return !slices.Contains(got, q) }) {
				t.Fatalf("Fraenkel(%d).Moves(%v) = %v, want %v", a, p, got, want)
			}
		}
	}
}

func TestAgainstSearch(t *testing.T) {
	const n = 70
	g, table := game.New(Moves), GrundyTable(n)
	misere := g.Misere()
	for _, p := range square(n) {
		if Lost(p) != g.Lost(p) || MisereLost(p) != misere.Lost(p) || table[p.A][p.B] != g.Grundy(p) {
			t.Fatalf("%v: lost %v, misère %v, value %d disagree with the search", p, Lost(p), MisereLost(p), table[p.A][p.B])
		}
		if (Partner(p.A) == p.B) != g.Lost(p) {
			t.Fatalf("Partner(%d) = %d disagrees with the search at %v", p.A, Partner(p.A), p)
		}
		if q, ok := WinningMove(p); ok == g.Lost(p) || ok && !(legal(1, p, q) && g.Lost(q)) || !ok && q != p {
			t.Fatalf("WinningMove(%v) = %v, %v", p, q, ok)
		}
	}
}

func TestFraenkelAgainstSearch(t *testing.T) {
	const n = 45
	for f := Fraenkel(1); f <= 5; f++ {
		g, k := game.New(f.Moves), 0
		for _, p := range square(n) {
			if f.Lost(p) != g.Lost(p) {
				t.Fatalf("Fraenkel(%d).Lost(%v) = %v", f, p, f.Lost(p))
			}
			if g.Lost(p) && p.A <= p.B {
				if f.Pair(k) != p {
					t.Fatalf("Fraenkel(%d).Pair(%d) = %v, want %v", f, k, f.Pair(k), p)
				}
				k++
			}
		}
	}
}

// The square is one off a perfect square at the terms of a Lucas sequence, where a rounded root is likeliest to mislead.
func TestSmallPairsAreThoseOfExactArithmetic(t *testing.T) {
	for _, f := range []Fraenkel{1, 2, 3, 7, 1000, 1<<25 - 3, 1 << 25} {
		near := []int{1 << 25 / (int(f) + 2)}
		for before, k := 0, 1; k < 1<<30; before, k = k, int(f)*k+before {
			near = append(near, k, k/2)
		}
		for _, middle := range near {
			for k := max(middle-20, 0); k <= middle+20; k++ {
				if got, _ := f.floorAlpha(k); int64(got) != f.floorAlphaBig(k).Int64() {
					t.Fatalf("Fraenkel(%d).floorAlpha(%d) = %d, want %d", f, k, got, f.floorAlphaBig(k))
				}
			}
		}
	}
}

func TestConstructionMatchesTheGoldenRatio(t *testing.T) {
	for k, p := range Pairs(20_000) {
		if Pair(k) != p || Partner(p.A) != p.B || Partner(p.B) != p.A {
			t.Fatalf("pair %d is %v, but Pair gives %v and Partner %d and %d", k, p, Pair(k), Partner(p.B), Partner(p.A))
		}
	}
	for count := range 5 {
		if got := Pairs(count); len(got) != count {
			t.Errorf("Pairs(%d) = %v", count, got)
		}
	}
	if got := Pair(102334155).A; got != 165580140 {
		t.Errorf("where float64 first fails, got %d", got)
	}
}

func TestWinningMoveOnLargePiles(t *testing.T) {
	random := solvertest.Random()
	positions := []Position{{math.MaxInt, math.MaxInt}, {math.MaxInt, math.MaxInt - 1}, {0, math.MaxInt}}
	for range 2000 {
		positions = append(positions, Position{random.Int() >> random.IntN(3), random.Int() >> random.IntN(3)})
	}
	for _, p := range positions {
		if q, ok := WinningMove(p); !ok || !legal(1, p, q) || Partner(q.A) != q.B {
			t.Fatalf("WinningMove(%v) = %v, %v", p, q, ok)
		}
	}
}

func TestPartnerTable(t *testing.T) {
	for _, row := range solvertest.Rows(t, "wythoff.tsv") {
		n, want := solvertest.Big(t, row[0]), solvertest.Big(t, row[1])
		if got, err := PartnerBig(n); err != nil || got.Cmp(want) != 0 || n.String() != row[0] {
			t.Errorf("PartnerBig(%s) = %v, %v, and its argument is now %v; want %v", row[0], got, err, n, want)
		}
		if n.IsInt64() && want.IsInt64() && Partner(int(n.Int64())) != int(want.Int64()) {
			t.Errorf("Partner(%v) is not %v", n, want)
		}
	}
}

func TestGrundyTable(t *testing.T) {
	table := GrundyTable(2000)
	for _, row := range solvertest.Rows(t, "wythoff_grundy.tsv") {
		p, want := Position{solvertest.Int(t, row[0]), solvertest.Int(t, row[1])}, solvertest.Int(t, row[2])
		if table[p.A][p.B] != want || p.A*p.B < 300_000 && Grundy(p) != want {
			t.Errorf("%v has the value %d in the table and %d alone, want %d", p, table[p.A][p.B], Grundy(p), want)
		}
	}
}

func TestZeckendorf(t *testing.T) {
	random := solvertest.Random()
	numbers := []int{math.MaxInt, 7540113804746346429}
	for n := range 1000 {
		numbers = append(numbers, n, random.Int()>>(n%60))
	}
	for _, n := range numbers {
		digits, terms, sum := Zeckendorf(n), ZeckendorfTerms(n), 0
		for _, term := range terms {
			sum += term
		}
		if strings.Contains(digits, "11") || n > 0 && digits[0] != '1' || FromZeckendorf(digits) != n ||
			sum != n || len(terms) != strings.Count(digits, "1") {
			t.Fatalf("%d has the digits %s and the terms %v", n, digits, terms)
		}
	}
}

// The strategy shares no arithmetic with PartnerBig. Numbers beside Fibonacci numbers are the hard
// ones, as nφ is then nearly whole.
func TestZeckendorfStrategyMatchesPartner(t *testing.T) {
	random := solvertest.Random()
	var piles []*big.Int
	for length := 3; length < 5000; length += 1 + length/8 {
		fibonacci, _ := FromZeckendorfBig("1" + strings.Repeat("0", length))
		for offset := int64(-2); offset <= 2; offset++ {
			piles = append(piles, new(big.Int).Add(fibonacci, big.NewInt(offset)))
		}
		piles = append(piles, solvertest.RandomBig(random, length))
	}
	for _, n := range piles {
		digits, err := ZeckendorfBig(n)
		if err != nil {
			t.Fatal(err)
		}
		if zeros := len(digits) - len(strings.TrimRight(digits, "0")); zeros%2 == 0 {
			digits += "0"
		} else {
			digits = digits[:len(digits)-1]
		}
		want, _ := FromZeckendorfBig(digits)
		if got, err := PartnerBig(n); err != nil || got.Cmp(want) != 0 {
			t.Fatalf("PartnerBig(%v) = %v, %v, want %v", n, got, err, want)
		}
	}
}

func TestBadInput(t *testing.T) {
	solvertest.Refuses(t, map[string]func(){
		"Partner: the pile must not be negative, but is -1": func() { Partner(-1) },
		"overflows int; use PartnerBig":                     func() { Partner(Pair(3e18).B + 1) },
		"Pair: k must not be negative":                      func() { Pair(-1) },
		"pair 4000000000000000000 overflows":                func() { Pair(4e18) },
		"pair 9000000000000000000 overflows":                func() { Pair(9e18) },
		"Pairs: count must be at most":                      func() { Pairs(1e9) },
		"wythoff.Moves: a pile must be at most":             func() { Moves(Position{1, 1e12}) },
		"too many moves":                                    func() { Fraenkel(1000).Moves(Position{1e5, 1e5}) },
		"a must be at least 1":                              func() { Fraenkel(0).Lost(Position{}) },
		"wythoff.Lost: a pile must not be negative":         func() { Lost(Position{1, -2}) },
		"WinningMove: a pile must not be negative":          func() { WinningMove(Position{-1, 2}) },
		"MisereLost: a pile must not be negative":           func() { MisereLost(Position{-1, 2}) },
		"Grundy: a pile must be at most 5000":               func() { Grundy(Position{1, 5001}) },
		"GrundyTable: n must not be negative":               func() { GrundyTable(-1) },
		"Zeckendorf: n must not be negative":                func() { Zeckendorf(-1) },
		"but one is '2'":                                    func() { FromZeckendorf("102") },
		"the number of digits must be at least 1":           func() { FromZeckendorf("") },
		"use FromZeckendorfBig":                             func() { FromZeckendorf(strings.Repeat("10", 50)) },
	})
	for want, n := range map[string]*big.Int{
		"is nil": nil, "negative": big.NewInt(-1), "at most": new(big.Int).Lsh(big.NewInt(1), maxPartnerBits),
	} {
		_, err := PartnerBig(n)
		solvertest.Fails(t, err, want)
		_, err = ZeckendorfBig(n)
		solvertest.Fails(t, err, want)
	}
}

// BenchmarkAgainstGP finds the partner of a number of 100,000 digits. GP uses the same one square root.
func BenchmarkAgainstGP(b *testing.B) {
	n := new(big.Int).Exp(big.NewInt(7), big.NewInt(118_329), nil)
	setup := "n=7^118329;\npartner(n)=my(r,s=sqrtint(5*n^2,&r),f=(n+s)>>1);if((n+s)%2||r+10*n>=6*s+4,f+1,f-n);"
	solvertest.AgainstGP(b, setup, "partner(n)", 30, func() *big.Int {
		m, _ := PartnerBig(n)
		return m
	})
}
