package carry

import (
	"errors"
	"reflect"
	"unsafe"
)

// This file holds what the package assumes about the linker and the layout of values. What it
// assumes about the allocator is in heapdump.go and tiny.go.

const (
	wordSize = unsafe.Sizeof(uintptr(0))
	pageSize = 4096
)

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// An interfaceHeader is an interface value. Its data word is the value itself if that is a single
// pointer, and otherwise points to a box that never changes.
type interfaceHeader struct{ table, data unsafe.Pointer }

func headerOf(value any) interfaceHeader { return *(*interfaceHeader)(unsafe.Pointer(&value)) }

// nowhere is where non-nil pointers to nothing point.
var nowhere = unsafe.Pointer(new(struct{}))

func bytesAt(p unsafe.Pointer, size int) []byte { return unsafe.Slice((*byte)(p), size) }

// valueAt returns the variable at p. It can be set even if it is an unexported field.
func valueAt(t reflect.Type, p unsafe.Pointer) reflect.Value { return reflect.NewAt(t, p).Elem() }

func mapAt(t reflect.Type, m unsafe.Pointer) reflect.Value { return valueAt(t, unsafe.Pointer(&m)) }

func allocate(t reflect.Type, count int) unsafe.Pointer {
	if count == 1 {
		return reflect.New(t).UnsafePointer()
	}
	return reflect.MakeSlice(reflect.SliceOf(t), count, count).UnsafePointer()
}

// boxed reports whether an interface holds a t by way of a box.
func boxed(t reflect.Type) bool { return headerOf(reflect.Zero(t).Interface()).data != nil }

// typeAt returns the type whose descriptor is at p. A reflect.Type is a pointer to one.
func typeAt(p unsafe.Pointer) reflect.Type {
	var value any
	(*interfaceHeader)(unsafe.Pointer(&value)).table = p
	return reflect.TypeOf(value)
}

// The runtime promises to keep typelinks for the libraries that use it.
//
//go:linkname typelinks reflect.typelinks
func typelinks() (sections []unsafe.Pointer, offsets [][]int32)

// linkedTypes returns the executable's unnamed types. They include a pointer to each named type.
//
//go:nocheckptr
func linkedTypes() []reflect.Type {
	var types []reflect.Type
	sections, offsets := typelinks()
	for i, section := range sections {
		for _, offset := range offsets[i] {
			types = append(types, typeAt(unsafe.Add(section, offset)))
		}
	}
	return types
}

// The linker puts these marks around the package-level variables: those with and without pointers,
// and with and without an initial value.
var (
	//go:linkname dataStart runtime.data
	dataStart byte
	//go:linkname dataEnd runtime.edata
	dataEnd byte
	//go:linkname bssStart runtime.bss
	bssStart byte
	//go:linkname bssEnd runtime.ebss
	bssEnd byte
	//go:linkname plainDataStart runtime.noptrdata
	plainDataStart byte
	//go:linkname plainDataEnd runtime.enoptrdata
	plainDataEnd byte
	//go:linkname plainBSSStart runtime.noptrbss
	plainBSSStart byte
	//go:linkname plainBSSEnd runtime.enoptrbss
	plainBSSEnd byte
)

type segment struct{ start, end *byte }

var (
	pointerSegments = []segment{{&dataStart, &dataEnd}, {&bssStart, &bssEnd}}
	allSegments     = append([]segment{{&plainDataStart, &plainDataEnd}, {&plainBSSStart, &plainBSSEnd}}, pointerSegments...)
)

func (s segment) size() uintptr {
	return uintptr(unsafe.Pointer(s.end)) - uintptr(unsafe.Pointer(s.start))
}

// isStatic reports whether an address lies in a package-level variable.
func isStatic(address uintptr) bool {
	for _, s := range allSegments {
		if address-uintptr(unsafe.Pointer(s.start)) < s.size() {
			return true
		}
	}
	return false
}

// staticErrors returns the results of errors.New that package-level variables hold. The variables
// are found by the first word of the interface, which is the same for all of them.
//
// The runtime's list of interface tables holds that word too, followed by another table. Read as
// a string, a table has an absurd length, so it is safe to compare but not to hash or print.
//
//go:nocheckptr
//go:norace
func staticErrors() map[*string]bool {
	table := uintptr(errorHeader(errors.New("")).table)
	found := map[*string]bool{}
	for _, s := range pointerSegments {
		for offset, size := uintptr(0), s.size(); offset+2*wordSize <= size; offset += wordSize {
			p := unsafe.Add(unsafe.Pointer(s.start), offset)
			if words := (*[2]uintptr)(p); words[0] == table && words[1] >= pageSize {
				found[(*string)((*interfaceHeader)(p).data)] = true
			}
		}
	}
	return found
}

func errorHeader(err error) interfaceHeader { return *(*interfaceHeader)(unsafe.Pointer(&err)) }
