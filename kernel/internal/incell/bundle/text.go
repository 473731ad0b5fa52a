package bundle

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// Past these limits a value is abbreviated, and the text says what was left out.
const (
	maxElements = 200       // of one slice, array or map
	maxDepth    = 24        // of values inside values
	maxBytes    = 50_000    // of one string; no further element starts once the text is this long
	maxDigits   = 2_000_000 // of one integer
)

// Text returns value much as fmt's %+v prints it, but it follows pointers, stops at cycles, quotes
// the strings inside other values, writes big numbers in full and abbreviates huge values.
func Text(value any) string { return roundedText(reflect.ValueOf(value), allDigits) }

// allDigits is enough to tell any two floats apart.
const allDigits = 17

func roundedText(v reflect.Value, digits int) string {
	p := printer{digits: digits, open: map[reference]bool{}}
	p.value(v, 0)
	return strings.ToValidUTF8(p.String(), "\uFFFD")
}

type printer struct {
	strings.Builder
	digits int                // of a float
	open   map[reference]bool // the pointers, maps and slices that enclose the current value
}

type reference struct {
	address unsafe.Pointer
	length  int
	typ     reflect.Type
}

func (p *printer) value(v reflect.Value, depth int) {
	if !v.IsValid() {
		p.WriteString("<nil>")
		return
	}
	if v.Kind() == reflect.Interface {
		p.value(v.Elem(), depth)
		return
	}
	if v.Kind() == reflect.Pointer && v.IsNil() {
		p.WriteString("<nil>")
		return
	}
	v = addressable(v)
	if text, ok := ownText(v); ok {
		p.WriteString(text)
		return
	}
	switch v.Kind() {
	case reflect.String:
		head, rest := cut(v.String())
		if depth > 0 {
			head = strconv.Quote(head)
		}
		p.WriteString(head + rest)
	case reflect.Float32, reflect.Float64:
		p.WriteString(floatText(v.Float(), v.Type().Bits(), p.digits))
	case reflect.Func, reflect.Chan:
		p.WriteString(v.Type().String())
	case reflect.Pointer, reflect.Map, reflect.Slice, reflect.Array, reflect.Struct:
		p.composite(v, depth)
	default:
		fmt.Fprint(p, v)
	}
}

func (p *printer) composite(v reflect.Value, depth int) {
	if depth >= maxDepth {
		p.WriteString("…")
		return
	}
	if kind := v.Kind(); kind != reflect.Array && kind != reflect.Struct {
		ref := reference{address: v.UnsafePointer(), typ: v.Type()}
		if kind == reflect.Slice {
			ref.length = v.Len()
		}
		if p.open[ref] {
			p.WriteString("<cycle>")
			return
		}
		p.open[ref] = true
		defer delete(p.open, ref)
	}
	switch v.Kind() {
	case reflect.Pointer:
		p.WriteString("&")
		p.value(v.Elem(), depth+1)
	case reflect.Struct:
		p.list("{", "}", v.NumField(), func(i int) {
			p.WriteString(v.Type().Field(i).Name + ":")
			p.value(fieldOf(v, i), depth+1)
		})
	case reflect.Map:
		entries := outerEntries(v, maxElements)
		p.list("map[", "]", v.Len(), func(i int) {
			p.value(entries[i].key, depth+1)
			p.WriteString(":")
			p.value(entries[i].value, depth+1)
		})
	default:
		p.list("[", "]", v.Len(), func(i int) { p.value(v.Index(i), depth+1) })
	}
}

// list writes as many of n elements as the limits allow.
func (p *printer) list(open, close string, n int, element func(i int)) {
	p.WriteString(open)
	for i := range n {
		if i > 0 {
			p.WriteString(" ")
		}
		if i == maxElements || p.Len() > maxBytes {
			fmt.Fprintf(p, "… %d more", n-i)
			break
		}
		element(i)
	}
	p.WriteString(close)
}

// fieldOf returns a field of an addressable struct. Going through the address lets an unexported field's methods be called.
func fieldOf(v reflect.Value, i int) reflect.Value {
	field := v.Field(i)
	return reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem()
}

