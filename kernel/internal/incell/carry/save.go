package carry

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"
)

// An image is a file of an index, the nodes (kind, type, count and place), and their contents. Large
// flat blocks are in further files (chunks.go).
type index struct {
	Types  []savedType
	Texts  []string // the memory of the long strings
	Spans  []span   // the long strings themselves
	Chunks []string
	Vars   map[string]savedVar
}

type span struct{ Text, From, To int }

type savedVar struct {
	Type savedType
	Node int // one more than its number, or 0 if the variable has no size
}

// save writes an image for each group of variables, and notes the outcome in the report.
func (p *process) save() {
	defer pauseCollector()()
	p.sentinels.static = nil // the cell may have defined more variables since it was filled
	g := &graph{process: p, limit: p.limit}
	for _, v := range p.vars {
		if refusal := g.add(v); refusal.Cause != 0 {
			p.report.Refused[v.Name] = refusal
		}
		if p.isUnchanged(v) {
			p.report.Unchanged = append(p.report.Unchanged, v.Name)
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
	for _, r := range g.roots {
		p.report.Previews[r.Name] = preview(valueOf(r.Var), p.digest(r.Var, glanceLimit) != 0)
	}
	p.report.Ending = Saved
}

// requireWithin refuses a size above the graph's limit.
func (g *graph) requireWithin(size int) {
	if size > g.limit {
		refuse(TooLarge, "is larger than the limit of %d MiB", g.limit>>20)
	}
}

// saveGroup writes one image.
func (p *process) saveGroup(g *graph, roots []root, nodes []*node) {
	e := newEncoder(g)
	e.cost = len(nodes) * objectCost
	total := e.cost
	for _, n := range nodes {
		total += n.size()
		if g.requireWithin(total); n.clash {
			refuse(Transient, "holds memory that unsafe code views under two different types")
		}
	}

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
			table.number(len(e.Chunks))
			e.Chunks, e.cost = append(e.Chunks, p.writeChunks(bytesAt(n.start, n.size()))...), e.cost+n.size()
		case isBulk(n.layout, n.count):
			table.number(bulkEnd)
			bulk, bulkEnd, e.cost = append(bulk, bytesAt(n.start, n.size())), bulkEnd+n.size(), e.cost+n.size()
		default:
			table.number(len(e.data))
			e.node(n)
		}
	}
	table.number(len(e.data))
	e.mergeTexts()
	if len(bulk) > 0 {
		e.Chunks = append(e.Chunks, p.writeFile(bulk...))
	}

	var names []string
	for _, r := range roots {
		saved := savedVar{Type: p.types.describe(valueOf(r.Var).Type())}
		if l, count := elements(valueOf(r.Var).Type()); l.size*count > 0 {
			saved.Node = 1 + int(g.locate(block, addressOf(r.Var), l, count).id)
		}
		names, e.Vars[r.Name] = append(names, r.Name), saved
	}
	file := p.writeFile(encodePlain(e.index), table.data, e.data)
	p.report.Groups = append(p.report.Groups, Group{file, e.Chunks, names, slices.Collect(maps.Keys(e.links)), e.opens})
}

func (p *process) writeFile(pieces ...[]byte) string {
	file, err := os.CreateTemp(p.dir, "image")
	for _, piece := range pieces {
		if err == nil {
			_, err = file.Write(piece)
		}
	}
	if err = cmp.Or(err, file.Close()); err != nil {
		refuse(Unwritable, "%v", errors.Unwrap(err)) // the kernel deletes what was written
	}
	return file.Name()
}
