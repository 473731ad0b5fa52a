package charts

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// maxBins is the most bins of a given width. A chosen width makes about 100 at most.
const maxBins = 2000

// Histogram counts values in bins of a round width that suits them. For another width, or several
// histograms in one plot, give [Bins] to [Bars].
func Histogram[N Number](title, xLabel string, values []N) PlotFigure {
	return Plot(title, xLabel, "count", Bars("", Bins(values, 0)))
}

// Bins returns how many values lie in each bin of that width, or with 0 of a width that suits them. A bin
// starts at a multiple of the width, and holds its start but not its end. There may be up to 2,000.
func Bins[N Number](values []N, width float64) Points {
	var xs []float64
	var omitted []point // for the note under the figure
	whole := true
	for _, value := range values {
		if n := numberOf(value); n.finite() {
			xs, whole = append(xs, n.value), whole && n.whole()
		} else {
			omitted = append(omitted, point{x: n})
		}
	}
	if !(0 <= width && width <= maxMagnitude) {
		return Points{err: fmt.Errorf("bins cannot be %v wide", width)}
	}
	if len(xs) == 0 {
		return Points{list: omitted}
	}
	slices.Sort(xs)
	if width == 0 {
		width = binWidth(xs, whole)
	}
	bin := func(x float64) float64 { return math.Floor(x/width + 1e-9) } // 0.3/0.1 is just under 3
	first, last := bin(xs[0]), bin(xs[len(xs)-1])
	if !(last-first < maxBins) || max(-first, last) > 1e13 {
		return Points{err: fmt.Errorf("bins of width %v are too narrow for values from %v to %v: the limit is %d bins", width, xs[0], xs[len(xs)-1], maxBins)}
	}
	if first == last { // a bar is as wide as the way to its neighbour
		first, last = first-1, last+1
	}
	points := collect(last-first+1, func(i int) point {
		return point{x: binAt((first+float64(i))*width, width, whole && width == math.Trunc(width))}
	})
	for _, x := range xs {
		points.list[int(bin(x)-first)].y.value++
	}
	return Points{list: append(points.list, omitted...), binned: true}
}

// binWidth takes the narrower of Sturges' width and Freedman and Diaconis's for sorted values, and
// rounds it to 1, 2 or 5 times a power of ten.
func binWidth(xs []float64, whole bool) float64 {
	n, span := len(xs), xs[len(xs)-1]-xs[0]
	if whole && span <= 30 && max(-xs[0], xs[0]) < 1e12 {
		return 1
	}
	width := span / (math.Log2(float64(n)) + 1)
	if middleHalf := xs[3*n/4] - xs[n/4]; middleHalf > 0 {
		width = min(width, 2*middleHalf/math.Cbrt(float64(n)))
	}
	width = max(width, span/60, math.Abs(xs[0])/1e12, 1/maxMagnitude)
	if span == 0 {
		width = math.Abs(xs[0]) / 10
	}
	if whole {
		width = max(width, 1)
	}
	unit := math.Pow(10, math.Floor(math.Log10(width)))
	return significant(unit*[]float64{1, 2, 5, 10}[min(int(3*math.Log10(width/unit)+0.5), 3)], 1)
}

// binAt returns the middle of the bin that starts at low, with the words for what it holds.
func binAt(low, width float64, whole bool) number {
	text := func(x float64) string { return strings.ReplaceAll(strconv.FormatFloat(x, 'g', 15, 64), "-", "−") }
	switch {
	case whole && width == 1:
		return number{value: low}
	case whole:
		return number{value: low + (width-1)/2, text: text(low) + " to " + text(low+width-1)}
	}
	return number{value: low + width/2, text: text(low) + " to under " + text(math.Round(low/width+1)*width)}
}
