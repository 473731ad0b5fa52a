package figuretest

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/charts"
	"github.com/takeaway/takeaway/charts/ask"
	"github.com/takeaway/takeaway/kernel/display"
	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// questionCells import nothing. The first is a final expression, and the last is folded.
var questionCells = []string{
	`ask.Formula("What does the x-th coin add?", "x", 1, 40, func(x int) *big.Rat { return big.NewRat(1, int64(x)) })`,
	`%%
	display.Show(ask.Rule("When is (a, b) won?", "a b", bezout.Positions(40), func(p bezout.Position) bool { return !bezout.Lost(p) }),
		ask.Steps("Telescope this, until only one $E$ is left.", "x", 1, 20, "sum(k=1..x, E(k) - E(k-1))", "E(x)").
			Using(ask.Table("E", 0, 40, autonim.E)).Hints("All that is left is $E(x) - E(0)$."),
		ask.Order("Prove that $n = 2k + 1$ is won.",
			ask.Line("moves", "The moves lead to $2k$ and to $k$."),
			ask.Line("twos", "We have $v(2k) = v(k) + 1$."),
			ask.Line("one", "So one of the moves leaves an odd $v$, and is lost by induction.", "moves", "twos"),
			ask.FalseFriend("All odd numbers are won.", "That is what we are proving.")),
		ask.Choice("Which line does not follow?",
			ask.Wrong("If $f(k) = 0$ then $f(2k) = 1$.", "That is the equation $f(2k) = 1 - f(2k - 1)\\,f(k)$."),
			ask.Right("So $f(k)$ and $f(2k)$ are never both 1.", "Line 1 rules out both 0.")))`,
	`// Question: its code is folded away because it holds the answer.
%%
	display.Show(charts.Answer("What is $E(7) = \\frac{49}{20} + \\frac17$?", autonim.E(7), "Add them."))`,
}

func wantReply(t *testing.T, box rig.Box, verdict, message string) {
	t.Helper()
	if gotVerdict, got := box.Reply(); gotVerdict != verdict || !strings.Contains(got, message) {
		t.Errorf("%s: %s, %q; want %s, %q", box.Question(), gotVerdict, got, verdict, message)
	}
}

