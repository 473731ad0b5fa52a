package carry

import (
	"cmp"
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
	chunks    map[chunkKey]string       // the files of the restored chunks
	paths     map[unsafe.Pointer]string // of the restored open files
	digests   map[string]watch          // of the variables as they were restored or declared
	baseline  *baseline                 // nil unless settings are being recorded
	changes   int                       // the number of the latest change to a setting
	foreign   map[string]bool           // the goroutines that started while nothing was recorded
	timers    []timer
	replayed  []string // the settings that have been made in this process
	crowded   bool     // the cell has ended, and left goroutines running
	report    Report
}

// A watch is a digest, and the limit within which it was taken.
type watch struct {
	digest uint64
	limit  int
}

// glanceLimit is the size up to which it costs nothing to see whether a variable has changed.
const glanceLimit = 64 << 10

func newProcess(program Program, dir string) *process {
	p := &process{program: program, dir: dir, limit: Limit, types: newTypeIndex(program), chunks: map[chunkKey]string{}}
	p.paths, p.digests, p.foreign = map[unsafe.Pointer]string{}, map[string]watch{}, map[string]bool{}
	p.funcs, p.sentinels = newFuncIndex(program, p.types), newSentinels(p)
	p.report.Refused, p.report.Defined, p.report.Previews = map[string]Refusal{}, map[string]string{}, map[string]string{}
	return p
}

func (p *process) define(v Var, spelling string, watched bool) {
	p.report.Defined[v.Name] = cmp.Or(spelling, p.types.key(valueOf(v).Type()))
	if !watched {
		p.keep(v, 0)
		return
	}
	if p.keep(v, p.limit); p.digests[v.Name].digest == 0 {
		p.report.Unfit = append(p.report.Unfit, v.Name)
	}
	if p.holdsFileForWriting(v) {
		p.report.Writing = append(p.report.Writing, v.Name)
	}
	p.report.write(p.dir) // the kernel needs that even if the cell goes on to fail
}

// keep adds a variable to those to be saved, in place of any of the same name, and takes its digest
// within a limit.
func (p *process) keep(v Var, limit int) {
	p.vars = append(slices.DeleteFunc(p.vars, func(old Var) bool { return old.Name == v.Name }), v)
	delete(p.report.Refused, v.Name)
	if delete(p.digests, v.Name); limit > 0 {
		p.digests[v.Name] = watch{p.digest(v, limit), limit}
	}
}

// isUnchanged reports whether a variable is seen to be as it was restored or declared.
func (p *process) isUnchanged(v Var) bool {
	w := p.digests[v.Name]
	return w.digest != 0 && p.digest(v, w.limit) == w.digest
}

var seed = maphash.MakeSeed()

// digest sums up all the memory that a variable reaches, or is 0 if the variable would be refused
// under the limit. Addresses count as they are, so it tells of a change only within one process.
func (p *process) digest(v Var, limit int) (sum uint64) {
	g := &graph{process: p, limit: limit}
	if g.add(v).Cause != 0 {
		return 0
	}
	hash := func(start unsafe.Pointer, size int) uint64 { return maphash.Bytes(seed, bytesAt(start, size)) }
	for _, r := range g.regions {
		switch t := r.layout.typ; r.kind {
		case hashMap:
			entries(mapAt(t, r.start), func(key, elem unsafe.Pointer) {
				sum += (hash(key, int(t.Key().Size())) | 1) * (hash(elem, int(t.Elem().Size())) + 1)
			})
		case channel:
			c := (*channelHeader)(r.start)
			sum += hash(r.start, int(unsafe.Sizeof(*c))) * (hash(c.buffer, c.capacity*int(c.itemSize)) | 1)
		case openFile:
			sum += maphash.Comparable(seed, p.describeFile(r.start))
		default:
			sum += hash(r.start, r.fresh*r.layout.size) * (uint64(uintptr(r.start)) | 1)
		}
	}
	return sum | 1
}

// These are no methods, or the compiler would write wrappers for reflect.Value in every cell.

func valueOf(v Var) reflect.Value { return reflect.ValueOf(v.Pointer).Elem() }

func addressOf(v Var) unsafe.Pointer { return headerOf(v.Pointer).data }
