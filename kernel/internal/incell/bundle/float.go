package bundle

import (
	"fmt"
	"math"
	"math/big"
	"strings"
)

const (
	// quickBits bounds the precision and the exponent for which big.Float's own Text
	// is quick. Its time is quadratic in both.
	quickBits = 20_000
	// maxFloatDigits is how many digits of a longer number are shown.
	maxFloatDigits = 200_000
)

// bigFloatText writes x with all the digits that its precision holds, up to a limit.
//
// With x = m·2^b and the decimal exponent e ≈ b·log₁₀2, the first n digits are the integer
// nearest to x·10^s, where s = n−1−e. That is m·2^(b+s)·5^s: one power and one product.
func bigFloatText(x *big.Float) string {
	m := new(big.Float)
	b := x.MantExp(m)
	if x.IsInf() || x.Sign() == 0 || int(x.Prec())+max(b, -b) <= quickBits {
		return x.Text('g', -1)
	}
	held := max(int(float64(x.Prec())*math.Log10(2)), 1)
	n := min(held, maxFloatDigits)
	s := n - 1 - int(math.Floor(float64(b)*math.Log10(2)))

	precision := uint(4*n + 128)
	m.SetPrec(precision).Abs(m)
	power, square := big.NewFloat(1).SetPrec(precision), big.NewFloat(5).SetPrec(precision)
	for rest := max(s, -s); rest > 0; rest /= 2 {
		if rest%2 == 1 {
			power.Mul(power, square)
		}
		square.Mul(square, square)
	}
	if s >= 0 {
		m.Mul(m, power)
	} else {
		m.Quo(m, power)
	}
	nearest, _ := m.SetMantExp(m, b+s).Add(m, big.NewFloat(0.5)).Int(nil)

	all := nearest.String()
	e, digits := len(all)-1-s, strings.TrimRight(all, "0")
	sign, more, exponent := "", "", ""
	if x.Sign() < 0 {
		sign = "-"
	}
	if held > n && len(digits) > n/2 { // and not a short number in a long mantissa
		more = "…"
	}
	switch {
	case e < -4 || e >= 21:
		exponent, e = fmt.Sprintf("e%+03d", e), 0
	case e < 0:
		digits, e = strings.Repeat("0", -e)+digits, 0
	}
	digits += strings.Repeat("0", max(e+1-len(digits), 0))
	return sign + strings.TrimSuffix(digits[:e+1]+"."+digits[e+1:], ".") + more + exponent
}
