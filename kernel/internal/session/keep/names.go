package keep

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// resolve drafts the declarations and func main, renames the identifiers that mean kept variables,
// and makes the graph exact.
//
// A restored variable becomes a package-level one. A variable that a statement makes stays local to
// func main, and the declarations that use its name follow it through a pointer. Its type is known
// only once the restored ones are renamed, so the renaming takes two rounds.
func (p *Plan) resolve(decls []*cell.Decl) error {
	p.draft, p.graph.Exact = &draft{valid: map[link]bool{}, followers: map[string]spelling{}, firstUse: map[string]cell.Position{}, madeAt: map[string]cell.Position{}}, map[*cell.Decl]cell.Refs{}
	var links []link
	for _, d := range append(slices.Clip(decls), p.Main) {
		if piece := p.add(d); p.isKept(d) {
			links = append(links, p.Store.links(p.variable[d])...)
		} else {
			piece.free = maps.Clone(d.Refs) // whether a variable's name means a package too is for rename to say
			maps.DeleteFunc(piece.free, func(name string, _ []string) bool {
				return p.Store.vars[name] != nil || slices.Contains(p.defined, name)
			})
		}
	}
	if err := p.try(links); err != nil {
		return err
	}
	if err := p.checkDefinitions(); err != nil {
		return err
	}
	p.findOlderUsers()
	if p.rename(nil); len(p.defined) == 0 {
		return p.check()
	}
	if err := p.openBlocks(); err != nil {
		return err
	}
	made := map[string]types.Type{}
	for _, statement := range p.statements() {
		for _, id := range definedBy(statement) {
			made[id.Name], p.madeAt[id.Name] = p.typeOf(id), p.at(statement.Pos())
		}
	}
	p.rename(made)
	return p.check()
}

// A use is an identifier that is not declared inside a function.
type use struct {
	id       *ast.Ident
	member   string // the y of x.y
	called   bool
	constant bool // it stands in a const or type declaration, as in len(array)
}

func (f *draft) usesIn(piece *piece) (uses []use) {
	piece.inspect(func(node ast.Node, stack []ast.Node) bool {
		id, ok := node.(*ast.Ident)
		if !ok || !f.isFree(id) {
			return true
		}
		u := use{id: id, constant: piece.decl.Kind == token.CONST || piece.decl.Kind == token.TYPE}
		switch parent := stack[len(stack)-1].(type) {
		case *ast.SelectorExpr:
			if parent.Sel == id {
				return true
			}
			u.member = parent.Sel.Name
		case *ast.CallExpr:
			u.called = parent.Fun == id
		case *ast.KeyValueExpr:
			if parent.Key == id && hasFields(f.info.TypeOf(stack[len(stack)-2].(ast.Expr))) {
				return true
			}
		}
		uses = append(uses, u)
		return true
	})
	return uses
}

func (f *draft) isFree(id *ast.Ident) bool {
	if object := f.info.Uses[id]; object != nil {
		_, isPackage := object.(*types.PkgName)
		return isPackage || object.Parent() == f.pkg.Scope() || object.Parent() == types.Universe || f.isImported(object)
	}
	// The checker passes over parts of an expression that has an undefined name; the parser does not.
	_, declares := f.info.Defs[id]
	return !declares && (id.Obj == nil || f.pkg.Scope().Lookup(id.Name) != nil && id.Obj.Pos() == f.pkg.Scope().Lookup(id.Name).Pos())
}

func (f *draft) isImported(object types.Object) bool {
	return object.Pkg() != nil && object.Pkg() != f.pkg && object.Parent() == object.Pkg().Scope()
}

// hasFields reports whether the keys of a composite literal are fields, as far as can be told.
func hasFields(literal types.Type) bool {
	if literal == nil {
		return true
	}
	switch t := literal.Underlying().(type) {
	case *types.Pointer:
		return hasFields(t.Elem())
	case *types.Struct, *types.Basic:
		return true
	}
	return false
}

