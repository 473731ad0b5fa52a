package carry

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// previewLength is the most characters that a preview shows of a value.
const previewLength = 60

// preview returns the start of a value, much as fmt would print it. It takes little time whatever the
// value's size, and calls no method of the notebook's. A library's value is asked for its text if it is small.
func preview(v reflect.Value, small bool) (text string) {
	defer func() { recover() }() // a String method may not care for nil
	if text = sketch(v, small, 6); len([]rune(text)) > previewLength {
		text = fmt.Sprintf("%.*s…", previewLength, text)
	}
	return strings.ReplaceAll(text, "\n", " ")
}

func sketch(v reflect.Value, small bool, depth int) string {
	if v.CanAddr() {
		v = valueAt(v.Type(), v.Addr().UnsafePointer())
	}
	path := v.Type().PkgPath()
	library := path != "" && path != "main"
	if depth == 0 {
		return "…"
	} else if library && small && v.CanAddr() {
		switch own := v.Addr().Interface(); own.(type) {
		case error, fmt.Stringer:
			return fmt.Sprint(own)
		}
	}
	var parts []string
	add := func(part string) bool {
		parts = append(parts, part)
		return len(strings.Join(parts, " ")) < 2*previewLength
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			return "nil"
		}
		return sketch(v.Elem(), small, depth-1)
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && add(sketch(v.Index(i), small, depth-1)); i++ {
		}
		return "[" + strings.Join(parts, " ") + "]"
	case reflect.Map:
		for entry := v.MapRange(); entry.Next() && add(sketch(entry.Key(), small, depth-1)+":"+sketch(entry.Value(), small, depth-1)); {
		}
		slices.Sort(parts)
		return "map[" + strings.Join(parts, " ") + "]"
	case reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			if (!library || v.Type().Field(i).IsExported()) && !add(sketch(v.Field(i), small, depth-1)) {
				break
			}
		}
		return "{" + cmp.Or(strings.Join(parts, " "), "…") + "}"
	case reflect.String:
		return fmt.Sprintf("%.*q", previewLength, v.String())
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return "…"
	}
	if !v.CanInterface() {
		return fmt.Sprint(v)
	}
	// By way of an unexported field, fmt prints a number and calls none of its methods.
	return strings.Trim(fmt.Sprint(struct{ hidden any }{v.Interface()}), "{}")
}
