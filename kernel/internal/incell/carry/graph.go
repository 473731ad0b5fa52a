package carry

import (
	"reflect"
	"unsafe"
)

// A graph is the memory that some variables reach.
type graph struct {
	process *process
	limit   int
	lenient bool // the scan goes on past what is refused

	roots       []root
	regionTable        // also the queue of what is still to be scanned
	nodes       []node // filled by merge

	// About the root being scanned:
	touched map[int32]bool // the earlier roots whose memory it reaches
	cost    int
}

// A root is a variable.
type root struct {
	Var
	group int32 // a root in the same group, or itself: a union-find forest
}

// add scans a variable. If it is refused, the graph stays as it was.
func (g *graph) add(v Var) Refusal {
	first, id := len(g.regions), int32(len(g.roots))
	g.touched, g.cost = map[int32]bool{}, 0
	refusal := attempt(func() {
		l, count := elements(valueOf(v).Type())
		g.reach(block, addressOf(v), l, count)
		for i := first; i < len(g.regions); i++ {
			g.scanRegion(g.regions[i])
		}
	})
	if refusal.Cause != 0 {
		g.truncate(first)
		return refusal
	}
	g.roots = append(g.roots, root{v, id})
	for other := range g.touched {
		g.join(id, other)
	}
	return Refusal{}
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
	g.requireWithin(count * l.size)
	g.push(r)
}

// charge ends the scan of a huge value early. It never counts a byte twice, so it leaves out
// blocks, which may overlap; the exact size is known once they are merged.
func (g *graph) charge(size int) {
	g.cost += size
	g.requireWithin(g.cost)
}

func (g *graph) scanRegion(r region) {
	switch r.kind {
	case hashMap:
		g.scanMap(r)
	case channel:
		c, item := (*channelHeader)(r.start), layoutOf(r.layout.typ.Elem())
		if c.timer != nil {
			refuse(Transient, "holds a timer's channel")
		} else if c.receivers[0] != nil || c.senders[0] != nil {
			refuse(InUse, "holds a channel on which a goroutine still waited")
		}
		g.charge(c.capacity * item.size)
		for i := range c.length {
			g.scan(c.item(i), item, 1)
		}
	case openFile:
		g.process.describeFile(r.start)
	default:
		g.scan(r.start, r.layout, r.fresh)
	}
}

func (g *graph) scanMap(r region) {
	m := mapAt(r.layout.typ, r.start)
	key, elem := layoutOf(m.Type().Key()), layoutOf(m.Type().Elem())
	g.charge(m.Len() * (key.size + elem.size))
	if key.scans || elem.scans {
		entries(m, func(k, e unsafe.Pointer) {
			g.scan(k, key, 1)
			g.scan(e, elem, 1)
		})
	}
}

// entries visits copies of a map's keys and elements.
func entries(m reflect.Value, visit func(key, elem unsafe.Pointer)) {
	key, elem := reflect.New(m.Type().Key()), reflect.New(m.Type().Elem())
	for entry := m.MapRange(); entry.Next(); {
		key.Elem().SetIterKey(entry)
		elem.Elem().SetIterValue(entry)
		visit(key.UnsafePointer(), elem.UnsafePointer())
	}
}

// scan queues all that count values point to.
func (g *graph) scan(start unsafe.Pointer, l *layout, count int) {
	if !l.scans {
		return
	}
	for i := range count {
		for j := range l.steps {
			s := &l.steps[j]
			if p := unsafe.Add(start, i*l.size+s.offset); g.lenient {
				attempt(func() { g.scanStep(p, s) })
			} else {
				g.scanStep(p, s)
			}
		}
	}
}

func (g *graph) scanStep(p unsafe.Pointer, s *step) {
	switch s.kind {
	case stepPointer:
		if target := *(*unsafe.Pointer)(p); target != nil && g.process.sentinels.name(target, s.typ) == "" {
			l, count := s.target()
			g.reach(block, target, l, count)
		} else if g.process.sentinels.spoilt[target] {
			s.refuse(Transient, "a library's own object that was changed")
		}
	case stepSlice:
		slice := *(*sliceHeader)(p)
		l, count := s.target()
		g.reach(block, slice.data, l, count*slice.cap)
	case stepObject:
		if object := *(*unsafe.Pointer)(p); object != nil {
			g.reach(s.object, object, layoutOf(s.typ), 1)
		}
	case stepInterface:
		t, value := dynamic(p, s)
		if t == nil {
			return
		}
		if held := g.requireNamed(t); !held.boxed {
			g.scan(unsafe.Pointer(&value.data), held.layout, 1)
		} else if held.layout.scans {
			g.reach(box, value.data, held.layout, 1)
		}
	case stepRepeat:
		g.scan(p, s.elem, s.count)
	case stepFunc:
		if f := *(*unsafe.Pointer)(p); f != nil {
			if name, receiver := g.process.funcs.identify(f, s); name.receiver != nil {
				g.requireNamed(name.receiver)
				g.scan(receiver, layoutOf(name.receiver), 1)
			}
		}
	case stepOpaque, stepLock:
		// With no goroutine left, whoever holds a lock is the notebook's own code, which may yet release it.
		if (s.kind == stepOpaque || g.process.crowded) && !valueAt(s.typ, p).IsZero() {
			s.refuse(s.opaque.Cause, s.opaque.Text)
		}
	}
}

// requireNamed refuses a type that a value carries along, and that no other program can find.
func (g *graph) requireNamed(t reflect.Type) heldType {
	held := g.process.types.held(t)
	if held.local {
		refuse(LocalType, "holds a value of type %s, which is declared inside a function", g.process.types.key(t))
	}
	return held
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
