package carry

import (
	"os"
	"reflect"
	"slices"
	"unsafe"
)

// restore fills the program's kept variables, and reports whether it could fill all that are needed.
func (p *process) restore() bool {
	var files map[string]string
	if reason := attempt(func() { files = readRequest(p.dir) }); reason != "" {
		for _, v := range p.program.Needed {
			p.report.Refused[v.Name] = reason
		}
		return false
	}
	all := slices.Concat(p.program.Needed, p.program.Sharing)
	for len(all) > 0 {
		file := files[all[0].Name]
		elsewhere := func(v Var) bool { return files[v.Name] != file }
		p.restoreGroup(file, slices.DeleteFunc(slices.Clone(all), elsewhere))
		all = slices.DeleteFunc(all, func(v Var) bool { return !elsewhere(v) })
	}
	return !slices.ContainsFunc(p.program.Needed, func(v Var) bool { return p.report.Refused[v.Name] != "" })
}

// restoreGroup restores variables from one image. A variable that is refused may leave shared
// memory half filled, so the others start again without it.
func (p *process) restoreGroup(file string, vars []Var) {
	for len(vars) > 0 {
		failing := 0
		reason := attempt(func() {
			d := openImage(p, file)
			defer d.file.Close()
			for failing = range vars {
				d.bind(vars[failing])
			}
			for failing = range vars {
				d.restore(vars[failing])
			}
			d.fillMaps()
			for _, loss := range d.losses {
				p.notice("%s", loss)
			}
		})
		if reason == "" {
			p.vars = append(p.vars, vars...)
			return
		}
		p.report.Refused[vars[failing].Name] = reason
		for _, v := range vars {
			v.value().SetZero()
		}
		vars = slices.Delete(vars, failing, failing+1)
	}
}

type savedType struct {
	key   string
	shape uint64
	typ   reflect.Type // found on first need
}

type savedNode struct {
	start   unsafe.Pointer // nil until it is allocated
	count   int
	place   int // of its contents
	typ     int32
	kind    regionKind
	reached bool
}

type savedVar struct{ typ, reference int }

// openImage reads all of an image but its bulk blocks.
func openImage(p *process, path string) *decoder {
	file, err := os.Open(path)
	if err != nil {
		refuse("could not be read back: %v", err)
	}
	d := &decoder{process: p, file: file, vars: map[string]savedVar{}, tables: map[tableKey]unsafe.Pointer{}}
	if reason := attempt(d.readIndex); reason != "" {
		file.Close()
		refuse("%s", reason)
	}
	return d
}

func (d *decoder) readIndex() {
	info, err := d.file.Stat()
	requireIntact(err == nil && info.Size() >= 16)
	end := uint64(info.Size()) - 16
	sizes := reader{d.read(make([]byte, 16), int(end))}
	indexSize, contentsSize := sizes.word(), sizes.word()
	requireIntact(indexSize <= end && contentsSize <= end-indexSize)
	data := d.read(make([]byte, indexSize+contentsSize), int(end-indexSize-contentsSize))
	r := &reader{data[:indexSize]}
	d.contents = data[indexSize:]

	d.types = make([]savedType, r.length())
	for i := range d.types {
		d.types[i] = savedType{key: r.text(), shape: r.word()}
	}
	d.texts, d.chunks = r.list(), r.list()
	d.nodes = make([]savedNode, r.length())
	for i := range d.nodes {
		d.nodes[i] = savedNode{kind: regionKind(r.number()), typ: int32(r.below(len(d.types))), count: r.number(), place: r.number()}
	}
	d.process.restored = slices.Grow(d.process.restored, len(d.nodes))
	d.links = readLinks(r)
	for range r.length() {
		name := r.text()
		d.vars[name] = savedVar{r.below(len(d.types)), r.below(firstNode + len(d.nodes))}
	}
}

func (d *decoder) read(into []byte, offset int) []byte {
	if _, err := d.file.ReadAt(into, int64(offset)); err != nil {
		refuse("could not be read back: %v", err)
	}
	return into
}

// bind makes a variable the home of its node, so that pointers to the variable find it.
func (d *decoder) bind(v Var) {
	saved, ok := d.vars[v.Name]
	requireIntact(ok)
	t, was := v.value().Type(), d.types[saved.typ]
	if d.process.types.key(t) != was.key || d.process.types.shape(t) != was.shape {
		refuse("holds a value of type %s, which was redefined after the value was made", plain(was.key))
	}
	if saved.reference >= firstNode {
		d.nodes[saved.reference-firstNode].start = v.address()
	}
}

// restore fills a variable and all that it reaches, but for the entries of maps.
func (d *decoder) restore(v Var) {
	d.name = v.Name
	if reference := d.vars[v.Name].reference; reference >= firstNode {
		d.reach(reference - firstNode)
	}
	for len(d.queue) > 0 {
		last := len(d.queue) - 1
		n := d.queue[last]
		d.queue = d.queue[:last]
		d.fill(n)
	}
}
