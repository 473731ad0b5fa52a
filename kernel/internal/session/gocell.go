package session

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/session/assist"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// runGo takes the cell's Go code all the way: into one file with what it needs of
// earlier cells, through the compiler, into memory, and to the end of its program.
func (x *execution) runGo(ctx context.Context) error {
	tools, err := x.host.Tools(ctx, x.settings, x.news)
	if err != nil {
		return err
	}
	catalog := tools.Catalog(ctx, true)

	options := program.Options{Exec: x.exec, Test: x.test, OtherSource: tools.HasOtherSource()}
	if err := options.CheckExec(x.cell); err != nil {
		return x.commandError(*x.exec, err)
	}
	plan, err := x.short.Plan(x.program, x.cell, options, environment{catalog, tools, &x.checker, ctx})
	if x.plan = plan; err != nil {
		return x.placed(err)
	}
	x.planned = plan.Program
	unit := plan.Unit
	if plan.Runs {
		unit = unit.WithMarks()
	}
	job := host.Job{Flags: x.settings.GoFlags, Test: x.test, Link: plan.Runs}
	job.Source, job.Imports = program.WithAdapters(unit.Render(), unit.Paths(), catalog)
	path, err := tools.Build(ctx, job)
	if err != nil {
		return err
	}
	x.built = true
	if x.request.BuildOnly && plan.AllOrNothing() {
		return nil
	} else if x.request.BuildOnly {
		return x.remember(plan, nil)
	}
	x.fetchImports(ctx, tools, job.Imports)
	if name := x.cell.Package; name != "" && name != "main" {
		x.note(fmt.Sprintf("The line package %s is passed over: what a cell declares is part of package main, and is used with no %[1]s. before it.", name))
	}

	if plan.Runs {
		err = x.runPlan(ctx, plan, path)
	}
	return x.remember(plan, err)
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
	crash, start := x.out.CatchCrash(), time.Now()
	err := x.host.Run(ctx, host.Process{Program: path, Args: args, Dir: x.settings.Dir, Env: slices.Concat(x.settings.Env, x.request.Env, env), Ask: x.prompts(), Out: crash})
	x.ran = time.Since(start)
	if exit, ok := errors.AsType[*host.Exit](err); ok {
		if report := crash.Report(); report != "" {
			return x.cells.Crash(report, exit.Text)
		}
		err = exitError(x.request.Number, exit, x.test)
	}
	crash.Release()
	return err
}

// prompts returns the input of a program: the reader's lines, where allowed.
func (x *execution) prompts() host.Ask {
	if !x.request.AllowInput {
		return nil
	}
	return func(ctx context.Context, prompt string, password bool) (string, error) {
		x.out.Flush()
		return x.sink.Input(ctx, prompt, password)
	}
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

// environment lends the tools to package keep.
type environment struct {
	program.Catalog
	tools   host.Tools
	checker *assist.Checker
	ctx     context.Context
}

func (e environment) Packages(paths []string) []*types.Package {
	var unit program.Unit
	for _, path := range paths {
		unit.Imports = append(unit.Imports, cell.Import{Name: "_", Path: path})
	}
	pkgs, err := e.tools.Load(e.ctx, paths, true)
	if err != nil {
		return nil // the build will say why
	}
	return e.checker.Check(unit.Render(), pkgs).Package.Imports()
}
