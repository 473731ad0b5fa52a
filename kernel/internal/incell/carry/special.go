package carry

import (
	"reflect"
	"strings"
	"time"
	"unsafe"
)

// What a refused value holds. The kernel chooses its advice by these.
const (
	Channel  = "a channel"
	Function = "a func"
	OpenFile = "an open file or connection"
)

// opaqueTypes are the library types whose meaning lies outside the memory that they point to.
var opaqueTypes = map[string]string{
	"os.File":            OpenFile,
	"os.file":            OpenFile,
	"os.Root":            OpenFile,
	"internal/poll.FD":   OpenFile,
	"os.Process":         "a process",
	"time.Timer":         "a timer",
	"time.Ticker":        "a ticker",
	"reflect.Value":      "a reflect.Value",
	"sync.Map":           "a sync.Map",
	"sync.Pool":          "a sync.Pool",
	"unique.Handle":      "a unique.Handle",
	"weak.Pointer":       "a weak.Pointer",
	"hash/maphash.Seed":  "a maphash.Seed",
	"runtime/cgo.Handle": "a cgo.Handle",
}

// constantFields are slices that may point to a library's table, which nothing changes or compares
// by address. A copy of it loses nothing.
var constantFields = []string{"syntax.Inst.Rune"}

var timeType = reflect.TypeFor[time.Time]()

// addSpecial appends the steps for a type that is more than its fields, and reports whether s is one.
func (l *layout) addSpecial(s step, depth int) bool {
	name := baseName(s.typ)
	switch s.what = opaque(s.typ); {
	case s.what != "":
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
	case s.typ.Kind() != reflect.Pointer:
		return false
	default:
		switch baseName(s.typ.Elem()) {
		case "time.Location", "os.File", "errors.errorString":
			s.kind = stepSentinel
		case "reflect.rtype":
			s.kind = stepType
		default:
			return false
		}
	}
	l.append(s)
	return true
}

// opaque says what a t is, if only its zero value can be carried.
func opaque(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Chan:
		return Channel
	case reflect.Func:
		return Function
	case reflect.UnsafePointer:
		return "an unsafe.Pointer"
	case reflect.Pointer:
		elem := t.Elem()
		if strings.HasPrefix(elem.Name(), "_Ctype_") {
			return "a pointer to C memory"
		}
		if elem.PkgPath() == "internal/abi" || baseName(elem) == "runtime.Func" {
			return "a pointer into the Go runtime"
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
