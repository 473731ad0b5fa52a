package carry

import (
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// A kept value may share memory with a package, as log.Default() and crc32.MakeTable(…) do. The
// package starts afresh in every cell. Unless an anchor or a sentinel leads back to that memory,
// later cells get a copy, which is a loss: the copy is not == to the package's, and neither sees
// the other's changes. This file finds such memory, in the cell that first keeps it.

// A stray is a node that is no variable, and that nothing links to the next program's memory.
type stray struct {
	span
	align int32 // of its type
	group int32 // its index in Report.Groups
}

// A piece is memory that restoring allocated. Pointing to it keeps its addresses from being reused.
type piece struct {
	start unsafe.Pointer
	size  uintptr
}

// knownMemory returns the memory that cannot lead from a package to a stray that it made: the
// variables themselves, what was restored, the process's records of both, and the anchors' numbers.
func (p *process) knownMemory() spanSet {
	spans := append(make([]span, 0, 1+len(p.restored)), spanAt(unsafe.Pointer(p), unsafe.Sizeof(*p)))
	for _, restored := range p.restored {
		spans = append(spans, spanAt(restored.start, restored.size))
	}
	for _, v := range slices.Concat(p.program.Needed, p.program.Sharing, p.vars) {
		spans = append(spans, spanAt(v.address(), v.value().Type().Size()))
	}
	for _, place := range p.anchors.places {
		if place.anchor.graph.nodes[place.node].layout.flat {
			spans = append(spans, place.span)
		}
	}
	return union(spans)
}

// noticeOwned tells the user of each group with a stray that a package holds too.
func (p *process) noticeOwned(strays []stray) {
	if len(strays) == 0 {
		return
	}
	known := p.knownMemory()
	// Neither the anchors' graphs nor memory that the cell has dropped need swell the heap dump.
	p.anchors.forget()
	p.restored = nil
	strays = slices.DeleteFunc(strays, func(s stray) bool { return known.covers(s.span) })
	static := p.judgeGroups(strays, func(s stray) verdict {
		if isStatic(s.start) {
			return shared
		}
		return apart
	})
	p.noticeShared(p.namesWith(static, shared))
	if strays = slices.DeleteFunc(strays, func(s stray) bool { return static[s.group] == shared }); len(strays) > 0 {
		p.checkHeap(strays, known)
	}
}

// judgeGroups returns, for each group, the worst verdict on its strays.
func (p *process) judgeGroups(strays []stray, judge func(stray) verdict) []verdict {
	verdicts := make([]verdict, len(p.report.Groups))
	for _, s := range strays {
		verdicts[s.group] = max(verdicts[s.group], judge(s))
	}
	return verdicts
}

// checkHeap looks for the strays in a heap dump.
func (p *process) checkHeap(strays []stray, known spanSet) {
	suspects := p.namesWith(p.judgeGroups(strays, func(stray) verdict { return perhapsShared }), perhapsShared)
	unchecked := func(reason string) string {
		return doubt(suspects) + " That could not be checked, since " + reason + "."
	}

	// The dump is fatal if it meets a goroutine just as that returns from a system call (Go 1.26 and
	// 1.27), and a collection runs the cell's finalizers. Neither may cost the cell its variables.
	provisional := p.report
	provisional.Provisional, provisional.Notices = true, append(slices.Clip(p.report.Notices), unchecked("the program ended during the check"))
	provisional.write(p.dir)

	if p.finished {
		p.dropLargeSlices()
	}
	var held holdings
	if reason := attempt(func() { withHeapDump(p.dir, 2*p.limit, func(d *heapDump) { held = d.holdings(known) }) }); reason != "" {
		p.notice("%s", unchecked(reason))
		return
	}
	verdicts := p.judgeGroups(strays, held.judge)
	p.noticeShared(p.namesWith(verdicts, shared))
	if names := p.namesWith(verdicts, perhapsShared); len(names) > 0 {
		p.notice("%s That cannot be told for sure of values under %d bytes, which Go packs together.", doubt(names), tinyBlock)
	}
}

// dropLargeSlices spares the dump a second copy of the commonest large values. One that a package
// holds stays in the heap all the same.
func (p *process) dropLargeSlices() {
	const large = 1 << 20 // more than the runtime will allocate in its place before the dump
	for _, v := range p.vars {
		if slice := v.value(); slice.Kind() == reflect.Slice {
			if l := layoutOf(slice.Type().Elem()); l.flat && slice.Cap()*l.size >= large {
				slice.SetZero()
			}
		}
	}
}

const copyLoss = "memory with a library's own data or a var, which every cell makes afresh. " +
	"Later cells get a separate copy, with the same contents at another address."

func (p *process) noticeShared(names []string) {
	if len(names) == 1 {
		p.notice("%s shares %s", names[0], copyLoss)
	} else if len(names) > 1 {
		p.notice("%s share %s", inWords(names), copyLoss)
	}
}

func doubt(names []string) string { return inWords(names) + " may share " + copyLoss }

// namesWith returns the variables of the groups with one verdict.
func (p *process) namesWith(verdicts []verdict, v verdict) (names []string) {
	for i, group := range p.report.Groups {
		if verdicts[i] == v {
			names = append(names, group.Names...)
		}
	}
	return names
}

// inWords lists names as a sentence does: a, b and c.
func inWords(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}
