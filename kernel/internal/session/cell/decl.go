package cell

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// A Decl is one top-level declaration, as small as it can be made: a group is
// split into its members, except for constants, which may count on iota.
// A Decl is never changed once it is made.
type Decl struct {
	Kind token.Token // CONST, VAR, TYPE or FUNC
	// Names holds what it declares. A method is "Type~Name", and a declaration
	// of only blank names is "_~" and a hash of its text.
	Names    []string
	Receiver string     // a method's type
	Parts    []Fragment // its text
	Refs     Refs
	// Acts is whether it does something without being used: an init function,
	// or a variable whose initialiser calls a function or may panic.
	Acts bool
	// Alias is whether it is a type that is another name for some other type.
	Alias bool
	// Stub, for a function, is the same with an empty body: all that is needed
	// to check code that uses it.
	Stub *Decl

	nameAt map[string]int // for constants, each name's offset in Parts[0]
}

// Text returns the declaration's source.
func (d *Decl) Text() string {
	var text strings.Builder
	for _, part := range d.Parts {
		text.WriteString(part.Text)
	}
	return text.String()
}

// Without returns what is left of d when one of its names is forgotten, or nil.
// The variables of one call go together. A constant leaves a blank in its group.
func (d *Decl) Without(name string) *Decl {
	at, isConst := d.nameAt[name]
	if !isConst || len(d.Names) == 1 {
		return nil
	}
	rest, part := *d, d.Parts[0]
	rest.Names = slices.DeleteFunc(slices.Clone(d.Names), func(n string) bool { return n == name })
	part.Text = part.Text[:at] + "_" + strings.Repeat(" ", len(name)-1) + part.Text[at+len(name):]
	rest.Parts = []Fragment{part}
	if len(rest.Names) == 0 {
		return nil
	}
	return &rest
}

// decls turns the file's declarations into Decls.
func (p *parsed) decls() []*Decl {
	var decls []*Decl
	for _, node := range p.file.Decls {
		switch node := node.(type) {
		case *ast.FuncDecl:
			decls = append(decls, p.funcDecl(node))
		case *ast.GenDecl:
			if node.Tok == token.CONST {
				decls = append(decls, p.constDecl(node))
				continue
			}
			for _, spec := range node.Specs {
				decls = append(decls, p.specDecls(node, spec)...)
			}
		}
	}
	for _, d := range decls {
		d.Names = slices.DeleteFunc(d.Names, func(name string) bool { return name == "_" })
		if len(d.Names) == 0 {
			d.Names = []string{fmt.Sprintf("_~%.3x", sha256.Sum256([]byte(d.Text())))}
		}
	}
	return decls
}

func (p *parsed) funcDecl(node *ast.FuncDecl) *Decl {
	name := node.Name.Name
	d := &Decl{Kind: token.FUNC, Names: []string{name}, Parts: []Fragment{p.documented(node.Doc, node)}, Refs: refsOf(p.file, node.Type)}
	switch {
	case node.Recv != nil && len(node.Recv.List) > 0:
		d.Receiver = typeName(node.Recv.List[0].Type)
		d.Names[0] = d.Receiver + "~" + name
		d.Refs.Add(refsOf(p.file, node.Recv))
	case name == "init":
		d.Acts = true
	case strings.HasPrefix(name, "init_") && node.Type.Params.NumFields() == 0:
		d.Acts = true
		d.Parts = append(d.Parts, Generated("\nfunc init() { "+name+"() }"))
	}
	if node.Body != nil {
		d.Stub = &Decl{Kind: d.Kind, Names: d.Names, Receiver: d.Receiver, Refs: maps.Clone(d.Refs),
			Parts: []Fragment{p.between(node.Pos(), node.Body.Pos()), Generated("{ for {} }")}}
		d.Refs.Add(refsOf(p.file, node.Body))
	}
	return d
}

// typeName returns the T of a receiver such as *T[K, V].
func typeName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if id, ok := node.(*ast.Ident); ok {
			return id.Name
		}
	}
	return ""
}

func (p *parsed) constDecl(node *ast.GenDecl) *Decl {
	part := p.documented(node.Doc, node)
	d := &Decl{Kind: token.CONST, Parts: []Fragment{part}, Refs: refsOf(p.file, node), nameAt: map[string]int{}}
	start := p.offset(node.End()) - len(part.Text)
	for _, spec := range node.Specs {
		for _, id := range spec.(*ast.ValueSpec).Names {
			d.Names, d.nameAt[id.Name] = append(d.Names, id.Name), p.offset(id.Pos())-start
		}
	}
	return d
}

// specDecls splits one line of a var or type declaration.
func (p *parsed) specDecls(group *ast.GenDecl, spec ast.Spec) []*Decl {
	whole := func(doc *ast.CommentGroup) []Fragment {
		if !group.Lparen.IsValid() {
			return []Fragment{p.documented(group.Doc, group)}
		}
		return []Fragment{Generated(group.Tok.String() + " (\n"), p.documented(doc, spec), Generated("\n)")}
	}
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		return []*Decl{{Kind: token.TYPE, Names: []string{spec.Name.Name}, Parts: whole(spec.Doc), Refs: refsOf(p.file, spec), Alias: spec.Assign.IsValid()}}
	case *ast.ValueSpec:
		if len(spec.Names) > 1 && (len(spec.Values) == 0 || len(spec.Values) == len(spec.Names)) {
			return p.separateVars(spec)
		}
		d := &Decl{Kind: token.VAR, Parts: whole(spec.Doc), Refs: refsOf(p.file, spec), Acts: slices.ContainsFunc(spec.Values, acts)}
		for _, id := range spec.Names {
			d.Names = append(d.Names, id.Name)
		}
		return []*Decl{d}
	}
	return nil
}

// separateVars makes "var a T = 1" and "var b T = 2" of "var a, b T = 1, 2".
func (p *parsed) separateVars(spec *ast.ValueSpec) []*Decl {
	var decls []*Decl
	for i, id := range spec.Names {
		d := &Decl{Kind: token.VAR, Names: []string{id.Name}, Parts: []Fragment{Generated("var "), p.fragment(id)}, Refs: Refs{}}
		if spec.Type != nil {
			d.Parts = append(d.Parts, Generated(" "), p.fragment(spec.Type))
			d.Refs.Add(refsOf(p.file, spec.Type))
		}
		if len(spec.Values) > 0 {
			d.Parts = append(d.Parts, Generated(" = "), p.fragment(spec.Values[i]))
			d.Refs.Add(refsOf(p.file, spec.Values[i]))
			d.Acts = acts(spec.Values[i])
		}
		decls = append(decls, d)
	}
	return decls
}

// acts reports whether evaluating e might call a function, block or panic.
func acts(e ast.Expr) bool {
	found := false
	ast.Inspect(e, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr, *ast.IndexExpr, *ast.SliceExpr, *ast.TypeAssertExpr, *ast.StarExpr, *ast.SelectorExpr:
			found = true
		case *ast.UnaryExpr:
			found = found || node.Op == token.ARROW
		case *ast.BinaryExpr:
			found = found || node.Op == token.QUO || node.Op == token.REM
		}
		return !found
	})
	return found
}