// rename gives each use of a kept variable its generated name, and notes what each piece uses.
// Made holds the types of the variables that the statements make, or is nil if they are not yet known.
func (p *Plan) rename(made map[string]types.Type) {
	for _, piece := range filter(p.pieces, func(piece *piece) bool { return !p.isKept(piece.decl) }) {
		exact := cell.Refs{}
		p.graph.Exact[piece.decl], piece.free, piece.variables = exact, cell.Refs{}, map[string]cell.Position{}
		for _, u := range p.usesIn(piece) {
			name, renamed := strings.CutPrefix(u.id.Name, keptPrefix)
			older := piece.decl != p.Main && slices.Contains(p.older[name], piece.decl.Start())
			follows := piece.decl != p.Main && slices.Contains(p.defined, name) && !slices.Contains(piece.decl.Names, name)
			kept := p.pkg.Scope().Lookup(keptPrefix + name)
			switch {
			case follows && made == nil:
				continue
			case follows && made[name] != nil && spellVariable(made[name]) != "" && (p.Program.Find(name) != nil || p.meansVariable(u, made[name], older)):
				p.follow(u, spellVariable(made[name]))
				exact[followPrefix+name] = nil
				continue
			case renamed || !follows && kept != nil && p.meansVariable(u, kept.Type(), older):
				if !renamed {
					p.replace(u.id, keptPrefix+name)
				}
				if _, seen := exact[name]; !seen {
					exact[name], piece.variables[name] = nil, p.at(u.id.Pos())
				}
				continue
			case name == "main" && p.callsMain():
				p.replace(u.id, calledMain)
				exact[name] = nil
			case name == calledMain:
				exact["main"] = nil
			case p.Store.vars[name] == nil:
				exact[name] = nil
			}
			piece.free.Add(refsOf(u))
			if p.Store.vars[name] != nil || slices.Contains(p.defined, name) {
				p.insert(u.id.Pos(), "") // check again: it may need an import that it did not have
			}
		}
	}
}

func refsOf(u use) cell.Refs { return cell.Refs{u.id.Name: strings.Fields(u.member)} }

// meansVariable reports whether a use means the kept variable of its name, whose type is t.
//
// A kept variable may have the name of a package or one of Go's own, as after list := list.New()
// or max := max(a, b). Running that cell again must work, and so must functions declared earlier.
// So the other meaning wins where the variable would make no sense, and in older code.
func (p *Plan) meansVariable(u use, t types.Type, older bool) bool {
	_, isFunc := t.Underlying().(*types.Signature)
	member, _, _ := types.LookupFieldOrMethod(t, true, p.pkg, u.member)
	if !older && (isFunc || !u.called) && (member != nil || u.member == "") {
		return true
	}
	if other := types.Universe.Lookup(u.id.Name); other != nil {
		_, mustBeCalled := other.(*types.Builtin)
		return u.member != "" || mustBeCalled && !u.called
	}
	if !token.IsExported(u.member) && !token.IsExported(u.id.Name) {
		return true
	}
	imports, _ := program.Unit{Decls: []*cell.Decl{{Refs: refsOf(u)}}}.ChooseImports(p.Imports(), p.env)
	return !slices.ContainsFunc(imports, func(imp cell.Import) bool {
		return imp.Name == "." || imp.Name != "_" && slices.Contains(p.env.Exports(imp.Path), u.member)
	})
}

// findOlderUsers sets p.older, for the kept variables and for those that the cell makes.
func (p *Plan) findOlderUsers() {
	p.older = map[string][]cell.Position{}
	for name, v := range p.Store.vars {
		p.older[name] = v.olderUsers
	}
	for _, statement := range p.statements() {
		for _, id := range definedBy(statement) {
			if _, known := p.older[id.Name]; known || p.Program.Find(id.Name) != nil {
				continue
			}
			p.older[id.Name] = nil
			for _, d := range p.graph.Decls {
				if refersTo(d, id.Name) && (!slices.Contains(p.cell.Decls, d) || compare(d.Start(), p.at(id.Pos())) < 0) {
					p.older[id.Name] = append(p.older[id.Name], d.Start())
				}
			}
		}
	}
}

// follow makes a declaration's use of a name mean the variable that a statement makes. Until that
// has run, it means the older variable if there is one of the same type.
func (p *Plan) follow(u use, typ spelling) {
	name := u.id.Name
	if u.constant {
		p.replace(u.id, "(*"+placePrefix+name+")")
	} else {
		p.replace(u.id, "(*"+followPrefix+name+"())")
	}
	if p.followers[name] != "" {
		return
	}
	p.followers[name] = typ
	first, early := "nil", fmt.Sprintf("%s.Early(%q)", alias(CarryPackage), name)
	if p.alone {
		early = fmt.Sprintf("panic(%q)", usedEarly(name))
	}
	old := p.Store.vars[name]
	if old != nil && old.typ == typ && p.refusal(old).Cause == 0 {
		first = "&" + keptPrefix + name
	} else if v, ok := p.pkg.Scope().Lookup(name).(*types.Var); ok && spellVariable(v.Type()) == typ {
		first = "&" + name
	}
	d := generated(fmt.Sprintf("var %s *%s = %s\nfunc %s() *%[2]s {\nif %[1]s == nil {\n%[5]s\n}\nreturn %[1]s\n}",
		placePrefix+name, typ.source(), first, followPrefix+name, early), followPrefix+name)
	p.graph.Decls, p.firstUse[name] = append(p.graph.Decls, d), p.at(u.id.Pos())
	if piece := p.add(d); old != nil && first != "nil" {
		d.Refs[name], piece.variables = nil, map[string]cell.Position{name: p.firstUse[name]}
	}
}
