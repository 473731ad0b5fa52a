package keep

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/incell/carry"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/draft"
)

// markEdited marks the variables whose types or funcs lead to a redefined name. It returns their
// holders, and those of the outdated ones that some other names may have mended.
func (p *Plan) markEdited(redefined, others []string) (holders []*cell.Decl) {
	var users []*cell.Decl
	if len(redefined) > 0 {
		users = p.everything().Users(redefined...)
	}
	for name, v := range p.Store.vars {
		if slices.Contains(users, v.holder) || v.outdated.Cause != 0 && len(others) > 0 {
			if p.Store.change(name).edited = true; !v.waits && !slices.Contains(p.defined, name) {
				holders = append(holders, v.holder)
			}
		}
	}
	return holders
}

// shape returns what must stay the same about one of the notebook's types or funcs, for a saved value to fit.
func (p *Plan) shape(name string) (text string) {
	object := p.Pkg.Scope().Lookup(name)
	if isGenerated(name) && (object != nil || p.literals[name] != nil) {
		return "closure"
	} else if object == nil {
		return ""
	}
	switch t := object.Type().Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			text += field.Name() + " " + string(spell(field.Type())) + "; "
		}
	case *types.Signature:
		for _, v := range slices.Concat(slices.Collect(t.Params().Variables()), slices.Collect(t.Results().Variables())) {
			text += string(spell(v.Type())) + ", "
		}
	case *types.Interface: // a value may still have its methods
	default:
		text = string(spell(t))
	}
	if _, isFunc := object.(*types.Func); isFunc {
		return "func " + text
	}
	return "type " + text
}

// shapesOf returns the shapes of all that is sure to be in a variable.
func (p *Plan) shapesOf(v *variable) map[string]string {
	shapes, names := map[string]string{}, v.typ.ownNames()
	if v.image != nil && len(v.image.Names) == 1 {
		for _, l := range v.image.Links {
			names = append(names, spelling(l.Name).ownNames()...)
		}
	}
	for ; len(names) > 0; names = names[1:] {
		if shape := p.shape(names[0]); shape != "" && shapes[names[0]] == "" {
			if shapes[names[0]] = shape; strings.HasPrefix(shape, "type") {
				names = append(names, spelling(shape).ownNames()...)
			}
		}
	}
	return shapes
}

// refusal says why a variable in the draft cannot be restored, if that is so.
func (p *Plan) refusal(v *variable) carry.Refusal { return cmp.Or(v.refusal, p.outdated(v)) }

func (p *Plan) outdated(v *variable) carry.Refusal {
	for _, name := range slices.Sorted(maps.Keys(v.shapes)) {
		was, now := v.shapes[name], p.shape(name)
		what, how := "a value of type "+name, "was redefined after the value was made"
		if strings.HasPrefix(was, "func") {
			what, how = "the func "+name, "has another signature now"
		}
		if was == "closure" {
			what, how = "a closure", "uses something that was redefined after it was made"
		} else if now == "" {
			how = "is no longer declared"
		}
		if was != now && !p.Blind {
			return carry.Refusal{Cause: carry.Outdated, Text: fmt.Sprintf("holds %s, which %s", what, how)}
		}
	}
	if v.image != nil && !p.valid[typeLink(v.typ)] && !p.Blind {
		return carry.Refusal{Cause: carry.Outdated, Text: fmt.Sprintf("holds a value of type %s, which is no longer declared", string(v.typ))}
	}
	return carry.Refusal{}
}

// findOutdated records which variables in the draft no longer fit, and returns the kept ones of which that is news.
func (p *Plan) findOutdated() (news []string) {
	for _, piece := range p.Pieces {
		if v := p.variable[piece.Decl]; v != nil && v.image != nil && p.outdated(v) != v.outdated {
			if p.Store.change(v.name).outdated = p.outdated(v); v.outdated.Cause == 0 && !v.waits {
				news = append(news, v.name)
			}
		}
	}
	return news
}

