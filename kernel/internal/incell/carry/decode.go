package carry

import (
	"reflect"
	"unsafe"
)

// A decoder rebuilds the nodes of one image. It allocates a node when it first meets a reference
// to it and fills it later, so it never recurses along pointers, and it leaves out what only other
// variables reach.
type decoder struct {
	index
	reader   // within contents
	process  *process
	types    []reflect.Type // found on first need
	nodes    []savedNode
	contents []byte

	queue  []*savedNode
	maps   []pendingMap
	tables map[tableKey]unsafe.Pointer
}

// A pendingMap waits for its entries: a key cannot be hashed until the boxes in it are filled.
type pendingMap struct{ m, keys, elems reflect.Value }

type tableKey struct{ static, dynamic reflect.Type }

func (d *decoder) typ(id int) reflect.Type {
	if d.types[id] == nil {
		d.types[id] = d.process.types.find(d.Types[id])
	}
	return d.types[id]
}

// reach returns the address of a node.
func (d *decoder) reach(id int) unsafe.Pointer {
	requireIntact(id < len(d.nodes))
	n := &d.nodes[id]
	if n.reached {
		return n.start
	}
	n.reached = true
	t := d.typ(int(n.typ))
	switch {
	case n.kind == hashMap:
		n.start = reflect.MakeMapWithSize(t, (&reader{d.contents[n.place:]}).number()).UnsafePointer()
	case n.kind == channel:
		n.start = reflect.MakeChan(reflect.ChanOf(reflect.BothDir, t.Elem()), (&reader{d.contents[n.place:]}).number()).UnsafePointer()
	case n.kind == openFile:
		n.start = d.process.reopen((&reader{d.contents[n.place:]}).plain(reflect.TypeFor[savedFile]()).Interface().(savedFile))
		return n.start
	case n.start == nil:
		n.start = allocate(t, n.count)
	}
	d.queue = append(d.queue, n)
	return n.start
}

func (d *decoder) fill(n *savedNode) {
	t := d.typ(int(n.typ))
	l := layoutOf(t)
	if isBulk(l, n.count) {
		d.process.readBulk(bytesAt(n.start, n.count*l.size), d.Chunks, n.place)
		return
	}
	d.data = d.contents[n.place:]
	switch n.kind {
	case hashMap:
		d.entries(n, t)
	case channel:
		c, item := mapAt(reflect.ChanOf(reflect.BothDir, t.Elem()), n.start), reflect.New(t.Elem())
		d.number() // its capacity
		for range d.below(c.Cap() + 1) {
			item.Elem().SetZero()
			d.values(item.UnsafePointer(), layoutOf(t.Elem()), 1)
			c.TrySend(item.Elem())
		}
		if d.number() != 0 {
			c.Close()
		}
	default:
		d.values(n.start, l, n.count)
	}
}

func (d *decoder) entries(n *savedNode, t reflect.Type) {
	count := d.number()
	key, elem := layoutOf(t.Key()), layoutOf(t.Elem())
	keys := reflect.MakeSlice(reflect.SliceOf(t.Key()), count, count)
	elems := reflect.MakeSlice(reflect.SliceOf(t.Elem()), count, count)
	for i := range count {
		d.values(unsafe.Add(keys.UnsafePointer(), i*key.size), key, 1)
		d.values(unsafe.Add(elems.UnsafePointer(), i*elem.size), elem, 1)
	}
	d.maps = append(d.maps, pendingMap{mapAt(t, n.start), keys, elems})
}

func (d *decoder) values(start unsafe.Pointer, l *layout, count int) {
	if l.flat {
		copy(bytesAt(start, count*l.size), d.raw(count*l.size))
		return
	}
	for i := range count {
		for j := range l.steps {
			s := &l.steps[j]
			d.step(unsafe.Add(start, i*l.size+s.offset), s)
		}
	}
}

func (d *decoder) step(p unsafe.Pointer, s *step) {
	switch s.kind {
	case stepBytes, stepLock:
		copy(bytesAt(p, s.size), d.raw(s.size))
	case stepString:
		if n := d.below(sharedText + len(d.Spans)); n < sharedText {
			*(*string)(p) = string(d.raw(n))
		} else {
			span := d.Spans[n-sharedText]
			*(*string)(p) = d.Texts[span.Text][span.From:span.To]
		}
	case stepPointer, stepObject:
		*(*unsafe.Pointer)(p) = d.reference()
	case stepSlice:
		*(*sliceHeader)(p) = sliceHeader{d.reference(), d.number(), d.number()}
	case stepInterface:
		d.dynamic((*interfaceHeader)(p), s.typ)
	case stepFunc:
		*(*unsafe.Pointer)(p) = d.function(s.typ)
	case stepRepeat:
		d.values(p, s.elem, s.count)
	case stepType:
		if id := d.below(1 + len(d.types)); id > 0 {
			*(*unsafe.Pointer)(p) = headerOf(d.typ(id - 1)).data
		}
	case stepClock:
		copy(bytesAt(p, s.size), d.raw(s.size))
		*(*clock)(p) = (*clock)(p).shifted(-epoch)
	case stepAddress:
		requireIntact(addressAt(s.typ, p).UnmarshalBinary(d.raw(d.number())) == nil)
	}
}

func (d *decoder) reference() unsafe.Pointer {
	switch tag := d.number(); tag {
	case tagNil:
		return nil
	case tagNowhere:
		return nowhere
	case tagSentinel:
		return d.process.sentinels.find(d.text())
	default:
		return unsafe.Add(d.reach(tag-firstNode), d.number())
	}
}

func (d *decoder) function(t reflect.Type) unsafe.Pointer {
	name := d.text()
	if name == "" {
		return nil
	}
	id := d.below(1 + len(d.types))
	if id == 0 {
		return d.process.funcs.function(name, t)
	}
	receiver := d.typ(id - 1)
	p := allocate(receiver, 1)
	d.values(p, layoutOf(receiver), 1)
	return d.process.funcs.method(funcName{receiver, name}, p, t)
}

func (d *decoder) dynamic(value *interfaceHeader, static reflect.Type) {
	id := d.below(1 + len(d.types))
	if id == 0 {
		return
	}
	t := d.typ(id - 1)
	switch held := d.process.types.held(t); {
	case !held.boxed:
		d.values(unsafe.Pointer(&value.data), held.layout, 1)
	case held.layout.scans:
		value.data = d.reference()
	default:
		value.data = allocate(t, 1)
		d.values(value.data, held.layout, 1)
	}
	value.table = d.table(static, t)
}

// table returns the first word of an interface of one type that holds a value of another.
func (d *decoder) table(static, dynamic reflect.Type) unsafe.Pointer {
	key := tableKey{static, dynamic}
	table, ok := d.tables[key]
	if !ok {
		if !dynamic.Implements(static) {
			refuse(Outdated, "holds a value of type %s, which no longer has the methods of %s", d.process.types.key(dynamic), d.process.types.key(static))
		}
		sample := reflect.New(static)
		sample.Elem().Set(reflect.Zero(dynamic))
		table = (*interfaceHeader)(sample.UnsafePointer()).table
		d.tables[key] = table
	}
	return table
}
