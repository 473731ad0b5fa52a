package carry

import (
	"encoding/binary"
	"math"
	"os"
	"reflect"
	"slices"
	"unsafe"
)

// A writer appends the primitives that images and reports are made of.
type writer struct{ data []byte }

func (w *writer) number(n int) { w.data = binary.AppendUvarint(w.data, uint64(n)) }

func (w *writer) raw(b []byte) {
	if len(b) > cap(w.data)-len(w.data) {
		// Doubling copies a large image far less often than append's growth by a quarter.
		w.data = slices.Grow(w.data, len(w.data)+len(b))
	}
	w.data = append(w.data, b...)
}

func (w *writer) text(s string) {
	w.number(len(s))
	w.raw(unsafe.Slice(unsafe.StringData(s), len(s)))
}

// plain writes a value made of ints, strings, structs, slices and maps, such as a Report.
func (w *writer) plain(v reflect.Value) {
	switch v.Kind() {
	case reflect.Int:
		w.number(int(v.Int()))
	case reflect.String:
		w.text(v.String())
	case reflect.Struct:
		for i := range v.NumField() {
			w.plain(v.Field(i))
		}
	case reflect.Slice:
		w.number(v.Len())
		for i := range v.Len() {
			w.plain(v.Index(i))
		}
	case reflect.Map:
		w.number(v.Len())
		for entry := v.MapRange(); entry.Next(); {
			w.plain(entry.Key())
			w.plain(entry.Value())
		}
	}
}

// A reader consumes what a writer wrote, and refuses to read past its end.
type reader struct{ data []byte }

func (r *reader) number() int {
	n, size := binary.Uvarint(r.data)
	requireIntact(size > 0 && n <= math.MaxInt)
	r.data = r.data[size:]
	return int(n)
}

// length reads the number of items that follow, each of at least one byte.
func (r *reader) length() int { return r.below(len(r.data)) }

func (r *reader) below(bound int) int {
	n := r.number()
	requireIntact(n < bound)
	return n
}

func (r *reader) raw(size int) []byte {
	requireIntact(size <= len(r.data))
	b := r.data[:size]
	r.data = r.data[size:]
	return b
}

func (r *reader) text() string { return string(r.raw(r.number())) }

// plain reads what writer.plain wrote.
func (r *reader) plain(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	switch t.Kind() {
	case reflect.Int:
		v.SetInt(int64(r.number()))
	case reflect.String:
		v.SetString(r.text())
	case reflect.Struct:
		for i := range t.NumField() {
			v.Field(i).Set(r.plain(t.Field(i).Type))
		}
	case reflect.Slice:
		for range r.length() {
			v = reflect.Append(v, r.plain(t.Elem()))
		}
	case reflect.Map:
		v = reflect.MakeMap(t)
		for range r.length() {
			v.SetMapIndex(r.plain(t.Key()), r.plain(t.Elem()))
		}
	}
	return v
}

// readFile reads the value that a file starts with into what pointer points to, and returns a reader of the rest.
func readFile(path string, pointer any) *reader {
	data, err := os.ReadFile(path)
	requireRead(err)
	r, into := &reader{data}, reflect.ValueOf(pointer).Elem()
	into.Set(r.plain(into.Type()))
	return r
}

func encodePlain(value any) []byte {
	var w writer
	w.plain(reflect.ValueOf(value))
	return w.data
}
