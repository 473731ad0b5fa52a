package keep

import (
	"go/token"
	"go/types"
	"math"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// sift leaves in each declaration only the uses that mean a declaration or a kept variable.
//
// A kept variable may have the name of a package or one of Go's own, as after list := list.New()
// or max := max(a, b). Running that cell again must work, and so must functions declared earlier.
// So the older meaning wins where the variable would make no sense, and in the variable's elders.
func (p *Plan) sift(f *file, all []*declaration) error {
	isElder := func(d *declaration, name string) bool {
		if isMain(d) {
			return p.candidates[name] == nil
		}
		return d.at.Line < p.elders[name][d.at.Label]
	}
	mayBePackage := func(d *declaration, u use, n *namesake) bool {
		return p.isShortName(u.id.Name) && token.IsExported(u.member) && (isElder(d, u.id.Name) || !p.hasMember(u, n))
	}
	wanted := cell.Refs{}
	for _, d := range all {
		for _, u := range d.uses {
			if mayBePackage(d, u, nil) {
				wanted[u.id.Name] = append(wanted[u.id.Name], u.member)
			}
		}
	}
	packages, err := p.findPackages(wanted)
	if err != nil {
		return err
	}
	for _, d := range all {
		d.uses = slices.DeleteFunc(d.uses, func(u use) bool {
			name := u.id.Name
			if found := packages[name]; found != nil && mayBePackage(d, u, found) && found.has(u.member) {
				if !found.added {
					found.added = true
					f.addImports([]cell.Import{found.Import})
				}
				return true
			}
			other := f.info.Uses[u.id] // one of Go's own, or from a dot import
			_, isBuiltin := other.(*types.Builtin)
			return p.isShortName(name) && other != nil && other.Pkg() != f.pkg && (u.called || !isBuiltin && isElder(d, name))
		})
	}
	return nil
}

// elders are the declarations that used a name before it was that of a kept variable: for each
// cell's label, those above a line. Where they meant a package or one of Go's names, they still do.
type elders map[string]int

// findElders notes the elders of the candidates and of the variables that the cell defines.
func (p *Plan) findElders(f *file) {
	for name, v := range p.candidates {
		p.elders[name] = v.elders
	}
	for _, statement := range p.statements(f) {
		for _, id := range definedBy(statement) {
			if old := p.store.vars[id.Name]; old != nil {
				p.elders[id.Name] = old.elders
			} else if p.elders[id.Name] == nil && p.declared[id.Name] == nil {
				p.elders[id.Name] = p.usersOf(id.Name, f.at(id.Pos()))
			}
		}
	}
}

func (p *Plan) usersOf(name string, defined cell.Position) elders {
	found := elders{}
	for _, d := range p.input.Program.Decls() {
		if _, uses := d.Refs[name]; uses {
			for _, part := range d.Parts {
				found[part.Label] = math.MaxInt
			}
		}
	}
	found[defined.Label] = defined.Line
	return found
}

// isShortName reports whether a name is that of a kept variable, or is about to be, and of no declaration.
func (p *Plan) isShortName(name string) bool {
	return p.declared[name] == nil && (p.candidates[name] != nil || slices.Contains(p.defined, name))
}

// hasMember reports whether the variable in x.y has a field or method y. The type of one that this
// cell is the first to make is not yet known, so it may have a method of any of its namesake's types.
func (p *Plan) hasMember(u use, n *namesake) bool {
	var candidates []types.Type
	if v := p.candidates[u.id.Name]; v != nil {
		if pointer, ok := p.valid[nilPointer(v.typ)].(*types.Pointer); ok {
			candidates = append(candidates, pointer.Elem())
		}
	} else if n != nil && len(n.read) > 0 {
		for _, name := range n.read[0].Scope().Names() {
			if object, ok := n.read[0].Scope().Lookup(name).(*types.TypeName); ok && object.Exported() {
				candidates = append(candidates, object.Type())
			}
		}
	}
	return slices.ContainsFunc(candidates, func(t types.Type) bool {
		member, _, _ := types.LookupFieldOrMethod(t, true, nil, u.member)
		return member != nil
	})
}

// A namesake is a package that has the name of a kept variable.
type namesake struct {
	cell.Import
	read  []*types.Package // it, unless it cannot be read
	added bool
}

func (n *namesake) has(member string) bool {
	return len(n.read) == 0 || n.read[0].Scope().Lookup(member) != nil
}

func (p *Plan) findPackages(wanted cell.Refs) (map[string]*namesake, error) {
	if len(wanted) == 0 {
		return nil, nil
	}
	imports, err := p.env.Imports(program.Unit{Decls: []*cell.Decl{{Refs: wanted}}})
	found := map[string]*namesake{}
	for _, imp := range imports {
		if wanted[imp.Key()] != nil {
			found[imp.Key()] = &namesake{Import: imp, read: p.env.Packages([]string{imp.Path})}
		}
	}
	return found, err
}
