// Package program holds a notebook's remembered declarations as an immutable
// value, and renders those that a cell needs as one Go file. It does no I/O.
package program

import (
	"go/token"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A Program is the imports and declarations of the cells run so far, in source
// order. The zero value is empty.
type Program struct {
	imports []cell.Import
	decls   []*cell.Decl

	added   []*cell.Decl // by the last Merge
	changed []string     // the names whose meaning has changed since the last call of Checked
	faults  map[*cell.Decl]Fault
}

// Imports returns the remembered imports. The caller must not change them.
func (p Program) Imports() []cell.Import { return p.imports }

// Decls returns the remembered declarations. The caller must not change them.
func (p Program) Decls() []*cell.Decl { return p.decls }

// Merge returns p with a cell's imports and declarations in place of the earlier
// ones of the same names, whatever their kind. A redefinition keeps its old
// place, as far as the order within the cell allows, so running a cell again
// does not change the order of initialisation.
func (p Program) Merge(c *cell.Cell) Program {
	next := Program{imports: slices.Clone(p.imports), added: c.Decls, changed: slices.Clone(p.changed), faults: p.faults}
	taken := make(map[string]bool)
	for _, imp := range c.Imports {
		same := func(old cell.Import) bool { return old.Key() == imp.Key() }
		if i := slices.IndexFunc(next.imports, same); i < 0 || next.imports[i].Path != imp.Path || imp.Path == "C" {
			next.changed = append(next.changed, imp.Key())
		}
		next.imports = append(slices.DeleteFunc(next.imports, same), imp)
		taken[imp.Key()] = true
	}

	place := make(map[string]int, len(p.decls))
	for i, d := range p.decls {
		for _, name := range d.Names {
			place[name] = i
		}
	}
	inserts := make(map[int][]*cell.Decl) // before each old declaration, or at the end
	declared, notTypes := make(map[string]bool), make(map[string]bool)
	at := 0
	for _, d := range c.Decls {
		i, known := place[d.Names[0]]
		if !known {
			i = len(p.decls)
		}
		at = max(at, i)
		inserts[at] = append(inserts[at], d)
		if !known || p.decls[i].Text() != d.Text() {
			next.changed = append(next.changed, d.Names...)
		}
		for _, name := range d.Names {
			taken[name], declared[name], notTypes[name] = true, true, d.Kind != token.TYPE
		}
	}
	next.imports = slices.DeleteFunc(next.imports, func(imp cell.Import) bool { return declared[imp.Key()] })

	for i, d := range p.decls {
		next.decls = append(next.decls, inserts[i]...)
		if rest := without(d, taken); rest != nil && !notTypes[d.Receiver] {
			next.decls = append(next.decls, rest)
		} else { // its other names go with it
			next.changed = append(next.changed, slices.DeleteFunc(slices.Clone(d.Names), func(name string) bool { return taken[name] })...)
		}
	}
	next.decls = append(next.decls, inserts[len(p.decls)]...)
	return next
}

// Remove returns p without the named import or declaration, and whether p had it.
func (p Program) Remove(name string) (Program, bool) {
	next := Program{changed: append(slices.Clip(p.changed), name), faults: p.faults}
	next.imports = slices.DeleteFunc(slices.Clone(p.imports), func(imp cell.Import) bool { return imp.Key() == name })
	found := len(next.imports) < len(p.imports)
	gone := map[string]bool{name: true}
	for _, d := range p.decls {
		rest := without(d, gone)
		if found = found || rest != d; rest != nil {
			next.decls = append(next.decls, rest)
		}
	}
	return next, found
}

// Replace returns p without some declarations and with others at its end. It counts as no change
// of meaning, as when a variable becomes a kept one or the other way round.
func (p Program) Replace(old []*cell.Decl, new ...*cell.Decl) Program {
	p.decls = append(slices.DeleteFunc(slices.Clone(p.decls), func(d *cell.Decl) bool { return slices.Contains(old, d) }), new...)
	return p
}

// Find returns the declaration of a name, or nil.
func (p Program) Find(name string) *cell.Decl {
	if i := slices.IndexFunc(p.decls, func(d *cell.Decl) bool { return slices.Contains(d.Names, name) }); i >= 0 && name != "init" {
		return p.decls[i]
	}
	return nil
}

// without returns what is left of d when the given names are forgotten.
func without(d *cell.Decl, gone map[string]bool) *cell.Decl {
	for _, name := range d.Names {
		if gone[name] {
			if d = d.Without(name); d == nil {
				return nil
			}
		}
	}
	return d
}
