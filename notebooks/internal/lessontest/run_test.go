package lessontest

import (
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// Running the built-in lessons needs only Go. Playing with their pages needs a browser.
func TestExport(t *testing.T) {
	dir := executed(t)
	eachLesson(t, func(t *testing.T, l lesson) {
		l.checkRun(t, filepath.Join(dir, l.file()))
		t.Run("page", func(t *testing.T) {
			page := l.checkReport(t, dir)
			l.checkText(t, page.Text())
			l.interact(t, page)
			page.Until(`() => !document.querySelector(".report-tex:not(:has(mjx-container))")`)
			if n := page.Count(`[data-mjx-error], mtext[mathcolor=red]`); n > 0 {
				t.Errorf("%d formulas cannot be typeset", n)
			}
			if requests := page.Requests(); len(requests) > 0 {
				t.Errorf("the page asked for %q", requests)
			}
		})
	})
	t.Run("worksheets", func(t *testing.T) { checkWorksheets(t, dir) })
}

// checkReport opens the report of the executed lesson in dir on a phone's screen, answers its
// boxes, and requires its figures to be drawn.
func (l lesson) checkReport(t *testing.T, dir string) *rig.Page {
	t.Helper()
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	pages := t.TempDir()
	rig.Run(t, rig.Command(t, "export", "--no-execute", "-o", pages, filepath.Join(dir, l.file())))
	page := rig.Open(t, filepath.Join(pages, l.name+".html"))
	page.Resize(390, 800)
	l.answerBoxes(t, page)
	l.checkFigures(t, page)
	return page
}

// execute has Jupyter run the lesson where it lies in the checkout, and checks the copy that it writes into dir.
func (l lesson) execute(t *testing.T, kernel, dir string, env ...string) {
	t.Helper()
	result := filepath.Join(dir, l.file())
	cmd := rig.Program(t, "jupyter", "execute", "--kernel_name="+kernel, "--output="+result,
		filepath.Join(rig.Root(t), "notebooks", l.file()))
	cmd.Env = append(cmd.Env, env...)
	rig.Run(t, cmd)
	l.checkRun(t, result)
}

func TestJupyterExecute(t *testing.T) {
	t.Parallel()
	rig.NeedJupyter(t)
	rig.NeedLibraries(t)
	path := rig.InstallKernel(t, "takeaway")
	eachLesson(t, func(t *testing.T, l lesson) { l.execute(t, "takeaway", t.TempDir(), path) })
}

func TestUpstreamGoNB(t *testing.T) {
	t.Parallel()
	gonb := findGoNB()
	if gonb == "" {
		// Not rig.Missing: the project never fetches or builds GoNB, so not even CI need have one.
		t.Skip("needs upstream GoNB (its gonb kernelspec, or gonb on PATH)")
	}
	rig.NeedJupyter(t)
	rig.NeedLibraries(t)

	jupyter, dir := t.TempDir(), t.TempDir()
	spec := filepath.Join(jupyter, "kernels", "upstream")
	if err := os.MkdirAll(spec, 0o755); err != nil {
		t.Fatal(err)
	}
	text := fmt.Appendf(nil, `{"argv": [%q, "--kernel", "{connection_file}"], "display_name": "GoNB", "language": "go"}`, gonb)
	if err := os.WriteFile(filepath.Join(spec, "kernel.json"), text, 0o644); err != nil {
		t.Fatal(err)
	}
	eachLesson(t, func(t *testing.T, l lesson) {
		l.execute(t, "upstream", dir, "JUPYTER_PATH="+jupyter, "GOPROXY=off")
		t.Run("page", func(t *testing.T) { l.checkReport(t, dir) })
	})
}

// findGoNB returns the path of the user's own GoNB, or "". Our kernel may be installed under
// the same name, so it goes by the module that the program was built from.
func findGoNB() string {
	var listing struct {
		Kernelspecs map[string]struct{ Spec struct{ Argv []string } }
	}
	candidates := []string{"gonb"}
	if out, err := exec.Command("jupyter", "kernelspec", "list", "--json").Output(); err == nil && json.Unmarshal(out, &listing) == nil {
		if argv := listing.Kernelspecs["gonb"].Spec.Argv; len(argv) > 0 {
			candidates = []string{argv[0], "gonb"}
		}
	}
	for _, name := range candidates {
		if path, err := exec.LookPath(name); err == nil {
			if info, err := buildinfo.ReadFile(path); err == nil && info.Path == "github.com/janpfeifer/gonb" {
				return path
			}
		}
	}
	return ""
}
