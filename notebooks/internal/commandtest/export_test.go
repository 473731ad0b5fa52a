package commandtest

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// export prepares the command on one notebook, a.ipynb, in its folder.
func export(t *testing.T, content string, flags ...string) *exec.Cmd {
	t.Helper()
	cmd := rig.Command(t, append([]string{"export", "a.ipynb"}, flags...)...)
	write(t, cmd.Dir, "a.ipynb", content)
	return cmd
}

const sleeper = "// It never ends.\n%%\nos.WriteFile(\"started\", nil, 0o644)\ntime.Sleep(time.Hour)"

func TestExportRunsCellsBesideTheNotebookWithOnlyGo(t *testing.T) {
	const name = "mes cours/leçon n°1.ipynb"
	content := notebook(code("func double(s []byte) string { return string(s) + string(s) }"), code(""),
		code("panic(1)", "skip-execution"), code("%%\ndata, _ := os.ReadFile(\"data\")\nfmt.Println(double(data))"))
	cmd := rig.Command(t, "export", name)
	cmd.Env = append(cmd.Env, pathWith(t, "go"))
	write(t, cmd.Dir, name, content)
	write(t, cmd.Dir, "mes cours/data", "<b>")
	wantText(t, rig.Run(t, cmd), "Running "+name, "Wrote reports/leçon n°1.html")
	wantText(t, read(t, cmd.Dir, "reports/leçon n°1.html"), "&lt;b&gt;&lt;b&gt;")
	wantFiles(t, cmd.Dir, "mes cours/data", name, "reports/.takeaway-export.json", "reports/index.html", "reports/leçon n°1.html")
	if read(t, cmd.Dir, name) != content {
		t.Error("the input was changed")
	}
}

func TestAFailingCellIsNamed(t *testing.T) {
	for source, want := range map[string][]string{
		"%%\n\nundefinedName()":           {"a.ipynb: cell 3, line 3", "undefinedName"},
		"%%\nvar s []int\nat(s)":          {"a.ipynb: cell 3, line 3: panic: runtime error: index out of range [1] with length 0 (at cell 1, line 1)", "at cell 1, line 1, in at", "at cell 3, line 3"},
		"%%\nlog.Fatal(\"no\" + \"way\")": {"a.ipynb: cell 3, line ", "noway"},
	} {
		cmd := export(t, notebook(code("func at(s []int) int { return s[1] }"), prose("Text."), code(source)), "good.ipynb")
		write(t, cmd.Dir, "good.ipynb", notebook(prose("[Next](a.ipynb)")))
		write(t, cmd.Dir, "reports/a.html", "the last good report")
		wantFailure(t, cmd, 1, want...)
		wantFiles(t, filepath.Join(cmd.Dir, "reports"), ".takeaway-export.json", "a.html", "good.html", "index.html")
		wantText(t, read(t, cmd.Dir, "reports/a.html"), "the last good report")
	}
}

func TestATimedOutCellIsNamed(t *testing.T) {
	cmd := export(t, notebook(code(sleeper, "raises-exception")), "--timeout", "2s")
	wantFailure(t, cmd, 1, "a.ipynb: cell 1, line ", "timed out after 2s")
	wantFiles(t, filepath.Join(cmd.Dir, "reports"))
}

func TestErrorsThatAreAllowed(t *testing.T) {
	const failing, next = "%%\npanic(\"<i>\" + \"bang\")", "%%\nfmt.Println(6 * 7000)"
	for _, cmd := range []*exec.Cmd{
		export(t, notebook(code(failing), code(next)), "--allow-errors"),
		export(t, notebook(code(failing, "raises-exception"), code(next))),
	} {
		rig.Run(t, cmd)
		wantText(t, read(t, cmd.Dir, "reports/a.html"), "&lt;i&gt;bang", "42000")
	}
}

func TestCtrlCLeavesNoFileAndNoProcess(t *testing.T) {
	cmd := export(t, notebook(code(sleeper)))
	temporary := t.TempDir()
	cmd.Env = append(cmd.Env, "TMPDIR="+temporary)
	process := rig.Start(t, cmd)
	process.Await(`Running a.ipynb: cell 1 of 1`)
	awaitFile(t, cmd.Dir, "started")
	family := process.Family()
	if err := process.Interrupt(); cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("it ended with %v", err)
	}
	wantEnded(t, family, 2) // the command and the cell
	wantFiles(t, cmd.Dir, "a.ipynb", "started")
	wantFiles(t, temporary)
}

// wantEnded checks that the processes, of which there were at least so many, all end.
func wantEnded(t *testing.T, family []int, atLeast int) {
	t.Helper()
	if len(family) < atLeast {
		t.Errorf("there were only the processes %v", family)
	}
	rig.Eventually(t, "the processes to end", func() bool { return len(rig.Running(t, family)) == 0 })
}

