// Package kerneltest tries the kernel as a reader meets it, in JupyterLab and the console.
package kerneltest

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

const blank = `{"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": {"name": "gonb", "display_name": "Go"}},
"cells": [{"cell_type": "code", "source": "", "metadata": {}, "outputs": [], "execution_count": null}]}`

func TestABlankNotebook(t *testing.T) {
	lab := rig.StartLab(t)
	if err := os.WriteFile(filepath.Join(lab.Dir, "blank.ipynb"), []byte(blank), 0o644); err != nil {
		t.Fatal(err)
	}
	n := lab.Open(t, "blank.ipynb")
	shows := func(selector, want string) {
		t.Helper()
		rig.Eventually(t, selector+" to show "+want, func() bool {
			return strings.Contains(n.MustEval(`s => [...document.querySelectorAll(s)].map(e => e.innerText).join()`, selector).Str(), want)
		})
	}
	enter := func(code string) {
		n.Do("notebook:insert-cell-below")
		n.Do("notebook:enter-edit-mode")
		n.MustElement(".jp-Cell.jp-mod-active .cm-content").MustClick()
		n.MustInsertText(code)
	}
	run := func(code string) {
		enter(code)
		n.MustEval(`() => { jupyterapp.commands.execute("notebook:run-cell") }`)
	}
	const output = ".jp-Cell.jp-mod-active .jp-OutputArea"

	shows("#jp-main-statusbar", "Idle") // before any cell has run
	run("func double(n int) int { return 2 * n }\n%%\nfmt.Println(double(wythoff.Partner(100)))")
	shows(output, "324")
	run("%%\nfmt.Println(double(\"<b>two</b>\"))")
	shows(output, "cell 2, line 2: cannot use \"<b>two</b>\"")

	if runtime.GOOS == "linux" {
		run("%%\nfmt.Print(\"How many coins? \")\nvar n int\nfmt.Scan(&n)\nfmt.Println(double(n))")
		n.MustElement(".jp-Stdin-input").MustInput("21").MustType(input.Enter)
		shows(output, "42")
	}

	run("%%\nfmt.Println(\"spinning\")\nfor {\n}")
	shows(output, "spinning")
	n.Do("notebook:interrupt-kernel")
	shows(output, "was interrupted")

	run("%fmt\nsum:=1+ 2\nsum*14")
	shows(output, "42")
	shows(".jp-Cell.jp-mod-active .cm-content", "sum := 1 + 2\nsum * 14")

	enter("%%\nwythoff.Partn")
	n.Keyboard.MustType(input.Tab)
	shows(".jp-Completer", "PartnerBig")
	n.Keyboard.MustType(input.Escape)
	enter("%%\nstrings.Repeat")
	n.Do("tooltip:launch-notebook")
	shows(".jp-Tooltip", "count int")

	n.MustEval(`() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()`)
	shows("#jp-main-statusbar", "Idle")
	run("%%\nfmt.Println(double(1))")
	shows(output, "cell 1, line 2: undefined: double")
}

func TestExitEndsTheConsole(t *testing.T) {
	cmd := rig.Program(t, rig.NeedProgram(t, "jupyter-console"), "--kernel", "ours", "--simple-prompt")
	cmd.Env = append(cmd.Env, rig.InstallKernel(t, "ours"))
	keyboard, err := cmd.StdinPipe() // which stays open, since its end would end the console too
	if err != nil {
		t.Fatal(err)
	}
	console := rig.Start(t, cmd)
	fmt.Fprintln(keyboard, "wythoff.Partner(100)")
	console.Await("162")
	fmt.Fprintln(keyboard, "exit")
	if err := console.Wait(); err != nil {
		t.Errorf("the console ended with %v", err)
	}
}
