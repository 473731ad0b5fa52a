package carry

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// A reference starts with one of these tags, or with firstNode plus the number of a node.
const (
	tagNil      = iota
	tagNowhere  // not nil, but to no memory: an empty slice, or a value of no size
	tagSentinel // followed by its name
	firstNode
)

// sharedText is the length from which a string that occurs again is written only once.
const sharedText = 64

// An encoder writes the contents of a graph's nodes.
type encoder struct {
	index
	writer
	graph   *graph
	typeIDs map[reflect.Type]int
	textIDs map[textKey]int
	texts   []string // the long strings, by their numbers
	links   map[Link]bool
	opens   int
	cost    int // of what lies outside data: the bulk blocks and the objects themselves
}

func newEncoder(g *graph) *encoder {
	return &encoder{graph: g, typeIDs: map[reflect.Type]int{}, textIDs: map[textKey]int{}, links: map[Link]bool{}, index: index{Vars: map[string]savedVar{}}}
}

type textKey struct {
	data *byte
	len  int
}

func (e *encoder) typeID(t reflect.Type) int {
	id, ok := e.typeIDs[t]
	if !ok {
		saved := e.graph.process.types.describe(t)
		id, e.Types = len(e.Types), append(e.Types, saved)
		e.typeIDs[t], e.links[Link{Field: "Types", Name: saved.Key}] = id, true
	}
	return id
}

func (e *encoder) checkSize() { e.graph.requireWithin(e.cost + len(e.data)) }

func (e *encoder) node(n *node) {
	switch n.kind {
	case hashMap:
		e.entries(n)
	case channel:
		c := *(*channelHeader)(n.start)
		e.number(c.capacity)
		e.number(c.length)
		for i := range c.length {
			e.values(c.item(i), layoutOf(n.layout.typ.Elem()), 1)
		}
		e.number(int(c.closed))
	case openFile:
		file := e.graph.process.describeFile(n.start)
		if e.plain(reflect.ValueOf(file)); file.Path != "" {
			e.opens++
		}
	default:
		e.values(n.start, n.layout, n.count)
	}
}

func (e *encoder) entries(n *node) {
	m := mapAt(n.layout.typ, n.start)
	key, elem := layoutOf(m.Type().Key()), layoutOf(m.Type().Elem())
	left := m.Len()
	e.number(left)
	entries(m, func(k, v unsafe.Pointer) {
		e.values(k, key, 1)
		e.values(v, elem, 1)
		left--
	})
	requireUnchanged(left == 0)
}

func (e *encoder) values(start unsafe.Pointer, l *layout, count int) {
	if l.flat {
		e.raw(bytesAt(start, count*l.size))
		e.checkSize()
		return
	}
	for i := range count {
		for j := range l.steps {
			s := &l.steps[j]
			e.step(unsafe.Add(start, i*l.size+s.offset), s)
		}
		e.checkSize()
	}
}

func (e *encoder) step(p unsafe.Pointer, s *step) {
	switch s.kind {
	case stepBytes, stepLock:
		e.raw(bytesAt(p, s.size))
	case stepString:
		e.string(*(*string)(p))
	case stepPointer:
		target := *(*unsafe.Pointer)(p)
		if name := e.graph.process.sentinels.name(target, s.typ); name != "" {
			if !strings.Contains(name, " ") { // as those of errors and zones do
				e.links[Link{Field: "Exported", Name: strings.TrimPrefix(name, "&")}] = true
			}
			e.number(tagSentinel)
			e.text(name)
			return
		}
		l, count := s.target()
		e.reference(block, target, l, count)
	case stepSlice:
		slice := *(*sliceHeader)(p)
		l, count := s.target()
		e.reference(block, slice.data, l, count*slice.cap)
		e.number(slice.len)
		e.number(slice.cap)
	case stepObject:
		e.reference(s.object, *(*unsafe.Pointer)(p), layoutOf(s.typ), 1)
	case stepInterface:
		e.dynamic(dynamic(p, s))
	case stepFunc:
		e.function(*(*unsafe.Pointer)(p), s)
	case stepRepeat:
		e.values(p, s.elem, s.count)
	case stepType:
		e.optionalType(typeAt(*(*unsafe.Pointer)(p)))
	case stepClock:
		c := (*clock)(p).shifted(epoch)
		e.raw(bytesAt(unsafe.Pointer(&c), s.size))
	case stepAddress:
		data, _ := addressAt(s.typ, p).MarshalBinary() // it never fails
		e.text(string(data))
	}
}