func awaitFile(t *testing.T, dir, name string) {
	t.Helper()
	rig.Eventually(t, "the file "+name, func() bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

func TestNotebooksRunAtOnce(t *testing.T) {
	if runtime.GOMAXPROCS(0) < 2 {
		t.Skip("needs two cores")
	}
	meet := func(mine, other string) string {
		return notebook(code("!touch " + mine + "; until [ -e " + other + " ]; do sleep 0.1; done"))
	}
	cmd := export(t, meet("a", "b"), "b.ipynb", "--timeout", "1m")
	write(t, cmd.Dir, "b.ipynb", meet("b", "a"))
	rig.Run(t, cmd)
}

func TestTheInputChangesOnlyWhenItIsTheNamedOutput(t *testing.T) {
	content := notebook(code("%%\nfmt.Println(6 * 7000)"))
	cmd := rig.Command(t, "export", "--to", "notebook", "reports/a.ipynb")
	path := write(t, cmd.Dir, "reports/a.ipynb", content)
	if wantFailure(t, cmd, 1, "would be replaced"); read(t, path) != content {
		t.Error("the input was changed")
	}
	rig.Run(t, rig.Command(t, "export", "--to", "notebook", path, "-o", filepath.Dir(path)))
	wantText(t, read(t, path), "42000")

	// The saved outputs need no Go.
	cmd = rig.Command(t, "export", "--no-execute", "--hide-code", path)
	cmd.Env = append(cmd.Env, pathWith(t))
	rig.Run(t, cmd)
	if page := read(t, cmd.Dir, "reports/a.html"); !strings.Contains(page, "42000") || strings.Contains(page, "Println") {
		t.Error("the report lacks the saved output, or has the code")
	}
}

func TestAnInputThatFailsStopsNoOther(t *testing.T) {
	cmd := export(t, notebook(prose("[one](Upper.IPYNB) [two](failing.ipynb) [three](empty.ipynb)")), "empty.ipynb", "gone.ipynb", "failing.ipynb", "Upper.IPYNB")
	write(t, cmd.Dir, "empty.ipynb", "")
	write(t, cmd.Dir, "failing.ipynb", notebook(code("%%\npanic(1)")))
	write(t, cmd.Dir, "Upper.IPYNB", notebook(prose("")))
	wantFailure(t, cmd, 1, "empty.ipynb: the file is empty", "gone.ipynb: no such file", "failing.ipynb has no report")
	wantFiles(t, filepath.Join(cmd.Dir, "reports"), ".takeaway-export.json", "Upper.html", "a.html", "index.html")
	wantText(t, read(t, cmd.Dir, "reports/a.html"), `<a href="Upper.html">one</a> two three`)
}

func TestTwoInputsForOneFileAreRefused(t *testing.T) {
	cmd := export(t, notebook(prose("")), "other/A.ipynb")
	write(t, cmd.Dir, "other/A.ipynb", notebook(prose("")))
	wantFailure(t, cmd, 1, "a.ipynb and other/A.ipynb would both be written")
}

func TestTheIndexListsEarlierReportsAndReplacesNoOtherPage(t *testing.T) {
	out := t.TempDir()
	for _, title := range []string{"First", "Second"} {
		rig.Run(t, rig.Command(t, "export", "-o", out, write(t, t.TempDir(), title+".ipynb", notebook(prose("# "+title)))))
	}
	wantText(t, read(t, out, "index.html"), `href="First.html"`, `href="Second.html"`)
	write(t, out, "index.html", "my own site")
	wantText(t, rig.Run(t, export(t, notebook(prose("")), "-o", out)), "no index is written")
	wantText(t, read(t, out, "index.html"), "my own site")
}

func TestWithoutTheLibrariesItSaysSo(t *testing.T) {
	for _, cell := range []object{prose("$x$"), chart("Squares")} {
		cmd := export(t, notebook(cell))
		cmd.Env = append(cmd.Env, "TAKEAWAY_CACHE="+t.TempDir())
		wantFailure(t, cmd, 1, "takeaway: a.ipynb: ", "cannot fetch the browser library", "TAKEAWAY_CDN")
		wantFiles(t, filepath.Join(cmd.Dir, "reports"))
	}
}

func TestWrittenNotebooksPassTheValidator(t *testing.T) {
	rig.NeedJupyter(t)
	python := filepath.Join(filepath.Dir(resolve(t, "jupyter-lab")), "python")
	if _, err := os.Stat(python); err != nil {
		python = rig.NeedProgram(t, "python3")
	}
	cells := `{"cell_type": "markdown", "source": "# T"}, {"cell_type": "raw", "source": []}, {"cell_type": "code", "source": ""},
		{"cell_type": "code", "metadata": {"mine": [1]}, "source": "%%\r\nfmt.Println(1)\r\ndisplay.Markdown(\"*a*\")\r\npanic(2)"},
		{"cell_type": "code", "source": "6 * 7"}`
	cmd := rig.Command(t, "export", "--to", "notebook", "--allow-errors")
	check := rig.Program(t, python, "-c", `
import json, sys, nbformat.validator
for path in sys.argv[1:]:
    errors = list(nbformat.validator.iter_validate(json.load(open(path))))
    assert not errors, (path, errors)`)
	for _, minor := range []string{"0", "4", "5"} {
		cmd.Args = append(cmd.Args, write(t, cmd.Dir, minor+".ipynb",
			"\ufeff"+`{"nbformat": 4, "nbformat_minor": `+minor+`, "metadata": {"mine": 12345678901234567890}, "cells": [`+cells+`]}`))
		check.Args = append(check.Args, filepath.Join(cmd.Dir, "reports", minor+".ipynb"))
	}
	rig.Run(t, cmd)
	rig.Run(t, check)

	var saved struct {
		Metadata struct{ Mine json.Number }
		Cells    []struct {
			Outputs []struct {
				Type string `json:"output_type"`
			}
		}
	}
	if err := json.Unmarshal([]byte(read(t, cmd.Dir, "reports/5.ipynb")), &saved); err != nil {
		t.Fatal(err)
	}
	if outputs := saved.Cells[3].Outputs; saved.Metadata.Mine != "12345678901234567890" || len(outputs) < 3 || outputs[len(outputs)-1].Type != "error" {
		t.Errorf("the notebook holds %+v", saved)
	}
}

// resolve returns the real path of a program on PATH.
func resolve(t *testing.T, program string) string {
	t.Helper()
	path, err := filepath.EvalSymlinks(rig.NeedProgram(t, program))
	if err != nil {
		t.Fatal(err)
	}
	return path
}
