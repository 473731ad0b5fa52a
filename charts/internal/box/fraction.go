// Package box holds what charts.Answer and the questions of package ask share.
package box

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strconv"
)

// A Slip is a likely wrong answer, and what to say to it.
type Slip struct {
	Value  string `json:"value"`
	Remark string `json:"remark"`
}

// maxBits is the size of about 10,000 digits, the most that a box reads.
const maxBits = 33_000

// Fraction returns the value of a number, a float being the shortest decimal that identifies it.
// exact is false for a float with a fractional part.
func Fraction(n any) (value *big.Rat, exact bool, err error) {
	v := reflect.ValueOf(n)
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, false, errors.New("the number is nil")
	}
	text, float := "", false
	switch x := n.(type) {
	case *big.Int:
		value = new(big.Rat).SetInt(x)
	case *big.Rat:
		value = x
	case *big.Float:
		text, float = x.Text('g', -1), true
	default:
		switch {
		case v.CanInt():
			text = strconv.FormatInt(v.Int(), 10)
		case v.CanUint():
			text = strconv.FormatUint(v.Uint(), 10)
		case v.CanFloat():
			text, float = strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()), true
		default:
			return nil, false, fmt.Errorf("a %T is not a number", n)
		}
	}
	if value == nil {
		var ok bool
		if value, ok = new(big.Rat).SetString(text); !ok {
			return nil, false, fmt.Errorf("nobody can type the number %s", text)
		}
	}
	if max(value.Num().BitLen(), value.Denom().BitLen()) > maxBits {
		return nil, false, errors.New("the number has more than the limit of about 10,000 digits")
	}
	return value, !float || value.IsInt(), nil
}
