package ask

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/takeaway/takeaway/charts/internal/box"
)

const (
	maxCases = 5000       // of a question, and values of a table
	maxList  = 10_000_000 // of Range and Pairs
)

// Number is what a formula or a table can give. A float is matched to nine digits.
type Number interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | *big.Int | *big.Rat | *big.Float
}

// Range lists the integers from first to last, both included. It panics at more than ten million.
func Range(first, last int) []int {
	all, err := span(first, last, maxList)
	if err != nil {
		panic(fmt.Errorf("ask.Range: %w", err))
	}
	return all
}

func span(first, last, most int) ([]int, error) {
	if last < first {
		return nil, nil
	}
	if uint(last-first) >= uint(most) {
		return nil, fmt.Errorf("from %d to %d there are more than the limit of %d cases", first, last, most)
	}
	all := make([]int, last-first+1)
	for i := range all {
		all[i] = first + i
	}
	return all, nil
}

// Pairs lists every (a, b) with both from first to last, by total and then by a. It panics at more
// than ten million.
func Pairs(first, last int) [][2]int {
	side := len(Range(first, last))
	if side*side > maxList {
		panic(fmt.Errorf("ask.Pairs: from %d to %d there are more than the limit of %d cases", first, last, maxList))
	}
	all := make([][2]int, 0, side*side)
	for total := range 2*side - 1 {
		for a := max(0, total-side+1); a <= min(total, side-1); a++ {
			all = append(all, [2]int{first + a, first + total - a})
		}
	}
	return all
}

// Fractions lists the fractions strictly between low and high whose denominators are at most largest,
// simplest first. Fractions(0, 1, 8) gives 21 probabilities. It panics at more than ten million.
func Fractions(low, high, largest int) []*big.Rat {
	if float64(high-low)*float64(largest)*float64(largest) > 2*maxList {
		panic(fmt.Errorf("ask.Fractions: there are more than the limit of %d cases", maxList))
	}
	var all []*big.Rat
	for d := 1; d <= largest && low < high; d++ {
		for n := low*d + 1; n < high*d; n++ {
			if f := big.NewRat(int64(n), int64(d)); f.Denom().Int64() == int64(d) {
				all = append(all, f)
			}
		}
	}
	return all
}

// over starts a question on some cases. It returns them smallest first, as the key holds them, or
// none if the question cannot be made.
func over[P any](kind, question, variables string, cases []P) (Question, []P) {
	names := strings.Fields(strings.ReplaceAll(variables, ",", " "))
	q := Question{kind: kind, spec: spec{Question: question, Variables: names}, err: checkNames(names)}
	if len(cases) == 0 || len(cases) > maxCases {
		q.fail(fmt.Errorf("there are %d cases, and a question takes from 1 to %d", len(cases), maxCases))
		return q, nil
	}
	type sized struct {
		original P
		parts    []any
		size     float64
	}
	all := make([]sized, len(cases))
	for i, c := range cases {
		parts, ok := numbersIn(c)
		if !ok || len(parts) != len(names) {
			q.fail(fmt.Errorf("the case %v does not have one integer or *big.Rat, below 2^53, for each of the variables %q", c, variables))
			return q, nil
		}
		all[i] = sized{original: c, parts: make([]any, len(parts))}
		for j, part := range parts {
			top, bottom := part.Num().Int64(), part.Denom().Int64()
			all[i].size += math.Abs(float64(top)) + float64(bottom)
			if all[i].parts[j] = top; bottom != 1 {
				all[i].parts[j] = part.String()
			}
		}
	}
	slices.SortStableFunc(all, func(a, b sized) int { return cmp.Compare(a.size, b.size) })
	sorted := make([]P, len(all))
	for i, c := range all {
		sorted[i] = c.original
		q.key.Cases = append(q.key.Cases, c.parts)
	}
	return q, sorted
}

// numbersIn returns the numbers that an integer, a *big.Rat, or an array, slice or struct of them, is made of.
func numbersIn(value any) ([]*big.Rat, bool) { return reflectNumbers(reflect.ValueOf(value)) }

func reflectNumbers(v reflect.Value) ([]*big.Rat, bool) {
	one := func(n *big.Rat) ([]*big.Rat, bool) {
		const exact = 53 // bits, in a browser
		return []*big.Rat{n}, n != nil && n.Num().BitLen() <= exact && n.Denom().BitLen() <= exact
	}
	var count int
	var part func(int) reflect.Value
	switch {
	case v.CanInt():
		return one(big.NewRat(v.Int(), 1))
	case v.CanUint():
		return one(new(big.Rat).SetUint64(v.Uint()))
	case v.IsValid() && v.Type() == reflect.TypeFor[*big.Rat]():
		return one((*big.Rat)(v.UnsafePointer())) // Interface refuses a field that is not exported
	case v.Kind() == reflect.Struct:
		count, part = v.NumField(), v.Field
	case v.Kind() == reflect.Array || v.Kind() == reflect.Slice:
		count, part = v.Len(), v.Index
	default:
		return nil, false
	}
	var all []*big.Rat
	for i := range count {
		parts, ok := reflectNumbers(part(i))
		if !ok {
			return nil, false
		}
		all = append(all, parts...)
	}
	return all, true
}

func checkNames(names []string) error {
	for i, name := range names {
		if name == "" || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) }) {
			return fmt.Errorf("the name %q is not made of letters", name)
		}
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("the name %q is given twice", name)
		}
	}
	return nil
}

// tabulate returns f's values as the browser takes them: "3", "1/3", or "~1/3" if it is not exact.
func tabulate[P any, N Number](cases []P, f func(P) N) ([]string, error) {
	values := make([]string, len(cases))
	for i, c := range cases {
		number := f(c)
		value, exact, err := box.Fraction(number)
		if err != nil {
			return nil, fmt.Errorf("at %v: %w", c, err)
		}
		// A large float is whole for want of digits.
		if values[i] = value.RatString(); !exact || isFloat(number) && value.Num().BitLen() > 30 {
			values[i] = "~" + values[i]
		}
	}
	return values, nil
}

func isFloat(number any) bool { return reflect.ValueOf(number).CanFloat() }

// A Function is one that a student may call in an answer. [Table] makes one.
type Function struct {
	name  string
	table table
	err   error
}

type table struct {
	First  int      `json:"first"`
	Values []string `json:"values"`
}

// Table lists the values of f from first to last, at most 5,000, for [Question.Using]. Let it reach
// past the question's cases, since students write E(x + 1) and v(2n). A Greek name can also be typed
// in Latin letters: μ as mu.
func Table[N Number](name string, first, last int, f func(int) N) Function {
	function := Function{name: name, table: table{First: first}}
	arguments, err := span(first, last, maxCases)
	if err == nil {
		function.table.Values, err = tabulate(arguments, f)
	}
	if err == nil && len(arguments) == 0 {
		err = fmt.Errorf("from %d to %d there are no values", first, last)
	}
	if err != nil {
		function.err = fmt.Errorf("the table %s: %w", name, err)
	}
	return function
}
