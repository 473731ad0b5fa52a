package cell

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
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

	// Statement, for a variable, is its line of the declaration as a statement.
	Statement Fragment

	nameAt map[string]int // each name's offset in the part that the user wrote first
}

// Text returns the declaration's source.
func (d *Decl) Text() string {
	var text strings.Builder
	for _, part := range d.Parts {
		text.WriteString(part.Text)
	}
	return text.String()
}

// IsInit reports whether d is a function that runs at the start of every cell.
func (d *Decl) IsInit() bool { return d.Acts && d.Kind == token.FUNC }

// Start returns the place of the declaration in its cell.
func (d *Decl) Start() Position { return d.Parts[d.firstWritten()].Position }

func (d *Decl) firstWritten() int {
	return max(slices.IndexFunc(d.Parts, func(part Fragment) bool { return part.Label != "" }), 0)
}

// Renamed returns d with a name that is no longer in the place of one of its own. Names stays as it is.
func (d *Decl) Renamed(name, to string) *Decl {
	renamed, at := *d, d.nameAt[name]
	renamed.Parts = slices.Clone(d.Parts)
	part := &renamed.Parts[d.firstWritten()]
	part.Text = part.Text[:at] + to + strings.Repeat(" ", len(name)-len(to)) + part.Text[at+len(name):]
	return &renamed
}

// Blanked returns d with _ in the place of one of its names.
func (d *Decl) Blanked(name string) *Decl {
	rest := d.Renamed(name, "_")
	rest.Names = slices.DeleteFunc(slices.Clone(d.Names), func(n string) bool { return n == name })
	return rest
}

// Without returns what is left of d when one of its names is forgotten, or nil.
// The variables of one call go together. A constant leaves a blank in its group.
func (d *Decl) Without(name string) *Decl {
	if d.Kind != token.CONST || len(d.Names) == 1 {
		return nil
	}
	return d.Blanked(name)
}

// Written returns a declaration whose text the kernel has put together.
func Written(at Position, text string, names ...string) *Decl {
	d := &Decl{Names: names, Parts: []Fragment{{at, text}}, Refs: Refs{}}
	file, _ := parser.ParseFile(token.NewFileSet(), "", filePrefix+text, 0) // the compiler will report any fault
	for _, node := range file.Decls {
		d.Refs.Add(refsOf(file, node))
	}
	return d
}

// declares adds names to a declaration whose first written part ends with the node.
func (p *parsed) declares(d *Decl, node ast.Node, names ...*ast.Ident) {
	if d.nameAt == nil {
		d.nameAt = map[string]int{}
	}
	start := p.offset(node.End()) - len(d.Parts[d.firstWritten()].Text)
	for _, id := range names {
		d.Names, d.nameAt[id.Name] = append(d.Names, id.Name), p.offset(id.Pos())-start
	}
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
	d := &Decl{Kind: token.FUNC, Parts: []Fragment{p.documented(node.Doc, node)}, Refs: refsOf(p.file, node.Type)}
	p.declares(d, node, node.Name)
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
	d := &Decl{Kind: token.CONST, Parts: []Fragment{p.documented(node.Doc, node)}, Refs: refsOf(p.file, node)}
	for _, spec := range node.Specs {
		p.declares(d, node, spec.(*ast.ValueSpec).Names...)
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
		d := &Decl{Kind: token.VAR, Parts: whole(spec.Doc), Refs: Refs{}, Acts: slices.ContainsFunc(spec.Values, acts), Statement: p.statement(spec)}
		p.declares(d, spec, spec.Names...)
		for _, e := range append([]ast.Expr{spec.Type}, spec.Values...) {
			if e != nil {
				d.Refs.Add(refsOf(p.file, e))
			}
		}
		return []*Decl{d}
	}
	return nil
}

func (p *parsed) statement(spec *ast.ValueSpec) Fragment {
	f := p.fragment(spec)
	f.Text = fmt.Sprintf("var /*line %s:%d:%d*/%s", f.Label, f.Line, f.Col, f.Text)
	return f
}

// separateVars makes "var a T = 1" and "var b T = 2" of "var a, b T = 1, 2".
func (p *parsed) separateVars(spec *ast.ValueSpec) []*Decl {
	var decls []*Decl
	for i, id := range spec.Names {
		d := &Decl{Kind: token.VAR, Names: []string{id.Name}, Parts: []Fragment{Generated("var "), p.fragment(id)}, Refs: Refs{}, Statement: p.statement(spec)}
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
