package keep

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/draft"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// Generated names all start alike. Explain gives the user's names back in the compiler's messages.
const (
	prefix        = "_takeaway_"
	keptPrefix    = prefix + "kept_"    // a restored variable
	placePrefix   = prefix + "place_"   // the address of a variable that a statement makes
	followPrefix  = prefix + "follow_"  // the function that returns that address once there is one
	literalPrefix = prefix + "literal_" // the type that stands for a func literal
	capturedName  = prefix + "captured" // its receiver

	generatedPlace = "/*line " + program.GeneratedLabel + ":1*/"
)

// The packages that generated code calls.
const (
	CarryPackage = draft.Incell + "carry"
	ShowPackage  = draft.Incell + "show"
)

var carryAlias = draft.Alias(CarryPackage)

// generated returns a declaration that no user wrote.
func generated(text string, names ...string) *cell.Decl {
	return cell.Written(cell.Position{}, text, names...)
}

func isGenerated(name string) bool { return strings.HasPrefix(name, prefix) }

// Saves reports whether the run has any kept variables.
func (p *Plan) Saves() bool { return !p.alone && len(p.restored)+len(p.defined)+len(p.taking) > 0 }

// generate adds the code that restores, saves and shows, and returns the finished file.
func (p *Plan) generate() (program.Unit, error) {
	var links []link
	if p.Saves() {
		funcs, exported, code := p.ownLinks()
		if err := p.try(funcs); err != nil {
			return program.Unit{}, err
		}
		for _, v := range p.restored {
			funcs = append(funcs, p.Store.links(v)...)
		}
		links = filter(funcs, func(l link) bool { return p.valid[l] })
		p.code = distinct(append(code, filter(links, func(l link) bool { return l.field == "Code" })...))
		p.saveOnExit()
		p.rewriteLiterals()
		p.saveLast()
		p.restoreFirst(slices.Concat(links, exported, p.funcs))
	}
	statements := p.statements()
	p.defineKept(statements)
	if len(statements) > 0 {
		p.show(statements[len(statements)-1])
	}
	return p.Draft.Unit()
}

// restoreFirst restores the kept variables before any code can use them, and keeps the var
// declarations that the cell takes over once they are computed.
func (p *Plan) restoreFirst(links []link) {
	fields := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(p.restored)) {
		field := "Sharing"
		if _, needed := p.needed[name]; needed {
			field = "Needed"
		}
		if fields[field] += fmt.Sprintf("{%q, &%s}, ", name, keptPrefix+name); p.Store.isTaken(name) && !p.restored[name].changed {
			fields["Watched"] += fmt.Sprintf("%q, ", name)
		}
		if p.restored[name].edited {
			fields["Edited"] += fmt.Sprintf("%q, ", name)
		}
	}
	for _, name := range p.LocalTypes() {
		fields["Local"] += fmt.Sprintf("%q, ", name)
		if namesake, ok := p.Pkg.Scope().Lookup(name).(*types.TypeName); ok && isConcrete(namesake) && p.Holds(name) {
			links = append(links, typeLink(spellObject(namesake)))
		}
	}
	for _, l := range distinct(links) {
		fields[l.field] += l.element() + ", "
	}
	var text strings.Builder
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		fmt.Fprintf(&text, "%s: []%s{%s},\n", field, elementTypes[field], fields[field])
	}
	// Go computes the earliest variable that waits for no other. So the kept variables stand first,
	// and then this call. It goes through an interface, which hides what it mentions from that rule.
	restore := p.Add(generated(fmt.Sprintf(`type %[1]s struct{}
var _ = interface{ restore() bool }(%[1]s{}).restore()
func (%[1]s) restore() bool {
%[2]s.Restore(%[2]s.Program{Main: %[1]s{},
%[3]s})
return true
}`, prefix+"main", carryAlias, &text)))
	first := func(piece *draft.Piece) bool { return p.isKept(piece.Decl) || piece == restore }
	p.Pieces = append(filter(p.Pieces, first), filter(p.Pieces, func(piece *draft.Piece) bool { return !first(piece) })...)

	var last []string
	if names := p.reachedByInit(); len(names) > 0 {
		last = append(last, fmt.Sprintf("%s.Reload(%#v)", carryAlias, names))
	}
	for _, d := range p.taking {
		for _, name := range variablesOf(d) {
			last = append(last, p.define(name, p.Pkg.Scope().Lookup(name).Type(), true))
		}
	}
	if len(last) > 0 {
		p.Add(generated("func init() {\n" + strings.Join(last, "\n") + "\n}"))
	}
}

// elementTypes gives the type of the elements of each field of carry.Program.
var elementTypes = map[string]string{
	"Needed": carryAlias + ".Var", "Sharing": carryAlias + ".Var", "Exported": carryAlias + ".Var",
	"Funcs": carryAlias + ".Func", "Methods": carryAlias + ".Method",
	"Types": "interface{}", "Code": "interface{}", "Watched": "string", "Edited": "string", "Local": "string",
}

// reachedByInit returns the restored variables that the older init functions reach. Those run in every
// cell, but what they do to a variable must count once: so it is restored again after them.
func (p *Plan) reachedByInit() (names []string) {
	if slices.ContainsFunc(p.cell.Decls, (*cell.Decl).IsInit) {
		return nil
	}
	for _, d := range filter(p.graph.Reach(filter(p.graph.Decls, (*cell.Decl).IsInit)...), p.isKept) {
		if p.restored[d.Names[0]] != nil {
			names = append(names, d.Names[0])
		}
	}
	return names
}

// isConcrete reports whether an interface can hold a value of a declared type as it stands.
func isConcrete(name *types.TypeName) bool {
	named, ok := name.Type().(*types.Named)
	return ok && named.TypeParams() == nil && !types.IsInterface(named)
}

// saveLast saves the kept variables when func main, or the tests, have ended well.
func (p *Plan) saveLast() {
	body := p.mainBody()
	if testMain := p.Program.Find("TestMain"); p.Test && testMain != nil {
		body = p.Piece(testMain).Nodes[0].(*ast.FuncDecl).Body
	} else if p.Test {
		p.Add(generated(fmt.Sprintf("func TestMain(m *%s.M) {\nif m.Run() == 0 {\n%s.Save()\n}\n}", draft.Alias("testing"), carryAlias)))
		return
	}
	p.Insert(body.Lbrace+1, generatedPlace+"defer "+carryAlias+".Save();")
}

// saveOnExit saves them at os.Exit(0) too.
func (p *Plan) saveOnExit() {
	for _, piece := range p.Pieces {
		piece.Inspect(func(node ast.Node, _ []ast.Node) bool {
			if selector, ok := node.(*ast.SelectorExpr); ok && selector.Sel.Name == "Exit" && p.PackageOf(selector) == "os" {
				p.Replace(selector, carryAlias+".Exit("+types.ExprString(selector)+")")
			}
			return true
		})
	}
}
