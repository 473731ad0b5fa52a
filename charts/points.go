package charts

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// maxPoints is the most points, or cells, that one drawing holds.
const maxPoints = 200_000

// maxNames is the most names along an axis.
const maxNames = 500

// curveSamples is about one point for every two pixels of a wide figure.
const curveSamples = 401

// Points are the data of a [Layer]. A point with a NaN, infinite or nil coordinate, or one at or below
// zero on a log axis, leaves a gap, and a note under the figure counts such points.
type Points struct {
	list   []point
	onLog  []point  // replaces list on a log x axis, if set
	names  []string // of x = 0, 1, 2, ...
	binned bool     // the points are the middles of bins, whose bars touch
	err    error
}

type point struct{ x, y number }

// along returns the points that suit a linear or a log x axis.
func (p Points) along(log bool) []point {
	if log && p.onLog != nil {
		return p.onLog
	}
	return p.list
}

// nilFunction says that the function which a parameter names is missing.
func nilFunction(parameter string) error { return fmt.Errorf("the %s function is nil", parameter) }

// collect returns n points, or refuses before it computes any.
func collect(n float64, at func(i int) point) Points {
	if n > maxPoints {
		return Points{err: fmt.Errorf("%.0f points are more than the limit of %d: draw a sample, as charts.Curve does", n, maxPoints)}
	}
	list := make([]point, max(int(n), 0))
	for i := range list {
		list[i] = at(i)
	}
	return Points{list: list}
}

// XY returns the points (xs[i], ys[i]).
func XY[X, Y Coordinate](xs []X, ys []Y) Points {
	if len(xs) != len(ys) {
		return Points{err: fmt.Errorf("there are %d x values but %d y values", len(xs), len(ys))}
	}
	return collect(float64(len(xs)), func(i int) point { return point{numberOf(xs[i]), numberOf(ys[i])} })
}

// Indexed returns the points (i, ys[i]).
func Indexed[Y Coordinate](ys []Y) Points {
	return collect(float64(len(ys)), func(i int) point { return point{numberOf(i), numberOf(ys[i])} })
}

// Named returns ys[i] above names[i], for [Bars] that compare things rather than numbers. It takes
// up to 500 names.
func Named[Y Number](names []string, ys []Y) Points {
	if len(names) != len(ys) {
		return Points{err: fmt.Errorf("there are %d names but %d values", len(names), len(ys))}
	}
	if len(names) > maxNames {
		return Points{err: fmt.Errorf("%d names are more than the limit of %d", len(names), maxNames)}
	}
	points := Indexed(ys)
	points.names = slices.Clone(names)
	return points
}

// Over returns the points (x, f(x)) for each x in xs.
func Over[X, Y Coordinate](xs []X, f func(X) Y) Points {
	if f == nil {
		return Points{err: nilFunction("y")}
	}
	return collect(float64(len(xs)), func(i int) point { return point{numberOf(xs[i]), numberOf(f(xs[i]))} })
}

// Each returns the points (x, f(x)) for every integer x from first to last, both included.
func Each[X Integer, Y Number](first, last X, f func(X) Y) Points {
	if f == nil {
		return Points{err: nilFunction("y")}
	}
	return collect(count(first, last), func(i int) point {
		x := first + X(i)
		return point{numberOf(x), numberOf(f(x))}
	})
}

// count returns how many integers lie from first to last, as a float64 so that it cannot overflow.
func count[X Integer](first, last X) float64 {
	if last < first {
		return 0
	}
	return float64(uint64(last)-uint64(first)) + 1
}

// Curve samples f from first to last closely enough for a smooth line, on a linear or a log axis. It
// calls f about 800 times at most. If f takes an integer, it is sampled at integers.
func Curve[X Real, Y Number](first, last X, f func(X) Y) Points {
	a, b := float64(first), float64(last)
	if !(a <= b) || !numberOf(a).finite() || !numberOf(b).finite() {
		return Points{err: fmt.Errorf("a curve cannot run from %v to %v", first, last)}
	}
	points := Over(samples(first, last, curveSamples, func(t float64) float64 { return a + (b-a)*t }), f)
	if a > 0 && b > 10*a {
		points.onLog = Geometric(first, last, curveSamples, f).list
	}
	return points
}

// Geometric returns (x, f(x)) at n values of x from first to last, evenly spaced on a log axis:
// Geometric(10, 1e12, 12, f) takes each power of ten. If f takes an integer, x is rounded.
func Geometric[X Real, Y Number](first, last X, n int, f func(X) Y) Points {
	a, b := float64(first), float64(last)
	if !(0 < a && a <= b && b <= maxMagnitude) || n < 2 || n > maxPoints {
		return Points{err: fmt.Errorf("geometric steps need 0 < first ≤ last and 2 to %d values, not %d values from %v to %v", maxPoints, n, first, last)}
	}
	return Over(samples(first, last, n, func(t float64) float64 {
		// Thirteen digits drop the rounding error, so that 10^11 is not 99999999999.9998.
		return significant(math.Pow(10, math.Log10(a)+(math.Log10(b)-math.Log10(a))*t), 13)
	}), f)
}

// samples returns first, the values of at(t) that lie between for n-2 even steps of t in (0, 1), and
// last, with no repeats.
func samples[X Real](first, last X, n int, at func(t float64) float64) []X {
	half := 0.5
	integer := X(half) == 0
	xs := []X{first}
	for i := 1; i < n-1; i++ {
		x := at(float64(i) / float64(n-1))
		if integer {
			x = math.Round(x)
		}
		if x < float64(last) && X(x) > xs[len(xs)-1] {
			xs = append(xs, X(x))
		}
	}
	return slices.Compact(append(xs, last))
}

// Pairs returns one point for each element, which must be made of two numbers: a [2]int, say, or a
// struct with two numeric fields. An exported field may be a time.
func Pairs[P any](pairs []P) Points {
	var err error
	points := collect(float64(len(pairs)), func(i int) point {
		xy, ok := numbersIn(pairs[i])
		if !ok || len(xy) != 2 {
			err = cmp.Or(err, fmt.Errorf("element %d, a %T, is not a pair of numbers", i, pairs[i]))
			return point{}
		}
		return point{xy[0], xy[1]}
	})
	if err != nil {
		return Points{err: err}
	}
	return points
}

// Lattice returns the points (x, y) with 0 ≤ x ≤ maxX and 0 ≤ y ≤ maxY for which keep is true, or all
// of them if keep is nil.
func Lattice[X Integer](maxX, maxY X, keep func(x, y X) bool) Points {
	const maxTried = 20 * maxPoints
	columns, rows := count(0, maxX), count(0, maxY)
	if max(columns, 1)*max(rows, 1) > maxTried {
		return Points{err: fmt.Errorf("a lattice of %.0f by %.0f points is more than the limit of %d", columns, rows, maxTried)}
	}
	var points Points
	for x := range int(columns) {
		for y := range int(rows) {
			if keep != nil && !keep(X(x), X(y)) {
				continue
			}
			if len(points.list) == maxPoints {
				return Points{err: fmt.Errorf("the lattice has more than the limit of %d points", maxPoints)}
			}
			points.list = append(points.list, point{numberOf(x), numberOf(y)})
		}
	}
	return points
}

// Mirrored returns the points together with their mirror images (y, x).
func (p Points) Mirrored() Points {
	list := slices.Clone(p.list)
	for _, q := range p.list {
		if q.x != q.y {
			list = append(list, point{q.y, q.x})
		}
	}
	return Points{list: list, err: p.err}
}
