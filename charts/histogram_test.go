package charts

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestBins(t *testing.T) {
	for want, points := range map[string]Points{
		"1: 2, 2: 0, 3: 1":                     Bins([]int{3, 1, 1}, 0),
		"6: 0, 7: 1, 8: 0":                     Bins([]int{7}, 0),
		"−10 to −1: 1, 0 to 9: 2, 10 to 19: 1": Bins([]int{-1, 0, 9, 10}, 10),
		"0.1 to under 0.2: 1, 0.2 to under 0.3: 1, 0.3 to under 0.4: 1":       Bins([]float64{0.1, 0.29, 0.3}, 0.1),
		"−0.1 to under 0: 1, 0 to under 0.1: 1, NaN: 0":                       Bins([]float64{-0.1, math.NaN(), 0}, 0.1),
		"1000000 to 1499999: 1, 1500000 to 1999999: 0, 2000000 to 2499999: 1": Bins([]int{1e6, 2e6}, 0),
	} {
		var got []string
		for _, p := range points.list {
			if p.x.text == "" {
				p.x.text = fmt.Sprint(p.x.value)
			}
			got = append(got, fmt.Sprint(p.x.text, ": ", p.y.value))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %s (%v)", got, want, points.err)
		}
	}
}

func TestAHistogramCountsEveryValueOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(-1e299, 1e299), 1, 50).Draw(t, "values")
		points, total := Bins(values, 0), 0.0
		for _, p := range points.list {
			total += p.y.value
		}
		if _, err := Histogram("T", "x", values).HTML(); err != nil || int(total) != len(values) || len(points.list) > 100 {
			t.Fatalf("%v values are in %d bins (%v)", total, len(points.list), err)
		}
	})
}
