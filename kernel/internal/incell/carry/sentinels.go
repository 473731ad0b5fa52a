package carry

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"
)

// fixedSentinels are the objects that every process has one of.
var fixedSentinels = map[string]unsafe.Pointer{
	"time.Local": unsafe.Pointer(time.Local),
	"time.UTC":   unsafe.Pointer(time.UTC),
	"os.Stdin":   unsafe.Pointer(os.Stdin),
	"os.Stdout":  unsafe.Pointer(os.Stdout),
	"os.Stderr":  unsafe.Pointer(os.Stderr),
}

const (
	// errorPrefix starts the name of an error such as io.EOF. Its text follows.
	errorPrefix = "error "
	// zonePrefix starts the name of a zone that time.FixedZone gives to all who ask, as it does to
	// time.Parse for +01:00. Its offset follows.
	zonePrefix = "zone "
)

var (
	plainErrorType = reflect.TypeOf(errors.New(""))
	locationType   = reflect.TypeFor[time.Location]()
)

// sentinels gives names to pointers whose identity matters and that no anchor need reach: the
// fixed ones, the shared time zones, and the errors that libraries compare with, exported or not.
type sentinels struct {
	anchors *anchors
	names   map[unsafe.Pointer]string // "" for a zone or static error that has no name
	byName  map[string]unsafe.Pointer
	static  map[*string]bool
}

func newSentinels(a *anchors) *sentinels {
	s := &sentinels{anchors: a, names: map[unsafe.Pointer]string{}, byName: map[string]unsafe.Pointer{}}
	for name, p := range fixedSentinels {
		s.register(name, p)
	}
	return s
}

func (s *sentinels) register(name string, p unsafe.Pointer) { s.names[p], s.byName[name] = name, p }

func (s *sentinels) staticErrors() map[*string]bool {
	if s.static == nil {
		s.static = staticErrors()
	}
	return s.static
}

func (s *sentinels) withText(text string) (found []unsafe.Pointer) {
	for p := range s.staticErrors() {
		if *p == text {
			found = append(found, unsafe.Pointer(p))
		}
	}
	return found
}

// name returns the name of p, a pointer of type t, or "".
func (s *sentinels) name(p unsafe.Pointer, t reflect.Type) string {
	switch _, known := s.names[p]; {
	case known:
	case t.Elem() == locationType:
		location := (*time.Location)(p)
		_, offset := time.Time{}.In(location).Zone()
		if s.names[p] = ""; location == time.FixedZone("", offset) {
			s.register(zonePrefix+strconv.Itoa(offset), p)
		}
	case t == plainErrorType && s.staticErrors()[(*string)(p)]:
		// An error that the notebook's own variable holds, or whose text is not unique, is left
		// to the anchors.
		text := *(*string)(p)
		if s.names[p] = ""; !s.anchors.inMain(p) && len(slices.DeleteFunc(s.withText(text), s.anchors.inMain)) == 1 {
			s.register(errorPrefix+text, p)
		}
	}
	return s.names[p]
}

// find returns the pointer with a name.
func (s *sentinels) find(name string) unsafe.Pointer {
	if p, ok := s.byName[name]; ok {
		return p
	}
	if text, isZone := strings.CutPrefix(name, zonePrefix); isZone {
		offset, err := strconv.Atoi(text)
		requireIntact(err == nil)
		return unsafe.Pointer(time.FixedZone("", offset))
	}
	text, isError := strings.CutPrefix(name, errorPrefix)
	requireIntact(isError)
	found := s.withText(text)
	if len(found) > 1 {
		found = slices.DeleteFunc(found, s.anchors.inMain)
	}
	switch len(found) {
	case 0:
		// The variable is not linked, so no code here can compare with it. A stand-in keeps the
		// name for the next cell.
		s.register(name, errorHeader(errors.New(text)).data)
	case 1:
		s.register(name, found[0])
	default:
		refuse("holds the error %q, and several packages have an error with that text", text)
	}
	return s.byName[name]
}
