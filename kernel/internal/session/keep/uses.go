package keep

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A use is an identifier that is not declared inside a function.
type use struct {
	id     *ast.Ident
	member string // the y of x.y
	called bool
}

// usesIn returns the uses within a declaration.
func (f *file) usesIn(declaration ast.Node) (uses []use) {
	ast.PreorderStack(declaration, nil, func(node ast.Node, stack []ast.Node) bool {
		id, ok := node.(*ast.Ident)
		if !ok || !f.isFree(id) {
			return true
		}
		u := use{id: id}
		switch parent := stack[len(stack)-1].(type) {
		case *ast.SelectorExpr:
			if parent.Sel == id {
				return true
			}
			u.member = parent.Sel.Name
		case *ast.CallExpr:
			u.called = parent.Fun == id
		case *ast.KeyValueExpr:
			if parent.Key == id && !hasValueKeys(f.info.TypeOf(stack[len(stack)-2].(ast.Expr))) {
				return true
			}
		}
		uses = append(uses, u)
		return true
	})
	return uses
}

func (f *file) isFree(id *ast.Ident) bool {
	if object := f.info.Uses[id]; object != nil {
		_, isPackage := object.(*types.PkgName)
		return isPackage || object.Parent() == f.pkg.Scope() || object.Parent() == types.Universe || isImported(f, object)
	}
	_, declares := f.info.Defs[id]
	// The checker passes over parts of an expression that has an undefined name; the parser does not.
	return !declares && (id.Obj == nil || id.Obj == f.syntax.Scope.Lookup(id.Name))
}

// hasValueKeys reports whether the keys of a composite literal are expressions, not fields.
func hasValueKeys(literal types.Type) bool {
	if literal == nil {
		return false
	}
	switch t := literal.Underlying().(type) {
	case *types.Pointer:
		return hasValueKeys(t.Elem())
	case *types.Map, *types.Slice, *types.Array:
		return true
	}
	return false
}

// A declaration is a function, or one line of a const, var or type declaration.
type declaration struct {
	node   ast.Node
	names  []string // through which other code reaches it; a method is reached through its type
	at     cell.Position
	uses   []use
	atInit bool // it runs before main
	entry  bool // it runs though nothing in the file calls it
}

func (f *file) declarations(test bool) (all []*declaration) {
	add := func(node ast.Node, names ...*ast.Ident) *declaration {
		d := &declaration{node: node, at: f.at(names[0].Pos()), uses: f.usesIn(node)}
		for _, name := range names {
			d.names = append(d.names, name.Name)
		}
		all = append(all, d)
		return d
	}
	for _, decl := range f.syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			d := add(decl, decl.Name)
			if decl.Recv != nil {
				d.names = receiverNames(decl.Recv)
				continue
			}
			d.atInit = decl.Name.Name == "init"
			d.entry = decl.Name.Name == "main" || test && testName.MatchString(decl.Name.Name) || exportedToC(decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					add(spec, spec.Name)
				case *ast.ValueSpec:
					add(spec, spec.Names...).atInit = decl.Tok == token.VAR && len(spec.Values) > 0
				}
			}
		}
	}
	return all
}

func receiverNames(receiver *ast.FieldList) []string {
	for _, field := range receiver.List {
		for node := range ast.Preorder(field.Type) {
			if id, ok := node.(*ast.Ident); ok {
				return []string{id.Name}
			}
		}
	}
	return nil
}

func exportedToC(fn *ast.FuncDecl) bool {
	return fn.Doc != nil && slices.ContainsFunc(fn.Doc.List, func(c *ast.Comment) bool { return c.Text == "//export "+fn.Name.Name })
}

// reach returns the roots and all that they may run, the nearest first.
func (p *Plan) reach(all []*declaration, isRoot func(*declaration) bool) (reached []*declaration) {
	providers, seen := map[string][]*declaration{}, map[*declaration]bool{}
	visit := func(d *declaration) {
		if !seen[d] {
			seen[d], reached = true, append(reached, d)
		}
	}
	for _, d := range all {
		for _, name := range d.names {
			providers[name] = append(providers[name], d)
		}
		if isRoot(d) {
			visit(d)
		}
	}
	visited := map[string]bool{}
	for i := 0; i < len(reached); i++ {
		for _, u := range reached[i].uses {
			if visited[u.id.Name] {
				continue
			}
			visited[u.id.Name] = true
			names := []string{u.id.Name}
			if v := p.candidates[u.id.Name]; v != nil {
				names = p.store.ownNames(v)
			}
			for _, name := range names {
				for _, d := range providers[name] {
					visit(d)
				}
			}
		}
	}
	return reached
}

func isMain(d *declaration) bool { return d.entry && slices.Contains(d.names, "main") }
