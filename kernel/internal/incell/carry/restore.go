package carry

import (
	"os"
	"reflect"
	"slices"
	"unsafe"
)

// restore fills the kept variables that share an image with the named ones, or all if names is nil.
// It reports whether it could fill all that are needed.
func (p *process) restore(names []string) bool {
	var files map[string]string
	attempt(func() { files = readRequest(p.dir) }) // without it, no image will open
	all := slices.Concat(p.program.Needed, p.program.Sharing)
	for len(all) > 0 {
		file := files[all[0].Name]
		elsewhere := func(v Var) bool { return files[v.Name] != file }
		if names == nil || slices.ContainsFunc(names, func(name string) bool { return files[name] == file }) {
			p.restoreGroup(file, slices.DeleteFunc(slices.Clone(all), elsewhere))
		}
		all = slices.DeleteFunc(all, func(v Var) bool { return !elsewhere(v) })
	}
	return !slices.ContainsFunc(p.program.Needed, func(v Var) bool { return p.report.Refused[v.Name].Cause != 0 })
}

// restoreGroup restores variables from one image. A variable that is refused may leave shared
// memory half filled, so the others start again without it.
func (p *process) restoreGroup(file string, vars []Var) {
	for len(vars) > 0 {
		failing := 0
		refusal := attempt(func() {
			d := openImage(p, file)
			defer d.file.Close()
			for failing = range vars {
				d.bind(vars[failing])
			}
			for failing = range vars {
				d.restore(vars[failing])
			}
			d.fillMaps()
		})
		if refusal.Cause == 0 {
			for _, v := range vars {
				p.keep(v, slices.Contains(p.program.Watched, v.Name))
			}
			return
		}
		p.report.Refused[vars[failing].Name] = refusal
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
	requireRead(err)
	d := &decoder{process: p, file: file, vars: map[string]savedVar{}, tables: map[tableKey]unsafe.Pointer{}}
	if refusal := attempt(d.readIndex); refusal.Cause != 0 {
		file.Close()
		panic(refusal)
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
	for range r.length() {
		name := r.text()
		d.vars[name] = savedVar{r.below(len(d.types)), r.below(firstNode + len(d.nodes))}
	}
}

func (d *decoder) read(into []byte, offset int) []byte {
	_, err := d.file.ReadAt(into, int64(offset))
	requireRead(err)
	return into
}

// bind makes a variable the home of its node, so that pointers to the variable find it.
func (d *decoder) bind(v Var) {
	saved, ok := d.vars[v.Name]
	requireIntact(ok)
	t, was := v.value().Type(), d.types[saved.typ]
	if d.process.types.key(t) != was.key || d.process.types.shape(t) != was.shape {
		panic(Redefined(plain(was.key)))
	}
	v.value().SetZero()
	if saved.reference >= firstNode {
		d.nodes[saved.reference-firstNode].start = v.address()
	}
}

// restore fills a variable and all that it reaches, but for the entries of maps.
func (d *decoder) restore(v Var) {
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
