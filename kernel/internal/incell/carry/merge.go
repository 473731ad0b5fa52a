package carry

import (
	"cmp"
	"slices"
	"unsafe"
)

// A node is what is allocated in one piece on restoring: a map, a box, or a block that covers
// regions that overlap.
type node struct {
	start  unsafe.Pointer
	layout *layout
	count  int
	kind   regionKind
	owner  int32
	id     int32 // its number in its group's image
	clash  bool  // unsafe code views it under types that do not agree
}

func (n *node) size() int { return n.count * n.layout.size }

func (n *node) offsetOf(p unsafe.Pointer) int { return int(uintptr(p) - uintptr(n.start)) }

// merge turns the regions into nodes.
//
// Without unsafe code, two regions that overlap are either one inside the other (a field and its
// struct) or two runs of the same array's elements. So, taken by address with the outermost
// first, each region lies inside the last block, extends it, or starts the next.
func (g *graph) merge() {
	type regionSpan struct {
		start, end uintptr
		region     int32
	}
	spans := make([]regionSpan, 0, len(g.regions))
	for i := range g.regions {
		if r := &g.regions[i]; r.kind == block {
			spans = append(spans, regionSpan{uintptr(r.start), r.key().end, int32(i)})
		}
	}
	slices.SortFunc(spans, func(a, b regionSpan) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return cmp.Or(cmp.Compare(b.end, a.end),
			cmp.Compare(g.regions[b.region].layout.depth, g.regions[a.region].layout.depth),
			cmp.Compare(a.region, b.region))
	})

	g.nodes = make([]node, 0, len(g.regions))
	var end uintptr
	for _, s := range spans {
		r := &g.regions[s.region]
		if s.start >= end {
			g.nodes = append(g.nodes, r.asNode())
		} else {
			last := &g.nodes[len(g.nodes)-1]
			g.join(last.owner, r.owner)
			last.absorb(r, s.end > end)
		}
		r.node, end = int32(len(g.nodes)-1), max(end, s.end)
	}
	for i := range g.regions {
		if r := &g.regions[i]; r.kind != block {
			r.node, g.nodes = int32(len(g.nodes)), append(g.nodes, r.asNode())
		}
	}
}

func (r *region) asNode() node {
	return node{start: r.start, layout: r.layout, count: r.count, kind: r.kind, owner: r.owner}
}

// absorb makes a block cover a region that starts inside it.
func (n *node) absorb(r *region, extends bool) {
	offset := n.offsetOf(r.start)
	switch {
	case !extends:
		n.clash = n.clash || n.layout.flat != r.layout.flat && (n.layout.flat || !n.layout.hasBytes())
	case n.layout == r.layout && offset%n.layout.size == 0:
		n.count = offset/n.layout.size + r.count
	default:
		n.clash = true
	}
}

// hasBytes reports whether a flat value could be part of a value of this layout.
func (l *layout) hasBytes() bool {
	return slices.ContainsFunc(l.steps, func(s step) bool {
		return s.kind == stepBytes || s.kind == stepLock || s.kind == stepRepeat && s.elem.hasBytes()
	})
}

// locate returns the node that holds a region that was scanned.
func (g *graph) locate(kind regionKind, start unsafe.Pointer, l *layout, count int) *node {
	r := g.find(keyOf(kind, start, l, count))
	requireUnchanged(r != nil && r.count >= count)
	return &g.nodes[r.node]
}
