package program

import (
	"cmp"
	"errors"
	"go/token"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// Options holds what decides a cell's file besides its Go code.
type Options struct {
	Exec        *cell.Command // its %exec line, if any
	Test        bool          // it has a %test line
	OtherSource bool          // the file is built with others, which may use anything
}

// CheckExec returns an error, to be shown at the %exec line, if the cell has a main of its own too.
func (o Options) CheckExec(c *cell.Cell) error {
	if o.Exec != nil && (c.Main != nil || c.Body != nil) {
		return errors.New("a cell with %exec cannot also have %% or func main")
	}
	return nil
}

// A Plan is the Go file that runs a cell.
type Plan struct {
	Options
	Program Program    // with the cell merged in; to be remembered if the file compiles
	Unit    Unit       // the file
	Runs    bool       // if not, there are only declarations to check
	Main    *cell.Decl // the file's func main

	settings []string
}

// Begin returns a cell's plan, still without its file. A fault of the cell's is a *cell.Error.
func (p Program) Begin(c *cell.Cell, o Options) (*Plan, error) {
	main, err := mainFor(c, o)
	if err != nil {
		return nil, err
	}
	next := p.Merge(c)
	runs := main != nil || o.Test || next.acts(c)
	return &Plan{Options: o, Program: next, Runs: runs, Main: cmp.Or(main, Main(cell.Position{}, nil, false)), settings: c.Settings}, nil
}

// Complete makes the file of func main and all that it needs.
func (p *Plan) Complete(catalog Catalog) (err error) {
	unit := p.Program.Outline(p.Main)
	if p.Test || p.OtherSource { // code that we cannot see may use anything
		unit = p.Program.Whole(p.Main)
	} else if p.Runs {
		unit = p.Program.Unit(p.Main)
	}
	if unit.Imports, err = unit.ChooseImports(p.Imports(), catalog); err != nil {
		return err
	}
	return p.Use(unit, catalog)
}

// Imports returns the imports that the file may use without asking the catalog.
func (p *Plan) Imports() []cell.Import {
	return append([]cell.Import{flagImport}, p.Program.imports...)
}

// Use makes a unit, with the imports that it uses, the plan's file.
func (p *Plan) Use(unit Unit, catalog Catalog) (err error) {
	var effects []cell.Import
	if p.Runs {
		effects, err = p.Program.effects(catalog)
	}
	p.Unit = Unit{Settings: p.settings, Imports: append(effects, unit.Imports...), Decls: unit.Decls}
	return err
}

// acts reports whether a cell with no main does something all the same. An
// earlier cell's variables are not worth a run by themselves.
func (p Program) acts(c *cell.Cell) bool {
	return slices.ContainsFunc(c.Decls, func(d *cell.Decl) bool { return d.Acts }) ||
		slices.ContainsFunc(p.decls, func(d *cell.Decl) bool { return d.IsInit() }) ||
		slices.ContainsFunc(c.Imports, func(imp cell.Import) bool { return imp.Name == "_" })
}

// mainFor returns the cell's func main, or nil: its bare statements, the call that
// %exec names, the statements under its %%, or the one that it declares.
func mainFor(c *cell.Cell, o Options) (*cell.Decl, error) {
	switch {
	case c.Bare != nil && (c.Main != nil || o.Exec != nil || o.Test):
		return nil, &cell.Error{Position: c.Bare.Start, Message: "this statement is outside any function, " +
			"which a cell with func main, %exec or %test does not allow: move it into a function, or to a cell of its own"}
	case c.Bare != nil:
		all := &cell.Block{Statements: c.Bare.Statements, Refs: cell.Refs{}}
		all.Refs.Add(c.Bare.Refs)
		if c.Body != nil { // in a block, since its variables end with the cell
			all.Statements = slices.Concat(all.Statements, []cell.Fragment{cell.Generated("{")}, c.Body.Statements, []cell.Fragment{cell.Generated("}")})
			all.Refs.Add(c.Body.Refs)
		}
		return Main(c.Bare.Start, all, true), nil
	case o.Exec != nil:
		name := o.Exec.Args[0]
		call := &cell.Block{Statements: []cell.Fragment{{Position: o.Exec.Position, Text: name + "()"}}, Refs: cell.Refs{name: nil}}
		if pkg, member, ok := strings.Cut(name, "."); ok {
			call.Refs = cell.Refs{pkg: {member}}
		}
		return Main(o.Exec.Position, call, true), nil
	case c.Body != nil:
		return Main(c.Body.Start, c.Body, true), nil
	}
	return c.Main, nil
}

// flagImport has a name that no cell's own can hide.
var flagImport = cell.Import{Name: "_takeaway_flag", Path: "flag"}

// Main wraps statements, which may be nil, in a func main placed at the given line.
func Main(at cell.Position, body *cell.Block, parseFlags bool) *cell.Decl {
	d := &cell.Decl{Kind: token.FUNC, Names: []string{"main"}, Refs: cell.Refs{}, Parts: []cell.Fragment{{Position: at, Text: "func main() {"}}}
	if parseFlags {
		d.Parts = append(d.Parts, cell.Generated(flagImport.Name+".Parse()"))
		d.Refs[flagImport.Name] = []string{"Parse"}
	}
	if body != nil {
		d.Refs.Add(body.Refs)
		for _, statement := range body.Statements {
			d.Parts = append(d.Parts, cell.Generated("\n"), statement)
		}
	}
	// Deferred calls run at the brace, so it stays on the last line of the cell.
	d.Parts = append(d.Parts, cell.Generated(" }"))
	return d
}