// addressable returns v, or a copy of it whose address can be taken.
func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	return copied
}

// ownText returns the text of an addressable value that knows how to print itself.
func ownText(v reflect.Value) (text string, ok bool) {
	defer func() {
		if r := recover(); r != nil {
			text, ok = fmt.Sprintf("<printing this %s panicked: %v>", v.Type(), r), true
		}
	}()
	if v.Kind() != reflect.Pointer {
		v = v.Addr()
	}
	switch x := v.Interface().(type) {
	case *big.Int:
		return intText(x), true
	case *big.Rat:
		if x.IsInt() {
			return intText(x.Num()), true
		}
		return intText(x.Num()) + "/" + intText(x.Denom()), true
	case *big.Float:
		return bigFloatText(x), true
	case fmt.Formatter:
		text = fmt.Sprint(x)
	case error:
		text = x.Error()
	case fmt.Stringer:
		text = x.String()
	default:
		return "", false
	}
	head, rest := cut(text)
	return head + rest, true
}

func intText(n *big.Int) string {
	digits := int(float64(n.BitLen())*math.Log10(2) + 0.5)
	if digits <= maxDigits {
		return n.String()
	}
	last := new(big.Int).Rem(n, big.NewInt(1e18))
	sign := ""
	if n.Sign() < 0 {
		sign = "-"
	}
	return fmt.Sprintf("%s…%018d (about %d digits)", sign, last.Abs(last), digits)
}

// floatText writes the shortest decimal that identifies x to so many digits, with an exponent only if x is far from 1.
// Without one, the digits before the point are all true.
func floatText(x float64, bits, digits int) string {
	if size := math.Abs(x); size >= 1 && size < 1e15 {
		digits = max(digits, int(math.Log10(size))+1)
	}
	if digits < allDigits {
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, bits), bits)
	}
	if size := math.Abs(x); size >= 1e-4 && size < 1e15 {
		return strconv.FormatFloat(x, 'f', -1, bits)
	}
	return strconv.FormatFloat(x, 'g', -1, bits)
}

// cut returns as much of s as is shown, and a remark on the rest.
func cut(s string) (head, rest string) {
	if len(s) <= maxBytes {
		return s, ""
	}
	end := maxBytes
	for end > maxBytes-utf8.UTFMax && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end], fmt.Sprintf("… %d more bytes", len(s)-end)
}

type entry struct{ key, value reflect.Value }

// outerEntries returns, in order, the entries of a map with the n least and the n greatest keys.
func outerEntries(m reflect.Value, n int) (entries []entry) {
	for it := m.MapRange(); it.Next(); {
		key := it.Key()
		if len(entries) == 2*n && compareKeys(entries[n-1].key, key) <= 0 && compareKeys(key, entries[n].key) <= 0 {
			continue
		}
		i, _ := slices.BinarySearchFunc(entries, key, func(e entry, key reflect.Value) int { return compareKeys(e.key, key) })
		if entries = slices.Insert(entries, i, entry{key, it.Value()}); len(entries) > 2*n {
			entries = slices.Delete(entries, n, n+1)
		}
	}
	return entries
}

// compareKeys orders numbers and strings, and arrays and structs of them. Other keys tie.
func compareKeys(a, b reflect.Value) int {
	switch {
	case a.Kind() == reflect.Interface:
		return compareKeys(a.Elem(), b.Elem())
	case a.Kind() != b.Kind() || !a.IsValid():
		return cmp.Compare(a.Kind(), b.Kind())
	case a.Type() != b.Type():
		return cmp.Compare(a.Type().String(), b.Type().String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	order := 0
	switch a.Kind() {
	case reflect.String:
		order = cmp.Compare(a.String(), b.String())
	case reflect.Bool:
		order = cmp.Compare(strconv.FormatBool(a.Bool()), strconv.FormatBool(b.Bool()))
	case reflect.Array:
		for i := 0; order == 0 && i < a.Len(); i++ {
			order = compareKeys(a.Index(i), b.Index(i))
		}
	case reflect.Struct:
		for i := 0; order == 0 && i < a.NumField(); i++ {
			order = compareKeys(a.Field(i), b.Field(i))
		}
	}
	return order
}
