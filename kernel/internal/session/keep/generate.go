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
func (p *Plan) Saves() bool {
	return len(p.restored)+len(p.assigned)+len(p.defined)+len(p.taking) > 0
}

// Restores reports whether the run has any that earlier cells kept.
func (p *Plan) Restores() bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(p.restored)), func(v *variable) bool { return !v.waits && !isSetting(v.name) })
}

// generate adds the code that restores, saves and shows, and returns the finished file.
func (p *Plan) generate() (program.Unit, error) {
	if p.Short || p.Saves() {
		funcs, exported, code := p.ownLinks()
		if err := p.try(funcs); err != nil {
			return program.Unit{}, err
		}
		for _, v := range p.restored {
			funcs = append(funcs, p.Store.links(v)...)
		}
		links := filter(funcs, func(l link) bool { return p.valid[l] })
		p.code = distinct(append(code, filter(links, func(l link) bool { return l.field == "Code" })...))
		p.wrapCalls()
		p.keepAssigned()
		p.rewriteLiterals((p.Short || p.reserves) && p.recordSettings())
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

// restoreFirst arranges the start of the program. The kept variables are restored, and the settings
// made again. Then comes the code that runs in every cell: older vars, and later init functions. What
// those do to a kept variable or a setting must count once, so it is restored again after them. Between the two
// come the vars that the run may keep.
func (p *Plan) restoreFirst(links []link) {
	isLate := func(d *cell.Decl) bool {
		return isVar(d) && (slices.Contains(p.cell.Decls, d) || p.Short && slices.Contains(p.taking, d))
	}
	var early, inits []*cell.Decl
	for _, piece := range p.Pieces {
		if d := piece.Decl; d.IsInit() {
			inits = append(inits, d)
		} else if d.Acts && !isLate(d) {
			early = append(early, d)
		}
	}
	names := slices.Sorted(maps.Keys(p.restored))
	visible := filter(names, func(name string) bool { return p.vars[name] != nil })
	again := append(p.restoredFor(early), filter(names, func(name string) bool { return p.vars[name] == nil })...)
	records := p.Short || p.reserves
	reset := func(after []*cell.Decl) string {
		return callCarry("Replay", filter(visible, func(name string) bool { return len(after) > 0 && !registers(name) && p.replays(name) }))
	}

	// Go computes the earliest variable that waits for no other. A step goes through an interface,
	// which hides what it mentions from that rule.
	step := func(name string, code ...string) *draft.Piece {
		return p.Add(generated(fmt.Sprintf("type %s struct{}\nvar _ = interface{ run() bool }(%[1]s{}).run()\nfunc (%[1]s) run() bool {\n%s\nreturn true\n}",
			prefix+name, strings.Join(code, "\n"))))
	}
	ranks := map[*draft.Piece]int{
		step("main", p.start(links), callCarry("Restore", visible), callCarry("Replay", filter(visible, p.replays))): -1,
		step("own", callCarry("Restore", again), reset(early), fmt.Sprintf("%s.Record(%v)", carryAlias, records)):    1,
	}
	last := replayFlags(visible)
	if len(inits) > 0 {
		ranks[p.Add(generated("func init() { "+carryAlias+".Record(false) }"))] = -1
		if !overlap(inits, p.cell.Decls) {
			last = append(last, callCarry("Restore", p.restoredFor(inits)), reset(inits))
		}
		last = append(last, fmt.Sprintf("%s.Record(%v)", carryAlias, records))
	}
	before, after := p.defineTaken()
	if before != nil {
		ranks[step("watch", before...)] = 3
	}
	p.Add(generated("func init() {\n" + strings.Join(append(last, after...), "\n") + "\n}"))
	for _, piece := range p.Pieces {
		if p.isKept(piece.Decl) {
			ranks[piece] = -2
		} else if isLate(piece.Decl) && slices.Contains(p.cell.Decls, piece.Decl) && before != nil {
			ranks[piece] = 4
		} else if isLate(piece.Decl) {
			ranks[piece] = 2
		}
	}
	slices.SortStableFunc(p.Pieces, func(a, b *draft.Piece) int { return ranks[a] - ranks[b] })
}

// defineTaken returns the statements that define the vars which the run may keep: those to run before the
// cell's own vars, and those to run last. What its own do to an older var is a change that the cell makes.
func (p *Plan) defineTaken() (before, after []string) {
	computes := p.Short && slices.ContainsFunc(p.ownVars(), func(d *cell.Decl) bool { return d.Acts })
	for _, d := range p.taking {
		watched := !p.Short || !p.isForGood(d)
		for _, name := range variablesOf(d) {
			code := p.define(name, p.Pkg.Scope().Lookup(name).Type(), watched)
			if computes && watched && !slices.Contains(p.cell.Decls, d) {
				before = append(before, code)
			} else {
				after = append(after, code)
			}
		}
	}
	return before, after
}

func callCarry(function string, names []string) string {
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf("%s.%s(%#v...)", carryAlias, function, names)
}

// restoredFor returns the restored variables that some declarations reach.
func (p *Plan) restoredFor(decls []*cell.Decl) []string {
	return filter(namesOf(filter(p.graph.Reach(decls...), p.isKept)), func(name string) bool { return p.restored[name] != nil && !isSetting(name) })
}

// start returns the call that tells package carry about the program.
func (p *Plan) start(links []link) string {
	fields := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(p.restored)) {
		field, pointer := "Sharing", "&"+keptPrefix+name
		if _, needed := p.needed[name]; needed {
			field = "Needed"
		}
		if isSetting(name) {
			pointer = "&[][]interface{}{}"
		} else if p.vars[name] == nil {
			pointer = "&" + name // a saved value takes the place of what its var has computed
		}
		if fields[field] += fmt.Sprintf("{%q, %s}, ", name, pointer); p.restored[name].edited {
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
	text := fmt.Sprintf("%s.Start(%[1]s.Program{Main: %s{}, Patience: %d,\n", carryAlias, prefix+"main", p.patience())
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		text += fmt.Sprintf("%s: []%s{%s},\n", field, elementTypes[field], fields[field])
	}
	return text + "})"
}

// elementTypes gives the type of the elements of each field of carry.Program.
var elementTypes = map[string]string{
	"Needed": carryAlias + ".Var", "Sharing": carryAlias + ".Var", "Exported": carryAlias + ".Var",
	"Funcs": carryAlias + ".Func", "Methods": carryAlias + ".Method",
	"Types": "interface{}", "Code": "interface{}", "Edited": "string", "Local": "string",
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

// wrapCalls saves them at os.Exit(0) too, and tells of the goroutines that timers are to start.
func (p *Plan) wrapCalls() {
	for _, piece := range p.Pieces {
		piece.Inspect(func(node ast.Node, _ []ast.Node) bool {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if name := p.PackageOf(selector) + "." + selector.Sel.Name; name == "os.Exit" || name == "time.AfterFunc" {
					p.Replace(selector, carryAlias+"."+selector.Sel.Name+"("+types.ExprString(selector)+")")
				}
			}
			return true
		})
	}
}
