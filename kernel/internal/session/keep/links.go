package keep

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A link is something that a program must mention so that carry can find it there.
type link struct {
	field  string   // of carry.Program
	name   spelling // of a type, function or variable, or any code
	method string
}

func typeLink(typ spelling) link { return link{field: "Types", name: typ} }

// expression returns Go that compiles as long as the link means something.
func (l link) expression() spelling {
	switch l.field {
	case "Types":
		return "(*" + l.name + ")(nil)"
	case "Methods":
		return "(*(*" + l.name + ")(nil))." + spelling(l.method)
	case "Exported":
		if strings.HasSuffix(string(l.name), "()") {
			return "new(" + l.name + ")"
		}
		return "&" + l.name
	}
	return l.name
}

// element returns the link as an element of its field.
func (l link) element() string {
	switch l.field {
	case "Methods":
		return fmt.Sprintf("{%q, (*%s)(nil), func(p interface{}) interface{} { return (*p.(*%[2]s)).%[1]s }}", l.method, l.name.source())
	case "Funcs", "Exported":
		return fmt.Sprintf("{%q, %s}", string(l.name), l.expression().source())
	}
	return l.expression().source()
}

func distinct(links []link) []link {
	return slices.Compact(slices.SortedFunc(slices.Values(links), func(a, b link) int {
		return cmp.Or(cmp.Compare(a.field, b.field), cmp.Compare(a.name, b.name), cmp.Compare(a.method, b.method))
	}))
}

// links returns what a program must mention to restore v.
func (s Store) links(v *variable) []link {
	links := []link{typeLink(v.typ)}
	if v.image == nil {
		return links
	}
	for _, l := range v.image.Links {
		if links = append(links, s.code[l.Name]...); l.Field != "Code" {
			links = append(links, link{l.Field, spelling(l.Name), l.Method})
		}
	}
	return links
}

// declare returns the declaration that stands for a kept variable. It refers to all that restoring
// the variable takes, and to the variables that are restored with it.
func (s Store) declare(v *variable) *cell.Decl {
	typ := prefix + "unnameable"
	if v.typ.nameable() {
		typ = v.typ.source()
	}
	text := "var " + keptPrefix + v.name + " " + typ
	if isSetting(v.name) {
		text = "var _ " + typ
	}
	d := &cell.Decl{Names: []string{v.name}, Parts: []cell.Fragment{cell.Generated(text)}, Refs: cell.Refs{}}
	for _, l := range s.links(v) {
		for _, name := range l.name.ownNames() {
			d.Refs[name] = nil
		}
	}
	for _, other := range s.sharing(v) {
		d.Refs[other] = nil
	}
	return d
}

// try checks the draft with some links in it, to learn which of them compile.
func (p *Plan) try(links []link) error {
	links = filter(distinct(links), func(l link) bool { return !p.valid[l] && l.expression().nameable() })
	count := len(p.Pieces)
	for _, l := range links {
		p.Add(&cell.Decl{Parts: []cell.Fragment{cell.Generated("var _ = " + l.expression().source())}})
	}
	if err := p.Check(); err != nil {
		return err
	}
	for i, piece := range p.Pieces[count:] {
		// What was a function or a method may be a variable or a field by now.
		value := p.Info.Types[piece.Nodes[0].(*ast.GenDecl).Specs[0].(*ast.ValueSpec).Values[0]]
		p.valid[links[i]] = len(piece.Faults) == 0 && !value.Addressable() && value.Value == nil
	}
	p.Pieces = p.Pieces[:count]
	return nil
}

