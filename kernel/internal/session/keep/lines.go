package keep

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// calledMain is the name of a func main that statements call. It is as long as "main", so no column moves.
const calledMain = "_Run"

// inOrder returns the cell with its var lines among its statements, so that all run in the order
// written. The var lines above the first statement stay declarations for as long as that means the
// same: then they are computed before any func init, and may use one another as in a Go file.
func (p *Plan) inOrder(c *cell.Cell, before program.Program) *cell.Cell {
	usesOldSelf := func(d *cell.Decl) bool {
		return isVar(d) && p.Store.vars[d.Names[0]] != nil && refersTo(d, d.Names...)
	}
	if c.Bare == nil && (c.Main != nil || p.Exec != nil || p.Test || !slices.ContainsFunc(c.Decls, usesOldSelf)) {
		return c
	}
	sorted, bare := *c, *cmp.Or(c.Bare, &cell.Block{})
	sorted.Bare, sorted.Decls = &bare, nil
	bare.Statements, bare.Locals, bare.Refs = slices.Clone(bare.Statements), slices.Clone(bare.Locals), cell.Refs{}
	if c.Bare != nil {
		bare.Refs.Add(c.Bare.Refs)
	}
	if _, calls := bare.Refs["main"]; calls {
		sorted.Main = nil
	}
	// An older init function comes before all that this cell does.
	late := c.Bare != nil && slices.ContainsFunc(before.Decls(), (*cell.Decl).IsInit) && !slices.ContainsFunc(c.Decls, (*cell.Decl).IsInit) &&
		slices.ContainsFunc(c.Decls, func(d *cell.Decl) bool { return d.Acts && isTakeable(d) })
	for i, d := range c.Decls {
		hasDirective := strings.Contains(d.Text(), "//go:")
		late = late || c.Bare != nil && compare(d.Start(), c.Bare.Start) > 0
		if !isVar(d) || hasDirective || definesFlag(d) || !late && isTakeable(d) && p.meansTheSame(d, c.Decls[i+1:], bare.Locals, before) {
			sorted.Decls = append(sorted.Decls, d)
			continue
		}
		late = true
		bare.Statements, bare.Locals = append(bare.Statements, d.Statement), append(bare.Locals, variablesOf(d)...)
		bare.Refs.Add(d.Refs)
	}
	slices.SortFunc(bare.Statements, func(a, b cell.Fragment) int { return compare(a.Position, b.Position) })
	bare.Statements = slices.Compact(bare.Statements) // var a, b = 1, 2 is two declarations
	bare.Start = bare.Statements[0].Position
	if p.mayReuse {
		p.reuse(&bare, before)
	}
	p.starts = map[cell.Position]bool{}
	for _, statement := range bare.Statements {
		p.starts[statement.Position] = true
	}
	p.defined = slices.Compact(slices.Sorted(slices.Values(bare.Locals)))
	return &sorted
}

// meansTheSame reports whether a var line means as a declaration what it would as a statement,
// given the declarations below it and the names that the statements define.
func (p *Plan) meansTheSame(d *cell.Decl, below []*cell.Decl, later []string, before program.Program) bool {
	for _, other := range filter(below, isVar) {
		later = append(slices.Clip(later), other.Names...)
	}
	exists := func(name string) bool { return p.Store.vars[name] != nil || before.Find(name) != nil }
	if overlap(d.Names, later) || refersTo(d, d.Names...) || refersTo(d, filter(later, exists)...) {
		return false
	}
	return !slices.ContainsFunc(d.Names, func(name string) bool {
		if old := before.Find(name); old != nil {
			return isVar(old) && len(old.Names) > 1 // whose other names a declaration would take with it
		}
		// A declaration would hide a package, or one of Go's own names, from the older code too.
		return types.Universe.Lookup(name) != nil || name == "main" || name == "init" ||
			slices.ContainsFunc(before.Decls(), func(old *cell.Decl) bool { return len(old.Refs[name]) > 0 })
	})
}

func compare(a, b cell.Position) int { return cmp.Or(a.Line-b.Line, a.Col-b.Col) }

func isVar(d *cell.Decl) bool { return d.Kind == token.VAR }

// variablesOf returns the names of a var declaration, without the one that stands for a blank.
func variablesOf(d *cell.Decl) []string { return filter(d.Names, token.IsIdentifier) }

func namesOf(decls []*cell.Decl) (names []string) {
	for _, d := range decls {
		names = append(names, d.Names...)
	}
	return names
}

func refersTo(d *cell.Decl, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { _, refers := d.Refs[name]; return refers })
}

// definesFlag reports whether a var is a command-line flag. It is never kept, since package flag
// starts afresh in every cell and must be told of it again.
func definesFlag(d *cell.Decl) bool {
	return isVar(d) && len(d.Refs["flag"]) > 0 && !slices.Contains(d.Refs["flag"], "NewFlagSet")
}
