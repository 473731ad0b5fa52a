package kerneltest

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

const whatIf = `%%
fmt.Println("before")
pile := control.Int("Alice's pile", 100, 1, 1_000_000)
rate := control.Float("$1 or <i>$2</i>", 0.5, 0, 1)
f := control.Choice("Function", math.Sqrt, math.Cbrt)
loud := control.Check("Loud", false)
name := control.Text("Name", "Bob")
if pile == 13 {
	panic("unlucky")
}
fmt.Println(name, "should put in", wythoff.Partner(pile))
fmt.Println("others:", rate, f(64), loud)`

// A notebookPage is a notebook in JupyterLab or Voilà.
type notebookPage struct {
	*rig.Page
	t *testing.T
}

func (p notebookPage) shows(want string, not ...string) {
	p.t.Helper()
	var text string
	defer func() {
		if p.t.Failed() {
			p.t.Logf("the page shows:\n%s", text)
		}
	}()
	rig.Eventually(p.t, want, func() bool {
		text = p.MustEval(`() => [...document.querySelectorAll(".jp-Cell-outputArea")].map(area => area.innerText).join("\n")`).Str()
		return strings.Contains(text, want)
	})
	for _, unwanted := range not {
		if strings.Contains(text, unwanted) {
			p.t.Errorf("with %q it also shows %q", want, unwanted)
		}
	}
}

func (p notebookPage) enter(kind, text string) *rod.Element {
	return p.MustElement(".takeaway-" + kind + " input").MustSelectAllText().MustInput(text).MustType(input.Enter)
}

// moveEach moves a control of each kind, and leaves a pile of 150.
func (p notebookPage) moveEach() {
	p.t.Helper()
	p.MustElement(".takeaway-text input")
	p.shows("Bob should put in 162", "Alice's pile: 100", "Run this cell", "jupyterlab_widgets")
	p.shows("$1 or <i>$2</i>")

	handle := p.MustElement(".takeaway-int .noUi-handle")
	handle.MustFocus().MustType(input.ArrowRight)
	p.shows("Bob should put in 178", "162") // 110
	from := handle.MustShape().OnePointInside()
	p.Mouse.MustMoveTo(from.X, from.Y).MustDown("left")
	for step := range 25 {
		p.Mouse.MustMoveTo(from.X+20*float64(step), from.Y)
	}
	p.Mouse.MustUp("left")
	p.shows("Bob should put in 1618034")

	const advice = "Type a whole number from 1 to 1,000,000."
	p.enter("int", "0")
	p.shows(advice)
	p.enter("int", "13")
	p.shows("unlucky", "should put in", advice)
	p.enter("int", "many")
	p.shows(advice)
	p.enter("float", "0,25")
	p.MustElement(".takeaway-choice select").MustSelect("math.Cbrt")
	p.MustElement(".takeaway-check input").MustClick()
	p.enter("text", "<b>Eve</b>")
	field := p.enter("int", "150")
	p.shows("before\n<b>Eve</b> should put in 243\nothers: 0.25 4 true", "unlucky", "162", advice)
	if !field.MustEval(`() => this === document.activeElement && this.value === "150"`).Bool() {
		p.t.Error("the control has lost its focus or its value")
	}
}

func TestControlsInJupyterLab(t *testing.T) {
	lab := rig.StartLab(t)
	path := filepath.Join(lab.Dir, "controls.ipynb")
	rig.WriteNotebook(t, path, whatIf)
	n := lab.Open(t, "controls.ipynb")
	p := notebookPage{n.Page, t}
	n.RunAll()
	p.moveEach()
	n.Snap("controls-lab")
	rig.Eventually(t, "the file to hold the result", func() bool {
		n.Do("docmanager:save")
		saved, _ := os.ReadFile(path)
		return strings.Contains(string(saved), "Alice's pile: 150") && strings.Contains(string(saved), "should put in 243")
	})

	n.Reload()
	p.enter("int", "1,000")
	p.shows("<b>Eve</b> should put in 618\n", "243")

	n.MustEval(`() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()`)
	p.shows("Run this cell to use its controls.")
	n.Snap("controls-restarted")
	n.Do("docmanager:save") // or the browser asks before it reloads
	n.Reload()
	p.shows("Run this cell to use its controls.")
	p.shows("Alice's pile: 150")
	p.shows("should put in 243", "Error displaying", "Loading widget")
	n.Snap("controls-saved")

	n.RunAll()
	p.enter("int", "150")
	p.shows("Bob should put in 243", "Run this cell")
}

func TestControlsInVoila(t *testing.T) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	free.Close()
	port := fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port)
	cmd := rig.Program(t, rig.NeedProgram(t, "voila"), "--no-browser", port, "--Voila.ip=127.0.0.1", "controls.ipynb")
	cmd.Env = append(cmd.Env, rig.InstallKernel(t, "gonb"))
	rig.WriteNotebook(t, filepath.Join(cmd.Dir, "controls.ipynb"), whatIf)
	address := rig.Start(t, cmd).Await(`http://127\.0\.0\.1:\d+/`)
	p := notebookPage{rig.Open(t, address), t}
	p.moveEach()
	p.Snap("controls-voila")
}
