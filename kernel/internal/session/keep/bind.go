package keep

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// bind is the first pass. It decides which kept variables to restore, refuses those that cannot
// be, and renames the identifiers that mean them.
//
// A restored variable becomes a package-level one. A variable that the cell defines stays local to
// main, and declarations that use its name follow it through a function.
func (p *Plan) bind(f *file) error {
	all := f.declarations(p.input.Test)
	p.findElders(f)
	if err := p.sift(f, all); err != nil {
		return err
	}
	if err := p.checkDefinitions(f, all); err != nil {
		return err
	}
	p.findEarly(all)
	reached := p.reach(all, func(d *declaration) bool { return d.atInit || d.entry || p.input.Unseen })
	for i, d := range slices.Concat(reached, slices.DeleteFunc(all, func(d *declaration) bool { return slices.Contains(reached, d) })) {
		for _, u := range d.uses {
			if err := p.bindUse(f, d, u, i < len(reached)); err != nil {
				return err
			}
		}
	}

	var text strings.Builder
	maps.DeleteFunc(p.idle, func(name string, _ *variable) bool { return p.restored[name] != nil })
	for _, vars := range []map[string]*variable{p.restored, p.idle} {
		for _, name := range slices.Sorted(maps.Keys(vars)) {
			fmt.Fprintf(&text, "var %s %s\n", keptPrefix+name, p.packages.source(vars[name].typ))
		}
	}
	f.addImports(p.packages.imports())
	f.append(text.String())
	return nil
}

func (p *Plan) findEarly(all []*declaration) {
	usesKept := func(d *declaration) bool {
		return slices.ContainsFunc(d.uses, func(u use) bool { return p.candidates[u.id.Name] != nil || p.follows(d, u) })
	}
	if !slices.ContainsFunc(p.reach(all, func(d *declaration) bool { return d.atInit }), usesKept) {
		return
	}
	for _, root := range all {
		if root.atInit && slices.ContainsFunc(p.reach(all, func(d *declaration) bool { return d == root }), usesKept) {
			p.early = append(p.early, root.names...)
		}
	}
}

// follows reports whether a use means the variable that one of this cell's statements defines.
func (p *Plan) follows(d *declaration, u use) bool {
	return slices.Contains(p.defined, u.id.Name) && !isMain(d) && !slices.Contains(d.names, u.id.Name)
}

func (p *Plan) bindUse(f *file, d *declaration, u use, runs bool) error {
	name, at := u.id.Name, f.at(u.id.Pos())
	v, reason := p.candidates[name], p.unusable[name]
	if p.follows(d, u) {
		f.replace(u.id, "(*"+followPrefix+name+"())")
		if _, seen := p.followed[name]; !seen {
			p.followed[name] = at
		}
		if runs && v != nil && reason == "" {
			p.restore(v) // the function may be called before the :=
		}
		return nil
	}
	if v == nil {
		return nil
	}
	f.replace(u.id, keptPrefix+name)
	switch {
	case reason != "" && (runs || d.at.Label == p.input.Cell.Source.Label || !p.isValid(nilPointer(v.typ))):
		return refusalError(at, v, reason)
	case !runs:
		p.idle[name] = v
	default:
		if _, seen := p.needed[name]; !seen {
			p.needed[name] = at
		}
		p.restore(v)
	}
	return nil
}

func (p *Plan) restore(v *variable) {
	for _, other := range p.store.sharing(v) {
		if p.candidates[other.name] != nil && p.unusable[other.name] == "" {
			p.restored[other.name] = other
		}
	}
}

