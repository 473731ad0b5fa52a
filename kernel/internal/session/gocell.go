package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/host/native/process"
	"github.com/takeaway/takeaway/kernel/internal/host/native/toolchain"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// runGo takes the cell's Go code all the way: into one file with what it needs of
// earlier cells, through the compiler, into memory, and to the end of its program.
func (x *execution) runGo(ctx context.Context) error {
	if err := x.prepare(ctx); err != nil {
		return err
	}
	x.tools.Log = x.news
	defer func() { x.tools.Log = nil }()

	options := program.Options{Exec: x.exec, Test: x.test, OtherSource: x.tools.HasOtherSource()}
	if err := options.CheckExec(x.cell); err != nil {
		return x.commandError(*x.exec, err)
	}
	plan, err := x.short.Plan(x.program, x.cell, options, environment{x.tools.Catalog(ctx), x.Session, ctx})
	if err != nil {
		return x.placed(err)
	}
	x.planned = plan.Program
	unit := plan.Unit
	if plan.Runs {
		unit = unit.WithMarks()
	}
	job := toolchain.Job{Flags: x.goFlags, Test: x.test, Link: plan.Runs}
	job.Source, job.Imports = program.WithAdapters(unit.Render(), unit.Paths(), x.tools.Catalog(ctx))
	path, err := x.tools.Build(ctx, job)
	if err != nil {
		return err
	}
	x.built = true
	x.fetchImports(ctx, job.Imports)
	if name := x.cell.Package; name != "" && name != "main" {
		x.note(fmt.Sprintf("The line package %s is passed over: what a cell declares is part of package main, and is used with no %[1]s. before it.", name))
	}

	if plan.Runs {
		x.note(plan.Warnings...)
		err = x.runPlan(ctx, plan, path)
	}
	return x.remember(plan, err)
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
	if ended == nil || !plan.Short {
		x.program, x.short.Store = plan.Program, plan.Store
		x.note(plan.Notes...)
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
	case plan.Short && (plan.Saves() || len(x.cell.Decls) > 0):
		x.consequences = append(x.consequences, "This cell failed, so it has changed nothing: variables and declarations are as they were before it.")
	case plan.Saves():
		x.consequences = append(x.consequences, "This cell failed, so it has changed no kept variable.")
	}
	if _, explained := errors.AsType[*cell.Error](ended); !explained {
		x.forgetUnfinished(plan.Unit)
	}
	return x.placed(ended)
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
	x.consequences = append(x.consequences, fmt.Sprintf("var %s is forgotten, since its initialiser did not finish. To have it again, run %s again.", name, x.inWords(d.Start().Label)))
}

// note tells the user of something that is no error.
func (x *execution) note(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(x.out.Notes("stderr"), x.inWords(line))
	}
}

func (x *execution) runProgram(ctx context.Context, path string, env ...string) error {
	args := x.args
	if x.test && len(args) == 0 {
		args = testArgs(x.cell.Decls)
	}
	crash := x.out.CatchCrash()
	err := x.keeper.Run(ctx, process.Command{Name: path, Args: args, Dir: x.dir, Env: slices.Concat(x.env, env)}, x.prompts(), crash)
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		if report := crash.Report(); report != "" {
			return x.cells.Crash(report, exit.String())
		}
		err = exitError(x.request.Number, exit, x.test)
	}
	crash.Release()
	return err
}

// prompts returns the input of a program: the reader's lines, where allowed.
func (x *execution) prompts() process.Input {
	if !x.request.AllowInput {
		return process.Input{}
	}
	return process.Input{Ask: func(ctx context.Context, prompt string, password bool) (string, error) {
		x.out.Flush()
		return x.sink.Input(ctx, prompt, password)
	}}
}

// testArgs selects the tests and benchmarks that a cell declares, or all tests
// if it declares none.
func testArgs(decls []*cell.Decl) []string {
	var tests, benchmarks []string
	for _, d := range decls {
		switch name := d.Names[0]; {
		case d.Kind != token.FUNC || d.Receiver != "" || name == "TestMain":
		case strings.HasPrefix(name, "Benchmark"):
			benchmarks = append(benchmarks, name)
		case strings.HasPrefix(name, "Test"), strings.HasPrefix(name, "Example"), strings.HasPrefix(name, "Fuzz"):
			tests = append(tests, name)
		}
	}
	args := []string{"-test.v"}
	if len(tests)+len(benchmarks) > 0 {
		args = append(args, "-test.run=^("+strings.Join(tests, "|")+")$")
	}
	if len(benchmarks) > 0 {
		args = append(args, "-test.bench=^("+strings.Join(benchmarks, "|")+")$")
	}
	return args
}
