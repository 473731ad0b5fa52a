package keep

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/draft"
)

// A setting is kept as a variable that no cell can name, and that every cell which runs restores.
// Package carry sees by itself what a cell does to the libraries' variables. Calls it must be told of.

func isSetting(name string) bool { return strings.Contains(name, ".") }

var (
	// setter matches the names of the functions that set something in their library. The standard library has a few with odd names.
	setter = regexp.MustCompile(`^(Set|Register|Handle)($|\p{Lu})|^(AddExtensionType|GOMAXPROCS|Umask)$`)
	// notSetters act only on their arguments.
	notSetters = []spelling{"net/http.SetCookie", "runtime.SetFinalizer", "runtime/pprof.SetGoroutineLabels"}
	// settingName finds the package and its member in the name of a setting.
	settingName = regexp.MustCompile(`(\w+)(?:/v\d+|\.v\d+)?\.(\p{Lu}\w*)`)
)

// A settingCall is a mention of a setter, to call it there or elsewhere. A call replaces the earlier ones of its
// name if it can only be about the same thing: the function takes one value, or its first is a constant text, which
// is then part of the name. Other registrations are named after their cell, so that running it again replaces them.
type settingCall struct {
	function ast.Expr
	name     string
	replaces bool
}

func (p *Plan) settingCalls(piece *draft.Piece) (calls []settingCall) {
	piece.Inspect(func(node ast.Node, stack []ast.Node) bool {
		id, _ := node.(*ast.Ident)
		if selector, ok := node.(*ast.SelectorExpr); ok {
			id = selector.Sel
		}
		f, ok := p.Info.Uses[id].(*types.Func)
		if !ok || !p.IsImported(f) || !setter.MatchString(f.Name()) || f.Signature().TypeParams() != nil || slices.Contains(notSetters, spellObject(f)) {
			return true
		}
		c := settingCall{node.(ast.Expr), f.Pkg().Name() + "." + f.Name(), strings.HasPrefix(f.Name(), "Set") && f.Signature().Params().Len() <= 1}
		if call, ok := stack[len(stack)-1].(*ast.CallExpr); ok && call.Fun == node && len(call.Args) > 1 {
			if first := p.Info.Types[call.Args[0]].Value; first != nil && first.Kind() == constant.String {
				c.name, c.replaces = c.name+":"+constant.StringVal(first), true
			}
		}
		if !c.replaces && !strings.HasPrefix(f.Name(), "Set") {
			c.name += ":" + strings.TrimPrefix(p.cell.Source.Label, "cell-")
		}
		calls = append(calls, c)
		return false
	})
	return calls
}

// recordSettings has the calls of setters recorded, and reports whether the cell may hand a func to a library to keep.
func (p *Plan) recordSettings() (may bool) {
	for _, piece := range filter(p.Pieces, func(piece *draft.Piece) bool { return !hasFault(piece) }) {
		for _, c := range p.settingCalls(piece) {
			p.Replace(c.function, fmt.Sprintf("%s.Setting(%q, %v, %s)", carryAlias, c.name, c.replaces, types.ExprString(c.function)))
			may = true
		}
	}
	for _, object := range p.Info.Uses {
		if v, ok := object.(*types.Var); ok && p.IsImported(v) && v.Type() != errorType && mayHoldFunc(v.Type()) {
			may = true
		}
	}
	return may
}

// settings returns the holders of the settings with which the cell starts. One that rests on a refused
// variable troubles only the cells that use its package.
func (p *Plan) settings() []*cell.Decl {
	isRefused := func(d *cell.Decl) bool {
		return p.isKept(d) && (p.variable[d].image == nil || p.variable[d].outdated.Cause != 0)
	}
	return filter(p.graph.Decls, func(d *cell.Decl) bool {
		return p.isKept(d) && isSetting(d.Names[0]) && (!slices.ContainsFunc(p.graph.Reach(d), isRefused) || p.needsSetting(d.Names[0]))
	})
}

// needsSetting reports whether the cell uses a setting's package, and does not call its function anew.
func (p *Plan) needsSetting(name string) bool {
	match := settingName.FindStringSubmatch(name)
	var members []string
	for _, d := range append(p.graph.Reach(append(p.entries(), p.cell.Decls...)...), p.Main) {
		members = append(members, d.Refs[match[1]]...)
	}
	return len(members) > 0 && !(setter.MatchString(match[2]) && slices.Contains(members, match[2]))
}

// replays reports whether a restored variable is a setting to be made again. A second handler for one
// pattern would panic, so one that the cell or a var is about to make itself is left out.
func (p *Plan) replays(name string) bool {
	if !registers(name) {
		return isSetting(name) && !setsFlag(name)
	}
	again := p.restored[name].origin.Cell == p.cell.Source.Label
	computed := p.graph.Reach(filter(slices.Concat(p.cell.Decls, p.Program.Acting()), func(d *cell.Decl) bool { return isVar(d) && d.Acts })...)
	return !slices.ContainsFunc(p.Pieces, func(piece *draft.Piece) bool {
		return (again || piece.Decl == p.Main || slices.Contains(computed, piece.Decl)) &&
			slices.ContainsFunc(p.settingCalls(piece), func(c settingCall) bool { return c.name == name })
	})
}

// registers reports whether a setting adds to its library, and so must not be made twice.
func registers(name string) bool {
	return strings.Contains(name, ":") && !strings.Contains(name, ".Set")
}

func setsFlag(name string) bool { return name == "flag.Set" || strings.HasPrefix(name, "flag.Set:") }

// replayFlags returns the code that calls flag.Set again. It must follow the vars and init functions,
// since package flag panics at the definition of a flag that has been set.
func replayFlags(restored []string) (code []string) {
	for _, name := range filter(restored, setsFlag) {
		replay := callCarry("Replay", []string{name})
		if _, flag, ok := strings.Cut(name, ":"); ok {
			replay = fmt.Sprintf("if %s.Lookup(%q) != nil { %s }", draft.Alias("flag"), flag, replay)
		}
		code = append(code, replay)
	}
	return code
}

// MaySet reports whether a cell's own text suggests that it makes a setting.
func MaySet(c *cell.Cell) bool {
	if c.Bare == nil {
		return false
	}
	return assignsMember.MatchString(c.Source.Text) || slices.ContainsFunc(slices.Concat(slices.Collect(maps.Values(c.Bare.Refs))...), makesSetting)
}

var assignsMember = regexp.MustCompile(`(\w+)(?:\.\p{Lu}\w*)+ *[-+]?=[^=]`)

func makesSetting(function string) bool {
	return setter.MatchString(function) || slices.Contains([]string{"Chdir", "Setenv", "Unsetenv", "Clearenv"}, function)
}

// setsUp reports whether a var's initialiser may make a setting, on which cells rely that never name the var.
func (p *Plan) setsUp(d *cell.Decl) bool {
	return d.Acts && slices.ContainsFunc(p.graph.Reach(d), func(used *cell.Decl) bool {
		isPackage := func(name string) bool {
			return len(used.Refs[name]) > 0 && p.Program.Find(name) == nil && p.Store.vars[name] == nil
		}
		return slices.ContainsFunc(slices.Collect(maps.Keys(used.Refs)), func(name string) bool { return slices.ContainsFunc(used.Refs[name], makesSetting) && isPackage(name) }) ||
			slices.ContainsFunc(assignsMember.FindAllStringSubmatch(used.Text(), -1), func(match []string) bool { return isPackage(match[1]) })
	})
}
