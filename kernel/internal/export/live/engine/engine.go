// Package engine is the kernel of a live report. It takes a cell the kernel's own way, from
// its text to its outputs, and leaves running programs and drawing to a [Browser].
//
// It remembers no declarations. Each request brings the cells as they now stand, and a
// cell's file is made from those above it.
package engine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

// An Engine serves one page. It runs one cell at a time.
type Engine struct {
	browser Browser
	built   []build // the latest last

	planning sync.Mutex // for the reader types on while a cell waits for a package
	catalog  catalog
	steps    []step
}

// New returns the engine of a page.
func New(contents Contents, browser Browser) *Engine {
	return &Engine{browser: browser, catalog: newCatalog(contents, browser)}
}

// An execution is one run of one cell.
type execution struct {
	*Engine
	number int
	cells  traceback.Cells
	out    *output.Outlet
}

// Run runs the last of the cells, draws its outputs, and reports whether it ended well.
// InPage names the scripts that figures share and the page has already.
func (e *Engine) Run(ctx context.Context, cells []Cell, inPage []string) bool {
	page := newPage(e, inPage)
	x := &execution{Engine: e, number: len(cells), cells: traceback.Cells{}}
	x.out = output.New(page, x.cells.Number, map[string]bool{})
	var s scope
	for i, step := range e.read(cells) {
		x.cells.Add(cell.NewSource(step.Source), i+1, s.program)
		if i+1 < x.number {
			s = step.below
		}
	}
	err := errors.Join(x.run(ctx, s, cells[x.number-1].Source), x.out.Close())
	if err != nil {
		page.fail(x.explain(ctx, err))
	}
	return err == nil
}

func (x *execution) run(ctx context.Context, s scope, source string) error {
	c, err := cell.Parse(cell.NewSource(source))
	if err != nil {
		return err
	}
	for _, command := range c.Commands {
		var said string
		if s, said, err = s.obey(command); err != nil {
			return x.cells.At("CommandError", command.Position, err.Error())
		}
		io.WriteString(x.out.Notes("stdout"), said)
	}
	args, options := invocation(c)
	if !c.HasGo() && options.Exec == nil {
		return nil
	}
	plan, err := x.plan(s, c, options)
	if err != nil {
		return err
	}
	for _, note := range slices.Concat(s.unread, s.kept.notes(c, s.program.Merge(c)), plan.Warnings) {
		fmt.Fprintln(x.out.Notes("stderr"), note)
	}

	file, imports := program.WithAdapters(plan.Unit.Render(), plan.Unit.Paths(), x.catalog)
	built, err := x.build(ctx, job{string(file), imports, plan.Runs})
	if failure, ok := errors.AsType[refusedBuild](err); ok {
		return x.cells.Build(keep.Explain(string(failure)), s.kept.advice)
	}
	if err != nil || !plan.Runs {
		return err
	}
	return x.runProgram(ctx, built, args, s.env)
}

// plan returns the Go file of a cell, unless it needs what the browser lacks.
func (x *execution) plan(s scope, c *cell.Cell, o program.Options) (*keep.Plan, error) {
	if err := o.CheckExec(c); err != nil {
		return nil, x.cells.At("CommandError", o.Exec.Position, err.Error())
	}
	if len(c.Settings) > 0 { // the go command applies them, and not the compiler
		return nil, traceback.InCell("BuildError", x.number, "a //go:debug line cannot take effect in a browser: "+useJupyter)
	}
	if err := x.checkImports(c.Imports); err != nil {
		return nil, err
	}
	x.planning.Lock()
	defer x.planning.Unlock()
	plan, err := keep.Alone(s.program, c, o, x.catalog)
	if fault, ok := errors.AsType[*cell.Error](err); ok {
		return nil, x.cells.At("Error", fault.Position, fault.Message)
	} else if err != nil {
		return nil, err
	}
	return plan, x.checkImports(plan.Unit.Imports)
}

// checkImports refuses the first that the browser cannot have.
func (x *execution) checkImports(imports []cell.Import) error {
	for _, imp := range imports {
		switch reason := x.catalog.refusal(imp.Path); {
		case reason == "":
		case imp.Line == 0: // an automatic import
			return traceback.InCell("BuildError", x.number, reason)
		default:
			return x.cells.At("BuildError", imp.Position, reason)
		}
	}
	return nil
}

// explain turns any error of a cell into what the reader sees.
func (x *execution) explain(ctx context.Context, err error) *traceback.Error {
	if ctx.Err() != nil {
		return traceback.New("Interrupted", fmt.Sprintf("cell %d was interrupted", x.number))
	}
	if e, ok := errors.AsType[*traceback.Error](err); ok {
		return e
	}
	if fault, ok := errors.AsType[*cell.Error](err); ok {
		return x.cells.At("SyntaxError", fault.Position, fault.Message)
	}
	return traceback.InCell("Error", x.number, err.Error())
}

// Fingerprints digests, for each cell, all that decides its outputs: its own text, and what
// its file takes from above. A change elsewhere in those cells leaves the digest as it is.
func (e *Engine) Fingerprints(cells []Cell) []string {
	prints := []string{}
	for _, step := range e.read(cells) {
		prints = append(prints, step.fingerprint)
	}
	return prints
}
