package keep

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/incell/carry"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/draft"
)

// Nothing at run time tells what a closure has captured, and its code ends with its process. So a
// func literal that may be kept is rewritten as a method value, which carry can save:
//
//	func() int { n++; return n }    becomes    (L{&n}.call)
//
//	type L struct{ n *int }
//	func (c L) call() int { (*c.n)++; return (*c.n) }
//
// L is named by a digest of that text. The store remembers it for as long as a kept value holds it,
// so the closure keeps its code when the function that made it is redefined.

// rewriteLiterals rewrites the func literals in the draft, but for those that are called on the spot.
// The compiler cannot inline them after that, so it does nothing if no kept variable could hold one.
func (p *Plan) rewriteLiterals() {
	p.literals = map[string]*cell.Decl{}
	kept, needed := p.Kept(), false
	for id, object := range p.Info.Defs { // a namesake of one errs on the safe side
		if object != nil && (strings.HasPrefix(id.Name, keptPrefix) || slices.Contains(kept, id.Name)) {
			needed = needed || mayHoldFunc(object.Type(), map[types.Type]bool{})
		}
	}
	local := p.LocalTypes()
	for _, piece := range slices.Clone(p.Pieces) {
		if !needed || hasFault(piece) {
			continue // of a fault, the compiler is to see what the user wrote
		}
		for _, node := range piece.Nodes {
			r := rewriter{p, piece, local, nil}
			if function, ok := node.(*ast.FuncDecl); ok && p.Info.Defs[function.Name] != nil {
				signature := p.Info.Defs[function.Name].Type().(*types.Signature)
				r.parameters = slices.Concat(slices.Collect(signature.RecvTypeParams().TypeParams()), slices.Collect(signature.TypeParams().TypeParams()))
			}
			r.rewrite(node, nil)
		}
	}
}

func mayHoldFunc(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return mayHoldFunc(field.Type(), seen) })
	case *types.Map:
		return mayHoldFunc(t.Key(), seen) || mayHoldFunc(t.Elem(), seen)
	case interface{ Elem() types.Type }:
		return mayHoldFunc(t.Elem(), seen)
	}
	_, isBasic := t.Underlying().(*types.Basic)
	return !isBasic
}

// A rewriter rewrites the literals in one declaration.
type rewriter struct {
	*Plan
	piece      *draft.Piece
	local      []string           // the types declared inside functions
	parameters []*types.TypeParam // of the declaration
}

// rewrite rewrites the literals inside a node, and the node's own uses of the captured objects.
func (r rewriter) rewrite(root ast.Node, captured []types.Object) {
	ast.PreorderStack(root, nil, func(node ast.Node, stack []ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if object := r.Info.Uses[node]; slices.Contains(captured, object) {
				r.Replace(node, reference(object, captured))
			}
		case *ast.FuncLit:
			return node == root || isCalled(node, stack) || !r.extract(node, captured)
		}
		return true
	})
}

// reference returns the Go for an object, in a literal that has captured some.
func reference(object types.Object, captured []types.Object) string {
	if c, ok := object.(*types.Const); ok {
		return constantSource(c)
	} else if slices.Contains(captured, object) {
		return "(*" + capturedName + "." + Explain(object.Name()) + ")"
	}
	return object.Name()
}

// constantSource spells out a constant, whose name means nothing outside its function.
func constantSource(c *types.Const) string {
	value := c.Val().ExactString()
	switch basic, _ := c.Type().(*types.Basic); {
	case c.Val().Kind() == constant.Float || basic == types.Typ[types.UntypedFloat]:
		value = "1.0*" + value // which may be a fraction
	case basic == types.Typ[types.UntypedRune]:
		value = `'\x00'+` + value
	}
	if typ := spell(c.Type()); typ.nameable() {
		return typ.source() + "(" + value + ")"
	}
	return "(" + value + ")"
}

