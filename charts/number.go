package charts

import (
	"math"
	"math/big"
	"reflect"
	"strconv"
	"time"
)

// Integer is any of Go's integer types.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Real is any of Go's integer and floating-point types.
type Real interface {
	Integer | ~float32 | ~float64
}

// Number is what can be drawn or asked for. An integer above 2^53 or a fraction is drawn at the
// nearest float64, and its tooltip is exact.
type Number interface {
	Real | *big.Int | *big.Rat | *big.Float
}

// Coordinate is what can stand along an axis: numbers, or else times. An axis reads its times in the
// time zone of the first.
type Coordinate interface {
	Number | time.Time
}

// maxMagnitude leaves room to subtract and pad coordinates without overflow.
const maxMagnitude = 1e300

// maxFractionText is the longest fraction that a tooltip spells out.
const maxFractionText = 60

// A number is a coordinate.
type number struct {
	value float64
	text  string     // set where value is not exact
	time  *time.Time // if it is one; its axis then gives it a value
}

func (n number) finite() bool { return math.Abs(n.value) <= maxMagnitude }
func (n number) whole() bool  { return n.value == math.Trunc(n.value) }

// numberOf converts a [Coordinate].
func numberOf(n any) number {
	result, _ := reflectNumber(reflect.ValueOf(n))
	return result
}

// reflectNumber converts v if it is a [Coordinate]. A nil pointer becomes NaN.
func reflectNumber(v reflect.Value) (number, bool) {
	const exact = 1 << 53
	switch {
	case v.CanInt() && -exact < v.Int() && v.Int() < exact:
		return number{value: float64(v.Int())}, true
	case v.CanInt():
		return number{value: float64(v.Int()), text: strconv.FormatInt(v.Int(), 10)}, true
	case v.CanUint() && v.Uint() < exact:
		return number{value: float64(v.Uint())}, true
	case v.CanUint():
		return number{value: float64(v.Uint()), text: strconv.FormatUint(v.Uint(), 10)}, true
	case v.Kind() == reflect.Float32: // float32(0.1) reads as 0.1, not 0.10000000149
		value, _ := strconv.ParseFloat(strconv.FormatFloat(v.Float(), 'g', -1, 32), 64)
		return number{value: value}, true
	case v.CanFloat():
		return number{value: v.Float()}, true
	case v.Type() == reflect.TypeFor[time.Time]() && v.CanInterface():
		t := v.Interface().(time.Time)
		return number{time: &t}, true
	case v.Kind() != reflect.Pointer:
		return number{}, false
	}
	// The pointer is taken as an address, since v may be an unexported field.
	n := number{value: math.NaN()}
	switch x := reflect.NewAt(v.Type().Elem(), v.UnsafePointer()).Interface().(type) {
	case *big.Int:
		if x != nil {
			n = intNumber(x)
		}
	case *big.Rat:
		if x != nil {
			n = ratNumber(x)
		}
	case *big.Float:
		if x != nil {
			n.value, _ = x.Float64()
		}
	default:
		return number{}, false
	}
	return n, true
}

func intNumber(x *big.Int) number {
	var n number
	if n.value, _ = x.Float64(); x.BitLen() > 53 && n.finite() {
		n.text = x.String()
	}
	return n
}

func ratNumber(x *big.Rat) number {
	if x.IsInt() {
		return intNumber(x.Num())
	}
	var n number
	n.value, _ = x.Float64()
	if x.Num().BitLen()+x.Denom().BitLen() <= 3*maxFractionText { // a digit holds over three bits
		n.text = x.String()
	}
	return n
}

// numbersIn returns the numbers that a number, or an array, slice or struct of them, is made of.
func numbersIn(value any) ([]number, bool) { return reflectNumbers(reflect.ValueOf(value)) }

func reflectNumbers(v reflect.Value) ([]number, bool) {
	var count int
	var part func(int) reflect.Value
	switch v.Kind() {
	case reflect.Invalid:
		return nil, false
	case reflect.Interface:
		return reflectNumbers(v.Elem())
	case reflect.Struct:
		if n, ok := reflectNumber(v); ok {
			return []number{n}, true
		}
		count, part = v.NumField(), v.Field
	case reflect.Array, reflect.Slice:
		count, part = v.Len(), v.Index
	default:
		n, ok := reflectNumber(v)
		return []number{n}, ok
	}
	var all []number
	for i := range count {
		numbers, ok := reflectNumbers(part(i))
		if !ok {
			return nil, false
		}
		all = append(all, numbers...)
	}
	return all, true
}

// significant rounds x to so many decimal digits.
func significant(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}
