package carry

import (
	"path/filepath"
	"reflect"
	"slices"
	"unsafe"
)

// restore fills the named variables and those that share an image with them, unless all in that image
// are unchanged. It reports whether it could fill all that are needed.
func (p *process) restore(names []string) bool {
	var files map[string]string
	attempt(func() { readFile(filepath.Join(p.dir, requestFile), &files) }) // without it, no image will open
	all := slices.Concat(p.program.Needed, p.program.Sharing)
	for len(all) > 0 {
		file := files[all[0].Name]
		elsewhere := func(v Var) bool { return files[v.Name] != file }
		stale := func(v Var) bool { return !elsewhere(v) && slices.Contains(names, v.Name) && !p.isUnchanged(v) }
		if slices.ContainsFunc(all, stale) {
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
			for failing = range vars {
				d.bind(vars[failing])
			}
			for failing = range vars {
				d.restore(vars[failing])
			}
			for _, pending := range d.maps {
				for i := range pending.keys.Len() {
					pending.m.SetMapIndex(pending.keys.Index(i), pending.elems.Index(i))
				}
				if c, ok := pending.m.Interface().(cache); ok && slices.Contains(p.program.Edited, vars[0].Name) {
					c.ForgetCached()
				}
			}
		})
		if refusal.Cause == 0 {
			for _, v := range vars {
				p.keep(v, glanceLimit)
			}
			return
		}
		p.report.Refused[vars[failing].Name] = refusal
		vars = slices.Delete(vars, failing, failing+1)
	}
}

// A cache is a map type whose entries would mislead once a func that its variable holds, or anything
// that such a func uses, is redefined.
type cache interface{ ForgetCached() }

type savedNode struct {
	start   unsafe.Pointer // nil until it is allocated
	count   int
	place   int // of its contents
	typ     int32
	kind    regionKind
	reached bool
}

// openImage reads an image, but for its large flat blocks.
func openImage(p *process, path string) *decoder {
	var index index
	r := readFile(path, &index)
	d := &decoder{process: p, index: index, types: make([]reflect.Type, len(index.Types)), tables: map[tableKey]unsafe.Pointer{}}
	d.nodes = make([]savedNode, r.length())
	for i := range d.nodes {
		d.nodes[i] = savedNode{kind: regionKind(r.number()), typ: int32(r.below(len(d.types))), count: r.number(), place: r.number()}
	}
	d.contents = r.raw(r.number())
	return d
}

// bind makes a variable the home of its node, so that pointers to the variable find it.
func (d *decoder) bind(v Var) {
	saved, ok := d.Vars[v.Name]
	requireIntact(ok && saved.Node <= len(d.nodes))
	if d.process.types.describe(valueOf(v).Type()) != saved.Type {
		refuseRedefined(saved.Type.Key)
	}
	if valueOf(v).SetZero(); saved.Node > 0 {
		d.nodes[saved.Node-1].start = addressOf(v)
	}
}

// restore fills a variable and all that it reaches, but for the entries of maps.
func (d *decoder) restore(v Var) {
	if node := d.Vars[v.Name].Node; node > 0 {
		d.reach(node - 1)
	}
	for len(d.queue) > 0 {
		last := len(d.queue) - 1
		n := d.queue[last]
		d.queue = d.queue[:last]
		d.fill(n)
	}
}
