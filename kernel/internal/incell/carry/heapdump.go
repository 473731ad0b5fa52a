package carry

import (
	"cmp"
	"encoding/binary"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// A heapDump is what debug.WriteHeapDump writes. It is the one public account of where the
// pointers are in memory whose type is unknown, such as a library's unexported variables.
type heapDump struct {
	data       []byte
	objects    []dumpedObject      // by address
	segments   []dumpedObject      // of the package-level variables
	goroutines []uintptr           // the runtime's records of them, which are among the objects
	tables     map[uintptr]uintptr // for the first word of an interface with methods, the type that it holds
}

type dumpedObject struct {
	span
	place int // in the dump, of its contents and then its pointers' offsets
}

const dumpHeader = "go1.7 heap dump\n"

// The tags of the records that matter here.
const (
	recordObject    = 1
	recordGoroutine = 4
	recordTable     = 8
	recordData      = 12
	recordBSS       = 13 // the last of them in a dump
)

// recordFields describes the other records that precede recordBSS. An n is a number, an s is a
// string, and a p is a list of pointers' offsets.
var recordFields = [...]string{
	2:               "sn",           // a root of another kind
	3:               "nnsn",         // a type
	recordGoroutine: "nnnnnnnsnnnn", // after its address
	5:               "nnnsnnnsp",    // a stack frame
	6:               "nnnnssn",      // the machine
	7:               "nnnnn",        // a finalizer
	9:               "nnn",          // a thread
	11:              "nnnnn",        // a queued finalizer
	14:              "nnnnnnn",      // a deferred call
	15:              "nnnnnn",       // a panic
}

// withHeapDump calls use with a dump of the heap, by way of a nameless file in dir. The limit
// on the heap bounds the time and disk space that this takes. It must not pass 2 GiB, the size from
// which the runtime cannot write an object.
func withHeapDump(dir string, limit int, use func(*heapDump)) {
	// The first collection makes the dump smaller. The second empties each sync.Pool, whose
	// leftovers may point anywhere.
	if !crowded() {
		runtime.GC()
		runtime.GC()
	}
	var memory runtime.MemStats
	if runtime.ReadMemStats(&memory); memory.HeapAlloc >= uint64(limit) {
		refuse("the program holds more than %d MiB", limit>>20)
	}
	must := func(err error) {
		if err != nil {
			refuse("a file could not be used: %v", err)
		}
	}
	file, err := os.CreateTemp(dir, "heap")
	must(err)
	defer file.Close()
	must(os.Remove(file.Name()))
	debug.WriteHeapDump(file.Fd())
	info, err := file.Stat()
	must(err)
	// Mapped, the contents of the objects that no walk reaches are never read.
	data, err := syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE)
	must(err)
	defer syscall.Munmap(data)
	dump := &heapDump{data: data, objects: make([]dumpedObject, 0, memory.HeapObjects+memory.HeapObjects/8)}
	if attempt(dump.index) != "" {
		refuse("Go's heap dump is cut short, as by a full disk, or has an unknown format")
	}
	use(dump)
}

// crowded reports whether goroutines that the cell left running keep every processor busy.
// runtime.GC yields to them hundreds of times, which would take seconds.
func crowded() bool {
	if runtime.NumGoroutine() == 1 {
		return false
	}
	const timeSlice = 10 * time.Millisecond
	slow := 0
	for tries := 0; tries < 4 && slow < 2; tries++ {
		start := time.Now()
		if runtime.Gosched(); time.Since(start) > timeSlice/4 {
			slow++
		}
	}
	return slow == 2
}

// index finds the records that matter.
func (d *heapDump) index() {
	r := &reader{d.data}
	d.tables = map[uintptr]uintptr{}
	requireIntact(string(r.raw(len(dumpHeader))) == dumpHeader)
	for tag := 0; tag != recordBSS; {
		switch tag = r.below(len(recordFields)); tag {
		case recordObject:
			d.objects = append(d.objects, d.readObject(r))
		case recordData, recordBSS:
			d.segments = append(d.segments, d.readObject(r))
		case recordTable:
			table, typ := r.number(), r.number()
			d.tables[uintptr(table)] = uintptr(typ)
		case recordGoroutine:
			d.goroutines = append(d.goroutines, uintptr(r.number()))
			fallthrough
		default:
			requireIntact(recordFields[tag] != "")
			skipFields(r, recordFields[tag])
		}
	}
	slices.SortFunc(d.objects, func(a, b dumpedObject) int { return cmp.Compare(a.start, b.start) })
}

func (d *heapDump) readObject(r *reader) dumpedObject {
	start, size := uintptr(r.number()), r.number()
	o := dumpedObject{span{start, start + uintptr(size)}, len(d.data) - len(r.data)}
	r.raw(size)
	for r.flag() {
		r.below(size - int(wordSize) + 1)
	}
	return o
}

func skipFields(r *reader, fields string) {
	for _, field := range fields {
		switch field {
		case 'n':
			r.unsigned()
		case 's':
			r.raw(r.number())
		case 'p':
			for r.flag() {
				r.unsigned()
			}
		}
	}
}

// pointers visits the address of each pointer in an object.
func (d *heapDump) pointers(o dumpedObject, visit func(at uintptr)) {
	for r := (&reader{d.data[o.place+int(o.size()):]}); r.flag(); {
		visit(o.start + uintptr(r.number()))
	}
}

func (d *heapDump) hasPointers(o dumpedObject) bool { return d.data[o.place+int(o.size())] != 0 }

// word returns the word at an address in an object, or 0 outside it.
func (d *heapDump) word(o dumpedObject, at uintptr) uintptr {
	if at-o.start > o.size()-wordSize {
		return 0
	}
	return uintptr(binary.NativeEndian.Uint64(d.data[o.place+int(at-o.start):]))
}

// objectAt returns the index of the object that holds an address, or -1.
func (d *heapDump) objectAt(address uintptr) int {
	if len(d.objects) == 0 || address < d.objects[0].start { // most pointers are nil or static
		return -1
	}
	i, _ := slices.BinarySearchFunc(d.objects, address+1, func(o dumpedObject, end uintptr) int { return cmp.Compare(o.start, end) })
	if i == 0 || address >= d.objects[i-1].end {
		return -1
	}
	return i - 1
}
