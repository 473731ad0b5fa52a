//go:build js

package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/host/browser"
	"github.com/takeaway/takeaway/kernel/internal/session"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
)

// Besides the names of a keep.Flow, cells read and write these.
const (
	allFiles    = "~files"
	allSettings = "~settings" // by lasting commands, or perhaps by cells that have not been run
)

var lasting = []string{"%env", "%cd", "%goflags", "%rm", "%remove", "%reset"}

// An access is what some code may do with files. Only a run shows which it changes, and nothing shows which it reads.
type access int

const (
	readsFiles access = iota + 1
	writesFiles
)

var (
	fileReading = regexp.MustCompile(`\b(os|ioutil|filepath|template)\.(Open|Read|Stat|Lstat|Chdir|DirFS|Glob|Walk|Parse(Files|Glob))|(?m)^%cd`)
	fileWriting = regexp.MustCompile(`\b(os|ioutil)\.(Create|OpenFile|OpenRoot|Write|Mkdir|Remove|Rename|Truncate|CopyFS|Temp)|(?m)^%(%writefile|capture)`)
)

func accessOf(code string) access {
	switch {
	case fileWriting.MatchString(code):
		return writesFiles
	case fileReading.MatchString(code):
		return readsFiles
	}
	return 0
}

// A state is what some cells leave. It never changes.
type state struct {
	session session.Snapshot
	files   browser.Files
	writers map[string]writer // the last of each name
	failed  []Cell            // those that leave nothing for a fault
}

// A writer is a cell that declares a name, or may change its value.
type writer struct {
	*step
	waits   bool   // the value is missing until the cell is run
	version string // of the value, where the session knows none
	access  access // which comes with using the name
}

// A step is a cell's text, read in a state.
type step struct {
	stepKey
	parsed *cell.Cell
	digest string   // of its text and of all that it reads
	reads  []string // names
	uses   []string // the keys of the cells that wrote them
	acts   bool     // it may leave values or files
	access access

	unrun    *state
	replayed *state // after the run
	ran      *run
}

type stepKey struct {
	above       *state
	key, source string
	number      int
}

// A reading is a cell in its place.
type reading struct {
	Cell
	*step
	stamp string // digests all that decides its outputs
	run   *run   // its run with that stamp, if any
}

func (n *notebook) snapshot(writers map[string]writer, failed ...Cell) *state {
	return &state{n.session.Snapshot(), n.host.Snapshot(), writers, failed}
}

func (n *notebook) restore(to *state) {
	n.session.Restore(to.session)
	n.host.Restore(to.files)
}

// read goes through the cells in order. An edit costs only the cells from there down.
func (n *notebook) read(cells []Cell) (all []reading) {
	at := n.start
	for _, c := range cells {
		key := stepKey{at, c.Key, c.Source, c.Number}
		s := cmp.Or(n.steps[key], n.olderSteps[key])
		if s == nil {
			s = n.rehearse(key, c)
		}
		n.steps[key] = s
		r := reading{Cell: c, step: s, stamp: digest(s.digest, c.Env)}
		if run := n.runs[c.slot()]; run != nil && run.stamp == r.stamp {
			r.run = run
		}
		switch all = append(all, r); {
		case r.run == nil && c.Ignored && c.unedited():
		case r.run == nil || !r.run.failed && !s.acts && !r.run.WroteFiles():
			at = s.unrun
		default:
			if s.ran != r.run {
				s.ran, s.replayed = r.run, n.replay(r)
			}
			at = s.replayed
		}
	}
	return all
}

func digest(values ...any) string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q", values)))
}

// pass takes a cell through the session, and gives it an outcome in place of a build and a run.
func (n *notebook) pass(s *step, outcome *browser.Outcome, buildOnly bool) (flow keep.Flow, plan *keep.Plan, err error) {
	n.restore(s.above)
	n.host.Replay(outcome)
	err = n.session.Execute(context.Background(), session.Request{Source: s.source, Number: s.number, BuildOnly: buildOnly}, silence{})
	if plan = n.session.Plan(); plan == nil {
		return keep.Flow{}, &keep.Plan{}, err
	}
	return plan.Flow(), plan, err
}

