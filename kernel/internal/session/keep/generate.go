package keep

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// Generated names all start alike. Explain gives the user's names back in the compiler's messages.
const (
	prefix        = "_takeaway_"
	keptPrefix    = prefix + "kept_"   // a restored variable
	followPrefix  = prefix + "follow_" // the function that finds a variable that the cell defines
	placePrefix   = prefix + "place_"  // where that function last found it
	packagePrefix = prefix + "package"
	probeName     = prefix + "probe"

	generatedPlace = "/*line " + program.GeneratedLabel + ":1*/"
)

// The packages that generated code calls.
const (
	CarryPackage = library.Module + "/kernel/internal/incell/carry"
	ShowPackage  = library.Module + "/kernel/internal/incell/show"
)

var testName = regexp.MustCompile(`^(Test|Benchmark|Example|Fuzz)`)

// generate is the second pass. It adds the code that restores, saves and shows.
func (p *Plan) generate(f *file) {
	imported := len(p.packages.paths)
	statements := p.statements(f)
	if p.saves() {
		p.register(f, statements)
		p.restoreFirst(f)
		p.saveLast(f)
	}
	if len(statements) > 0 {
		p.show(f, statements[len(statements)-1])
	}
	f.addImports(p.packages.imports()[imported:])
}

// saves reports whether the run has any kept variables.
func (p *Plan) saves() bool { return len(p.restored)+len(p.defined) > 0 }

func (p *Plan) carry() string { return p.packages.name(CarryPackage) }

