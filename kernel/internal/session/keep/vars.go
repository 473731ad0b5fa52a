package keep

import (
	"fmt"
	"go/token"
	"maps"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/incell/carry"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// GoNB computes every var in every cell. Here a var's fate depends on the cell that declares it.
//
//   - In the short form it is kept for good, and its declaration goes. So is one that opens a file for writing.
//   - A lone var, in a cell with no %% or main, is saved when that cell runs. The value waits, beside the
//     declaration, for the first cell in the short form that uses it, and is then kept for good.
//   - Above %% it stays GoNB's, until a cell in the short form changes it or holds on to its memory. Then
//     it is borrowed: kept, but handed back to its declaration by a redefinition.
//   - One that makes a setting runs in the short form too, named or not. A lone one does so once, and is kept with its settings.

// isTakeable reports whether d is a var that may ever be kept.
func isTakeable(d *cell.Decl) bool { return isVar(d) && !definesFlag(d) && len(variablesOf(d)) > 0 }

func (p *Plan) ownVars() []*cell.Decl { return filter(p.cell.Decls, isTakeable) }

func (p *Plan) hasMain() bool {
	return p.cell.Main != nil || p.cell.Body != nil || p.Exec != nil || p.Test
}

// keptUsedBy returns the names of the kept variables that go into the values of some vars.
func (p *Plan) keptUsedBy(vars []*cell.Decl) (names []string) {
	for _, d := range vars {
		names = append(names, namesOf(filter(p.graph.Uses(d), func(used *cell.Decl) bool { return p.isKept(used) && !p.variable[used].waits }))...)
	}
	return names
}

func (p *Plan) isShort() bool {
	opensAndSets := func(d *cell.Decl) bool { return p.mayOpen(d) && p.setsUp(d) } // it is kept at once, so its settings must be
	return p.cell.Bare != nil || len(p.vars) > 0 && len(p.keptUsedBy(p.ownVars())) > 0 || slices.ContainsFunc(p.ownVars(), opensAndSets)
}

// chooseForm decides whether the cell is in the short form, and if not, whether it saves its vars all the same.
func (p *Plan) chooseForm() {
	p.makeGraph()
	if p.Short = p.mayBeShort && p.isShort(); p.Short {
		p.setUp = filter(p.Program.Acting(), func(d *cell.Decl) bool {
			return isTakeable(d) && (p.Store.vars[d.Names[0]] == nil || p.Store.vars[d.Names[0]].sets) && p.setsUp(d)
		})
	}
	for _, name := range namesOf(p.setUp) {
		if v := p.Store.vars[name]; v != nil && v.waits {
			delete(p.Store.vars, name)
			p.Notes = append(p.Notes, fmt.Sprintf("var %s makes a setting, so it was computed once more, and both last from now on.", name))
		}
	}
	for _, d := range p.ownVars() {
		p.opens = p.opens || !p.Short && p.mayOpen(d)
		if p.hasMain() || p.cell.Bare != nil {
			continue
		}
		// A var that cannot tell when it is computed need not be, yet.
		timely := !p.Short && (d.Acts || slices.ContainsFunc(p.graph.Decls, func(other *cell.Decl) bool {
			return (isVar(other) || other.Kind == token.CONST) && refersTo(d, other.Names...)
		}))
		for _, name := range d.Names {
			if p.Store.lone[name] = true; timely {
				v := &variable{name: name, typ: "invalid type", waits: true, refusal: carry.Refusal{Cause: carry.Unreadable, Text: "was declared in a cell that did not end well"}}
				p.reserves, v.holder, p.Store.vars[name] = true, p.Store.declare(v), v
			}
		}
	}
	p.Runs = p.Runs || p.Short || p.reserves
}

// mayOpen reports whether a var's initialiser may open a file for writing. Only the run can tell.
func (p *Plan) mayOpen(d *cell.Decl) bool {
	return d.Acts && slices.ContainsFunc(p.graph.Reach(d), func(used *cell.Decl) bool {
		return overlap(slices.Concat(slices.Collect(maps.Values(used.Refs))...), []string{"Create", "CreateTemp", "OpenFile", "TempFile"})
	})
}

// take sets p.taking, given where the program starts.
func (p *Plan) take(roots []*cell.Decl) {
	switch p.taking = nil; {
	case p.reserves:
		p.taking = filter(p.sources(), isTakeable)
	case p.opens:
		p.taking = p.ownVars()
	case p.Short:
		// A var that is computed from one that comes to be kept must be computed now, before that can change.
		roots = slices.Concat(roots, p.ownVars(), filter(p.setUp, p.isForGood))
		for count := -1; count != len(roots); {
			count = len(roots)
			fresh := filter(p.graph.Reach(roots...), func(d *cell.Decl) bool { return isTakeable(d) || p.isKept(d) && p.variable[d].waits })
			p.taking = filter(fresh, isTakeable)
			roots = append(roots, filter(p.graph.Users(namesOf(fresh)...), func(d *cell.Decl) bool {
				return isTakeable(d) && !slices.Contains(p.taking, d) && overlap(p.graph.Uses(d), fresh) && !p.Program.CallsBroken(d)
			})...)
		}
	}
}

// sources returns what goes into the cell's lone vars: an older one's saved value, and not what went into that.
func (p *Plan) sources() []*cell.Decl {
	graph := p.graph
	graph.Decls = filter(graph.Decls, func(d *cell.Decl) bool {
		return !isVar(d) || p.Store.vars[d.Names[0]] == nil || slices.Contains(p.cell.Decls, d)
	})
	return graph.Reach(p.ownVars()...)
}

// isForGood reports whether a var that the run computes is free of its declaration from then on. One
// above %% is not, if its cell is in the short form only because other cells have borrowed what it uses.
func (p *Plan) isForGood(d *cell.Decl) bool {
	isOwned := func(name string) bool {
		return !slices.ContainsFunc(p.Store.borrowed, func(b borrowedVar) bool { return slices.Contains(b.Names, name) })
	}
	return p.Store.lone[d.Names[0]] ||
		slices.Contains(p.cell.Decls, d) && (p.cell.Bare != nil || p.Short && slices.ContainsFunc(p.keptUsedBy(p.ownVars()), isOwned))
}

// companions returns the variables that last if v does: those that share its memory, and those that
// one call made with it. An error leaves the others free, so that a database handle can stay GoNB's.
func (p *Plan) companions(v *variable, among map[string]*variable) []string {
	names := Store{vars: among}.sharing(v)
	if d := p.Program.Find(v.name); d != nil && isVar(d) && v.typ != "error" {
		names = append(names, filter(d.Names, func(name string) bool { return among[name] != nil })...)
	}
	return names
}

// settle puts into the store those of the saved variables that last.
func (p *Plan) settle(saved map[string]*variable, made []string, report carry.Report) {
	taking := filter(p.taking, func(d *cell.Decl) bool { return saved[d.Names[0]] != nil })
	var writing []string
	lasts := map[string]bool{}
	for name := range saved {
		lasts[name] = true
	}
	for _, d := range taking {
		forGood := p.isForGood(d)
		if overlap(d.Names, report.Writing) {
			writing, forGood = append(writing, d.Names...), true
		}
		for _, name := range d.Names {
			changed := !slices.Contains(report.Unchanged, name) && (!slices.Contains(report.Unfit, name) || saved[name].image != nil)
			lasts[name] = forGood || p.Short && changed || slices.Contains(slices.Concat(made, p.reused), name)
		}
	}
	for again := true; again; {
		again = false
		for _, d := range taking {
			isDerived := !overlap(d.Names, report.Unfit) && slices.ContainsFunc(namesOf(p.graph.Uses(d)), func(name string) bool { return lasts[name] && !slices.Contains(d.Names, name) })
			for _, name := range filter(d.Names, func(name string) bool { return !lasts[name] }) {
				lasts[name] = isDerived || slices.ContainsFunc(slices.Collect(maps.Values(saved)), func(other *variable) bool {
					return lasts[other.name] && slices.Contains(p.companions(other, saved), name)
				})
				again = again || lasts[name]
			}
		}
	}
	for _, d := range taking {
		used := namesOf(p.graph.Uses(d))
		if slices.ContainsFunc(d.Names, func(name string) bool { return lasts[name] }) && !p.isForGood(d) && !overlap(used, writing) {
			p.Store.borrowed = append(slices.Clip(p.Store.borrowed), borrowedVar{d, used})
		}
	}
	p.noteLending()
	maps.DeleteFunc(saved, func(name string, _ *variable) bool { return !lasts[name] })
	p.Store = p.Store.Remove(made...)
	maps.Copy(p.Store.vars, saved)

	// A value stops waiting, too, when what went into it has changed: its var would no longer give the same.
	var changed []string
	for _, name := range slices.Sorted(maps.Keys(saved)) {
		if slices.Contains(made, name) {
			p.undeclare(name)
		} else if opened := slices.Contains(writing, name); !p.reserves || !saved[name].waits || opened {
			if p.adopt(name); opened || !slices.Contains(report.Unchanged, name) && (p.restored[name] != nil || p.Short) {
				changed = append(changed, name)
			}
		}
	}
	for _, name := range namesOf(filter(p.Program.Whole().Users(changed...), isVar)) {
		if v := p.Store.vars[name]; v != nil && v.waits && v.image != nil {
			p.adopt(name)
		}
	}
}

// adopt makes a saved value a kept variable that every cell sees.
func (p *Plan) adopt(name string) {
	companions := p.companions(p.Store.vars[name], p.Store.vars)
	p.Store.change(name).waits = false
	p.undeclare(name)
	for _, other := range companions {
		if p.Store.vars[other].waits {
			p.adopt(other)
		}
	}
}

// undeclare takes a name out of its var declaration, if it has one.
func (p *Plan) undeclare(name string) {
	if d := p.Program.Find(name); d != nil && len(d.Names) > 1 {
		p.Program = p.Program.Replace([]*cell.Decl{d}, d.Blanked(name))
	} else if d != nil {
		p.Program = p.Program.Replace([]*cell.Decl{d})
	}
}
