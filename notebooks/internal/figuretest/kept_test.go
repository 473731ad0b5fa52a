package figuretest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/charts"
	"github.com/takeaway/takeaway/charts/ask"
	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

const entered = `() => [...document.querySelectorAll("[data-box]")].map(root => root.box?.text() + ":" + (root.dataset.verdict ?? "")).join("|")`

// awaitEntered waits until the page's boxes hold these texts and verdicts.
func awaitEntered(t *testing.T, page *rig.Page, want ...string) {
	t.Helper()
	got := ""
	defer func() {
		if t.Failed() {
			t.Logf("the boxes hold %q, want %q", got, want)
		}
	}()
	rig.Eventually(t, "the answers", func() bool {
		result, err := page.Eval(entered) // fails while the page loads again
		if err == nil {
			got = result.Value.Str()
		}
		return got == strings.Join(want, "|")
	})
}

func shiftEnter(page *rig.Page) { page.KeyActions().Press(input.ShiftLeft).Type(input.Enter).MustDo() }

func TestAnswersAreSavedWithTheNotebook(t *testing.T) {
	rig.NeedBrowser(t)
	lab := rig.StartLab(t)
	path := filepath.Join(lab.Dir, "kept.ipynb")
	const question = "// Question\n%%\ndisplay.Show("
	rig.WriteNotebook(t, path, `// The first cell.`,
		question+`charts.Answer("A number?", 21), charts.Answer("A number?", 5))`,
		question+`ask.Steps("Expand.", "x", 1, 9, "(x+1)^2", "x^2+2x+1"))`,
		question+`ask.Prose("Prove it."))`)
	n := lab.Open(t, "kept.ipynb")
	n.Resize(1100, 1600)
	const cells = `jupyterapp.shell.currentWidget.content.widgets`
	awaitFocus := func(kind string) {
		n.Until(`kind => document.activeElement.matches("[data-kind=" + kind + "] :is(input, textarea)")`, kind)
	}

	// No figure is in the page yet.
	n.MustElement(".jp-InputPlaceholder .jp-Placeholder-content").MustClick().MustDoubleClick()
	if !n.MustEval(`() => ` + cells + `[1].inputHidden`).Bool() {
		t.Fatal("a click unfolded the question")
	}
	shiftEnter(n.Page)
	awaitFocus("answer")
	n.Keyboard.MustType(input.Digit2, input.Digit1) // as commands, these make a heading
	awaitEntered(t, n.Page, "21:", ":")
	shiftEnter(n.Page)
	n.Until(`() => document.activeElement === document.querySelectorAll("[data-kind=answer] input")[1]`)
	shiftEnter(n.Page) // from an empty box it moves on
	n.Until(`() => document.activeElement === ` + cells + `[2].node`)
	shiftEnter(n.Page)
	awaitFocus("steps")
	n.MustInsertText("(x+1)(x+1)")
	n.Keyboard.MustType(input.Enter)
	n.MustInsertText("x^2 +")
	n.Keyboard.MustType(input.Escape, input.ArrowDown)
	shiftEnter(n.Page) // on the last cell, which adds one
	awaitFocus("prose")
	n.MustInsertText("Let $n = 2k$.\n<b>So</b>")
	shiftEnter(n.Page)
	want := []string{"21:right", ":", "(x+1)(x+1)\nx^2 +:", "Let $n = 2k$.\n<b>So</b>:recorded"}
	awaitEntered(t, n.Page, want...)
	n.Snap("kept-lab")
	if !n.MustEval(`() => jupyterapp.shell.currentWidget.model.dirty && ` + cells + `.every(cell => cell.model.type === "code")`).Bool() {
		t.Error("the notebook shows as saved, or a key changed a cell")
	}
	n.Do("docmanager:save")
	if saved, _ := os.ReadFile(path); strings.Count(string(saved), `"takeaway-answers": {`) != 3 || !strings.Contains(string(saved), `"verdict": "right"`) {
		t.Errorf("the file lacks the answers: %.1000s", saved)
	}

	// Another browser has only the file.
	n = lab.Open(t, "kept.ipynb")
	n.Resize(1100, 1600)
	awaitEntered(t, n.Page, want...)
	n.MustEval(`() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()`)
	n.AwaitKernel()
	n.Do("notebook:clear-all-cell-outputs")
	awaitEntered(t, n.Page)
	n.RunAll()
	awaitEntered(t, n.Page, want...)
	n.Box("Prove it").Answer("")
	if n.MustEval(`() => "takeaway-answers" in ` + cells + `[3].model.metadata`).Bool() {
		t.Error("an emptied box left metadata behind")
	}

	t.Run("in a Jupyter that does not show itself", func(t *testing.T) {
		n.Do("docmanager:save")
		n.MustEvalOnNewDocument(`Object.defineProperty(window, "jupyterapp", {set() {}})`)
		n.Page.Reload()
		n.Resize(1100, 1600)
		awaitEntered(t, n.Page, ":", ":", ":", ":")
		n.Boxes()[1].Answer("4")
		n.Page.Reload()
		awaitEntered(t, n.Page, ":", "4:wrong", ":", ":")
		if items := n.MustEval(`() => Object.keys(localStorage).join()`).Str(); !strings.Contains(items, "notebook /kept.ipynb box ") {
			t.Errorf("the browser keeps %s", items)
		}
	})
}