// answerEachKind answers the boxes of questionCells wrongly and then rightly, with real keys and with
// touch, which clicks or taps what a selector finds. It calls snap while each box is wrong.
func answerEachKind(t *testing.T, page *rig.Page, touch func(selector string), snap func(kind string)) {
	// enter replaces the text in the input that has the focus, and presses Enter.
	enter := func(text string) {
		page.MustEval(`() => document.activeElement.select()`)
		page.MustInsertText(text)
		page.Keyboard.MustType(input.Enter)
	}
	for _, c := range [][5]string{
		{"formula", "x-th coin", "2^(1-x)", "At x = 3 yours gives 1/4, and it is 1/3.", "x⁻¹"},
		{"rule", "(a, b)", "a is odd", "At (2, 1) you say lost; it is won.", "min(a, b) is odd"},
	} {
		box := page.Box(c[1])
		touch("[data-kind=" + c[0] + "] input")
		enter(c[2])
		wantReply(t, box, "wrong", c[3])
		snap(c[0])
		enter(c[4])
		wantReply(t, box, "right", "cases tried")
	}

	steps := page.Box("Telescope")
	touch("[data-kind=steps] input")
	enter("sum(k=1..x, E(k) - E(k-1))")
	wantReply(t, steps, "close", "where you started")
	enter("E(x) - E(1)")
	wantReply(t, steps, "wrong", "Line 2, read as E(x) − E(1), is not equal to the line above")
	snap("steps")
	enter("E(x) - E(0)")
	enter("E(x)")
	wantReply(t, steps, "right", "Each line")

	order := page.Box("Prove that")
	line := func(start string) string { return `[data-kind=order] [data-line^="` + start + `"]` }
	for _, start := range []string{"All odd", "We have", "So one"} {
		touch(line(start))
	}
	touch("[data-kind=order] [data-action=check]")
	wantReply(t, order, "wrong", "That is what we are proving.")
	touch(line("All odd"))
	touch("[data-kind=order] [data-action=check]")
	wantReply(t, order, "wrong", "Line "+order.Pick("So one")+" leans on something")
	snap("order")
	// By keys: pick the last line, and move it up twice. The notebook must not take them.
	page.MustElement(line("The moves")).MustFocus()
	page.Keyboard.MustType(input.Enter)
	page.KeyActions().Press(input.ShiftLeft).Type(input.ArrowUp, input.ArrowUp).MustDo()
	touch("[data-kind=order] li:nth-child(2) [data-action=up]")
	touch("[data-kind=order] [data-action=check]")
	wantReply(t, order, "right", "")
	if got, want := order.MustEval(`() => this.box.text()`).Str(), order.Pick("We have", "The moves", "So one"); got != want {
		t.Errorf("the order is %q, want %q", got, want)
	}

	choice := page.Box("Which line")
	touch("[data-kind=choice] [data-label='1']")
	wantReply(t, choice, "wrong", "That is the equation")
	snap("choice")
	page.Keyboard.MustType(input.ArrowDown, input.Space)
	wantReply(t, choice, "right", "Line 1 rules out both 0.")

	touch("[data-kind=answer] input")
	enter("49/20")
	wantReply(t, page.Box("E(7)"), "wrong", "Add them.")
	enter("49/20+1/7")
	wantReply(t, page.Box("E(7)"), "right", "363/140")
	if shown := text(page, ".takeaway-body"); strings.ContainsAny(shown, `$\`) || page.Count(".takeaway-question mfrac") != 2 {
		t.Errorf("the formulas are not set: %s", shown)
	}
}

func TestQuestionsInJupyter(t *testing.T) {
	rig.NeedBrowser(t)
	lab := rig.StartLab(t)
	rig.WriteNotebook(t, filepath.Join(lab.Dir, "questions.ipynb"), questionCells...)
	n := lab.Open(t, "questions.ipynb")
	n.Resize(1100, 2000)
	n.RunAll()
	awaitIn(n, 2, ".takeaway-input")
	answerEachKind(t, n.Page, func(selector string) { n.MustElement(selector).MustClick() }, func(string) {})
	n.Snap("questions-lab")

	// Shift+Enter moves on from a right answer and keeps it. A click selects a folded question and shows nothing.
	folded := func() bool {
		return n.MustEval(`() => jupyterapp.shell.currentWidget.content.widgets[2].inputHidden`).Bool()
	}
	goTo(n, 0)
	n.MustElement("[data-kind=formula] input").MustClick()
	n.KeyActions().Press(input.ShiftLeft).Type(input.Enter).MustDo()
	n.Until(`() => jupyterapp.shell.currentWidget.content.activeCellIndex === 1`)
	wantReply(t, n.Box("x-th coin"), "right", "x^(−1)")

	n.MustElement(".jp-InputPlaceholder .jp-Placeholder-content").MustClick().MustDoubleClick()
	if active := n.MustEval(`() => jupyterapp.shell.currentWidget.content.activeCellIndex`).Int(); active != 2 || !folded() {
		t.Errorf("after a click on the folded question, cell %d is active, and folded is %v", active, folded())
	}
	n.MustEval(`() => { window.before = document.querySelector("[data-kind=answer]") }`)
	n.KeyActions().Press(input.ShiftLeft).Type(input.Enter).MustDo()
	n.Until(`() => !before.isConnected && document.querySelector("[data-kind=answer]")?.dataset.verdict === "right"`)
	if !folded() {
		t.Error("running the question unfolded it")
	}
	n.MustElement(".jp-Cell:has(.jp-InputPlaceholder) .jp-InputCollapser").MustClick()
	n.Until(`() => !jupyterapp.shell.currentWidget.content.widgets[2].inputHidden`)
}

func TestQuestionsInAReportOnAPhone(t *testing.T) {
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	dir := t.TempDir()
	rig.WriteNotebook(t, filepath.Join(dir, "questions.ipynb"), questionCells...)
	rig.Run(t, rig.Command(t, "export", filepath.Join(dir, "questions.ipynb"), "--hide-code", "-o", dir))
	page := rig.Open(t, filepath.Join(dir, "questions.html"))
	page.Resize(360, 740)
	page.PreferDark(true)
	answerEachKind(t, page, func(selector string) { tap(t, page, selector) }, func(kind string) {
		page.MustEval(`kind => document.querySelector("[data-kind=" + kind + "]").scrollIntoView({block: "center"})`, kind)
		page.Snap("questions-phone-" + kind)
		if page.MustEval(`() => [document.documentElement, ...document.querySelectorAll(".takeaway")].some(e => e.scrollWidth > e.clientWidth)`).Bool() {
			t.Errorf("with the %s wrong, something is wider than the screen", kind)
		}
	})
	if len(page.Exceptions()) > 0 || len(page.Requests()) > 0 {
		t.Errorf("the page threw %q and asked for %q", page.Exceptions(), page.Requests())
	}
}

// secretive has one box of each kind, with SECRET wherever a text would give the answer away.
func secretive() []display.Figure {
	return []display.Figure{
		charts.Answer("A number?", 987654, "SECRET").Slip(1, "SECRET").Explain("SECRET"),
		ask.Formula("A formula?", "x", 1, 900, func(x int) int { return 987654 * x }).Model("987654x").Hints("SECRET").Slip("x", "SECRET"),
		ask.Rule("A rule?", "n", ask.Range(1, 90), func(n int) bool { return n%3 == 0 }).Explain("SECRET"),
		ask.Steps("Steps?", "x", 1, 9, "E(x) - E(x-1)", "1/x").Using(harmonic).Model("987654/(987654x)"),
		ask.Order("An order?", ask.Line("SECRET", "First."), ask.Line("b", "Second.", "SECRET"), ask.FalseFriend("Never.", "SECRET")),
		ask.Choice("A choice?", ask.Wrong("No.", "SECRET"), ask.Right("Yes.", "SECRET")),
	}
}

func TestWithoutItsKeyABoxOnlyRecords(t *testing.T) {
	body := regexp.MustCompile(`<script [^>]*class="takeaway-key">.*?</script>`).ReplaceAllString(htmlOf(t, secretive()...), "")
	if found := regexp.MustCompile(`SECRET|987654|application/gzip" class`).FindString(body); found != "" {
		t.Errorf("%s is outside the key", found)
	}
	page := open(t, body)
	for i, typed := range []string{"1/2 + 1", "2x", "3 | n", "E(x) - 1\n1/x", "c a", "2"} {
		box := page.Boxes()[i]
		if verdict, message := box.Answer(typed); verdict != "recorded" || box.Model() != "" {
			t.Errorf("%s %q: %s, %s", box.Question(), typed, verdict, message)
		}
		if verdict, _ := box.Answer("(("); verdict != "unread" {
			t.Errorf("%s takes an open bracket", box.Question())
		}
	}
}