// rehearse learns what a cell reads, and what it leaves as long as it has not been run.
func (n *notebook) rehearse(key stepKey, c Cell) *step {
	s, writers := &step{stepKey: key}, key.above.writers
	flow, plan, err := n.pass(s, &browser.Outcome{}, true)
	s.parsed, _ = cell.Parse(cell.NewSource(c.Source))
	if s.parsed == nil {
		s.digest, s.unrun = digest(c.Source), n.snapshot(writers, append(slices.Clip(key.above.failed), c)...)
		return s
	}

	s.reads = slices.Sorted(maps.Keys(flow.Reads))
	if negation, name := s.parsed.AsNegation(); negation != nil { // it is Go only once the name is a variable
		s.reads = append(s.reads, name)
	}
	s.acts = plan.Short || plan.Saves()
	s.access = accessOf(c.Source)
	versions, writes := []any{c.Source}, flow.Writes
	use := func(name, version string) {
		w := writers[name]
		if versions = append(versions, name, version, w.version); w.step != nil {
			s.uses, s.access = append(s.uses, w.key), max(s.access, w.access)
		}
	}
	for i := 0; i < len(s.reads); i++ {
		name, w := s.reads[i], writers[s.reads[i]]
		if origin, direct := flow.Reads[name]; direct || w.step == nil {
			use(name, origin.Version)
		} else {
			use(name, w.digest)
		}
		if !w.waits || strings.HasPrefix(name, "~") {
			continue
		}
		// Until its writer has run, nothing is known of a value: it may change here, and may hold whatever that cell read.
		s.acts, writes = true, append(slices.Clip(writes), name)
		for _, held := range w.reads {
			if !slices.Contains(s.reads, held) && (writers[held].waits || writers[held].step != w.above.writers[held].step) {
				s.reads = append(s.reads, held)
			}
		}
	}
	use(allSettings, "")
	if s.access >= readsFiles {
		use(allFiles, "")
	}
	s.digest, s.acts = digest(versions...), s.acts || s.access == writesFiles
	if err != nil && !s.acts {
		writes = nil
	}
	s.unrun = n.snapshot(s.leaves(writes, plan.AllOrNothing() || err != nil, writer{waits: true, version: s.digest}), key.above.failed...)
	if s.access == writesFiles {
		s.unrun.writers[allFiles] = writer{step: s, version: s.digest}
	}
	if keep.MaySet(s.parsed) {
		s.unrun.writers[allSettings] = writer{step: s, version: s.digest}
	}
	return s
}

// replay returns what a cell leaves after its run.
func (n *notebook) replay(r reading) *state {
	flow, plan, err := n.pass(r.step, r.run.Outcome, false)
	writes, failed := flow.Writes, r.above.failed
	if err != nil && (plan.AllOrNothing() || !r.run.Built) {
		writes, failed = nil, append(slices.Clip(failed), r.Cell)
	}
	writers := r.leaves(writes, false, writer{})
	if r.run.WroteFiles() || r.access == writesFiles && slices.ContainsFunc(r.parsed.Commands, isWriting) {
		writers[allFiles] = writer{step: r.step, version: r.run.id}
	}
	return n.snapshot(writers, failed...)
}

func isWriting(c cell.Command) bool { return fileWriting.MatchString(c.Name) }

// leaves returns the writers of all names below the step, which writes some. Its values get the given
// writer, and so do its declarations if they are withheld.
func (s *step) leaves(names []string, withheld bool, value writer) map[string]writer {
	writers := maps.Clone(s.above.writers)
	if s.parsed == nil {
		return writers
	}
	if value.step = s; s.access == writesFiles {
		value.access = writesFiles // it may hold an open file
	}
	for _, name := range names {
		w := value
		i := slices.IndexFunc(s.parsed.Decls, func(d *cell.Decl) bool { return slices.Contains(d.Names, name) })
		imported := slices.ContainsFunc(s.parsed.Imports, func(imp cell.Import) bool { return imp.Key() == name })
		switch {
		case imported && !withheld:
			w = writer{step: s}
		case i >= 0 && !withheld:
			w = writer{step: s, access: accessOf(s.parsed.Decls[i].Text())}
		}
		writers[name] = w
	}
	for _, c := range s.parsed.Commands {
		if slices.Contains(lasting, c.Name) {
			writers[allSettings] = writer{step: s, version: digest(writers[allSettings].version, c.Name, c.Args)}
		}
	}
	return writers
}