// ownLinks returns the links that the draft's own code calls for: the funcs that it takes as values,
// and the libraries' variables that it may get a pointer from. The second result is its library code.
//
// A library can put a value of an unexported type into an interface, as rand.NewSource does. No
// later cell can name that type, and the linker drops it, or its methods, unless code that makes
// such a value is linked. Whatever made it, this file led to it. So a later program that mentions
// each imported function, method, variable and type that this one uses has the type.
func (p *Plan) ownLinks() (funcs, exported, code []link) {
	for _, piece := range p.Pieces {
		piece.Inspect(func(node ast.Node, stack []ast.Node) bool {
			id, _ := node.(*ast.Ident)
			object := p.Info.Uses[id]
			if object == nil || object.Pkg() == nil && id.Name != "Error" {
				return true
			}
			value, imported := p.valueOf(id, object), p.IsImported(object)
			switch object := object.(type) {
			case *types.Func:
				selector, _ := stack[len(stack)-1].(*ast.SelectorExpr)
				method := p.Info.Selections[selector]
				if object.Signature().Recv() == nil {
					method = nil
				}
				if !isCalled(id, stack) {
					funcs = append(funcs, funcLink(value, object, method))
				}
				if imported && id.Name == "Default" && object.Signature().Params().Len() == 0 && !p.env.Foreign(object.Pkg().Path()) {
					exported = append(exported, link{field: "Exported", name: value + "()"}) // as log.Default()
				}
				// A call of an interface's method keeps that method in every type, the libraries' too.
				imported = object.Pkg() != p.Pkg || method != nil && types.IsInterface(method.Recv())
			case *types.Var:
				if value = "&" + value; imported {
					exported = append(exported, link{field: "Exported", name: value[1:]})
				}
			case *types.TypeName:
				value = typeLink(value).expression()
			default:
				return true
			}
			if imported {
				code = append(code, link{field: "Code", name: value})
			}
			return true
		})
	}
	// A kept variable may hold a library's error, or what its variable of the same type holds, though no cell names that.
	held, paths := map[spelling]bool{}, []string{}
	for _, t := range p.keptTypes() {
		walk(t, func(t types.Type) bool {
			named, _ := types.Unalias(t).(*types.Named)
			if pointer, ok := t.(*types.Pointer); ok {
				named, _ = pointer.Elem().(*types.Named)
			}
			library := named != nil && named.Obj().Pkg() != nil && named.Obj().Pkg() != p.Pkg
			if library && (t != named || types.IsInterface(t)) && spell(t).nameable() {
				if held[spell(t)] = true; !slices.Contains(p.Pkg.Imports(), named.Obj().Pkg()) {
					paths = append(paths, named.Obj().Pkg().Path())
				}
			}
			return !library
		})
	}
	packages := p.Pkg.Imports()
	if len(paths) > 0 {
		packages = slices.Concat(packages, p.env.Packages(paths))
	}
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if v, ok := pkg.Scope().Lookup(name).(*types.Var); ok && (strings.HasPrefix(name, "Err") || held[spell(v.Type())]) {
				exported = append(exported, link{field: "Exported", name: spellObject(v)})
			}
		}
	}
	return funcs, filter(exported, func(l link) bool { return l.name.nameable() }), code
}

// keptTypes returns the types of the variables that the run may save, and of their namesakes.
func (p *Plan) keptTypes() (found []types.Type) {
	kept := p.Kept()
	for id, object := range p.Info.Defs {
		if object != nil && (strings.HasPrefix(id.Name, keptPrefix) || slices.Contains(kept, id.Name)) {
			found = append(found, object.Type())
		}
	}
	return found
}

// walk visits a type, and if that returns true, the types of the values that it holds or points to.
func walk(t types.Type, visit func(types.Type) bool) {
	seen := map[types.Type]bool{}
	for queue := []types.Type{t}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] || !visit(queue[0]) {
			continue
		}
		seen[queue[0]] = true
		switch t := queue[0].Underlying().(type) {
		case *types.Struct:
			for field := range t.Fields() {
				queue = append(queue, field.Type())
			}
		case *types.Map:
			queue = append(queue, t.Key(), t.Elem())
		case interface{ Elem() types.Type }:
			queue = append(queue, t.Elem())
		}
	}
}

// valueOf spells what an identifier names, with its type arguments, or for a method with its receiver's type.
func (f *resolved) valueOf(id *ast.Ident, object types.Object) spelling {
	if method, ok := object.(*types.Func); ok && method.Signature().Recv() != nil {
		return "(" + spell(method.Signature().Recv().Type()) + ")." + spelling(id.Name)
	}
	name := spellObject(object)
	if instance, ok := f.Info.Instances[id]; ok {
		var arguments []string
		for t := range instance.TypeArgs.Types() {
			arguments = append(arguments, string(spell(t)))
		}
		name += spelling("[" + strings.Join(arguments, ", ") + "]")
	}
	return name
}

// funcLink returns the link for a function that is taken as a value, or for a method that is selected.
func funcLink(value spelling, function *types.Func, method *types.Selection) link {
	switch {
	case method == nil:
		return link{field: "Funcs", name: value}
	case method.Kind() == types.MethodExpr:
		return link{field: "Funcs", name: "(" + spell(method.Recv()) + ")." + spelling(function.Name())}
	case types.IsInterface(method.Recv()):
		return link{"Methods", spell(method.Recv()), function.Name()}
	}
	return link{"Methods", spell(function.Signature().Recv().Type()), function.Name()}
}

// isCalled reports whether a node, with any package, receiver or type arguments, is the function of a call.
func isCalled(node ast.Node, stack []ast.Node) bool {
	for _, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.CallExpr:
			return parent.Fun == node
		case *ast.ParenExpr, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr:
			node = parent
		default:
			return false
		}
	}
	return false
}
