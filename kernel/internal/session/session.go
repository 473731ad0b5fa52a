package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/host/native/process"
	"github.com/takeaway/takeaway/kernel/internal/host/native/toolchain"
	"github.com/takeaway/takeaway/kernel/internal/session/assist"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

// A Session is one notebook's state. It is not safe for concurrent use, but
// sessions share nothing, so many can run at once.
type Session struct {
	config  Config
	scratch string // the folder of the notebook's go.mod
	keeper  *process.Keeper
	tools   *toolchain.Toolchain // nil until prepare succeeds
	checker assist.Checker

	memory
	cells    traceback.Cells
	displays map[string]bool // the display IDs seen

	// What commands have set.
	dir       string
	env       []string
	goFlags   []string
	noAutoGet bool
}

// memory is what cells have declared. A copy of it is a snapshot.
type memory struct {
	program program.Program
	short   shortForm
}

// New starts a session. It needs no Go yet: a missing one is the error of the
// first cell, where the user can read it.
func New(c Config) (*Session, error) {
	dir, err := filepath.Abs(c.Dir)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "takeaway-")
	if err == nil {
		scratch, err = filepath.Abs(scratch)
	}
	if err == nil {
		scratch, err = filepath.EvalSymlinks(scratch)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make a scratch folder: %w", err)
	}
	keeper, err := process.NewKeeper(scratch)
	if err != nil {
		return nil, errors.Join(err, os.Remove(scratch))
	}
	s := &Session{config: c, scratch: scratch, keeper: keeper, dir: dir, cells: traceback.Cells{}, displays: make(map[string]bool)}
	s.env = slices.Concat(os.Environ(), c.Env)
	s.setenv("GONB_DIR", dir)
	s.setenv("GONB_TMP_DIR", scratch)
	s.setenv("GONB_VERSION", "takeaway "+c.Version)
	s.setenv("GONB_GIT_COMMIT", commit())
	return s, nil
}

// Close ends whatever the session's cells have left running, and removes its files.
func (s *Session) Close() error { return s.keeper.Close() }

func (s *Session) setenv(name, value string) {
	s.env = slices.DeleteFunc(slices.Clone(s.env), func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
	s.env = append(s.env, name+"="+value)
}

func commit() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return "unknown"
}

// openModule makes the scratch module on first use, and again if the cache that
// holds the library has been emptied.
func (s *Session) openModule(ctx context.Context) error {
	if s.tools != nil && s.tools.HasLibrary() {
		s.tools.Env, s.tools.AutoGet = s.env, !s.noAutoGet
		return nil
	}
	lib, err := library.Unpack(s.config.Files)
	if err != nil || s.tools != nil {
		return err
	}
	tools := toolchain.New(s.scratch, lib, s.keeper)
	tools.Env, tools.AutoGet = s.env, !s.noAutoGet
	if err := tools.ResetModule(ctx); err != nil {
		return err
	}
	s.tools = tools
	return nil
}

// prepare readies the toolchain for a build under the present settings.
func (s *Session) prepare(ctx context.Context) error {
	if err := s.openModule(ctx); err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(s.scratch, "go.mod")); err != nil { // a shell line has removed it
		if err := s.tools.ResetModule(ctx); err != nil {
			return err
		}
	}
	return s.tools.Refresh(ctx)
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
	nextInput *process.Input // for the next shell line

	before       memory          // as the cell found it
	planned      program.Program // with the cell merged in
	built        bool            // the cell's Go code compiled
	consequences []string        // of its failure, to be told below the error
}

// Execute runs a cell: first its commands, in order, and then its Go code. The
// error, if any, is a *traceback.Error. Cancelling ctx interrupts the cell.
func (s *Session) Execute(ctx context.Context, r Request, sink Sink) error {
	source := cell.NewSource(r.Source)
	s.cells.Add(source, r.Number, s.program)
	x := &execution{Session: s, request: r, sink: sink, out: output.New(sink, s.cells.Number, s.displays), before: s.memory}
	err := errors.Join(x.run(ctx, source), x.out.Close())
	if err == nil {
		return nil
	}
	if !x.built {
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
	if os.Mkdir(x.scratch, 0o700) == nil { // a cleaner of temporary files had removed it
		x.tools = nil
	}
	// A misspelt command must stop the cell before any line of it runs.
	for _, c := range x.cell.Commands {
		if err := checkCommand(c); err != nil {
			return x.commandError(c, err)
		}
	}
	for _, c := range x.cell.Commands {
		if err := commands[c.Name].run(x, ctx, c); err != nil {
			return x.commandError(c, err)
		}
	}
	if x.cell.HasGo() || x.test || x.exec != nil {
		return x.runGo(ctx)
	}
	return nil
}
