package carry

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"unsafe"
)

// An anchor is a package-level variable. Every cell computes it afresh, yet a kept value may
// share memory with it: c := Red, p := &table[3].
//
// Such memory is saved like any other, along with a link: the anchor's name, a digest of its
// graph, and a place in that graph. If the anchor has the same digest in the restoring program,
// its memory is as good as the saved copy and is used in its place, so c == Red still holds.
// Otherwise the copy is used, and the user is told.
type anchor struct {
	name   string
	graph  *graph
	digest uint64 // 0 until needed
}

type link struct {
	anchor       string
	digest       uint64
	node, offset int
}

func (l link) loss(name string) string {
	return fmt.Sprintf("%s shared memory with var %s, which every cell computes afresh and which now differs. "+
		"%[1]s keeps its value, as a separate copy.", name, plain(l.anchor))
}

// anchors scans the program's anchors on first need.
type anchors struct {
	process *process
	byName  map[string]*anchor
	places  []place // the nodes of all anchors, by address
}

type place struct {
	span
	reach  uintptr // the greatest end up to here
	anchor *anchor
	node   int
}

// forget drops what was scanned, which the cell may since have changed.
func (a *anchors) forget() { a.byName, a.places = nil, nil }

func (a *anchors) scan() {
	if a.byName != nil {
		return
	}
	a.byName = map[string]*anchor{}
	for _, v := range a.process.program.Anchors {
		g := newGraph(a.process)
		g.ofAnchor = true
		if g.add(v) != "" {
			continue // it is past the limit
		}
		g.merge()
		anchor := &anchor{name: v.Name, graph: g}
		a.byName[v.Name] = anchor
		for i := range g.nodes {
			n := &g.nodes[i]
			if n.id = int32(i); n.kind != box {
				a.places = append(a.places, place{span: n.extent(), anchor: anchor, node: i})
			}
		}
	}
	slices.SortStableFunc(a.places, func(p, q place) int { return cmp.Compare(p.start, q.start) })
	var reach uintptr
	for i := range a.places {
		reach = max(reach, a.places[i].end)
		a.places[i].reach = reach
	}
}

// extent returns the addresses that a node covers. A map covers the first word of its header.
func (n *node) extent() span { return spanAt(n.start, uintptr(n.size())) }

// overlapping returns the anchors' nodes that overlap s.
func (a *anchors) overlapping(s span) []place {
	a.scan()
	var found []place
	i, _ := slices.BinarySearchFunc(a.places, s.end, func(p place, end uintptr) int { return cmp.Compare(p.start, end) })
	for i--; i >= 0 && a.places[i].reach > s.start; i-- {
		if a.places[i].end > s.start {
			found = append(found, a.places[i])
		}
	}
	slices.Reverse(found)
	return found
}

// inMain reports whether one of the notebook's own variables reaches p.
func (a *anchors) inMain(p unsafe.Pointer) bool {
	return slices.ContainsFunc(a.overlapping(byteAt(uintptr(p))), func(p place) bool {
		return strings.HasPrefix(p.anchor.name, "main.")
	})
}

// sum returns the digest of all that the anchor reaches.
func (a *anchor) sum() uint64 {
	if a.digest != 0 {
		return a.digest
	}
	digest, types := fnv.New64a(), a.graph.process.types
	e := &encoder{graph: a.graph}
	if attempt(func() {
		for i := range a.graph.nodes {
			n := &a.graph.nodes[i]
			e.number(e.typeID(n.layout.typ))
			e.number(n.count)
			e.node(n)
		}
	}) != "" {
		return 0
	}
	e.list(e.texts)
	for _, t := range e.types {
		e.word(types.shape(t))
	}
	digest.Write(e.data)
	a.digest = digest.Sum64() | 1
	return a.digest
}

// writeLinks writes a link for each node that overlaps an anchor, and returns the anchors' names.
// It passes each other node whose address may matter to unlinked.
func (a *anchors) writeLinks(w *writer, g *graph, roots []root, nodes []*node, unlinked func(*node)) (names []string) {
	variables := map[*node]bool{}
	for _, r := range roots {
		variables[g.nodeOf(r)] = true
	}
	var links writer
	count := 0
	for _, n := range nodes {
		if n.kind == box || variables[n] || g.constants[n.start] {
			continue
		}
		extent := n.extent()
		places := a.overlapping(extent)
		if len(places) == 0 {
			unlinked(n)
			continue
		}
		// A node that no anchor covers whole gets a digest that none has.
		l := link{anchor: places[0].anchor.name}
		if i := slices.IndexFunc(places, func(p place) bool { return p.covers(extent) }); i >= 0 {
			l = link{places[i].anchor.name, places[i].anchor.sum(), places[i].node, int(extent.start - places[i].start)}
		}
		links.number(int(n.id))
		links.text(l.anchor)
		links.word(l.digest)
		links.number(l.node)
		links.number(l.offset)
		if count++; !slices.Contains(names, l.anchor) {
			names = append(names, l.anchor)
		}
	}
	w.number(count)
	w.raw(links.data)
	return names
}

func readLinks(r *reader) map[int]link {
	links := map[int]link{}
	for range r.length() {
		id := r.number()
		links[id] = link{r.text(), r.word(), r.number(), r.number()}
	}
	return links
}

// follow returns the memory that a link stands for, or nil if the anchor is not as it was.
func (a *anchors) follow(l link) unsafe.Pointer {
	a.scan()
	anchor := a.byName[l.anchor]
	if anchor == nil || l.digest == 0 || anchor.sum() != l.digest {
		return nil
	}
	return unsafe.Add(anchor.graph.nodes[l.node].start, l.offset)
}