// storeScript returns the store as a page's own script has it: a second copy, here named store.
func storeScript(t *testing.T) string {
	script, err := exec.Command("go", "tool", "esbuild", "--bundle", "--global-name=store", "../../../charts/internal/page/web/store.js").Output()
	if err != nil {
		t.Fatal(err)
	}
	return "<script>" + string(script) + "</script>"
}

func TestAnswersAreKeptInTheBrowser(t *testing.T) {
	number, store := htmlOf(t, charts.Answer("Is it $1 or <b>2</b>?", 162)), storeScript(t)
	path := filepath.Join(t.TempDir(), "my page.html")
	saved := savedFigure(t, "box-ffe59ce") // the same question, outside any exercise
	write := func(exercises ...string) {
		body := saved
		for _, id := range exercises {
			body += fmt.Sprintf(`<div data-exercise="%s">%s</div>`, id, number)
		}
		if err := os.WriteFile(path, []byte(`<!doctype html><meta charset="utf-8"><body>`+body+store), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("a", "b")
	page := rig.Open(t, path)
	items := func() string { return page.MustEval(`() => Object.keys(localStorage).sort().join("\n")`).Str() }

	// As release ffe59ce stored them.
	page.MustEval(`() => {
		const prefix = "takeaway-answers 1 report " + location.pathname + " ";
		localStorage[prefix + "box 711b4773 0"] = "checked 162";
		localStorage[prefix + "box 711b4773 2"] = "typed 1 6";
		localStorage[prefix + "name"] = "typed Zoë";
		localStorage["takeaway-live/1/" + location.pathname + "#c1"] = '{"source":"x := 1","after":""}';
		localStorage["takeaway-answers 1 report /another.html name"] = "Another";
	}`)
	page.Reload()
	awaitEntered(t, page, "162:right", ":", "1 6:")
	if got, want := page.MustEval(`() => JSON.stringify([store.work.get("name"), store.work.get("edit c1")])`).Str(), `["typed Zoë",{"source":"x := 1","after":""}]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	other := page.SecondTab()
	page.Boxes()[2].Answer("7")
	awaitEntered(t, other, "162:right", ":", "7:wrong")
	other.MustElement("[data-exercise=a] input").MustInput("8")
	awaitEntered(t, page, "162:right", "8:", "7:wrong")

	write("new", "a", "b")
	page.Reload()
	awaitEntered(t, page, "162:right", ":", "8:", "7:wrong")

	page.MustEval(`() => { setTimeout(() => { store.work.forget(); store.work.set("late", 1) }) }`)
	awaitEntered(t, page, ":", ":", ":", ":")
	awaitEntered(t, other, ":", ":", ":", ":") // it has the fourth box, so it was loaded again and has nothing to undo
	if got := items(); got != "takeaway-answers 1 report /another.html name" {
		t.Errorf("after forgetting, the browser keeps %s", got)
	}

	page.MustEval(`() => { Storage.prototype.setItem = () => { throw new Error("full") } }`)
	page.Boxes()[1].Answer("9")
	page.Boxes()[2].Answer("10")
	awaitEntered(t, page, ":", "9:wrong", "10:wrong", ":")
	wantText(t, page, "[data-exercise=new]", "cannot keep your answer")
	if thrown := page.Exceptions(); len(thrown) > 0 {
		t.Errorf("scripts threw %q", thrown)
	}

	// The only box that asks a question keeps its answer when its exercise gets another id.
	saved = ""
	write("a")
	page.Reload()
	page.Boxes()[0].Answer("162")
	write("reworded")
	page.Reload()
	awaitEntered(t, page, "162:right")
}

func TestProse(t *testing.T) {
	page := show(t, ask.Prose("Prove that $2k + 1$ is won.").Lines(4).Explain("By induction on $k$."), ask.Prose("Why?"))
	box := page.Box("Prove")
	const typed = "It costs $1 or $2.\n\n<img src=x onerror=alert(1)> So $\\frac{n}{2} \\le k^2$, and $\\text{<b>}$."
	page.MustElement("textarea").MustInput(typed)
	wantText(t, page, ".takeaway-written", "It costs $1 or $2. <img src=x onerror=alert(1)> So")
	if page.Count(".takeaway-written mfrac") != 1 || page.Count(".takeaway-written :is(img, b)") > 0 || strings.Contains(page.Text(), "induction") {
		t.Errorf("the page reads %s", page.Text())
	}
	press(page, "check")
	wantReply(t, box, "recorded", "By induction")
	page.Snap("prose")
	page.Reload()
	awaitEntered(t, page, typed+":recorded", ":")

	page.AsPrinted()
	page.Snap("prose-paper")
	if room := page.MustEval(`() => document.querySelector("#f1 .takeaway-preview").offsetHeight`).Int(); room < 8*30 {
		t.Errorf("on paper there are %d pixels to write in", room)
	}
	for text, want := range map[string]string{
		" \n": "unread", strings.Repeat("a", 20_001): "unread", "$" + strings.Repeat("{", 19_000) + "$": "recorded",
		`$\left$ $\frac$ $x^$ $\sqrt[$ $}$ $$ $\$`: "recorded", strings.Repeat("$a", 9_000): "recorded",
	} {
		if verdict, _ := page.Box("Why").Answer(text); verdict != want {
			t.Errorf("%.40q is %s, want %s", text, verdict, want)
		}
	}
}
