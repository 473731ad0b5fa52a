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
	maxSorted   = 200_000   // keys of a map; a larger one shows whichever keys come first
)

// Text returns value much as fmt's %+v prints it, but it follows pointers, stops at cycles, quotes
// the strings inside other values, writes big numbers in full and abbreviates huge values.
func Text(value any) string {
	p := printer{open: map[reference]bool{}}
	p.value(reflect.ValueOf(value), 0)
	return strings.ToValidUTF8(p.String(), "\uFFFD")
}

type printer struct {
	strings.Builder
	open map[reference]bool // the pointers, maps and slices that enclose the current value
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
		p.WriteString(floatText(v.Float(), v.Type().Bits()))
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
			// Going through the address lets an unexported field's methods be called.
			field := v.Field(i)
			p.value(reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem(), depth+1)
		})
	case reflect.Map:
		entries := sortedEntries(v)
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

// floatText writes the shortest decimal that identifies x, with an exponent only if x is far from 1.
func floatText(x float64, bits int) string {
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

func sortedEntries(m reflect.Value) []entry {
	var entries []entry
	for it := m.MapRange(); len(entries) < maxSorted && it.Next(); {
		entries = append(entries, entry{it.Key(), it.Value()})
	}
	slices.SortFunc(entries, func(a, b entry) int { return compareKeys(a.key, b.key) })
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
