package keep

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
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
// so the closure keeps its code when the function that made it is redefined. The notebook's own
// variables are not captured: they go by name, as in a declared function.

// rewriteLiterals rewrites the func literals in the draft, but for those that are called on the spot.
// The compiler cannot inline them after that, so unless it is needed for a setting, it does nothing
// if no kept variable could hold one.
func (p *Plan) rewriteLiterals(needed bool) {
	p.literals = map[string]*cell.Decl{}
	needed = needed || slices.ContainsFunc(p.keptTypes(), mayHoldFunc)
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

func mayHoldFunc(t types.Type) (may bool) {
	walk(t, func(t types.Type) bool {
		_, isFunc := t.Underlying().(*types.Signature)
		may = may || isFunc || types.IsInterface(t)
		return !may
	})
	return may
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
			} else if literal, inside := root.(*ast.FuncLit); inside && r.isMade(object) && r.goesByName(object, literal) {
				r.follow(node, token.FUNC)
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
			literal.Pos() <= object.Pos() && object.Pos() < literal.End() || r.goesByName(object, literal) {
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

// isMade reports whether an object is one of the notebook's variables whose name the cell's statements make.
func (r rewriter) isMade(object types.Object) bool {
	_, isVariable := object.(*types.Var)
	return isVariable && r.piece.Decl == r.Main && r.made[strings.TrimPrefix(object.Name(), keptPrefix)] != nil &&
		(object.Parent() == r.Pkg.Scope() || r.isDefined(object))
}

// goesByName reports whether a literal uses the latest object of a name, rather than the one that it
// finds. It cannot if the cell gives the name another type. In f := func() { f() } it means the older f.
func (r rewriter) goesByName(object types.Object, literal *ast.FuncLit) bool {
	if !r.isMade(object) {
		return object.Parent() == r.Pkg.Scope()
	}
	name := strings.TrimPrefix(object.Name(), keptPrefix)
	typ := spellVariable(object.Type())
	return typ != "" && typ == spellVariable(r.made[name].typ) && !slices.ContainsFunc(r.statements(), func(s ast.Stmt) bool {
		return s.Pos() <= literal.Pos() && literal.End() <= s.End() && slices.ContainsFunc(definedBy(s), func(id *ast.Ident) bool { return id.Name == name })
	})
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
