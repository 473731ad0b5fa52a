package ask

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strings"
)

// Check tests a claim that two functions agree, and prints one line: ✓, or ✗ with the first case that
// fails and both values there.
//
// Big numbers are compared by value, slices element by element, floats that are not whole to nine
// digits, and all else as reflect.DeepEqual does.
func Check[P, T any](claim string, cases []P, left, right func(P) T) {
	report(claim, cases, func(c P) string {
		if l, r := left(c), right(c); !same(l, r) {
			return fmt.Sprintf("%s: fails at %s, where one side is %s and the other %s", claim, caseText(c), valueText(l), valueText(r))
		}
		return ""
	})
}

// Holds is [Check] for a claim that has no two sides.
func Holds[P any](claim string, cases []P, holds func(P) bool) {
	report(claim, cases, func(c P) string {
		if !holds(c) {
			return fmt.Sprintf("%s: fails at %s", claim, caseText(c))
		}
		return ""
	})
}

// Try is [Check] for a function that a student wrote, which has the given name. It prints the first
// call that gives a wrong value or panics: "✗ partner(3) gives 0, and it should be 5".
func Try[P, T any](name string, cases []P, yours, want func(P) T) {
	report(name, cases, func(c P) (failure string) {
		arguments := caseText(c)
		if !strings.HasPrefix(arguments, "(") {
			arguments = "(" + arguments + ")"
		}
		wanted := want(c)
		defer func() {
			if cause := recover(); cause != nil {
				failure = fmt.Sprintf("%s%s panics (%v), and it should give %s", name, arguments, cause, valueText(wanted))
			}
		}()
		if got := yours(c); !same(got, wanted) {
			return fmt.Sprintf("%s%s gives %s, and it should be %s", name, arguments, valueText(got), valueText(wanted))
		}
		return ""
	})
}

// report prints the first failure, or that there was none.
func report[P any](claim string, cases []P, failure func(P) string) {
	for _, c := range cases {
		if text := failure(c); text != "" {
			fmt.Println("✗", text)
			return
		}
	}
	switch len(cases) {
	case 0:
		fmt.Printf("✗ %s: there is no case to try\n", claim)
	case 1:
		fmt.Printf("✓ %s (1 case, %s)\n", claim, caseText(cases[0]))
	default:
		fmt.Printf("✓ %s (%d cases, %s to %s)\n", claim, len(cases), caseText(cases[0]), caseText(cases[len(cases)-1]))
	}
}

func same(a, b any) bool {
	x, y := reflect.ValueOf(a), reflect.ValueOf(b)
	if !x.IsValid() || !y.IsValid() || x.Type() != y.Type() || x.Kind() == reflect.Pointer && (x.IsNil() || y.IsNil()) {
		return reflect.DeepEqual(a, b)
	}
	switch a := a.(type) {
	case *big.Int:
		return a.Cmp(b.(*big.Int)) == 0
	case *big.Rat:
		return a.Cmp(b.(*big.Rat)) == 0
	case *big.Float:
		return a.Cmp(b.(*big.Float)) == 0
	}
	switch x.Kind() {
	case reflect.Float32, reflect.Float64:
		u, v := x.Float(), y.Float()
		whole := u == math.Trunc(u) && v == math.Trunc(v)
		return u == v || !whole && math.Abs(u-v) <= 5e-9*min(math.Abs(u), math.Abs(v))
	case reflect.Slice, reflect.Array:
		for i := range min(x.Len(), y.Len()) {
			if !same(x.Index(i).Interface(), y.Index(i).Interface()) {
				return false
			}
		}
		return x.Len() == y.Len()
	}
	return reflect.DeepEqual(a, b)
}

// caseText writes a case of several integers as (a, b), unless it has a text of its own.
func caseText(c any) string {
	_, named := c.(fmt.Stringer)
	if parts, ok := numbersIn(c); ok && !named && len(parts) > 1 {
		texts := make([]string, len(parts))
		for i, part := range parts {
			texts[i] = part.RatString()
		}
		return "(" + strings.Join(texts, ", ") + ")"
	}
	return valueText(c)
}

func valueText(value any) string {
	switch v := value.(type) {
	case *big.Rat:
		if v != nil {
			return v.RatString()
		}
	case string:
		return fmt.Sprintf("%q", v)
	}
	return fmt.Sprint(value)
}
