package charts

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/go-echarts/go-echarts/v2/opts"
)

// An axis is a label, a scale, and the span of the values along it.
type axis struct {
	label      string
	log        bool
	fixed      bool // low and high were given, and values do not move them
	tight      bool // the ends are low and high, with no margin
	cells      bool // it counts the cells of a heat map from 0
	filled     bool // low and high are set
	low, high  float64
	fractional bool           // some value is not an integer, so ticks need not be
	names      []string       // stand for 0, 1, 2, ...
	zone       *time.Location // of an axis of times, whose values are milliseconds since 1970 by that zone's clocks
	numeric    bool           // it has been given a number
}

// read gives a time its value on the axis, and checks that a coordinate suits the axis.
func (a *axis) read(n number) (number, error) {
	if n.time == nil {
		a.numeric = true
	} else if a.zone == nil {
		a.zone = n.time.Location()
	}
	switch {
	case a.zone == nil:
		return n, nil
	case a.numeric:
		return n, errors.New("times and numbers cannot share an axis")
	case a.log || a.fixed:
		return n, errors.New("an axis of times cannot be logarithmic, or be given a range of numbers")
	}
	t := n.time.In(a.zone)
	_, offset := t.Zone()
	text := strings.TrimSuffix(strings.TrimSuffix(t.Format("2 Jan 2006 15:04:05.999999999"), ":00"), " 00:00")
	return number{value: float64(t.UnixMilli() + 1000*int64(offset)), text: text}, nil
}

func (a axis) within(low, high float64) axis {
	a.fixed, a.filled, a.low, a.high = true, true, low, high
	return a
}

func (a axis) check(which string) error {
	switch {
	case !a.fixed:
	case !(a.low < a.high) || !numberOf(a.low).finite() || !numberOf(a.high).finite():
		return fmt.Errorf("the %s axis cannot run from %v to %v", which, a.low, a.high)
	case a.log && a.low <= 0:
		return fmt.Errorf("the %s axis is logarithmic, so it cannot start at %v", which, a.low)
	}
	return nil
}

// like reports whether two axes could be one.
func (a axis) like(b axis) bool {
	return a.log == b.log && !(a.zone != nil && b.numeric || a.numeric && b.zone != nil)
}

// cover widens the axis to take in v.
func (a *axis) cover(v float64) {
	switch {
	case a.fixed:
	case a.filled:
		a.low, a.high = min(a.low, v), max(a.high, v)
	default:
		a.low, a.high, a.filled = v, v, true
	}
}

// join widens the axis to take in all that b does.
func (a *axis) join(b axis) {
	if b.filled {
		a.cover(b.low)
		a.cover(b.high)
	}
	a.fractional, a.zone = a.fractional || b.fractional, cmp.Or(a.zone, b.zone)
}

// ends returns the ends of the axis as drawn: a little beyond the values, or at zero if that is near.
func (a axis) ends() (low, high float64) {
	const margin = 0.04
	low, high = a.low, a.high
	switch {
	case a.fixed || a.tight:
		return low, high
	case a.zone != nil:
		const halfADay = 12 * 60 * 60 * 1000
		room := margin * (high - low)
		if high-low <= 1 {
			room = halfADay
		}
		return low - room, high + room
	case a.log && !a.filled:
		return 1, 10
	case a.log && low == high:
		return max(low/2, math.SmallestNonzeroFloat64), high * 2
	case a.log:
		factor := math.Pow(10, min(margin*(math.Log10(high)-math.Log10(low)), 1))
		return max(low/factor, math.SmallestNonzeroFloat64), high * factor
	case max(-low, high) < 1/maxMagnitude: // zero, or too near it to tell
		return min(low, 0), 1
	case high-low <= 1e-12*math.Abs(high): // closer than ticks could tell apart
		room := math.Abs(high) / 2
		return low - room, high + room
	}
	room := margin * (high - low)
	if 0 <= low && low <= high/5 {
		return 0, high + room
	}
	if high == 0 {
		return low - room, 0
	}
	return low - room, high + room
}

// span returns the drawn length of the axis, in units or in powers of ten.
func (a axis) span() float64 {
	low, high := a.ends()
	if a.log {
		return math.Log10(high) - math.Log10(low)
	}
	return high - low
}

// atLeast lengthens the axis to the given span, unless it is fixed. Under equal units that keeps flat
// data from making a flat figure.
func (a axis) atLeast(span float64) axis {
	low, high := a.ends()
	extra := (span - a.span()) / 2
	switch {
	case a.fixed || a.tight || extra <= 0:
		return a
	case a.log:
		return a.within(max(low/math.Pow(10, extra), math.SmallestNonzeroFloat64), min(high*math.Pow(10, extra), maxMagnitude))
	case low == 0:
		return a.within(0, span)
	}
	return a.within(low-extra, high+extra)
}

// xOption returns the axis as go-echarts has it.
func (a axis) xOption() opts.XAxis {
	low, high := a.ends()
	option := opts.XAxis{Name: a.label, Type: "value", Min: low, Max: high}
	switch {
	case a.cells:
		numbers := make([]int, int(high)+1)
		for i := range numbers {
			numbers[i] = i
		}
		option.Type, option.Data = "category", numbers
	case a.log:
		option.Type = "log"
	case a.zone != nil:
		option.Type = "time"
	case a.names != nil:
		option.Data = a.names
	case !a.fractional && high-low >= 1:
		option.MinInterval = 1
	}
	return option
}

func (a axis) yOption() opts.YAxis {
	x := a.xOption()
	return opts.YAxis{Name: x.Name, Type: x.Type, Min: x.Min, Max: x.Max, MinInterval: x.MinInterval, Data: x.Data}
}