func TestAPageCanUseABox(t *testing.T) {
	page := open(t, `<script>heard = []; for (const type of ["takeaway-ready", "takeaway-answer"])
		document.addEventListener(type, e => heard.push(e.detail ? e.detail.text + ":" + e.detail.verdict : "ready"))</script>`+htmlOf(t, secretive()...))
	for _, box := range page.Boxes() {
		got := box.MustEval(`() => {
			const box = this.box, model = box.model() || "3 divides n", before = this.innerHTML;
			const judged = box.judge(model).verdict, untouched = this.innerHTML === before;
			box.restore(model);
			const restored = [box.text() === model, this.dataset.verdict, document.activeElement === document.body];
			box.reveal();
			box.restore("");
			return [judged, untouched, ...restored, box.text(), this.dataset.verdict].join();
		}`).Str()
		if want := "right,true,true,right,true,,"; got != want {
			t.Errorf("%s: got %s, want %s", box.Question(), got, want)
		}
	}
	wantText(t, page, ".takeaway-revealed", "Answer: 987654", "false at n = 2; true at n = 3", "or any order", "2. SECRET")
	page.MustElement("[data-kind=formula] input").MustFocus()
	page.Keyboard.MustType(input.KeyX, input.Enter)
	if got, want := page.MustEval(`() => heard.join()`).Str(), strings.Repeat("ready,", 6)+"x:,x:wrong"; got != want {
		t.Errorf("the page heard %s, want %s", got, want)
	}
	page.AsPrinted()
	wantText(t, page, "body", "Answer: 987654", "Never.", "Yes.")
}

func TestEveryValidOrderIsRight(t *testing.T) {
	box := show(t, ask.Order("?", ask.Line("p", "p"), ask.Line("q", "q"), ask.Line("r", "r", "p"), ask.Line("s", "s", "q", "r"), ask.FalseFriend("x", "No."))).Box("?")
	valid := map[string]bool{"pqrs": true, "prqs": true, "qprs": true}
	letters := strings.Fields(box.Pick("p", "q", "r", "s", "x"))
	toLetters := strings.NewReplacer("p", letters[0], "q", letters[1], "r", letters[2], "s", letters[3], "x", letters[4])
	texts := map[string][]string{}
	var extend func(order string)
	extend = func(order string) {
		for _, next := range "pqrsx" {
			if strings.ContainsRune(order, next) {
				continue
			}
			longer, verdict := order+string(next), "wrong"
			for whole := range valid {
				if strings.HasPrefix(whole, longer) {
					verdict = map[bool]string{true: "right", false: "close"}[whole == longer]
				}
			}
			texts[verdict] = append(texts[verdict], toLetters.Replace(longer))
			extend(longer)
		}
	}
	extend("")
	for verdict, all := range texts {
		wantReplies(t, box, reply{verdict, "", strings.Join(all, " ¦ ")})
	}
	wantReplies(t, box, reply{"right", "", strings.ToLower(toLetters.Replace("p, q → r;s"))}, reply{"unread", "twice", "A A"}, reply{"unread", "A to E", "F ¦ 1"})
}

func TestAnAuthorsMistakeShowsAtOnce(t *testing.T) {
	page := open(t, htmlOf(t, coin.Model("1/(x+1)"), coin.Slip("1/y", ""), ask.Steps("?", "x", 1, 9, "x + x", "3x"), ask.Steps("?", "x", 1, 9, "x + 1", "1 + x")))
	wantText(t, page, ".takeaway-problem", "own answer is not right. Read as 1/(x + 1)", "“y” is unknown", "it gives 3", "only its start")
}
