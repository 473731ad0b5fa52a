package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// shortForm is the state of the short form: bare statements and the variables
// that they keep. It is part of memory, so it is copied as a snapshot and must
// be changed only by replacing it. The zero value is what %reset leaves.
type shortForm struct {
	keep.Store
	// lost gives, for a variable that ended with its cell, the advice to show
	// where its name is undefined.
	lost map[string]string
}

// keptDir is the folder of the kept variables' files.
func (s *Session) keptDir() string { return filepath.Join(s.host.Scratch(), ".kept") }

// readNegation reads a last line such as !ok as Go, where it can only be meant so.
func (x *execution) readNegation() {
	other, name := x.cell.AsNegation()
	if other == nil || other.Body != nil {
		return
	}
	known := x.short.Type(name) != "" || x.program.Merge(other).Find(name) != nil || other.Bare != nil && slices.Contains(other.Bare.Locals, name)
	calls := strings.HasSuffix(strings.TrimSpace(other.Source.Text), ")") && !strings.HasPrefix(x.cell.Commands[len(other.Commands)].Text, "(")
	if calls || known && !x.host.HasProgram(name) || x.short.Type(name) == "bool" {
		x.cell = other
	}
}

// noteLost records the variables that ended with the cell, given the names that it would have kept
// and whether it did.
func (x *execution) noteLost(names []string, kept bool) {
	lost := maps.Collect(maps.All(x.short.lost))
	for _, name := range names {
		if delete(lost, name); !kept {
			lost[name] = fmt.Sprintf("%s was made in cell %d, but that cell failed, so it kept nothing.", name, x.request.Number)
		}
	}
	if body := x.cell.Body; body != nil {
		for _, name := range body.Locals {
			lost[name] = fmt.Sprintf("%s was a local variable under %%%% in cell %d, and ended with that cell. "+
				"To keep it for later cells, use the short form: write %[1]s := … with no %%%% line above it.", name, x.request.Number)
		}
	}
	x.short.lost = lost
}

var undefinedName = regexp.MustCompile(`^undefined: ([\pL\pN_]+)`)

// advice returns lines to add below a compiler's message, such as "undefined: x".
func (f shortForm) advice(message string) []string {
	if m := undefinedName.FindStringSubmatch(strings.TrimSpace(message)); m != nil && f.lost[m[1]] != "" {
		return []string{f.lost[m[1]]}
	}
	return nil
}

// runPlan runs a cell's program, and takes in the variables that it saved.
func (x *execution) runPlan(ctx context.Context, plan *keep.Plan, path string) error {
	env, err := plan.Start(x.keptDir())
	if err != nil {
		return err
	}
	err = x.runProgram(ctx, path, env, program.MarksVariable+"="+x.keptDir())
	interrupted := ctx.Err()
	return cmp.Or(interrupted, plan.Finish(x.keptDir(), cmp.Or(err, interrupted)))
}

// remember makes memory what the cell leaves, given how its program ended, and returns the cell's
// error. A cell in GoNB's dialect keeps its declarations even if it fails, as on GoNB.
func (x *execution) remember(plan *keep.Plan, ended error) error {
	if ended == nil || !plan.AllOrNothing() {
		x.program, x.short.Store = plan.Program, plan.Store
		x.note(plan.Notes...)
		x.inherit(plan.Folder, plan.Env)
	} else {
		x.memory = x.before
	}
	x.noteLost(plan.Kept(), ended == nil)
	defer func() { x.short.Sweep(x.keptDir()) }()

	switch {
	case ended == nil:
		return nil
	case errors.Is(ended, keep.ErrUnsaved):
		x.note(fmt.Sprintf("This cell has changed nothing, since %v.", ended))
		return nil
	case plan.AllOrNothing() && (plan.Saves() || len(x.cell.Decls) > 0):
		x.consequences = append(x.consequences, "This cell failed, so it has changed nothing: variables and declarations are as they were before it.")
	case plan.Restores():
		x.consequences = append(x.consequences, "This cell failed, so it has changed no kept variable.")
	}
	if _, explained := errors.AsType[*cell.Error](ended); !explained {
		x.forgetUnfinished(plan.Unit)
	}
	return x.placed(ended)
}

// inherit takes over the working folder and the environment that a cell has left.
func (x *execution) inherit(folder string, env []string) {
	x.settings.Dir = cmp.Or(folder, x.settings.Dir)
	for _, entry := range env {
		name, value, isSet := strings.Cut(entry, "=")
		if x.settings.Setenv(name, value); !isSet {
			x.settings.Env = x.settings.Env[:len(x.settings.Env)-1]
		}
	}
}

// forgetUnfinished forgets the var in whose initialiser the unit's program ended, if it did.
func (x *execution) forgetUnfinished(unit program.Unit) {
	last := unit.Unfinished(func(mark string) bool {
		_, err := os.Stat(filepath.Join(x.keptDir(), mark))
		return err == nil
	})
	if last == nil {
		return
	}
	// One that calls a broken function troubles only the cells that use it, and may yet be mended.
	d := x.program.Find(last.Names[0])
	if d == nil || d.Start() != last.Start() || x.program.CallsBroken(d) {
		return
	}
	name, _, _ := strings.Cut(strings.Join(d.Names, ", "), "~")
	if slices.ContainsFunc(d.Names, func(name string) bool { return x.before.short.Type(name) != "" }) {
		x.memory = x.before // or a kept variable would be lost to it
		x.consequences = []string{fmt.Sprintf("The initialiser of var %s did not finish, so this cell has changed nothing.", name)}
		return
	}
	x.program, _ = x.program.Remove(d.Names[0])
	x.short.Store = x.short.Remove(d.Names...)
	x.consequences = append(x.consequences, fmt.Sprintf("var %s is forgotten, since its initialiser did not finish. To have it again, run %s again.", name, x.inWords(d.Start().Label)))
}