// chooseRestored sets p.restored, p.needed and p.assigned, and refuses a cell that reads what was not kept.
func (p *Plan) chooseRestored(reached []*cell.Decl) error {
	p.restored, p.needed = map[string]*variable{}, map[string]cell.Position{}
	for _, piece := range p.Pieces {
		maps.Copy(p.needed, p.named[piece.Decl]) // func main is last, and the best place to name
	}
	var sources, dropped []*cell.Decl
	if p.reserves {
		sources = p.sources()
	}
	for _, d := range filter(reached, p.isKept) {
		v := p.variable[d]
		refusal := p.refusal(v)
		if p.vars[v.name] == nil { // it waits, and its var is there to stand in for it
			declared := p.Pkg.Scope().Lookup(v.name)
			if refusal.Cause == 0 && slices.Contains(sources, d) && declared != nil && spellVariable(declared.Type()) == v.typ {
				p.restored[v.name], p.needed[v.name] = v, p.cell.Decls[0].Start()
			} else {
				dropped = append(dropped, d)
			}
			continue
		}
		if isSetting(v.name) && p.Runs && p.needsSetting(v.name) {
			p.needed[v.name] = p.Main.Start()
		}
		mayFail := refusal.Cause != 0 || v.image.Opens > 0
		if mayFail && p.valid[typeLink(v.typ)] && p.assignments(v) != nil {
			p.assigned = append(p.assigned, v.name)
			delete(p.needed, v.name)
		} else if at, needed := p.needed[v.name]; needed && refusal.Cause != 0 {
			return refusalError(at, v.name, refusal)
		} else if refusal.Cause != 0 {
			dropped = append(dropped, d)
		}
		if refusal.Cause == 0 && p.Runs {
			p.restored[v.name] = v
		}
	}
	if p.Pieces = filter(p.Pieces, func(piece *draft.Piece) bool { return !slices.Contains(dropped, piece.Decl) }); !p.Runs {
		p.assigned = nil
	}
	return nil
}

// assignments returns the places where the draft assigns to a kept variable, or nil if any code may
// read the value that it had. A read is safe below an assignment, within that one's block. One in
// another function is safe if func main assigns before it can get there.
func (p *Plan) assignments(v *variable) (targets []*ast.Ident) {
	var unsafe []*cell.Decl
	var first ast.Stmt // in func main itself
	for _, piece := range filter(p.Pieces, func(piece *draft.Piece) bool { return !p.isKept(piece.Decl) }) {
		var from, to token.Pos // where it is sure to have been assigned
		piece.Inspect(func(node ast.Node, stack []ast.Node) bool {
			id, _ := node.(*ast.Ident)
			if id == nil || id.Name != keptPrefix+v.name || from <= id.Pos() && id.Pos() < to {
				return true
			}
			assignment, _ := stack[len(stack)-1].(*ast.AssignStmt)
			inLiteral := slices.ContainsFunc(stack, func(n ast.Node) bool { _, is := n.(*ast.FuncLit); return is })
			if assignment == nil || assignment.Tok != token.ASSIGN || !slices.Contains(assignment.Lhs, ast.Expr(id)) || inLiteral {
				unsafe = append(unsafe, piece.Decl)
				return true
			}
			around := stack[len(stack)-2]
			if _, isInit := around.(*ast.IfStmt); isInit {
				around = stack[len(stack)-3]
			}
			if targets, from, to = append(targets, id), assignment.End(), around.End(); around == p.mainBody() && first == nil {
				first = assignment
			} else if _, isLoop := around.(*ast.ForStmt); isLoop {
				to = from
			}
			return true
		})
	}
	if len(unsafe) == 0 {
		return targets
	} else if first == nil || slices.Contains(unsafe, p.Main) {
		return nil
	}
	earlier := &cell.Decl{Refs: cell.Refs{}}
	for _, u := range filter(p.Uses(p.Piece(p.Main)), func(u draft.Use) bool { return u.ID.Pos() < first.End() }) {
		earlier.Refs[strings.TrimPrefix(u.ID.Name, keptPrefix)] = nil
	}
	running := filter(p.graph.Decls, func(d *cell.Decl) bool { return d.Acts && p.Holds(d.Names[0]) })
	if overlap(p.graph.Reach(append(running, earlier)...), unsafe) {
		return nil
	}
	return targets
}

// keepAssigned makes each of those variables a kept one again when it gets its new value.
func (p *Plan) keepAssigned() {
	for _, name := range p.assigned {
		for _, id := range p.assignments(p.vars[name]) {
			p.Replace(id, fmt.Sprintf("*%s.Assign(%q, &%s, %q)", carryAlias, name, id.Name, string(p.vars[name].typ)))
		}
	}
}
