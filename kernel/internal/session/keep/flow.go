package keep

import (
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// A Flow is what a cell takes from earlier cells and leaves to later ones. Files are no part of it.
// Names are those of imports, declarations (Type~Method for a method) and kept variables.
type Flow struct {
	// Reads holds all that the cell's code reaches, by name or through functions. A name that no
	// earlier cell has provided has the zero Origin.
	Reads map[string]Origin
	// Writes holds, sorted, what the cell declares or makes, and the kept variables that it may change.
	// Once Finish has taken in its variables, only those that it did change.
	Writes []string
}

// An Origin says where a name's meaning or value comes from.
type Origin struct {
	Cell    string // the label of the cell that declared it, or was the last to change it
	Version string // differs whenever the declaration's text, or the value, does
}

// Flow returns the cell's flow. It serves also for a plan that came with an error.
func (p *Plan) Flow() Flow { return p.flow }

// Surroundings stands in a Flow for the working folder and the environment. Any other setting has a
// name of its own with a dot in it, such as log.SetFlags.
const Surroundings = "os.Environ"

// declares returns the names that the cell declares, imports or makes.
func (p *Plan) declares() []string {
	names := slices.Concat(p.defined, namesOf(p.cell.Decls))
	for _, imp := range p.cell.Imports {
		names = append(names, imp.Key())
	}
	return names
}

// trace sets p.flow, from the graph as it stands.
func (p *Plan) trace() {
	reads, writes := map[string]Origin{}, p.declares()
	if p.Runs && p.Store.surroundings != (Origin{}) {
		reads[Surroundings] = p.Store.surroundings
	}
	reached := p.influences()
	used := program.Unit{Decls: append(slices.Clip(reached), p.Main)}.Free()
	for _, name := range p.defined {
		delete(used, name)
	}
	for name := range used {
		if types.Universe.Lookup(name) == nil && !isGenerated(name) {
			reads[name] = Origin{}
			if p.Short && !slices.ContainsFunc(p.Unit.Imports, func(imp cell.Import) bool { return imp.Key() == name }) {
				writes = append(writes, name) // it may be a variable that is still to be made
			}
		}
	}
	for _, imp := range p.Program.Imports() {
		if slices.Contains(p.cell.Imports, imp) {
			delete(reads, imp.Key())
		} else if len(used[imp.Key()]) > 0 || imp.Name == "_" || imp.Name == "." {
			reads[imp.Key()] = Origin{imp.Label, imp.Path}
		}
	}
	for _, d := range filter(reached, func(d *cell.Decl) bool { return !slices.Contains(p.cell.Decls, d) }) {
		origin, v := Origin{d.Start().Label, d.Text()}, p.variable[d]
		if v != nil {
			origin = v.origin
		}
		for _, name := range filter(d.Names, func(name string) bool { return !isGenerated(name) }) {
			if reads[name] = origin; p.Runs && v != nil && !isSetting(name) || p.Short && isVar(d) {
				writes = append(writes, name)
			}
		}
	}
	p.flow = Flow{reads, slices.Compact(slices.Sorted(slices.Values(writes)))}
}

// influences returns the declarations that can bear on what the cell does. In GoNB's dialect every
// var is computed in every cell, but one that the cell does not reach counts only if it is there for
// its effect, or calls a function that uses a variable of the cell's.
func (p *Plan) influences() []*cell.Decl {
	roots := append(p.entries(), p.cell.Decls...)
	if !p.Runs {
		return p.graph.Reach(roots...)
	}
	roots = slices.Concat(roots, p.setUp, p.settings())
	variables := namesOf(filter(p.graph.Reach(roots...), func(d *cell.Decl) bool { return isVar(d) || p.isKept(d) }))
	touches := func(d *cell.Decl) bool {
		return d.Kind == token.FUNC && overlap(variables, slices.Collect(maps.Keys(p.graph.Refs(d))))
	}
	return p.graph.Reach(append(roots, filter(p.Program.Acting(), func(d *cell.Decl) bool {
		return !isVar(d) || len(variablesOf(d)) == 0 || !p.Short && slices.ContainsFunc(p.graph.Reach(d), touches)
	})...)...)
}
