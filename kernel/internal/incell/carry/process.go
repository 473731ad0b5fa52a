package carry

import (
	"hash/maphash"
	"reflect"
	"slices"
	"unsafe"
)

// A process holds one program's kept variables between restoring and saving.
type process struct {
	program   Program
	dir       string
	limit     int
	vars      []Var
	types     *typeIndex
	funcs     *funcIndex
	sentinels *sentinels
	chunks    map[chunkKey]string // the files of the restored chunks
	digests   map[string]uint64   // of the watched variables, before the cell's statements
	crowded   bool                // the cell has ended, and left goroutines running
	report    Report
}

func newProcess(program Program, dir string) *process {
	p := &process{program: program, dir: dir, limit: Limit, types: newTypeIndex(program), chunks: map[chunkKey]string{}, digests: map[string]uint64{}}
	p.funcs, p.sentinels = newFuncIndex(program, p.types), newSentinels(p)
	p.report.Refused, p.report.Defined = map[string]Refusal{}, map[string]string{}
	return p
}

// keep adds a variable to those to be saved, in place of any of the same name.
func (p *process) keep(v Var, watched bool) {
	p.vars = append(slices.DeleteFunc(p.vars, func(old Var) bool { return old.Name == v.Name }), v)
	delete(p.report.Refused, v.Name)
	delete(p.digests, v.Name)
	if watched {
		p.digests[v.Name] = p.digest(v)
	}
}

var seed = maphash.MakeSeed()

// digest sums up all the memory that a variable reaches, or is 0 if the variable would be refused.
// Addresses count as they are, so it tells of a change only within one process.
func (p *process) digest(v Var) (sum uint64) {
	g := &graph{process: p}
	if g.add(v).Cause != 0 {
		return 0
	}
	hash := func(start unsafe.Pointer, size int) uint64 { return maphash.Bytes(seed, bytesAt(start, size)) }
	for _, r := range g.regions {
		if t := r.layout.typ; r.kind == hashMap {
			entries(mapAt(t, r.start), func(key, elem unsafe.Pointer) {
				sum += (hash(key, int(t.Key().Size())) | 1) * (hash(elem, int(t.Elem().Size())) + 1)
			})
		} else {
			sum += hash(r.start, r.count*r.layout.size) * (uint64(uintptr(r.start)) | 1)
		}
	}
	return sum | 1
}

// These are no methods, or the compiler would write wrappers for reflect.Value in every cell.

func valueOf(v Var) reflect.Value { return reflect.ValueOf(v.Pointer).Elem() }

func addressOf(v Var) unsafe.Pointer { return headerOf(v.Pointer).data }
