package carry

import (
	"reflect"
	"unsafe"
)

// tinyBlock is the size of the objects into which the allocator packs small values that have no
// pointers. Nothing records where one such value ends and the next begins, so that is told from
// the words around the pointer to it.
const tinyBlock = 16

// A tinyPointer is a package's pointer into a tiny block.
type tinyPointer struct {
	target           uintptr
	typ              uintptr // of the value in the interface that the pointer is part of, or 0
	length, capacity uintptr // the next two words, which are that if the pointer starts a slice
}

// judge says whether p's value and a stray in the same block are one.
func (p tinyPointer) judge(s stray) verdict {
	room := tinyBlock - p.target%tinyBlock
	var size uintptr // of what can be shared; a string or a box never changes, and has no identity
	switch {
	case p.target >= s.start:
		size = 1
	case p.typ != 0:
		if t := typeAt(*(*unsafe.Pointer)(unsafe.Pointer(&p.typ))); t.Kind() == reflect.Pointer {
			size = t.Elem().Size()
		} else if !boxed(t) {
			return perhapsShared
		}
	case p.length <= p.capacity && 0 < p.capacity && p.capacity <= room: // a slice, taken to be of the stray's type
		size = p.capacity * uintptr(s.layout.size)
	case 0 < p.length && p.length <= room: // a string
	default:
		return perhapsShared // the stray is a later field of the value, or else the next value
	}
	if size <= room && p.target < s.end && s.start < p.target+size {
		return shared
	}
	return apart
}

var filler *byte

// closeTinyBlock keeps the cell's first small value out of the block that holds the packages' last.
func closeTinyBlock() {
	for range tinyBlock {
		filler = new(byte)
	}
	filler = nil
}
