package carry

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"
)

// A graph is the memory that some variables reach.
type graph struct {
	process *process
	// An anchor's graph passes over what cannot be carried, and takes maps in the order of their
	// keys, so that equal values give equal graphs.
	ofAnchor bool

	roots       []root
	regionTable                         // also the queue of what is still to be scanned
	nodes       []node                  // filled by merge
	constants   map[unsafe.Pointer]bool // the static tables that constantFields point to

	// About the root being scanned:
	touched map[int32]bool // the earlier roots whose memory it reaches
	cost    int
}

// A root is a variable.
type root struct {
	Var
	group int32 // a root in the same group, or itself: a union-find forest
}

func newGraph(p *process) *graph { return &graph{process: p, constants: map[unsafe.Pointer]bool{}} }

// add scans a variable. If it is refused, the graph stays as it was.
func (g *graph) add(v Var) (reason string) {
	first, id := len(g.regions), int32(len(g.roots))
	g.touched, g.cost = map[int32]bool{}, 0
	reason = attempt(func() {
		l, count := elements(v.value().Type())
		g.reach(block, v.address(), l, count)
		for i := first; i < len(g.regions); i++ {
			g.scanRegion(g.regions[i])
		}
	})
	if reason != "" {
		g.truncate(first)
		return reason
	}
	g.roots = append(g.roots, root{v, id})
	for other := range g.touched {
		g.join(id, other)
	}
	return ""
}

func (g *graph) groupOf(root int32) int32 {
	for g.roots[root].group != root {
		root = g.roots[root].group
	}
	return root
}

func (g *graph) join(a, b int32) {
	a, b = g.groupOf(a), g.groupOf(b)
	g.roots[max(a, b)].group = min(a, b)
}

// reach queues a region, unless it is known.
func (g *graph) reach(kind regionKind, start unsafe.Pointer, l *layout, count int) {
	if l.size == 0 || count == 0 {
		return
	}
	r := region{start: start, layout: l, count: count, fresh: count, kind: kind, owner: int32(len(g.roots))}
	if prior := g.find(r.key()); prior != nil {
		if prior.owner != r.owner {
			g.touched[prior.owner] = true
		}
		if r.fresh = count - prior.count; r.fresh <= 0 {
			return
		}
	}
	g.charge(objectCost)
	if count*l.size > g.process.limit {
		g.process.refuseSize()
	}
	g.push(r)
}

// charge ends the scan of a huge value early. It never counts a byte twice, so it leaves out
// blocks, which may overlap; the exact size is known once they are merged.
func (g *graph) charge(size int) {
	if g.cost += size; g.cost > g.process.limit {
		g.process.refuseSize()
	}
}

func (g *graph) scanRegion(r region) {
	if r.kind != hashMap {
		g.scan(r.start, r.layout, r.fresh)
		return
	}
	m := mapAt(r.layout.typ, r.start)
	key, elem := layoutOf(m.Type().Key()), layoutOf(m.Type().Elem())
	g.charge(m.Len() * (key.size + elem.size))
	if key.scans || elem.scans {
		g.entries(m, func(k, e unsafe.Pointer) {
			g.scan(k, key, 1)
			g.scan(e, elem, 1)
		})
	}
}

// entries visits copies of a map's keys and elements.
func (g *graph) entries(m reflect.Value, visit func(key, elem unsafe.Pointer)) {
	key, elem := reflect.New(m.Type().Key()), reflect.New(m.Type().Elem())
	if l := layoutOf(m.Type().Key()); g.ofAnchor && !l.scans {
		for _, k := range sortedKeys(m, l) {
			key.Elem().Set(k)
			if e := m.MapIndex(k); e.IsValid() { // a NaN finds nothing
				elem.Elem().Set(e)
				visit(key.UnsafePointer(), elem.UnsafePointer())
			}
		}
		return
	}
	for entry := m.MapRange(); entry.Next(); {
		key.Elem().SetIterKey(entry)
		elem.Elem().SetIterValue(entry)
		visit(key.UnsafePointer(), elem.UnsafePointer())
	}
}

// sortedKeys orders keys that point to nothing by their encoding.
func sortedKeys(m reflect.Value, l *layout) []reflect.Value {
	type encoded struct {
		key  reflect.Value
		data []byte
	}
	all, scratch := make([]encoded, 0, m.Len()), reflect.New(l.typ)
	for _, key := range m.MapKeys() {
		var e encoder
		scratch.Elem().Set(key)
		e.values(scratch.UnsafePointer(), l, 1)
		all = append(all, encoded{key, e.data})
	}
	slices.SortFunc(all, func(a, b encoded) int { return bytes.Compare(a.data, b.data) })
	keys := make([]reflect.Value, len(all))
	for i := range all {
		keys[i] = all[i].key
	}
	return keys
}

// scan queues all that count values point to.
func (g *graph) scan(start unsafe.Pointer, l *layout, count int) {
	if !l.scans {
		return
	}
	for i := range count {
		for j := range l.steps {
			s := &l.steps[j]
			g.scanStep(unsafe.Add(start, i*l.size+s.offset), s)
		}
	}
}

func (g *graph) scanStep(p unsafe.Pointer, s *step) {
	switch s.kind {
	case stepPointer, stepSentinel:
		if target := *(*unsafe.Pointer)(p); target != nil && g.sentinel(target, s) == "" {
			l, count := s.target()
			g.reach(block, target, l, count)
		}
	case stepSlice:
		slice := *(*sliceHeader)(p)
		l, count := s.target()
		if slices.Contains(constantFields, s.field) && isStatic(uintptr(slice.data)) {
			g.constants[slice.data] = true
		}
		g.reach(block, slice.data, l, count*slice.cap)
	case stepMap:
		if m := *(*unsafe.Pointer)(p); m != nil {
			g.reach(hashMap, m, layoutOf(s.typ), 1)
		}
	case stepInterface:
		t, value := dynamic(p, s)
		if t == nil {
			return
		}
		if held := g.process.types.held(t); held.local && !g.ofAnchor {
			refuse("holds a value of type %s, which is declared inside a function", plain(g.process.types.key(t)))
		} else if !held.boxed {
			g.scan(unsafe.Pointer(&value.data), held.layout, 1)
		} else if held.layout.scans {
			g.reach(box, value.data, held.layout, 1)
		}
	case stepRepeat:
		g.scan(p, s.elem, s.count)
	case stepOpaque:
		if !g.ofAnchor && !valueAt(s.typ, p).IsZero() {
			if s.field != "" {
				refuse("holds %s in the field %s", s.what, s.field)
			}
			refuse("holds %s", s.what)
		}
	}
}

// sentinel returns the name that a pointer has in every process, if any.
func (g *graph) sentinel(target unsafe.Pointer, s *step) string {
	// Which errors have names depends on what was restored, and an anchor's digest must not.
	if s.kind != stepSentinel || target == nil || g.ofAnchor && s.typ == plainErrorType {
		return ""
	}
	return g.process.sentinels.name(target, s.typ)
}

// dynamic returns the type that the interface at p holds, or nil, and the interface's words.
func dynamic(p unsafe.Pointer, s *step) (reflect.Type, *interfaceHeader) {
	header := (*interfaceHeader)(p)
	switch {
	case header.table == nil:
		return nil, header
	case s.typ.NumMethod() == 0:
		return typeAt(header.table), header
	}
	return reflect.TypeOf(*(*error)(p)), header // all interfaces with methods are laid out alike
}
