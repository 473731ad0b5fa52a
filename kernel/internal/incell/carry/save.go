package carry

import (
	"os"
	"unsafe"
)

// An image is one file:
//
//	bulk blocks, index, contents, and two words that give the sizes of index and contents
//
// The index lists the types (key and shape), the long strings, the files of the largest blocks
// (chunks.go), the nodes (kind, type, count and place), the links from nodes to anchors, and the
// variables (name, type and node).

// save writes an image for each group of variables, and notes the outcome in the report.
func (p *process) save() {
	p.anchors.forget()
	strays := p.saveGroups()
	p.report.Saved = true
	p.noticeOwned(strays)
}

func (p *process) saveGroups() (strays []stray) {
	defer pauseCollector()()
	g := newGraph(p)
	p.report.Groups = nil
	for _, v := range p.vars {
		if reason := g.add(v); reason != "" {
			p.report.Refused[v.Name] = reason
		}
	}
	g.merge()

	type group struct {
		roots []root
		nodes []*node
	}
	groups := make([]group, len(g.roots))
	for i, r := range g.roots {
		group := &groups[g.groupOf(int32(i))]
		group.roots = append(group.roots, r)
	}
	for i := range g.nodes {
		n := &g.nodes[i]
		group := &groups[g.groupOf(n.owner)]
		n.id, group.nodes = int32(len(group.nodes)), append(group.nodes, n)
	}
	for _, group := range groups {
		if len(group.roots) == 0 {
			continue
		}
		if reason := attempt(func() { strays = p.saveGroup(g, group.roots, group.nodes, strays) }); reason != "" {
			for _, r := range group.roots {
				p.report.Refused[r.Name] = reason
			}
		}
	}
	return strays
}

func (p *process) refuseSize() {
	refuse("is larger than the limit of %d MiB", p.limit>>20)
}

// saveGroup writes one image, and appends the group's strays to those of the earlier ones.
func (p *process) saveGroup(g *graph, roots []root, nodes []*node, strays []stray) []stray {
	e := &encoder{graph: g, cost: len(nodes) * objectCost}
	total := e.cost
	for _, n := range nodes {
		if total += n.size(); total > p.limit {
			p.refuseSize()
		}
		if n.clash {
			refuse("holds memory that unsafe code views under two different types")
		}
	}

	var saved Group
	var table writer
	var bulk [][]byte
	bulkEnd := 0
	table.number(len(nodes))
	for _, n := range nodes {
		table.number(int(n.kind))
		table.number(e.typeID(n.layout.typ))
		table.number(n.count)
		switch {
		case isChunked(n.layout, n.count):
			table.number(len(saved.Chunks))
			saved.Chunks = append(saved.Chunks, p.writeChunks(bytesAt(n.start, n.size()))...)
			e.cost += n.size()
		case isBulk(n.layout, n.count):
			table.number(bulkEnd)
			bulk = append(bulk, bytesAt(n.start, n.size()))
			bulkEnd += n.size()
			e.cost += n.size()
		default:
			table.number(len(e.data))
			e.node(n)
		}
	}

	saved.Anchors = p.anchors.writeLinks(&table, g, roots, nodes, func(n *node) {
		strays = append(strays, stray{n.extent(), int32(n.layout.typ.Align()), int32(len(p.report.Groups))})
	})
	table.number(len(roots))
	for _, r := range roots {
		saved.Names = append(saved.Names, r.Name)
		table.text(r.Name)
		table.number(e.typeID(r.value().Type()))
		if n := g.nodeOf(r); n != nil {
			table.number(firstNode + int(n.id))
		} else {
			table.number(tagNowhere)
		}
	}

	var index writer
	index.number(len(e.types))
	for _, t := range e.types {
		saved.Types = append(saved.Types, p.types.key(t))
		index.text(p.types.key(t))
		index.word(p.types.shape(t))
	}
	index.list(e.texts)
	index.list(saved.Chunks)
	var sizes writer
	sizes.word(uint64(len(index.data) + len(table.data)))
	sizes.word(uint64(len(e.data)))
	saved.File = p.writeFile(append(bulk, index.data, table.data, e.data, sizes.data)...)
	p.report.Groups = append(p.report.Groups, saved)
	return strays
}

func isBulk(l *layout, count int) bool { return l.flat && l.size*count >= bulkSize }

// nodeOf returns the block that is a variable itself, or nil if the variable has no size.
func (g *graph) nodeOf(r root) *node {
	l, count := elements(r.value().Type())
	if l.size*count == 0 {
		return nil
	}
	return g.locate(block, r.address(), l, count)
}

func (v Var) address() unsafe.Pointer { return headerOf(v.Pointer).data }

func (p *process) writeFile(pieces ...[]byte) string {
	file, err := os.CreateTemp(p.dir, "image")
	if err != nil {
		refuse("could not be saved: %v", err)
	}
	for _, piece := range pieces {
		if _, err = file.Write(piece); err != nil {
			break
		}
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		os.Remove(file.Name())
		refuse("could not be saved: %v", err)
	}
	return file.Name()
}
