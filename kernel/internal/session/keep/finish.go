package keep

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/incell/carry"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// Start prepares dir, the folder of the store's images, for the program to run, and returns the
// environment entry that leads the program there.
func (p *Plan) Start(dir string) (env string, err error) {
	if err = os.MkdirAll(dir, 0o700); err == nil && p.Saves() {
		files := map[string]string{}
		for name, v := range p.restored {
			files[name] = v.image.File
		}
		err = carry.WriteRequest(dir, files)
	}
	return carry.DirVariable + "=" + dir, err
}

// ErrUnsaved is wrapped by the error for a cell whose code ended well, but whose save did not.
var ErrUnsaved = errors.New("the variables could not be saved")

// Finish takes in what the program saved, given the error with which it ended, and returns the
// cell's error. Unless that is nil, Program and Store stay as they were.
func (p *Plan) Finish(dir string, ended error) error {
	if p.Draft == nil {
		return ended
	}
	report := carry.ReadReport(dir)
	switch report.Ending {
	case carry.FinalError:
		return &cell.Error{Position: p.final, Message: report.Detail}
	case carry.UsedEarly:
		return &cell.Error{Position: p.made[report.Detail].firstUse, Message: usedEarly(report.Detail)}
	case carry.Unsaved:
		if ended == nil || !p.Test { // failed tests are told only by the exit status
			return fmt.Errorf("%w (%s)", ErrUnsaved, report.Detail)
		}
	case carry.Unfinished:
		for _, name := range slices.Sorted(maps.Keys(p.needed)) {
			if refusal, refused := report.Refused[name]; refused {
				return refusalError(p.needed[name], name, refusal)
			}
		}
		if ended == nil && p.Saves() {
			return errors.New("the program ended before its variables were saved: let the cell run to its end, or end it with return or os.Exit(0)")
		}
	case carry.Saved:
		if ended == nil {
			p.commit(report)
		}
	}
	return ended
}

// commit replaces all in the store and the program that the run could have changed.
func (p *Plan) commit(report carry.Report) {
	taken := slices.Clone(p.Store.taken)
	for _, d := range filter(p.taking, p.mayHandBack) {
		var used []string
		for _, other := range p.graph.Uses(d) {
			used = append(used, other.Names...)
		}
		taken = append(taken, takenVar{d, used})
	}
	made := filter(p.defined, func(name string) bool { return report.Defined[name] != "" })
	remade := filter(made, func(name string) bool { return p.Store.vars[name] != nil || p.Program.Find(name) != nil })
	next := p.saved(report)
	p.Program, p.Store.taken = p.Program.Replace(p.taking), taken
	for _, name := range made {
		if old := p.Program.Find(name); old != nil {
			if p.Program, _ = p.Program.Remove(name); !isVar(old) {
				p.Notes = append(p.Notes, fmt.Sprintf("%s is a variable now, and the %s of that name is forgotten.", name, old.Kind))
			}
		}
	}

	s := p.Store.Remove(made...)
	s.vars, s.recomputed = union(s.vars, next), union(s.recomputed, nil)
	for _, d := range slices.Concat(p.taking, p.varLines) {
		delete(s.recomputed, d)
		again, refusal := d, carry.Refusal{}
		names := filter(variablesOf(d), func(name string) bool { return next[name] != nil && p.lastMadeBy(d, name) })
		unfit := filter(names, func(name string) bool { return isMadeUnfit(next[name], report) })
		for _, name := range unfit {
			refusal = next[name].refusal
		}
		// A library's closure acts on what was made with it, as cancel does on ctx: they go together.
		if refusal.Cause == carry.UnknownFunc {
			unfit = filter(names, func(name string) bool { return next[name].typ != "error" })
		}
		for _, name := range variablesOf(d) {
			if slices.Contains(unfit, name) {
				delete(s.vars, name)
			} else if len(d.Names) > 1 {
				again = again.Blanked(name)
			}
		}
		if refusal.Cause != 0 {
			waiting := *again
			waiting.Acts = false // so that only the cells that reach it compute it
			p.Program, s.recomputed[&waiting] = p.Program.Replace(nil, &waiting), refusal
		}
	}

	var holders []*cell.Decl
	for _, v := range s.vars {
		holders = append(holders, s.declare(v))
	}
	literals := filter(s.literals, func(d *cell.Decl) bool { return p.literals[d.Names[0]] == nil })
	for _, name := range slices.Sorted(maps.Keys(p.literals)) {
		literals = append(literals, p.literals[name])
	}
	s.literals = program.Unit{Decls: literals}.Reach(holders...)
	p.Store = s
	p.handBack(made)
	p.markEdited(remade) // a game may have been asked above the line that changed its rules
}