// string writes a short string in place, and a long one as a number in the table of texts.
func (e *encoder) string(s string) {
	if len(s) < sharedText {
		e.text(s)
		return
	}
	key := textKey{unsafe.StringData(s), len(s)}
	id, ok := e.textIDs[key]
	if !ok {
		id, e.texts = len(e.texts), append(e.texts, s)
		e.textIDs[key] = id
	}
	e.number(sharedText + id)
}

// mergeTexts writes the memory of long strings that overlap, as the parts of one string do, only once.
func (e *encoder) mergeTexts() {
	address := func(s string) uintptr { return uintptr(unsafe.Pointer(unsafe.StringData(s))) }
	slices.SortFunc(e.texts, func(a, b string) int { return cmp.Compare(address(a), address(b)) })
	e.Spans = make([]span, len(e.texts))
	for _, s := range e.texts {
		if last := len(e.Texts) - 1; last < 0 || address(s) >= address(e.Texts[last])+uintptr(len(e.Texts[last])) {
			e.Texts = append(e.Texts, s[:1])
		}
		whole := &e.Texts[len(e.Texts)-1]
		from := int(address(s) - address(*whole))
		if more := from + len(s) - len(*whole); more > 0 {
			*whole, e.cost = unsafe.String(unsafe.StringData(*whole), from+len(s)), e.cost+more
		}
		e.Spans[e.textIDs[textKey{unsafe.StringData(s), len(s)}]] = span{len(e.Texts) - 1, from, from + len(s)}
	}
	e.checkSize()
}

func (e *encoder) reference(kind regionKind, target unsafe.Pointer, l *layout, count int) {
	switch {
	case target == nil:
		e.number(tagNil)
	case l.size*count == 0:
		e.number(tagNowhere)
	default:
		n := e.graph.locate(kind, target, l, count)
		e.number(firstNode + int(n.id))
		e.number(n.offsetOf(target))
	}
}

// function writes a func value as a name, and for a method its receiver's type and value.
func (e *encoder) function(f unsafe.Pointer, s *step) {
	if f == nil {
		e.text("")
		return
	}
	name, receiver := e.graph.process.funcs.identify(f, s)
	l := Link{Field: "Funcs", Name: name.name}
	if name.receiver != nil {
		l = Link{"Methods", e.graph.process.types.key(name.receiver), name.name}
	}
	if libraryMethod(name.name) != "" {
		l = Link{Field: "Code", Name: name.name}
	}
	e.links[l] = true
	if e.text(name.name); !e.optionalType(name.receiver) {
		return
	}
	e.values(receiver, layoutOf(name.receiver), 1)
}

// optionalType writes a type or nil, and reports whether it was a type.
func (e *encoder) optionalType(t reflect.Type) bool {
	if t == nil {
		e.number(0)
	} else {
		e.number(1 + e.typeID(t))
	}
	return t != nil
}

// dynamic writes what an interface holds. A box that may hold further boxes is a node, so that
// no depth of nesting recurses and no sharing is multiplied out.
func (e *encoder) dynamic(t reflect.Type, value *interfaceHeader) {
	if !e.optionalType(t) {
		return
	}
	switch held := e.graph.process.types.held(t); {
	case !held.boxed:
		e.values(unsafe.Pointer(&value.data), held.layout, 1)
	case held.layout.scans:
		e.reference(box, value.data, held.layout, 1)
	default:
		e.values(value.data, held.layout, 1)
	}
}
