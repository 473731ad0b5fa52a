package carry

import (
	"cmp"
	"slices"
	"unsafe"
)

// A span is a range of addresses. It does not keep its memory from being collected.
type span struct{ start, end uintptr }

func spanAt(p unsafe.Pointer, size uintptr) span { return span{uintptr(p), uintptr(p) + size} }

func byteAt(address uintptr) span { return span{address, address + 1} }

func (s span) size() uintptr { return s.end - s.start }

func (s span) covers(other span) bool { return s.start <= other.start && other.end <= s.end }

// A spanSet is a set of addresses, as spans that ascend and do not touch.
type spanSet []span

// union returns the set of the addresses in spans, and reuses their array.
func union(spans []span) spanSet {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	set := spanSet(spans[:0])
	for _, s := range spans {
		if last := len(set) - 1; last >= 0 && s.start <= set[last].end {
			set[last].end = max(set[last].end, s.end)
		} else if s.size() > 0 {
			set = append(set, s)
		}
	}
	return set
}

// covers reports whether the set has every address of s.
func (set spanSet) covers(s span) bool {
	i, _ := slices.BinarySearchFunc(set, s.end, func(t span, end uintptr) int { return cmp.Compare(t.start, end) })
	return i > 0 && set[i-1].covers(s)
}
