package carry

import (
	"errors"
	"os"
	"strings"
)

// An image is one file:
//
//	bulk blocks, index, contents, and two words that give the sizes of index and contents
//
// The index lists the types (key and shape), the long strings, the files of the largest blocks
// (chunks.go), the nodes (kind, type, count and place), and the variables
// (name, type and node).

// save writes an image for each group of variables, and notes the outcome in the report.
func (p *process) save() {
	defer pauseCollector()()
	p.sentinels.static = nil // the cell may have defined more variables since it was filled
	g := &graph{process: p}
	for _, v := range p.vars {
		if refusal := g.add(v); refusal.Cause != 0 {
			p.report.Refused[v.Name] = refusal
		}
		if digest, watched := p.digests[v.Name]; watched && digest == 0 {
			p.report.Unfit = append(p.report.Unfit, v.Name)
		} else if watched && digest != p.digest(v) {
			p.report.Changed = append(p.report.Changed, v.Name)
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
		switch refusal := attempt(func() { p.saveGroup(g, group.roots, group.nodes) }); refusal.Cause {
		case 0:
		case Unwritable:
			p.report = Report{Ending: Unsaved, Detail: refusal.Text}
			return
		default:
			for _, r := range group.roots {
				p.report.Refused[r.Name] = refusal
			}
		}
	}
	p.report.Ending = Saved
}

func (p *process) refuseSize() {
	refuse(TooLarge, "is larger than the limit of %d MiB", p.limit>>20)
}

// saveGroup writes one image.
func (p *process) saveGroup(g *graph, roots []root, nodes []*node) {
	e := newEncoder(g)
	e.cost = len(nodes) * objectCost
	total := e.cost
	for _, n := range nodes {
		if total += n.size(); total > p.limit {
			p.refuseSize()
		}
		if n.clash {
			refuse(Transient, "holds memory that unsafe code views under two different types")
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

	for f := range e.funcs {
		if f.receiver == nil {
			saved.Funcs = append(saved.Funcs, f.name)
		} else {
			saved.Methods = append(saved.Methods, p.types.key(f.receiver)+"."+f.name)
		}
	}
	for name := range e.sentinels {
		if !strings.Contains(name, " ") { // as those of errors and zones do
			saved.Exported = append(saved.Exported, name)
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

func (p *process) writeFile(pieces ...[]byte) string {
	file, err := os.CreateTemp(p.dir, "image")
	if err != nil {
		refuse(Unwritable, "%v", errors.Unwrap(err))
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
		refuse(Unwritable, "%v", errors.Unwrap(err))
	}
	return file.Name()
}
