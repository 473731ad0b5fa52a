package carry

import (
	"os"
	"reflect"
	"strings"
	"time"
	"unsafe"
)

var (
	connection = Refusal{Connection, "an open connection"}
	heldLock   = Refusal{InUse, "a lock that a goroutine still held"}
)

// opaqueTypes are the library types whose meaning lies outside the memory that they point to.
var opaqueTypes = map[string]Refusal{
	"os.Root":            {Connection, "an open folder"},
	"internal/poll.FD":   connection,
	"sync.Mutex":         heldLock,
	"sync.RWMutex":       heldLock,
	"sync.WaitGroup":     {InUse, "a sync.WaitGroup that still waited for a goroutine"},
	"sync.Map":           {Table, "a sync.Map"},
	"sync.Pool":          {Table, "a sync.Pool"},
	"os.Process":         {Transient, "a process"},
	"time.Timer":         {Transient, "a timer"},
	"time.Ticker":        {Transient, "a ticker"},
	"reflect.Value":      {Transient, "a reflect.Value"},
	"unique.Handle":      {Transient, "a unique.Handle"},
	"weak.Pointer":       {Transient, "a weak.Pointer"},
	"hash/maphash.Seed":  {Transient, "a maphash.Seed"},
	"runtime/cgo.Handle": {Transient, "a cgo.Handle"},
}

var timeType = reflect.TypeFor[time.Time]()

// addSpecial appends the steps for a type that is more than its fields, and reports whether s is one.
func (l *layout) addSpecial(s step, depth int) bool {
	name := baseName(s.typ)
	switch s.opaque = opaque(s.typ); {
	case s.opaque.Cause == InUse:
		s.kind = stepLock
	case s.opaque.Cause != 0:
		s.kind = stepOpaque
	case name == "sync.copyChecker":
		// It is a sync.Cond's own address, which the Cond fills in again if it is zero.
		l.flat = false
		return true
	case name == "net/netip.Addr":
		s.kind = stepAddress
	case name == "sync/atomic.Pointer":
		// Its fields are a [0]*T and the unsafe.Pointer that is really a *T.
		l.add(s.typ.Field(0).Type.Elem(), s.offset, depth+1, s.field)
		return true
	case s.typ.Kind() == reflect.Struct && s.typ.ConvertibleTo(timeType):
		location := timeType.Field(2)
		s.kind, s.size = stepClock, int(location.Offset)
		l.append(s)
		l.add(location.Type, s.offset+s.size, depth+1, s.field)
		return true
	case s.typ == reflect.TypeFor[os.File]().Field(0).Type:
		s.kind, s.object = stepObject, openFile
	case s.typ.Kind() == reflect.Pointer && baseName(s.typ.Elem()) == "reflect.rtype":
		s.kind = stepType
	default:
		return false
	}
	l.append(s)
	return true
}

// opaque says what a t is, if only its zero value can be carried.
func opaque(t reflect.Type) Refusal {
	switch t.Kind() {
	case reflect.UnsafePointer:
		return Refusal{Transient, "an unsafe.Pointer"}
	case reflect.Pointer:
		elem := t.Elem()
		if strings.HasPrefix(elem.Name(), "_Ctype_") {
			return Refusal{Transient, "a pointer to C memory"}
		}
		if elem.PkgPath() == "internal/abi" || baseName(elem) == "runtime.Func" {
			return Refusal{Transient, "a pointer into the Go runtime"}
		}
	}
	return opaqueTypes[baseName(t)]
}

// baseName returns a named type's path and name, without type arguments.
func baseName(t reflect.Type) string {
	name, _, _ := strings.Cut(t.Name(), "[")
	return t.PkgPath() + "." + name
}

// A clock is the start of a time.Time. If the top bit of wall is set, ext is a monotonic reading:
// nanoseconds since this process started.
type clock struct {
	wall uint64
	ext  int64
}

// epoch is the Unix time, in nanoseconds, at which this process's monotonic clock read zero.
// Readings are saved relative to the Unix epoch. All readings of a process shift by the same
// amount, so differences and equality stay exact, and time.Since works across cells.
var epoch = func() int64 {
	now := time.Now()
	return now.UnixNano() - (*clock)(unsafe.Pointer(&now)).ext
}()

func (c clock) shifted(by int64) clock {
	if c.wall>>63 != 0 {
		c.ext += by
	}
	return c
}

// A netip.Addr tells its IP version by the identity of a unique.Handle, so it travels in its
// binary form.
type address interface {
	MarshalBinary() ([]byte, error)
	UnmarshalBinary([]byte) error
}

func addressAt(t reflect.Type, p unsafe.Pointer) address {
	return reflect.NewAt(t, p).Interface().(address)
}
