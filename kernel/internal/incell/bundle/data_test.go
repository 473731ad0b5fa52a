package bundle

import (
	"math"
	"math/big"
	"strings"
	"testing"
	"time"
)

type ride struct {
	Day   time.Time
	Place string
	km    float64
}

type timesTable struct{ rows, columns int }

func (m *timesTable) Dims() (int, int)    { return m.rows, m.columns }
func (m *timesTable) At(i, j int) float64 { return float64(i*j) / 3 }

func TestDataIsATable(t *testing.T) {
	day := time.Date(2025, 3, 1, 0, 0, 0, 0, time.UTC)
	squares := map[int]int{}
	for i := range 100_000 {
		squares[i] = i * i
	}
	for _, c := range []struct {
		value any
		lines int
		want  []string // lines, with single spaces
	}{
		{[]ride{{day, "<Quay>\n", math.Pi}}, 2, []string{"Day Place km", `0 2025-03-01 <Quay>\n 3.14159`}},
		{&[]*ride{nil, {km: 123456789.5}}, 3, []string{"0 <nil> <nil> <nil>", "1 0001-01-01 123456790"}},
		{make([]struct{ N int }, 1461), 23, []string{"9 0", "… …", "1451 0", "1460 0", "1461 rows"}},
		{[][]int{{1}, {1, 1}, nil}, 4, []string{"0 1", "1 1 1", "2"}},
		{[2][2]*big.Rat{{big.NewRat(1, 3)}}, 3, []string{"0 1/3 <nil>"}},
		{squares, 23, []string{"value", "9 81", "99999 9999800001", "100000 rows"}},
		{timesTable{2, 3}, 3, []string{"1 0 0.333333 0.666667"}},
		{&timesTable{1e6, 1e6}, 23, []string{"1000000 rows × 1000000 columns"}},
	} {
		data, err := Of(c.value)
		text, _ := data["text/plain"].(string)
		html, _ := data["text/html"].(string)
		lines := map[string]bool{}
		for line := range strings.Lines(text) {
			lines[strings.Join(strings.Fields(line), " ")] = true
		}
		for _, want := range c.want {
			if !lines[want] || strings.Count(text, "\n")+1 != c.lines {
				t.Errorf("want %d lines with %q, got (%v)\n%s", c.lines, want, err, text)
			}
		}
		if !strings.Contains(html, "<table") || strings.Contains(html, "<Quay>") {
			t.Errorf("a %T has the HTML %s", c.value, html)
		}
	}
}

func TestOtherValuesStayText(t *testing.T) {
	for _, value := range []any{[]ride{}, []int{1}, []time.Time{{}}, []*big.Int{new(big.Int)}, [][]byte{{1}}, map[int]ride{1: {}}, ride{}, []struct{}{{}}} {
		if data, err := Of(value); err != nil || len(data) != 1 {
			t.Errorf("a %T gives %q, %v", value, data, err)
		}
	}
}
