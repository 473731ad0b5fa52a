package keep

import (
	"cmp"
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
	if err = os.MkdirAll(dir, 0o700); err == nil && (p.Short || p.Saves()) {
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
	if len(report.Defined) > 0 && len(report.Writing) == 0 {
		p.opens = false // the vars were computed, and none holds such a file
	}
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
	before := p.Store.vars
	p.flow.Writes = p.declares()
	made := filter(p.defined, func(name string) bool { return report.Defined[name] != "" })
	remade := filter(made, func(name string) bool { return before[name] != nil || p.Program.Find(name) != nil })
	saved := p.saved(report)
	p.endGoroutines(report.Goroutines, saved)
	for _, name := range made {
		if old := p.Program.Find(name); old != nil && !isVar(old) {
			p.Program, _ = p.Program.Remove(name)
			p.Notes = append(p.Notes, fmt.Sprintf("%s is a variable now, and the %s of that name is forgotten.", name, old.Kind))
		}
	}
	p.settle(saved, made, report)

	var holders []*cell.Decl
	for name, v := range p.Store.vars {
		if v.holder == nil {
			v.holder, v.shapes = p.Store.declare(v), p.shapesOf(v)
		}
		if holders = append(holders, v.holder); before[name] == nil || before[name].origin != v.origin {
			p.flow.Writes = append(p.flow.Writes, name)
		}
	}
	literals := filter(p.Store.literals, func(d *cell.Decl) bool { return p.literals[d.Names[0]] == nil })
	for _, name := range slices.Sorted(maps.Keys(p.literals)) {
		literals = append(literals, p.literals[name])
	}
	p.Store.literals = program.Unit{Decls: literals}.Reach(holders...)
	if p.Short && (report.Folder != "" || report.Env != nil) {
		p.Folder, p.Env, p.flow.Writes = report.Folder, report.Env, append(p.flow.Writes, Surroundings)
		p.Store.surroundings = Origin{p.cell.Source.Label, fmt.Sprint(p.Store.surroundings.Version, p.Folder, p.Env)}
	}
	p.flow.Writes = slices.Compact(slices.Sorted(slices.Values(p.flow.Writes)))
	p.handBack(remade)
	p.markEdited(remade, nil) // a game may have been asked above the line that changed its rules
}

// saved returns the variables that the run made or could have changed, still without their holders,
// and notes in the store what it takes to link their types.
func (p *Plan) saved(report carry.Report) map[string]*variable {
	next, code, here := map[string]*variable{}, union(p.Store.code, nil), Origin{Cell: p.cell.Source.Label}
	for _, restored := range p.restored {
		for _, name := range p.Store.sharing(restored) {
			// One that was not restored has missed the cell's changes to the memory that it shared.
			v := p.Store.vars[name]
			next[name] = &variable{name: name, typ: v.typ, refusal: cmp.Or(v.outdated, missed), origin: here, waits: v.waits, sets: v.sets, olderUsers: v.olderUsers}
		}
	}
	sets := report.Folder != "" || report.Env != nil || slices.ContainsFunc(slices.Collect(maps.Keys(report.Defined)), isSetting)
	for name, key := range report.Defined {
		next[name] = &variable{name: name, typ: spelling(key), origin: here, waits: p.reserves && p.vars[name] == nil, sets: sets, olderUsers: p.older[name]}
	}
	for name, refusal := range report.Refused {
		next[name].refusal = refusal
	}
	for i, group := range report.Groups {
		for _, name := range group.Names {
			v := next[name]
			if !v.typ.nameable() {
				v.refusal = carry.Refusal{Cause: carry.HiddenType, Text: fmt.Sprintf("has the type %s, which later cells cannot name", v.typ)}
				continue
			}
			v.image, v.refusal, v.preview, v.origin.Version = &report.Groups[i], carry.Refusal{}, report.Previews[name], group.File
			if report.Defined[name] == "" && slices.Contains(report.Unchanged, name) {
				v.origin = p.Store.vars[name].origin
			}
		}
		for _, l := range group.Links {
			// If the run restored it, the code on record still links it.
			restored := func(v *variable) bool { return slices.Contains(v.image.Links, l) }
			if (l.Field == "Code" || !spelling(l.Name).nameable()) && !alwaysLinked[l.Name] && !slices.ContainsFunc(slices.Collect(maps.Values(p.restored)), restored) {
				code[l.Name] = p.code
			}
		}
	}
	if !p.Short { // what GoNB's cells set ends with them
		maps.DeleteFunc(next, func(name string, _ *variable) bool { return isSetting(name) && p.restored[name] == nil })
	}
	p.Store.code = code
	return next
}

var missed = carry.Refusal{Cause: carry.Outdated, Text: "shared memory with a variable that was changed without it"}

// alwaysLinked are the unexported types that package carry itself uses.
var alwaysLinked = map[string]bool{"*errors.errorString": true, "errors.errorString": true}
