package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/types"
	"path/filepath"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
	"github.com/takeaway/takeaway/kernel/internal/session/toolchain"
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

// plan says how to run the cell, given the declarations with the cell's merged in.
func (x *execution) plan(ctx context.Context, next program.Program) (plan, error) {
	p, err := x.plainPlan()
	if err == nil && x.cell.Bare != nil {
		p.entries, err = x.bareEntries()
	}
	if err != nil {
		return p, err
	}

	dir := filepath.Join(x.scratch, ".kept")
	var planned *keep.Plan
	p.env = []string{keep.Env(dir)}
	p.rewrite = func(job *toolchain.Job, final plan) (err error) {
		in := keep.Input{Cell: x.cell, Program: next, Test: x.test, Unseen: x.tools.HasOtherSource()}
		in.Unit = func(extra *cell.Decl) program.Unit {
			return x.needed(next, append(slices.Clip(final.entries), extra)...)
		}
		env := shortEnvironment{x, ctx, slices.Concat(final.imports, next.Imports())}
		if planned, err = x.short.store.Plan(in, env); planned == nil {
			return x.shortError(err)
		}
		job.Source, job.Imports = planned.Source, planned.Imports
		return planned.Start(dir)
	}
	p.after = func(err error) error {
		x.remind()
		if planned != nil && x.runs {
			if err != nil && ctx.Err() == nil && planned.EndedWell(dir) {
				err = nil
			}
			err = x.finishShort(planned, dir, cmp.Or(err, ctx.Err()))
		}
		x.short.store = x.short.store.Yield(x.program.Decls())
		x.short.store.Sweep(dir)
		x.noteLost(err)
		return err
	}
	return p, nil
}

// bareEntries returns a func main of the statements outside functions, and then
// of those under %%, whose variables end with the cell.
func (x *execution) bareEntries() ([]*cell.Decl, error) {
	c := x.cell
	if c.Main != nil || x.exec != nil || x.test {
		return nil, &cell.Error{Position: c.Bare.Start, Message: "this statement is outside any function, " +
			"which a cell with func main, %exec or %test does not allow: move it into a function, or to a cell of its own"}
	}
	all := &cell.Block{Statements: c.Bare.Statements, Refs: cell.Refs{}}
	all.Refs.Add(c.Bare.Refs)
	if c.Body != nil {
		all.Statements = slices.Concat(all.Statements, []cell.Fragment{cell.Generated("{")}, c.Body.Statements, []cell.Fragment{cell.Generated("}")})
		all.Refs.Add(c.Body.Refs)
	}
	return []*cell.Decl{mainOf(c.Bare.Start, all, true)}, nil
}

// finishShort takes in what the cell's program saved, given how it ended.
func (x *execution) finishShort(planned *keep.Plan, dir string, ended error) error {
	outcome, err := planned.Finish(dir, ended == nil)
	if err != nil {
		return x.shortError(err)
	}
	x.short.store = outcome.Store
	for _, name := range outcome.Replaced {
		x.program, _ = x.program.Remove(name)
	}
	x.noteAssigned(outcome.Assigned)
	for _, notice := range outcome.Notices {
		fmt.Fprintln(x.out.notes("stderr"), notice)
	}
	return ended
}

// shortError keeps a fault that has a place from being called a syntax error.
func (x *execution) shortError(err error) error {
	if fault, ok := errors.AsType[*cell.Error](err); ok {
		return x.errorAt("Error", fault.Position, fault.Message)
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
	return e.x.importsOf(e.ctx, unit, e.known, e.x.tools.Load)
}

func (e shortEnvironment) Packages(paths []string) []*types.Package {
	var unit program.Unit
	for _, path := range paths {
		unit.Imports = append(unit.Imports, cell.Import{Name: "_", Path: path})
	}
	checked, err := e.x.check(e.ctx, unit)
	if err != nil {
		return nil // the build will say why
	}
	return checked.Package.Imports()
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
