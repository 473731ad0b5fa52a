package program

import (
	"cmp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A Unit is the content of one Go file.
type Unit struct {
	Imports []cell.Import
	Decls   []*cell.Decl
}

// Whole returns a Unit, without imports, of all declarations and then the given ones.
func (p Program) Whole(entries ...*cell.Decl) Unit {
	return Unit{Decls: slices.Concat(p.decls, entries)}
}

// Unit returns a Unit, without imports, of the given declarations, such as a func
// main, after all that they need. The rest is left out, so that a late cell of
// a long notebook compiles as quickly as an early one. Also kept are
//   - what acts by itself, such as init functions,
//   - what the last Merge added, and
//   - whatever uses a name that it changed, for the compiler to check again.
func (p Program) Unit(entries ...*cell.Decl) Unit {
	roots := slices.Concat(entries, p.unchecked())
	for _, d := range p.decls {
		if d.Acts || calledFromOutside(d) {
			roots = append(roots, d)
		}
	}
	return Unit{Decls: append(p.reach(roots, func(d *cell.Decl) *cell.Decl { return d }), entries...)}
}

// Outline is Unit for a program that will be compiled and not run. A function
// that the last Merge left alone has been checked, so its stub stands in for it.
func (p Program) Outline(entries ...*cell.Decl) Unit {
	roots := slices.Concat(entries, p.unchecked())
	whole := make(map[*cell.Decl]bool)
	for _, d := range roots {
		whole[d] = true
	}
	return Unit{Decls: append(p.reach(roots, func(d *cell.Decl) *cell.Decl {
		if whole[d] {
			return d
		}
		return cmp.Or(d.Stub, d)
	}), entries...)}
}

// unchecked returns what the last Merge added, and all that uses what it changed.
func (p Program) unchecked() []*cell.Decl {
	users := make(map[string][]*cell.Decl)
	for _, d := range p.decls {
		for name := range d.Refs {
			users[name] = append(users[name], d)
		}
	}
	decls := slices.Clone(p.added)
	for stale := slices.Clone(p.changed); len(stale) > 0; stale = stale[1:] {
		for _, d := range users[stale[0]] {
			decls, stale = append(decls, d), append(stale, provides(d)...)
		}
		delete(users, stale[0])
	}
	return decls
}

// reach returns, in source order and each in the given form, the declarations
// that are among the roots or that those need.
func (p Program) reach(roots []*cell.Decl, form func(*cell.Decl) *cell.Decl) []*cell.Decl {
	providers := make(map[string][]*cell.Decl)
	for _, d := range p.decls {
		for _, name := range provides(d) {
			providers[name] = append(providers[name], d)
		}
	}
	// A method declared on an alias can be reached without naming the alias.
	for _, d := range p.decls {
		if d.Alias && len(providers[d.Names[0]]) > 1 {
			roots = append(roots, providers[d.Names[0]]...)
		}
	}
	needed := make(map[*cell.Decl]bool)
	for queue := roots; len(queue) > 0; queue = queue[1:] {
		if d := queue[0]; !needed[d] {
			needed[d] = true
			for name := range form(d).Refs {
				queue = append(queue, providers[name]...)
				delete(providers, name)
			}
		}
	}
	var decls []*cell.Decl
	for _, d := range p.decls {
		if needed[d] {
			decls = append(decls, form(d))
		}
	}
	return decls
}

// calledFromOutside reports whether a directive offers d to C or to another package.
func calledFromOutside(d *cell.Decl) bool {
	text := d.Parts[0].Text
	return strings.HasPrefix(text, "//") && (strings.Contains(text, "//export ") || strings.Contains(text, "//go:linkname "))
}

// Free returns the names that the unit uses and does not declare: packages,
// Go's predeclared names, and mistakes.
func (u Unit) Free() cell.Refs {
	free := cell.Refs{}
	for _, d := range u.Decls {
		free.Add(d.Refs)
	}
	for _, d := range u.Decls {
		for _, name := range d.Names {
			delete(free, name)
		}
	}
	return free
}

// Paths returns the paths that the unit imports.
func (u Unit) Paths() []string {
	var paths []string
	for _, imp := range u.Imports {
		paths = append(paths, imp.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Reach returns, in source order, the declarations that the roots need, whether or not others act.
func (p Program) Reach(roots ...*cell.Decl) []*cell.Decl {
	return p.reach(slices.Clone(roots), func(d *cell.Decl) *cell.Decl { return d })
}
