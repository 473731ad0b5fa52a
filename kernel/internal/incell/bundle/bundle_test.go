package bundle

import (
	"errors"
	"math"
	"math/big"
	"strings"
	"testing"
	"time"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
)

type list struct {
	n    *big.Int
	next *list
}

type picture struct{ err error }

func (p *picture) HTML() (string, error) { return "<b>picture</b>", p.err }
func (p *picture) String() string        { return "a picture" }

type broken struct{}

func (broken) String() string { panic("no") }

func TestText(t *testing.T) {
	ring := &list{n: new(big.Int).Lsh(big.NewInt(1), 70)}
	ring.next = ring
	loop := map[string]any{}
	loop["self"] = loop
	nest := []any{nil}
	nest[0] = nest
	var itself any
	itself = &itself
	shared := &list{}
	for _, c := range []struct {
		value any
		want  string
	}{
		{nil, "<nil>"},
		{42, "42"},
		{"a <b> \xff", "a <b> \uFFFD"},
		{[]string{"a b", ""}, `["a b" ""]`},
		{[]any{123456789.0, 0.1, float32(0.1), 1e21, math.NaN(), true, 2i}, "[123456789 0.1 0.1 1e+21 NaN true (0+2i)]"},
		{(*big.Rat)(nil), "<nil>"},
		{(*picture)(nil), "<nil>"},
		{*big.NewInt(-5), "-5"},
		{[]*big.Rat{big.NewRat(4, 2), big.NewRat(1, 3), nil}, "[2 1/3 <nil>]"},
		{big.NewFloat(math.Pi), "3.141592653589793"},
		{struct{ wait time.Duration }{time.Second}, "{wait:1s}"},
		{errors.New("failed"), "failed"},
		{map[[2]int]int{{10, 0}: 1, {9, 1}: 2, {9, 0}: 3}, "map[[9 0]:3 [9 1]:2 [10 0]:1]"},
		{map[any]int{"b": 1, 2: 2, nil: 3, "a": 4}, `map[<nil>:3 2:2 "a":4 "b":1]`},
		{ring, "&{n:1180591620717411303424 next:<cycle>}"},
		{loop, `map["self":<cycle>]`},
		{nest, "[<cycle>]"},
		{itself, "&<cycle>"},
		{[]any{shared, shared}, "[&{n:<nil> next:<nil>} &{n:<nil> next:<nil>}]"},
		{[]any{make(chan int), math.Abs}, "[chan int func(float64) float64]"},
		{broken{}, "<printing this *bundle.broken panicked: no>"},
	} {
		data, err := Of(c.value)
		if err != nil || data["text/plain"] != c.want || len(data) != 1 {
			t.Errorf("got %q, %v; want only %q", data, err, c.want)
		}
	}
}

func TestHugeValuesAreAbbreviatedAndBigNumbersAreNot(t *testing.T) {
	power := new(big.Int).Exp(big.NewInt(10), big.NewInt(100_000), nil)
	if got := Text(power); got != power.String() {
		t.Errorf("10^100000 has %d characters", len(got))
	}
	var chain *list
	for range 1_000_000 {
		chain = &list{next: chain}
	}
	var doubling any = 0 // 2^60 leaves
	for range 60 {
		doubling = []any{doubling, doubling}
	}
	for want, value := range map[string]any{
		"0 … 9999800 more]":           make([]int, 10_000_000),
		"é… 1950003 more bytes":       "a" + strings.Repeat("é", 1_000_000) + "b",
		"next:…}":                     chain,
		"… 1 more]":                   doubling,
		"9376 (about 3010300 digits)": new(big.Int).Lsh(big.NewInt(1), 10_000_000),
	} {
		if got := Text(value); !strings.Contains(got, want) || len(got) > 2*maxBytes {
			t.Errorf("got %d bytes ending %q, want %q in few", len(got), got[max(len(got)-60, 0):], want)
		}
	}
}

func TestFractionsAreTypeset(t *testing.T) {
	for fraction, want := range map[string]any{
		"-1/3":                          `$\displaystyle -\frac{1}{3} \approx -0.3333333333$`,
		"3/8":                           `$\displaystyle \frac{3}{8} = 0.375$`,
		"1/3628800":                     `$\displaystyle \frac{1}{3628800} \approx 2.755731922 \times 10^{-7}$`,
		"7":                             nil,
		"1/" + strings.Repeat("7", 100): nil,
	} {
		r, _ := new(big.Rat).SetString(fraction)
		if data, _ := Of(r); data["text/latex"] != want || data["text/plain"] != fraction {
			t.Errorf("%s gives %q, want %q", fraction, data, want)
		}
	}
}

func TestFigures(t *testing.T) {
	for _, value := range []any{&picture{}, picture{}} {
		if data, err := Of(value); err != nil || data["text/html"] != "<b>picture</b>" || data["text/plain"] != "a picture" {
			t.Errorf("a %T gives %q, %v", value, data, err)
		}
	}
	cause := errors.New("no data")
	if _, err := Of(&picture{cause}); err != cause {
		t.Errorf("a figure that fails gives %v", err)
	}
	if _, err := Of(echarts.NewBar()); err == nil || !strings.Contains(err.Error(), "charts.ECharts(chart)") {
		t.Errorf("a bare go-echarts chart gives %v", err)
	}
}

// The oracle is big.Float's own Text, at sizes where it is slow but ends.
func TestLongFloats(t *testing.T) {
	root := func(precision uint, exponent int) *big.Float {
		x := big.NewFloat(2).SetPrec(precision)
		return x.SetMantExp(x.Sqrt(x), exponent)
	}
	for _, x := range []*big.Float{root(30_000, 0), root(30_000, 9), root(30_000, -9), root(200, 50_000), root(200, -50_000), new(big.Float).Neg(root(25_000, 300))} {
		got := Text(x)
		mantissa, _, _ := strings.Cut(got, "e")
		digits, want := len(strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0")), ""
		if want = x.Text('g', digits); mantissa != got {
			want = x.Text('e', digits-1)
		}
		if got != want || digits < int(x.Prec())*3/10-5 {
			t.Errorf("got %.40s…%s, want %.40s…%s", got, got[len(got)-12:], want, want[len(want)-12:])
		}
	}
	// log₁₀2 = 0.30102999566398119521…, so 2^(10^9) = 10^0.66398119521… × 10^301029995.
	if got := Text(new(big.Float).SetMantExp(big.NewFloat(1), 1e9)); !strings.HasPrefix(got, "4.612976001") || !strings.HasSuffix(got, "e+301029995") {
		t.Errorf("2^(10^9) is %s", got)
	}
	if got := Text(big.NewFloat(1200).SetPrec(50_000_000)); got != "1200" {
		t.Errorf("a short number in a long mantissa is %.40s", got)
	}
	third := new(big.Float).SetPrec(10_000_000).SetRat(big.NewRat(1, 3))
	if got := Text(third); !strings.HasSuffix(got, "333…") || len(got) > maxFloatDigits+10 {
		t.Errorf("a third has %d bytes, and ends in %q", len(got), got[len(got)-9:])
	}
}
