package controls

import (
	"math/big"
	"strings"
	"testing"
)

var (
	whole = Description{Kind: Int, Stops: []string{"-5000", "0", "10", "100", "9223372036854775807"}}
	float = Description{Kind: Float, Stops: []string{"-1", "0.1", "2000000.1"}}
)

func TestNumbersAsPeopleTypeThem(t *testing.T) {
	const badWhole, badFloat = "Type a whole number from -5000 to 9,223,372,036,854,775,807.", "Type a number from -1 to 2000000.1."
	for _, test := range []struct{ typed, whole, float string }{
		{" 150\u00a0", "150", "150"},
		{"１５０", "150", "150"},
		{"+0150", "150", "150"},
		{"150.0", "150", "150"},
		{"−1", "-1", "-1"},
		{"1 000", "1000", "1000"},
		{"1\u202f000,5", badWhole, "1000.5"},
		{"1_000_000", "1000000", "1e+06"},
		{"1'000", "1000", "1000"},
		{"1,000", "1000", "1,000 could mean 1000 or 1. Type the one that you mean."},
		{"1.500", "1.500 could mean 1500 or 1.5. Type the one that you mean.", "1.5"},
		{"1,000,000", "1000000", "1e+06"},
		{"10,00,000", "1000000", "1e+06"},
		{"1.000.000", "1000000", "1e+06"},
		{"1,234.5", badWhole, "1234.5"},
		{"1.234,5", badWhole, "1234.5"},
		{"2,5", badWhole, "2.5"},
		{"0,125", badWhole, "0.125"},
		{"1/4", badWhole, "0.25"},
		{"1e3", "1000", "1000"},
		{"10^13", "10000000000000", badFloat},
		{"2**-2", badWhole, "0.25"},
		{"2000000.1", badWhole, "2.0000001e+06"},
		{"9223372036854775807", "9223372036854775807", badFloat},
	} {
		for _, side := range []struct {
			Description
			want string
		}{{whole, test.whole}, {float, test.float}} {
			got, err := side.Read(test.typed)
			if err != nil {
				got = err.Error()
			}
			if got != side.want {
				t.Errorf("%s %q gives %q, want %q", side.Kind, test.typed, got, side.want)
			}
		}
	}
	for _, typed := range []string{"", "abc", "1 2", "1,2,3", "NaN", "Inf", "0x10", "1/0", "0^-1", "1e999", "1e9999999999", "9223372036854775808", "-5001", "<b>"} {
		for _, d := range []Description{whole, float} {
			if got, err := d.Read(typed); err == nil || !strings.HasPrefix(err.Error(), "Type a ") {
				t.Errorf("%s %q gives %q, %v", d.Kind, typed, got, err)
			}
		}
	}
}

func TestTextIsKeptAsTyped(t *testing.T) {
	d := Description{Kind: Text}
	if got, err := d.Read(" １,000 <b>"); got != " １,000 <b>" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := d.Read(strings.Repeat("é", maxText+1)); err == nil {
		t.Error("a long text is taken")
	}
}

func TestStop(t *testing.T) {
	for value, want := range map[string]int{"-5000": 0, "9": 1, "10": 2, "9223372036854775806": 3, "9223372036854775807": 4} {
		d := whole
		if d.Value = value; d.Stop() != want {
			t.Errorf("%s is at stop %d, want %d", value, d.Stop(), want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("1,000")
	f.Add("2^10/4")
	f.Fuzz(func(t *testing.T, typed string) {
		value, err := whole.Read(typed)
		if x, ok := new(big.Int).SetString(value, 10); err == nil && (!ok || !x.IsInt64() || x.Int64() < -5000) {
			t.Errorf("%q gives %q", typed, value)
		}
	})
}
