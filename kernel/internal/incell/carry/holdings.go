package carry

import "slices"

// holdings is the heap memory that package-level variables reach.
type holdings struct {
	objects spanSet
	tiny    map[uintptr][]tinyPointer // by the address of the tiny block
}

// holdings walks the heap as the collector would, but from the package-level variables alone. It
// does not pass through a goroutine or through the memory in skip.
func (d *heapDump) holdings(skip spanSet) holdings {
	seen := make([]bool, len(d.objects))
	for _, address := range d.goroutines {
		if i := d.objectAt(address); i >= 0 {
			seen[i] = true
		}
	}
	var objects []span
	tiny := map[uintptr][]tinyPointer{}
	for queue := slices.Clone(d.segments); len(queue) > 0; {
		holder := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		d.pointers(holder, func(at uintptr) {
			target := d.word(holder, at)
			i := d.objectAt(target)
			if i < 0 || skip.covers(byteAt(at)) || skip.covers(byteAt(target)) {
				return
			}
			switch o := d.objects[i]; {
			case o.size() == tinyBlock && !d.hasPointers(o):
				tiny[o.start] = append(tiny[o.start], tinyPointer{target, d.tables[d.word(holder, at-wordSize)]})
			case !seen[i]:
				seen[i], objects, queue = true, append(objects, o.span), append(queue, o)
			}
		})
	}
	return holdings{union(objects), tiny}
}

type verdict uint8

const (
	apart verdict = iota
	perhapsShared
	shared
)

// judge says whether a package holds any of a stray.
func (h holdings) judge(s stray) (v verdict) {
	if h.objects.covers(s.span) {
		return shared
	}
	if s.size() > tinyBlock {
		return apart
	}
	for _, p := range h.tiny[s.start&^(tinyBlock-1)] {
		v = max(v, p.judge(s))
	}
	return v
}
