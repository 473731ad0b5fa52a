package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/types"
	"path/filepath"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// shortForm is the state of the short form: bare statements and the variables
// that they keep. It is part of memory, so it is copied as a snapshot and must
// be changed only by replacing it. The zero value is what %reset leaves.
type shortForm struct {
	store keep.Store
	// lost gives, for a variable that ended with its cell, the advice to show
	// where its name is undefined.
	lost map[string]string
	// assigned holds the var declarations that bare statements have assigned to.
	// The next cell that uses one is reminded that the change did not last.
	assigned []*cell.Decl
}

// keptDir is the folder of the kept variables' files.
func (s *Session) keptDir() string { return filepath.Join(s.scratch, ".kept") }

// planKept returns the cell's file with code that restores and saves kept
// variables, or nil if the cell needs none.
func (x *execution) planKept(ctx context.Context, plan *program.Plan) (*keep.Plan, error) {
	in := keep.Input{Cell: x.cell, Program: plan.Program, Unit: plan.With, Test: x.test, Unseen: plan.OtherSource}
	kept, err := x.short.store.Plan(in, shortEnvironment{x, ctx, plan.Imports})
	if kept == nil {
		return nil, x.shortError(err)
	}
	return kept, kept.Start(x.keptDir())
}

// takeKept takes in what the cell's program saved, given how it ended, and returns the cell's error.
func (x *execution) takeKept(ctx context.Context, kept *keep.Plan, ended error) error {
	if ended != nil && ctx.Err() == nil && kept.EndedWell(x.keptDir()) {
		ended = nil
	}
	ended = cmp.Or(ended, ctx.Err())
	outcome, err := kept.Finish(x.keptDir(), ended == nil)
	if err != nil {
		return x.shortError(err)
	}
	x.short.store = outcome.Store
	for _, name := range outcome.Replaced {
		x.program, _ = x.program.Remove(name)
	}
	x.noteAssigned(outcome.Assigned)
	for _, notice := range outcome.Notices {
		fmt.Fprintln(x.out.Notes("stderr"), notice)
	}
	return ended
}

// tidyKept forgets the kept variables that are gone after a cell with the given error.
func (x *execution) tidyKept(err error) {
	x.short.store = x.short.store.Yield(x.program.Decls())
	x.short.store.Sweep(x.keptDir())
	x.noteLost(err)
}

// shortError keeps a fault that has a place from being called a syntax error.
func (x *execution) shortError(err error) error {
	if fault, ok := errors.AsType[*cell.Error](err); ok {
		return x.cells.At("Error", fault.Position, fault.Message)
	}
	return err
}

// shortEnvironment lends the toolchain to package keep.
type shortEnvironment struct {
	x     *execution
	ctx   context.Context
	known []cell.Import
}

func (e shortEnvironment) Imports(unit program.Unit) ([]cell.Import, error) {
	return unit.ChooseImports(e.known, e.x.tools.Catalog(e.ctx))
}

func (e shortEnvironment) Packages(paths []string) []*types.Package {
	var unit program.Unit
	for _, path := range paths {
		unit.Imports = append(unit.Imports, cell.Import{Name: "_", Path: path})
	}
	pkgs, err := e.x.tools.Load(e.ctx, unit.Paths())
	if err != nil {
		return nil // the build will say why
	}
	return e.x.checker.Check(unit.Render(), pkgs).Package.Imports()
}

// listing returns a line for %ls on each kept variable.
func (f shortForm) listing() (lines []string) {
	for _, v := range f.store.Variables() {
		line := v.Name + " " + v.Type
		if v.Refusal != "" {
			line += " (not kept: it " + v.Refusal + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

// remove returns f without the named variable, for %rm, and whether f had it.
func (f shortForm) remove(name string) (_ shortForm, found bool) {
	f.store, found = f.store.Remove(name)
	return f, found
}

// declarations returns the kept variables as Go declarations, with the imports
// that their types need, for help while typing.
func (f shortForm) declarations() ([]*cell.Decl, []cell.Import) { return f.store.Declarations() }
