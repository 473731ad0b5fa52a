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
var fixedSentinels = []Var{{"time.Local", &time.Local}, {"time.UTC", &time.UTC}, {"os.Stdin", &os.Stdin}, {"os.Stdout", &os.Stdout}, {"os.Stderr", &os.Stderr}}

const (
	// errorPrefix starts the name of an error such as io.EOF. Its text follows.
	errorPrefix = "error "
	// zonePrefix starts the name of a zone that time.FixedZone gives to all who ask, as it does to
	// time.Parse for +01:00. Its offset follows.
	zonePrefix = "zone "
)

var (
	plainErrorType = reflect.TypeOf(errors.New(""))
	locationType   = reflect.TypeFor[*time.Location]()
)

// sentinels gives names to the libraries' pointers whose identity matters: those in exported
// variables, the shared time zones, and the errors that libraries compare with, exported or not.
type sentinels struct {
	process *process
	names   map[unsafe.Pointer]sentinel // with no name for a zone or static error that has none
	byName  map[string]unsafe.Pointer
	static  map[*string]bool
	places  []Var                   // the exported variables, and under "*name" the objects that they point to
	spoilt  map[unsafe.Pointer]bool // those objects that have changed, and cannot be saved
}

type sentinel struct {
	name string
	typ  reflect.Type // of the pointer; one to its target's first field is another matter
}

func newSentinels(p *process) *sentinels {
	s := &sentinels{process: p, names: map[unsafe.Pointer]sentinel{}, byName: map[string]unsafe.Pointer{}}
	s.spoilt = map[unsafe.Pointer]bool{}
	for _, v := range p.program.Exported {
		if !strings.HasSuffix(v.Name, "()") { // as log.Default(), which is no variable
			s.register("&"+v.Name, addressOf(v), reflect.TypeOf(v.Pointer))
			s.places = append(s.places, v)
		}
	}
	for _, v := range slices.Concat(p.program.Exported, fixedSentinels) {
		value := valueOf(v)
		if value.Kind() == reflect.Interface {
			value = value.Elem()
		}
		if value.Kind() == reflect.Pointer && !value.IsNil() && value.Type().Elem().Size() > 0 && value.Type() != plainErrorType {
			s.register(v.Name, value.UnsafePointer(), value.Type())
			// The fixed ones fill themselves in, and package flag hears of each flag in every cell.
			if v.Name != "flag.CommandLine" && !slices.ContainsFunc(fixedSentinels, func(fixed Var) bool { return fixed.Name == v.Name }) {
				s.places = append(s.places, Var{"*" + v.Name, value.Interface()})
			}
		}
	}
	return s
}

func (s *sentinels) register(name string, p unsafe.Pointer, t reflect.Type) {
	s.names[p], s.byName[name] = sentinel{name, t}, p
}

// staticErrors returns the results of errors.New in package-level variables that are not kept.
func (s *sentinels) staticErrors() map[*string]bool {
	if s.static == nil {
		s.static = staticErrors(slices.Concat(s.process.program.Needed, s.process.program.Sharing, s.process.vars))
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
	switch known, ok := s.names[p]; {
	case ok && known.typ == t:
		return known.name
	case t == locationType && p != nil:
		location := (*time.Location)(p)
		_, offset := time.Time{}.In(location).Zone()
		if s.names[p] = (sentinel{typ: t}); location == time.FixedZone("", offset) {
			s.register(zonePrefix+strconv.Itoa(offset), p, t)
		}
	case t == plainErrorType && s.staticErrors()[(*string)(p)]:
		text := *(*string)(p)
		if s.names[p] = (sentinel{typ: t}); len(s.withText(text)) == 1 {
			s.register(errorPrefix+text, p, t)
		}
	default:
		return ""
	}
	return s.names[p].name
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
	if !isError {
		refuse(Outdated, "holds %s, which this cell's program does not have", name)
	}
	switch found := s.withText(text); len(found) {
	case 0:
		// The variable is not linked, so no code here can compare with it. A stand-in keeps the
		// name for the next cell.
		s.register(name, errorHeader(errors.New(text)).data, plainErrorType)
	case 1:
		s.register(name, found[0], plainErrorType)
	default:
		refuse(Outdated, "holds the error %q, and several packages have an error with that text", text)
	}
	return s.byName[name]
}
