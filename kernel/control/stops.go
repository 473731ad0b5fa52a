package control

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

const (
	// evenStops is the most steps of a slider whose steps are equal. It is about a slider's width in pixels.
	evenStops = 250
	// wide is the ratio of a range's largest number to its smallest above which equal steps would
	// pass over all the small ones.
	wide = 1000
)

// stops returns, in order, the numbers at which a slider can stand: the three given, and round
// ones between. In a wide range each power of ten has the same room.
func stops[T int | float64](first, least, most T) []T {
	list := []T{least, most, min(max(first, least), most)}
	low, high := float64(least), float64(most)
	_, whole := any(first).(int)
	add := func(digits int64, power int) {
		x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", digits, power), 64) // exactly as it is typed
		if low < x && x < high && (!whole || x == math.Trunc(x)) {
			list = append(list, T(x))
		}
	}

	largest := max(-low, high)
	smallest := largest
	for _, x := range list {
		if x != 0 {
			smallest = min(smallest, math.Abs(float64(x)))
		}
	}
	if low <= 0 && high >= 0 {
		smallest = min(smallest, 1)
	}
	if largest > wide*smallest {
		add(0, 0)
		from, to := int(math.Floor(math.Log10(smallest))), int(math.Log10(largest))
		for power := from; power <= to; power++ {
			for digits := int64(10); digits < 100; digits += gap(digits, to-from) {
				add(digits, power-1)
				add(-digits, power-1)
			}
		}
	} else if rough := high/evenStops - low/evenStops; rough > largest/1e15 {
		// The step is the next of 1, 2 and 5 times a power of ten.
		power := int(math.Floor(math.Log10(rough)))
		for _, step := range []int64{1, 2, 5, 10} {
			if size := float64(step) * math.Pow10(power); size >= rough || step == 10 {
				for i := range int64(evenStops + 2) {
					add((int64(low/size)+i)*step, power)
				}
				break
			}
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// gap returns the distance from a stop's two leading digits to the next one's, in a range of so many powers of ten.
func gap(digits int64, powers int) int64 {
	switch {
	case powers > 20:
		return 90
	case digits < 20:
		return 1
	case digits < 50:
		return 2
	}
	return 5
}
