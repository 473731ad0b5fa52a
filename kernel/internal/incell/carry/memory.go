package carry

import (
	"errors"
	"reflect"
	"slices"
	"unsafe"
)

// This file holds what the package assumes about the linker and the layout of values.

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

// A channelHeader is the start of the runtime's channel. Nothing else shows its contents and leaves them there.
type channelHeader struct {
	length, capacity   int
	buffer             unsafe.Pointer
	itemSize           uint16
	closed             uint32
	timer, _           unsafe.Pointer
	_, first           int
	receivers, senders [2]unsafe.Pointer
}

func (c *channelHeader) item(i int) unsafe.Pointer {
	return unsafe.Add(c.buffer, (c.first+i)%c.capacity*int(c.itemSize))
}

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

// The linker puts these marks around the package-level variables that have pointers: those with and
// without an initial value.
var (
	//go:linkname dataStart runtime.data
	dataStart byte
	//go:linkname dataEnd runtime.edata
	dataEnd byte
	//go:linkname bssStart runtime.bss
	bssStart byte
	//go:linkname bssEnd runtime.ebss
	bssEnd byte
)

// staticErrors returns the results of errors.New that package-level variables hold, but for some. The
// variables are found by the first word of the interface, which is the same for all of them.
//
// The runtime's list of interface tables holds that word too, followed by another table. Read as
// a string, a table has an absurd length, so it is safe to compare but not to hash or print.
//
//go:nocheckptr
//go:norace
func staticErrors(except []Var) map[*string]bool {
	table := uintptr(errorHeader(errors.New("")).table)
	found := map[*string]bool{}
	for _, segment := range [][2]*byte{{&dataStart, &dataEnd}, {&bssStart, &bssEnd}} {
		start := unsafe.Pointer(segment[0])
		for offset, size := uintptr(0), uintptr(unsafe.Pointer(segment[1]))-uintptr(start); offset+2*wordSize <= size; offset += wordSize {
			p := unsafe.Add(start, offset)
			inside := func(v Var) bool { return uintptr(p)-uintptr(addressOf(v)) < valueOf(v).Type().Size() }
			if words := (*[2]uintptr)(p); words[0] == table && words[1] >= pageSize && !slices.ContainsFunc(except, inside) {
				found[(*string)((*interfaceHeader)(p).data)] = true
			}
		}
	}
	return found
}

func errorHeader(err error) interfaceHeader { return *(*interfaceHeader)(unsafe.Pointer(&err)) }
