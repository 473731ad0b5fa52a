package carry

import (
	"reflect"
	"strings"
)

// A layout is a type flattened into the steps that copy one value of it.
type layout struct {
	typ   reflect.Type
	size  int
	steps []step
	flat  bool // it is only bytes
	scans bool // it may point to other memory, or be refused
	depth int  // of structs within structs; of two types of one size at one address, the deeper is the outer
}

type stepKind uint8

const (
	stepBytes stepKind = iota
	stepString
	stepPointer
	stepSlice
	stepObject // a map, a channel or an open file
	stepInterface
	stepFunc
	stepRepeat  // the elements of an array
	stepOpaque  // something that can be carried only if it is zero
	stepLock    // bytes, which must be zero if goroutines are left running
	stepType    // a reflect.Type
	stepClock   // the two numbers of a time.Time
	stepAddress // a netip.Addr
)

// A step copies size bytes at an offset from the start of a value.
type step struct {
	kind   stepKind
	offset int
	size   int
	typ    reflect.Type
	object regionKind // for stepObject, which
	opaque Refusal    // for stepOpaque and stepLock, what it is
	field  string     // the innermost field that holds it, for messages

	// The target of a pointer, or an element of a slice or array, is count values of layout elem.
	elem  *layout
	count int
}

// refuse refuses what the step holds.
func (s *step) refuse(cause Cause, what string) {
	if s.field != "" {
		what += " in the field " + s.field
	}
	refuse(cause, "holds %s", what)
}

// layouts is guarded by mutex.
var layouts = map[reflect.Type]*layout{}

func layoutOf(t reflect.Type) *layout {
	if l, ok := layouts[t]; ok {
		return l
	}
	l := &layout{typ: t, size: int(t.Size()), flat: true}
	l.add(t, 0, 0, "")
	layouts[t] = l
	return l
}

// elements returns the layout and number of the values in a t, seeing through arrays, so that an
// array and a slice of it are described alike.
func elements(t reflect.Type) (*layout, int) {
	count := 1
	for ; t.Kind() == reflect.Array; t = t.Elem() {
		count *= t.Len()
	}
	return layoutOf(t), count
}

// target fills in elem and count on first use: a type may point to itself.
func (s *step) target() (*layout, int) {
	if s.elem == nil {
		s.elem, s.count = elements(s.typ.Elem())
	}
	return s.elem, s.count
}

// add appends the steps for a t that lies at offset.
func (l *layout) add(t reflect.Type, offset, depth int, field string) {
	l.depth = max(l.depth, depth)
	s := step{offset: offset, size: int(t.Size()), typ: t, field: field}
	if s.size == 0 || l.addSpecial(s, depth) {
		return
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			f := t.Field(i)
			l.add(f.Type, offset+int(f.Offset), depth+1, fieldName(t, f.Name))
		}
		return
	case reflect.Array:
		if s.elem, s.count = elements(t); !s.elem.flat {
			s.kind = stepRepeat
		}
		l.depth = max(l.depth, depth+s.elem.depth)
	case reflect.String:
		s.kind = stepString
	case reflect.Pointer:
		s.kind = stepPointer
	case reflect.Slice:
		s.kind = stepSlice
	case reflect.Map:
		s.kind, s.object = stepObject, hashMap
	case reflect.Chan:
		s.kind, s.object = stepObject, channel
	case reflect.Interface:
		s.kind = stepInterface
	case reflect.Func:
		s.kind = stepFunc
	}
	l.append(s)
}

func fieldName(owner reflect.Type, name string) string {
	if base, _, _ := strings.Cut(owner.String(), "["); owner.Name() != "" {
		name = strings.TrimPrefix(base, "main.") + "." + name
	}
	return name
}

func (l *layout) append(s step) {
	if last := len(l.steps) - 1; s.kind == stepBytes && last >= 0 && l.steps[last].kind == stepBytes {
		l.steps[last].size = s.offset + s.size - l.steps[last].offset
		return
	}
	l.steps = append(l.steps, s)
	l.flat = l.flat && s.kind == stepBytes
	switch s.kind {
	case stepBytes, stepString, stepClock, stepAddress:
	case stepRepeat:
		l.scans = l.scans || s.elem.scans
	default:
		l.scans = true
	}
}