// checkDefinitions refuses a := that could not mean what it seems to.
func (p *Plan) checkDefinitions(f *file, all []*declaration) error {
	for _, statement := range p.statements(f) {
		for labelled, ok := statement.(*ast.LabeledStmt); ok; labelled, ok = labelled.Stmt.(*ast.LabeledStmt) {
			if names := definedBy(labelled.Stmt); len(names) > 0 {
				return &cell.Error{Position: f.at(names[0].Pos()), Message: fmt.Sprintf(
					"%s cannot be kept from a := that has a label: put a semicolon after the label", names[0].Name)}
			}
		}
		for _, id := range definedBy(statement) {
			if d := p.declared[id.Name]; d != nil && d.Kind == token.TYPE {
				return &cell.Error{Position: f.at(id.Pos()), Message: fmt.Sprintf(
					"%s is a type: give the variable another name, or forget the type with %%rm %[1]s", id.Name)}
			}
		}
	}
	for _, root := range all {
		if !root.atInit || root.at.Label != p.input.Cell.Source.Label || len(p.defined) == 0 {
			continue
		}
		for _, d := range p.reach(all, func(d *declaration) bool { return d == root }) {
			if i := slices.IndexFunc(d.uses, func(u use) bool { return p.follows(d, u) }); i >= 0 {
				what, advice := "func init runs", "call a function after the :="
				if _, isFunc := root.node.(*ast.FuncDecl); !isFunc {
					what, advice = "var "+root.names[0]+" is computed", "write "+root.names[0]+" := … instead"
				}
				return &cell.Error{Position: f.at(d.uses[i].id.Pos()), Message: fmt.Sprintf(
					"%s before the cell's statements, so it cannot use the %s that they make: %s", what, d.uses[i].id.Name, advice)}
			}
		}
	}
	return nil
}

// statements returns the cell's statements outside functions, which the file has in its func main.
func (p *Plan) statements(f *file) []ast.Stmt {
	bare := p.input.Cell.Bare
	if bare == nil {
		return nil
	}
	starts := map[cell.Position]bool{}
	for _, fragment := range bare.Statements {
		starts[fragment.Position] = true
	}
	var found []ast.Stmt
	var collect func([]ast.Stmt)
	collect = func(list []ast.Stmt) {
		for _, statement := range list {
			block, isBlock := statement.(*ast.BlockStmt)
			if at := f.at(statement.Pos()); starts[at] {
				found = append(found, statement)
			} else if isBlock {
				collect(block.List) // scope has put them there
			}
		}
	}
	collect(f.function("main").Body.List)
	return found
}

// definedBy returns the names on the left of a := statement.
func definedBy(statement ast.Stmt) (names []*ast.Ident) {
	if assignment, ok := statement.(*ast.AssignStmt); ok && assignment.Tok == token.DEFINE {
		for _, left := range assignment.Lhs {
			if id, ok := left.(*ast.Ident); ok && id.Name != "_" {
				names = append(names, id)
			}
		}
	}
	return names
}

// scope lets := make a name anew within one cell, by opening a block where Go would object, and
// returns the file for the second pass. A := with some names new means what it means in Go, unless
// the types of the others forbid that.
func (p *Plan) scope(first *file) (*file, error) {
	statements, edits := p.statements(first), first.edits
	anew := make([]bool, len(statements))
	for {
		first.edits = slices.Clone(edits)
		var reusing []int
		inScope, blocks := map[string]bool{}, 0
		for i, statement := range statements {
			names := definedBy(statement)
			isOld := func(id *ast.Ident) bool { return inScope[id.Name] }
			if slices.ContainsFunc(names, isOld) {
				if anew[i] || len(slices.DeleteFunc(slices.Clone(names), isOld)) == 0 {
					first.insert(statement.Pos(), generatedPlace+"{")
					inScope, blocks = map[string]bool{}, blocks+1
				} else {
					reusing = append(reusing, i)
				}
			}
			for _, id := range names {
				inScope[id.Name] = true
			}
		}
		if blocks > 0 {
			first.insert(first.function("main").Body.Rbrace, strings.Repeat("}", blocks))
		}
		second, err := check(first.edited(), p.env)
		if err != nil {
			return nil, err
		}
		checked := p.statements(second)
		i := slices.IndexFunc(reusing, func(i int) bool { return second.faulty(checked[i]) })
		if i < 0 {
			return second, nil
		}
		anew[reusing[i]] = true
	}
}
