package rig

import (
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A Lab is a running "takeaway lab".
type Lab struct {
	*Process
	Dir   string // holds the lessons
	Base  string // such as "http://127.0.0.1:8888"
	Token string
}

// StartLab runs the real command on a new folder, until the test ends.
func StartLab(t testing.TB) *Lab {
	t.Helper()
	NeedJupyter(t)
	NeedLibraries(t)
	return StartLabWith(t, Command(t), "lessons")
}

// StartLabWith is StartLab for a command that the caller prepared. It adds "lab", dir and the flags.
func StartLabWith(t testing.TB, cmd *exec.Cmd, dir string) *Lab {
	t.Helper()
	cmd.Args = append(cmd.Args, "lab", dir, "--no-browser", "--port", "0", "--", "--LabApp.expose_app_in_browser=True")
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(cmd.Dir, dir)
	}
	lab := &Lab{Process: Start(t, cmd), Dir: dir}
	address, err := url.Parse(strings.TrimSpace(lab.Await(`http://127\.0\.0\.1:\d+/\S*token=[0-9a-f]+\s`)))
	if err != nil {
		t.Fatal(err)
	}
	lab.Base, lab.Token = "http://"+address.Host, address.Query().Get("token")
	return lab
}

// A Notebook is a page of JupyterLab with one notebook open. In its scripts,
// jupyterapp is the application and jupyterapp.shell.currentWidget the notebook's panel.
type Notebook struct{ *Page }

// Open opens a notebook in l.Dir, alone in a workspace, and waits for its kernel.
func (l *Lab) Open(t testing.TB, name string) Notebook {
	t.Helper()
	workspace := filepath.Base(filepath.Dir(t.TempDir()))
	n := Notebook{Open(t, l.Base+"/lab/workspaces/"+url.PathEscape(workspace)+"/tree/"+url.PathEscape(name)+"?reset&token="+l.Token)}
	n.AwaitKernel()
	return n
}

// AwaitKernel waits until the notebook is on the screen and its kernel is idle.
func (n Notebook) AwaitKernel() {
	n.t.Helper()
	n.Until(`() => !document.querySelector("#jupyterlab-splash") &&
		window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle"`)
}

// Do runs one of JupyterLab's commands, such as "docmanager:save", to its end.
func (n Notebook) Do(command string) {
	n.MustEval(`async id => { await jupyterapp.commands.execute(id) }`, command)
}

// RunAll runs every cell, as the menu's Run All Cells does, and fails the test if one fails.
func (n Notebook) RunAll() {
	n.t.Helper()
	n.Do("notebook:run-all-cells")
	failure := n.MustEval(`() => jupyterapp.shell.currentWidget.model.toJSON().cells
		.flatMap(cell => cell.outputs ?? []).filter(output => output.output_type === "error")
		.flatMap(error => [error.evalue, ...error.traceback]).join("\n")`).Str()
	if failure != "" {
		n.t.Fatalf("a cell failed:\n%s", failure)
	}
}

// Outputs returns the text of every cell's outputs, on the screen or not.
func (n Notebook) Outputs() string {
	return n.MustEval(`() => jupyterapp.shell.currentWidget.content.widgets
		.map(cell => cell.outputArea?.node.cloneNode(true)).filter(Boolean)
		.map(node => (node.querySelectorAll("script, style").forEach(e => e.remove()), node.textContent)).join("\n")`).Str()
}

// Reload loads the page again, as F5 does.
func (n Notebook) Reload() {
	n.t.Helper()
	n.Page.Reload()
	n.AwaitKernel()
}

// SetTheme chooses JupyterLab's dark or light theme.
func (n Notebook) SetTheme(dark bool) {
	n.t.Helper()
	theme := "JupyterLab Light"
	if dark {
		theme = "JupyterLab Dark"
	}
	n.MustEval(`theme => { jupyterapp.commands.execute("apputils:change-theme", {theme}) }`, theme)
	n.Until(`theme => document.body.dataset.jpThemeName === theme && !document.querySelector("#jupyterlab-splash")`, theme)
}