// mayHandBack reports whether a var that the cell takes over stays tied to its declaration. One of
// the cell's own does only if the cell would be in GoNB's dialect but for other cells' taking over.
func (p *Plan) mayHandBack(d *cell.Decl) bool {
	if _, recomputed := p.Store.recomputed[d]; recomputed || !slices.Contains(p.cell.Decls, d) {
		return !recomputed
	}
	return p.cell.Bare == nil && !slices.ContainsFunc(filter(p.graph.Uses(d), p.isKept), func(kept *cell.Decl) bool {
		return p.variable[kept].changed || !p.Store.isTaken(kept.Names[0])
	})
}

// lastMadeBy reports whether a var declaration was the last of the cell's lines to make a name.
func (p *Plan) lastMadeBy(d *cell.Decl, name string) bool {
	return p.made[name] == nil || p.made[name].at == d.Statement.Position
}

// isMadeUnfit reports whether a variable is refused for what its declaration made it, rather than
// for what was put into it later. Then the declaration can make it again.
func isMadeUnfit(v *variable, report carry.Report) bool {
	switch v.refusal.Cause {
	case carry.Table, carry.HeldLock, carry.HiddenType:
		return true
	}
	return v.refusal.Cause != 0 && slices.Contains(report.Unfit, v.name)
}

// saved returns the variables that the run made or could have changed, and notes in the store what
// it takes to link their types.
func (p *Plan) saved(report carry.Report) map[string]*variable {
	next, code := map[string]*variable{}, union(p.Store.code, nil)
	for _, restored := range p.restored {
		for _, v := range p.Store.sharing(restored) {
			// One that was not restored has missed the cell's changes to the memory that it shared.
			next[v.name] = new(*v)
			next[v.name].image, next[v.name].refusal = nil, p.refusal(v)
		}
	}
	for name, key := range report.Defined {
		next[name] = &variable{name: name, typ: spelling(key), olderUsers: p.older[name]}
	}
	for name, refusal := range report.Refused {
		next[name].refusal = refusal
	}
	for _, name := range report.Changed {
		next[name].changed = true
	}
	for i, group := range report.Groups {
		for _, name := range group.Names {
			next[name].origin = Origin{p.cell.Source.Label, group.File}
			if v := next[name]; v.typ.nameable() {
				v.image, v.refusal, v.edited, v.doubtful = &report.Groups[i], carry.Refusal{}, false, false
			} else {
				v.refusal = carry.Refusal{Cause: carry.HiddenType, Text: fmt.Sprintf("has the type %s, which later cells cannot name", v.typ)}
			}
		}
		for _, l := range group.Links {
			// If the run restored it, the code on record still links it.
			restored := func(v *variable) bool { return slices.Contains(v.image.Links, l) }
			if !spelling(l.Name).nameable() && !alwaysLinked[l.Name] && !slices.ContainsFunc(slices.Collect(maps.Values(p.restored)), restored) {
				code[l.Name] = p.code
			}
		}
	}
	p.Store.code = code
	return next
}

// alwaysLinked are the unexported types that package carry itself uses.
var alwaysLinked = map[string]bool{"*errors.errorString": true, "errors.errorString": true}

// union returns a new map with the entries of a and then of b.
func union[K comparable, V any](a, b map[K]V) map[K]V {
	all := maps.Collect(maps.All(a))
	maps.Copy(all, b)
	return all
}