// register makes each variable a kept one as soon as its := has run.
func (p *Plan) register(f *file, statements []ast.Stmt) {
	last := map[string]spelling{}
	for _, statement := range statements {
		for _, id := range definedBy(statement) {
			last[id.Name] = typeOf(f, id)
		}
	}
	for i, statement := range statements {
		if i > 0 {
			f.insert(statement.Pos(), generatedPlace+p.carry()+".Fence();")
		}
		for _, id := range definedBy(statement) {
			f.insert(statement.End(), fmt.Sprintf("; %s.Define(%q, &%[2]s, %q)", p.carry(), id.Name, string(typeOf(f, id))))
			if _, followed := p.followed[id.Name]; followed && last[id.Name] != "" {
				f.insert(statement.End(), "; "+placePrefix+id.Name+" = nil")
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.followed)) {
		if last[name] == "" {
			continue // the compiler will say what is wrong
		}
		declared := "nil"
		if isVar(f.pkg.Scope().Lookup(name)) {
			declared = "&" + name
		}
		f.append(fmt.Sprintf(followTemplate, placePrefix+name, followPrefix+name, p.packages.source(last[name]), p.carry(), name, declared))
	}
}

const followTemplate = `var %[1]s *%[3]s
func %[2]s() *%[3]s {
	if %[1]s == nil {
		%[1]s = %[4]s.Current[%[3]s](%[5]q, %[6]s)
	}
	return %[1]s
}
`

func isVar(object types.Object) bool {
	_, ok := object.(*types.Var)
	return ok
}

// typeOf spells the type of a variable, or returns "" if it is unknown or cannot be named.
func typeOf(f *file, id *ast.Ident) spelling {
	if object := f.info.ObjectOf(id); object != nil {
		for _, t := range []types.Type{object.Type(), types.Unalias(object.Type())} {
			if s := spell(t); s.nameable() {
				return s
			}
		}
	}
	return ""
}

// restoreFirst restores the kept variables before any code can use them.
func (p *Plan) restoreFirst(f *file) {
	var needed, sharing []string
	var pointers, code []spelling
	ownAnchors, libraryAnchors := p.anchors(f)
	for _, name := range slices.Sorted(maps.Keys(p.restored)) {
		if _, ok := p.needed[name]; ok {
			needed = append(needed, varLiteral(name, keptPrefix+name))
		} else {
			sharing = append(sharing, varLiteral(name, keptPrefix+name))
		}
		morePointers, moreCode, anchors := p.store.links(p.restored[name])
		pointers, code = append(pointers, morePointers...), append(code, moreCode...)
		for _, anchor := range anchors {
			if p.isValid(anchor) && len(anchor.ownNames()) == 0 {
				libraryAnchors = append(libraryAnchors, anchor[1:])
			}
		}
	}
	invalid := func(link spelling) bool { return !p.isValid(link) }
	pointers, code = slices.DeleteFunc(pointers, invalid), slices.DeleteFunc(code, invalid)
	p.code = distinct(slices.Concat(code, libraryCode(f)))

	var local []string
	for _, name := range localTypes(f) {
		local = append(local, fmt.Sprintf("%q", name))
		if namesake, ok := f.pkg.Scope().Lookup(name).(*types.TypeName); ok && isConcrete(namesake) {
			pointers = append(pointers, nilPointer(spellObject(namesake)))
		}
	}
	anchorList := func(anchors []spelling) string {
		var items []string
		for _, anchor := range distinct(anchors) {
			items = append(items, varLiteral(string(anchor), p.packages.source(anchor)))
		}
		return p.varList(items)
	}
	restore := func(anchors []spelling) string {
		return fmt.Sprintf("%s.Restore(%[1]s.Program{\nMain: %s{},\nNeeded: %s,\nSharing: %s,\nAnchors: %s,\nTypes: %s,\nCode: %s,\nLocal: %s,\n})",
			p.carry(), prefix+"main", p.varList(needed), p.varList(sharing), anchorList(anchors),
			p.anyList(pointers), p.anyList(code), "[]string{"+strings.Join(local, ", ")+"}")
	}

	f.append("type " + prefix + "main struct{}\n")
	if len(p.early) > 0 {
		// Go initialises this first, since it comes first and needs no variable that has a value.
		f.prepend("var _ = " + restore(libraryAnchors) + "\n")
		f.append(fmt.Sprintf("func init() { %s.Anchor(%s) }\n", p.carry(), anchorList(ownAnchors)))
	} else {
		f.append("func init() {\n" + restore(append(ownAnchors, libraryAnchors...)) + "\n}\n")
	}
}

func distinct(list []spelling) []spelling { return slices.Compact(slices.Sorted(slices.Values(list))) }

func varLiteral(name, variable string) string {
	return fmt.Sprintf("{Name: %q, Pointer: &%s}", name, variable)
}

func (p *Plan) varList(items []string) string {
	return "[]" + p.carry() + ".Var{" + strings.Join(items, ", ") + "}"
}

func (p *Plan) anyList(items []spelling) string {
	var sources []string
	for _, item := range distinct(items) {
		sources = append(sources, p.packages.source(item))
	}
	return "[]any{" + strings.Join(sources, ", ") + "}"
}

// saveLast saves the kept variables on each way to a successful end.
func (p *Plan) saveLast(f *file) {
	entry := f.function("main")
	if p.input.Test {
		entry = f.function("TestMain")
	}
	if entry != nil {
		f.insert(entry.Body.Lbrace+1, generatedPlace+"defer "+p.carry()+".Save();")
	} else if p.input.Test {
		f.append(fmt.Sprintf("func TestMain(m *%s.M) {\nif m.Run() == 0 {\n%s.Save()\n}\n}\n", p.packages.name("testing"), p.carry()))
	}
	for node := range ast.Preorder(f.syntax) {
		if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name == "Exit" && f.packageOf(selector) == "os" {
			f.replace(selector, p.carry()+".Exit("+types.ExprString(selector)+")")
		}
	}
}

// packageOf returns the path of the package that x.y takes y from, or "".
func (f *file) packageOf(e ast.Expr) string {
	selector, ok := ast.Unparen(e).(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	if id, ok := selector.X.(*ast.Ident); ok {
		if name, ok := f.info.Uses[id].(*types.PkgName); ok {
			return name.Imported().Path()
		}
	}
	return ""
}
