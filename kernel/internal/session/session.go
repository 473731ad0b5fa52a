package session

import (
	"context"
	"errors"
	"runtime/debug"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/session/assist"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

// A Session is one notebook's state. It is not safe for concurrent use, but
// sessions share nothing, so many can run at once.
type Session struct {
	host    host.Host
	checker assist.Checker

	memory
	cells    traceback.Cells
	displays map[string]bool // the display IDs seen
	settings host.Settings
	plan     *keep.Plan // of the latest cell
}

// memory is what cells have declared. A copy of it is a snapshot.
type memory struct {
	program program.Program
	short   shortForm
}

// New starts a session, which closes the host in the end.
func New(h host.Host) *Session {
	return &Session{host: h, settings: h.Settings(), cells: traceback.Cells{}, displays: make(map[string]bool)}
}

// Close ends whatever the session's cells have left running, and removes its files.
func (s *Session) Close() error { return s.host.Close() }

// Tools returns the host's tools, as the cells have set them.
func (s *Session) Tools(ctx context.Context) (host.Tools, error) {
	return s.host.Tools(ctx, s.settings, nil)
}

// Plan returns the latest cell's plan, whose Flow tells what the cell used and what it provides.
// It is nil if the cell had no Go code, or failed before that was read.
func (s *Session) Plan() *keep.Plan { return s.plan }

// A Snapshot is all that cells have left in a session, but for files.
type Snapshot struct {
	memory
	settings host.Settings
}

// Snapshot returns the session's present state.
func (s *Session) Snapshot() Snapshot { return Snapshot{s.memory, s.settings} }

// Restore takes the session back to a snapshot. The caller must put back the host's scratch folder as it then was.
func (s *Session) Restore(to Snapshot) {
	s.memory, s.settings = to.memory, to.settings
	clear(s.displays)
}

// An execution is one run of one cell.
type execution struct {
	*Session
	request Request
	cell    *cell.Cell
	sink    Sink
	out     *output.Outlet

	// What the cell's commands have asked for.
	args      []string
	test      bool
	exec      *cell.Command
	nextInput string   // "%with_inputs" or "%with_password", for the next shell line
	atEnd     []func() // called once its Go code has run

	before       memory          // as the cell found it
	planned      program.Program // with the cell merged in
	ran          time.Duration   // how long its program took
	built        bool            // the cell's Go code compiled
	consequences []string        // of its failure, to be told below the error
}

// Execute runs a cell: first its commands, in order, and then its Go code. The
// error, if any, is a *traceback.Error. Cancelling ctx interrupts the cell.
func (s *Session) Execute(ctx context.Context, r Request, sink Sink) error {
	source := cell.NewSource(r.Source)
	s.cells.Add(source, r.Number, s.program)
	s.plan = nil
	x := &execution{Session: s, request: r, sink: sink, out: output.New(sink, s.cells.Number, s.displays), before: s.memory}
	err := errors.Join(x.run(ctx, source), x.out.Close())
	if err == nil {
		return nil
	}
	if !x.built || context.Cause(ctx) == ErrOutdated {
		s.memory = x.before
	}
	var e *traceback.Error
	if ctx.Err() != nil {
		e = interrupted(r.Number, context.Cause(ctx))
	} else {
		e = x.explain(ctx, err)
	}
	e.Traceback = append(e.Traceback, x.consequences...)
	return e
}

func (x *execution) run(ctx context.Context, source *cell.Source) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = kernelBug(cause, debug.Stack())
		}
	}()
	if x.cell, err = cell.Parse(source); err != nil {
		return err
	}
	x.readNegation()
	// A misspelt command must stop the cell before any line of it runs.
	for _, c := range x.cell.Commands {
		if err := checkCommand(c); err != nil {
			return x.commandError(c, err)
		}
	}
	for _, c := range x.cell.Commands {
		if x.request.BuildOnly && (c.Name[0] == '!' || c.TakesCell() || c.Name == "%capture") {
			continue
		}
		if err := commands[c.Name].run(x, ctx, c); err != nil {
			return x.commandError(c, err)
		}
	}
	if x.cell.HasGo() || x.test || x.exec != nil {
		err = x.runGo(ctx)
	}
	for _, finish := range x.atEnd {
		finish()
	}
	return err
}