// captures returns the variables and constants that a literal takes from around it. It reports
// false if the literal needs a type that cannot be named outside its function.
func (r rewriter) captures(literal *ast.FuncLit) (captured []types.Object, ok bool) {
	movable := func(t types.Type) bool { return spell(t).nameable() && !overlap(spell(t).ownNames(), r.local) }
	ok = len(r.parameters) == 0 || movable(r.Info.TypeOf(literal))
	for _, parameter := range r.parameters {
		ok = ok && parameter.Obj().Name() != "_"
	}
	for node := range ast.Preorder(literal) {
		id, _ := node.(*ast.Ident)
		object := r.Info.Uses[id]
		if object == nil || object.Parent() == nil || object.Pkg() != r.Pkg || slices.Contains(captured, object) ||
			literal.Pos() <= object.Pos() && object.Pos() < literal.End() || object.Parent() == r.Pkg.Scope() && !r.isLocalToCell(object) {
			continue
		}
		switch object.(type) {
		case *types.Var:
			captured, ok = append(captured, object), ok && movable(object.Type())
		case *types.Const:
			captured, ok = append(captured, object), ok && !overlap(spell(object.Type()).ownNames(), r.local)
		case *types.TypeName:
			_, isParameter := object.Type().(*types.TypeParam)
			ok = ok && isParameter
		}
	}
	return captured, ok
}

// isLocalToCell reports whether a literal captures a package-level variable, as it would if all the
// cells' statements were one function. A declared function, and a var that may be handed back, go by name.
func (r rewriter) isLocalToCell(object types.Object) bool {
	own := filter(r.taking, func(d *cell.Decl) bool { return slices.Contains(r.cell.Decls, d) })
	if r.piece.Decl != r.Main && !slices.Contains(own, r.piece.Decl) {
		return false
	}
	if name, kept := strings.CutPrefix(object.Name(), keptPrefix); kept {
		return !r.Store.isTaken(name)
	}
	return slices.Contains(own, r.Program.Find(object.Name()))
}

// extract turns a literal, inside one that has captured outer, into a declaration, if it can.
func (r rewriter) extract(literal *ast.FuncLit, outer []types.Object) bool {
	captured, ok := r.captures(literal)
	if !ok {
		return false
	}
	var fields, addresses, parameters, arguments string
	for _, object := range captured {
		if _, isVariable := object.(*types.Var); isVariable {
			fields += Explain(object.Name()) + " *" + spell(object.Type()).source() + "; "
			addresses += "&" + reference(object, outer) + ", "
		}
	}
	for _, parameter := range r.parameters {
		parameters += parameter.Obj().Name() + " " + spell(parameter.Constraint()).source() + ", "
		arguments += parameter.Obj().Name() + ", "
	}
	r.rewrite(literal, captured)
	from := literal.Type.Params.Pos()
	body := r.Place(from) + r.Cut(from, literal.End())

	name := fmt.Sprintf("%s%.6x", literalPrefix, sha256.Sum256([]byte(parameters+fields+body)))
	instance, value := name, carry.LiteralMethod
	text := fmt.Sprintf("type %s struct{ %s}\n", name, fields)
	if len(r.parameters) > 0 {
		// Generic code would wrap the method value in a closure of its own, unless it comes from an interface.
		instance, value = name+"["+arguments+"]", prefix+"bind()"
		signature := strings.TrimPrefix(spell(r.Info.TypeOf(literal)).source(), "func")
		text = fmt.Sprintf("type %s[%s] struct{ %s}\nfunc (%s %s) %s func%s { return interface{ %s%[7]s }(&%[4]s).%[8]s }\n",
			name, parameters, fields, capturedName, instance, value, signature, carry.LiteralMethod)
	} else {
		r.funcs = append(r.funcs, link{"Methods", spelling(mainPath + "." + name), carry.LiteralMethod})
	}
	text += fmt.Sprintf("func (%s %s) %s%s", capturedName, instance, carry.LiteralMethod, body)
	r.Replace(literal, fmt.Sprintf("(%s{%s}.%s)", instance, addresses, value))
	if !r.Holds(name) {
		r.Add(generated(text, name))
		r.literals[name] = cell.Written(r.At(literal.Pos()), variableNames(text), name)
	}
	return true
}
