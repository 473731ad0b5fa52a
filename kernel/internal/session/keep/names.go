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
	"github.com/takeaway/takeaway/kernel/internal/session/draft"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// resolved is a draft in which the identifiers that mean kept variables are renamed.
type resolved struct {
	*draft.Draft
	valid map[link]bool                           // which of the links that were tried still compile
	named map[*cell.Decl]map[string]cell.Position // the kept variables that each declaration names, and where first
	made  map[string]*made
}

// A made is a variable that the cell's statements make.
type made struct {
	typ      types.Type
	at       cell.Position // of the last statement that makes it
	firstUse cell.Position // in a declaration, if one follows it
}

// resolve drafts the declarations and func main, renames the identifiers that mean kept variables,
// and makes the graph exact.
//
// A restored variable becomes a package-level one. A variable that a statement makes stays local to
// func main, and the declarations that use its name follow it through a pointer. Its type is known
// only once the restored ones are renamed, so the renaming takes two rounds.
func (p *Plan) resolve(decls []*cell.Decl) error {
	p.resolved = resolved{Draft: draft.New(p.env, p.Imports()), valid: map[link]bool{}, named: map[*cell.Decl]map[string]cell.Position{}, made: map[string]*made{}}
	p.graph.Exact = map[*cell.Decl]cell.Refs{}
	var links []link
	for _, d := range append(slices.Clip(decls), p.Main) {
		if piece := p.Add(d); p.isKept(d) {
			links = append(links, p.Store.links(p.variable[d])...)
		} else {
			piece.Free = maps.Clone(d.Refs) // whether a variable's name means a package too is for rename to say
			maps.DeleteFunc(piece.Free, func(name string, _ []string) bool {
				return p.vars[name] != nil || slices.Contains(p.defined, name)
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
	p.rename()
	if err := p.openBlocks(); err != nil {
		return err
	}
	for _, statement := range p.statements() {
		for _, id := range definedBy(statement) {
			p.made[id.Name] = &made{typ: p.TypeOf(id), at: p.At(statement.Pos())}
		}
	}
	p.rename()
	return p.Check()
}

// rename gives each use of a kept variable its generated name, and notes what each piece uses.
func (p *Plan) rename() {
	for _, piece := range filter(p.Pieces, func(piece *draft.Piece) bool { return !p.isKept(piece.Decl) }) {
		exact, named := cell.Refs{}, map[string]cell.Position{}
		p.graph.Exact[piece.Decl], p.named[piece.Decl], piece.Free = exact, named, cell.Refs{}
		for _, u := range p.Uses(piece) {
			name, renamed := strings.CutPrefix(u.ID.Name, keptPrefix)
			older := piece.Decl != p.Main && slices.Contains(p.older[name], piece.Decl.Start())
			follows := piece.Decl != p.Main && slices.Contains(p.defined, name) && !slices.Contains(piece.Decl.Names, name)
			made, kept := p.made[name], p.Pkg.Scope().Lookup(keptPrefix+name)
			switch {
			case follows && made == nil: // in the first round
				continue
			case follows && spellVariable(made.typ) != "" && (p.Program.Find(name) != nil || p.meansVariable(u, made.typ, older)):
				p.follow(u.ID, piece.Decl.Kind)
				exact[followPrefix+name] = nil
				continue
			case renamed || !follows && kept != nil && p.vars[name] != nil && p.meansVariable(u, kept.Type(), older):
				if !renamed {
					p.Replace(u.ID, keptPrefix+name)
				}
				if _, seen := exact[name]; !seen {
					exact[name], named[name] = nil, p.At(u.ID.Pos())
				}
				continue
			case name == "main" && p.callsMain():
				p.Replace(u.ID, calledMain)
				exact[name] = nil
			case name == calledMain:
				exact["main"] = nil
			case p.vars[name] == nil:
				exact[name] = nil
			}
			piece.Free.Add(u.Refs())
			if p.vars[name] != nil || slices.Contains(p.defined, name) {
				p.Insert(u.ID.Pos(), "") // check again: it may need an import that it did not have
			}
		}
	}
}

// meansVariable reports whether a use means the kept variable of its name, whose type is t.
//
// A kept variable may have the name of a package or one of Go's own, as after list := list.New()
// or max := max(a, b). Running that cell again must work, and so must functions declared earlier.
// So the other meaning wins where the variable would make no sense, and in older code.
func (p *Plan) meansVariable(u draft.Use, t types.Type, older bool) bool {
	_, isFunc := t.Underlying().(*types.Signature)
	member, _, _ := types.LookupFieldOrMethod(t, true, p.Pkg, u.Member)
	if !older && (isFunc || !u.Called) && (member != nil || u.Member == "") {
		return true
	}
	if other := types.Universe.Lookup(u.ID.Name); other != nil {
		_, mustBeCalled := other.(*types.Builtin)
		return u.Member != "" || mustBeCalled && !u.Called
	}
	if !token.IsExported(u.Member) && !token.IsExported(u.ID.Name) {
		return true
	}
	imports, _ := program.Unit{Decls: []*cell.Decl{{Refs: u.Refs()}}}.ChooseImports(p.Imports(), p.env)
	return !slices.ContainsFunc(imports, func(imp cell.Import) bool {
		return imp.Name == "." || imp.Name != "_" && slices.Contains(p.env.Exports(imp.Path), u.Member)
	})
}

// findOlderUsers sets p.older, for the kept variables and for those that the cell makes.
func (p *Plan) findOlderUsers() {
	p.older = map[string][]cell.Position{}
	for name, v := range p.vars {
		p.older[name] = v.olderUsers
	}
	for _, statement := range p.statements() {
		for _, id := range definedBy(statement) {
			if _, known := p.older[id.Name]; known || p.Program.Find(id.Name) != nil {
				continue
			}
			p.older[id.Name] = nil
			for _, d := range p.graph.Decls {
				if refersTo(d, id.Name) && (!slices.Contains(p.cell.Decls, d) || compare(d.Start(), p.At(id.Pos())) < 0) {
					p.older[id.Name] = append(p.older[id.Name], d.Start())
				}
			}
		}
	}
}

// follow makes a declaration's use of a name mean the variable that a statement makes. Until that
// has run, it means the older variable if there is one of the same type.
func (p *Plan) follow(id *ast.Ident, within token.Token) {
	name := strings.TrimPrefix(id.Name, keptPrefix)
	typ := spellVariable(p.made[name].typ)
	if within == token.CONST || within == token.TYPE { // as in len(array), where a call may not stand
		p.Replace(id, "(*"+placePrefix+name+")")
	} else {
		p.Replace(id, "(*"+followPrefix+name+"())")
	}
	if p.Holds(followPrefix + name) {
		return
	}
	first, early := "nil", fmt.Sprintf("%s.Early(%q)", carryAlias, name)
	old := p.vars[name]
	if old != nil && old.typ == typ && p.Holds(name) && p.refusal(old).Cause == 0 {
		first = "&" + keptPrefix + name
	} else if v, ok := p.Pkg.Scope().Lookup(name).(*types.Var); ok && old == nil && p.Holds(name) && spellVariable(v.Type()) == typ {
		first = "&" + name
	}
	d := generated(fmt.Sprintf("var %s *%s = %s\nfunc %s() *%[2]s {\nif %[1]s == nil {\n%[5]s\n}\nreturn %[1]s\n}",
		placePrefix+name, typ.source(), first, followPrefix+name, early), followPrefix+name)
	p.graph.Decls, p.made[name].firstUse = append(p.graph.Decls, d), p.At(id.Pos())
	if p.Add(d); old != nil && first != "nil" {
		d.Refs[name], p.named[d] = nil, map[string]cell.Position{name: p.At(id.Pos())}
	}
}
