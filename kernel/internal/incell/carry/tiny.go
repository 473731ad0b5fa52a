package carry

import (
	"reflect"
	"unsafe"
)

// tinyBlock is the size of the objects into which the allocator packs small values that have no
// pointers. Nothing records where one such value ends and the next begins.
const tinyBlock = 16

// A tinyPointer is a package's pointer into a tiny block.
type tinyPointer struct {
	target uintptr
	typ    uintptr // of the value in the interface that the pointer is part of, or 0
}

// judge says whether p's value and a stray in the same block are one.
func (p tinyPointer) judge(s stray) verdict {
	switch {
	case p.target >= s.end:
		return apart
	case p.target >= s.start:
		return shared
	case p.target%uintptr(s.align) != 0: // a value is aligned at least as its parts are
		return apart
	case p.typ == 0:
		return perhapsShared // the stray is a later part of the value, or else the next value
	}
	switch t := typeAt(*(*unsafe.Pointer)(unsafe.Pointer(&p.typ))); {
	case boxed(t): // nothing points into a box
		return apart
	case t.Kind() != reflect.Pointer:
		return perhapsShared
	case s.start < p.target+t.Elem().Size():
		return shared
	}
	return apart
}

var filler *byte

// Fence uses up the current tiny block. Called between statements, it keeps the small values of
// one apart from those that a library made for another, so that few verdicts are in doubt.
func Fence() {
	for range tinyBlock {
		if filler = new(byte); uintptr(unsafe.Pointer(filler))%tinyBlock == tinyBlock-1 {
			break
		}
	}
	filler = nil
}
