package carry

import (
	"encoding/binary"
	"math"
	"slices"
	"unsafe"
)

// A writer appends the primitives that images and reports are made of.
type writer struct{ data []byte }

func (w *writer) number(n int) { w.data = binary.AppendUvarint(w.data, uint64(n)) }

func (w *writer) word(n uint64) { w.data = binary.LittleEndian.AppendUint64(w.data, n) }

func (w *writer) raw(b []byte) {
	if len(b) > cap(w.data)-len(w.data) {
		// Doubling copies a large image far less often than append's growth by a quarter.
		w.data = slices.Grow(w.data, len(w.data)+len(b))
	}
	w.data = append(w.data, b...)
}

func (w *writer) flag(b bool) {
	if b {
		w.number(1)
	} else {
		w.number(0)
	}
}

func (w *writer) text(s string) {
	w.number(len(s))
	w.raw(unsafe.Slice(unsafe.StringData(s), len(s)))
}

func (w *writer) list(texts []string) {
	w.number(len(texts))
	for _, s := range texts {
		w.text(s)
	}
}

func (w *writer) table(m map[string]string) {
	w.number(len(m))
	for key, value := range m {
		w.text(key)
		w.text(value)
	}
}

// A reader consumes what a writer wrote, and refuses to read past its end.
type reader struct{ data []byte }

func (r *reader) unsigned() uint64 {
	n, size := binary.Uvarint(r.data)
	requireIntact(size > 0)
	r.data = r.data[size:]
	return n
}

func (r *reader) number() int {
	n := r.unsigned()
	requireIntact(n <= math.MaxInt)
	return int(n)
}

// length reads the number of items that follow, each of at least one byte.
func (r *reader) length() int { return r.below(len(r.data)) }

func (r *reader) below(bound int) int {
	n := r.number()
	requireIntact(n < bound)
	return n
}

func (r *reader) word() uint64 { return binary.LittleEndian.Uint64(r.raw(8)) }

func (r *reader) raw(size int) []byte {
	requireIntact(size <= len(r.data))
	b := r.data[:size]
	r.data = r.data[size:]
	return b
}

func (r *reader) flag() bool { return r.number() != 0 }

func (r *reader) text() string { return string(r.raw(r.number())) }

func (r *reader) list() []string {
	var texts []string
	for range r.length() {
		texts = append(texts, r.text())
	}
	return texts
}

func (r *reader) table() map[string]string {
	m := map[string]string{}
	for range r.length() {
		key := r.text()
		m[key] = r.text()
	}
	return m
}
