package course

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/kernel/internal/export/figure"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// In these notebooks, SECRET is what no student may get.

type object = map[string]any

func prose(source string, tags ...string) object {
	return object{"cell_type": "markdown", "source": source, "metadata": object{"tags": tags}}
}

func code(source string, tags ...string) object {
	return object{"cell_type": "code", "source": source, "metadata": object{"tags": tags}, "outputs": []object{}}
}

func shows(cell object, outputs ...object) object {
	cell["outputs"] = outputs
	return cell
}

func displayed(source string) object {
	return object{"output_type": "display_data", "data": object{"text/html": source, "text/plain": "A box"}}
}

func printed(text string) object {
	return object{"output_type": "stream", "name": "stdout", "text": text}
}

func boxHTML(question, answer string) string {
	return fmt.Sprintf(`<div class="takeaway" data-kind="formula" data-box="%x"><p class="takeaway-fallback"><span>%[1]s</span> <em>This needs scripts.</em></p>`+
		`<script class="takeaway-key" type="application/json">%q</script></div>`, question, answer)
}

// question is a cell that has shown a box.
func question(text, answer string, tags ...string) object {
	return shows(code("show("+answer+")", tags...), displayed(boxHTML(text, answer)))
}

func folded(title, text string) string {
	return "<details>\n<summary>" + title + "</summary>\n\n" + text + "\n\n</details>\n"
}

func parse(t *testing.T, cells ...object) *ipynb.Notebook {
	t.Helper()
	data, _ := json.Marshal(object{"nbformat": 4, "nbformat_minor": 4, "cells": cells})
	notebook, err := ipynb.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	figure.Migrate(notebook)
	return notebook
}

func encode(t *testing.T, notebook *ipynb.Notebook) string {
	t.Helper()
	data, err := notebook.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func ignore(string) {}

// options returns those for a medium. Warnings are added to said.
func options(in ipynb.Medium, said *string) Options {
	return Options{Name: "name", Medium: in, Tell: ignore, Warn: func(message string) { *said += message + "\n" }}
}

var media = map[string]ipynb.Medium{"page": ipynb.LivePage, "notebook": ipynb.Jupyter}

func with(key string, value any, cell object) object {
	cell["metadata"].(object)[key] = value
	return cell
}

func raw(source string) object { return object{"cell_type": "raw", "source": source} }

// ran is a cell that has printed a text, as the count-th to run.
func ran(count int, source, text string, tags ...string) object {
	cell := shows(code(source, tags...), printed(text))
	cell["execution_count"] = count
	return cell
}

func TestAStudentGetsEveryQuestionAndNoAnswer(t *testing.T) {
	statement, hint, solution := prose("Asked.", "exercise"), prose(folded("Hint", "Hinted."), "hint"), prose(folded("Solution", "SECRET"), "solution")
	box, practice := question("Boxed?", "SECRET"), question("Practice?", "Judged")
	oldBox, err := os.ReadFile("testdata/old-box.html")
	if err != nil {
		t.Fatal(err)
	}
	pictured := prose(folded("Hint", "![](attachment:a%20b.png)") + folded("Solution", "![](attachment:c.png)"))
	pictured["attachments"] = object{"a b.png": object{"image/png": "Pictured"}, "c.png": object{"image/png": "SECRET"}}
	notes := object{"slide_type": "notes"}
	collapsed := code("answer := SECRET")
	collapsed["metadata"] = object{"jupyter": object{"source_hidden": true}}

	for name, c := range map[string]struct {
		cells   []object
		kept    string // words
		warning string
	}{
		"as the lessons do it":            {[]object{practice, statement, box, hint, solution, prose("## On"), practice}, "Asked Boxed Hinted Judged", ""},
		"tags typed loosely":              {[]object{prose("Asked.", " Exercise"), box, prose("SECRET", "SOLUTION ")}, "Asked Boxed", ""},
		"a solution in code":              {[]object{statement, shows(code("SECRET", "solution"), printed("SECRET")), question("Why?", "SECRET", "solution")}, "Asked", ""},
		"no tags at all":                  {[]object{practice, prose("Asked."), box, prose(folded("Hint", "Hinted.") + folded("Solution", "SECRET"))}, "Judged Asked Boxed Hinted", "cell 2: a solution follows"},
		"no exercise tag":                 {[]object{statement, box, solution, prose("Second."), box, hint, solution}, "Second Hinted", "cell 4: a solution follows"},
		"no solution":                     {[]object{statement, box, prose("More."), box, prose("## Next"), practice}, "Asked More Judged", "cell 1: no cell of this exercise is tagged solution"},
		"the tag on the box":              {[]object{question("Boxed?", "SECRET", "exercise"), solution}, "Boxed", ""},
		"the tag on every cell":           {[]object{statement, question("Boxed?", "SECRET", "exercise"), prose("Hinted.", "hint", "exercise"), solution}, "Asked Boxed Hinted", ""},
		"a comment":                       {[]object{prose("Asked. <!-- It is\nSECRET -->", "exercise"), solution}, "Asked", ""},
		"the box after the solution":      {[]object{statement, solution, box, prose("On."), question("Practice?", "Judged", "pause")}, "Boxed Judged", ""},
		"the hint after the solution":     {[]object{statement, box, solution, hint, solution}, "Hinted", ""},
		"two parts":                       {[]object{statement, box, solution, question("Part?", "SECRET"), solution}, "Boxed Part", ""},
		"a hint in the solution's cell":   {[]object{statement, prose("SECRET\n"+folded("Hint", "Hinted.")+"SECRET", "solution")}, "Hinted", ""},
		"a hint that is never closed":     {[]object{statement, prose("<details><summary>Hint</summary> SECRET", "solution")}, "Asked", ""},
		"all in one cell":                 {[]object{prose("Asked.\n" + folded("<b>Show the solution</b>", "SECRET") + "After."), box}, "Asked After Boxed", "cell 1"},
		"folds within folds":              {[]object{statement, prose(folded("Hint", "Hinted."+folded("SOLUTION 2", folded("Hint", "SECRET")+"SECRET")))}, "Hinted", ""},
		"a solution that is left open":    {[]object{statement, prose("<DETAILS open><summary>Solution</summary> SECRET")}, "Asked", ""},
		"another fold":                    {[]object{statement, prose("Shown." + folded("Lösung", "SECRET")), prose(folded("The answer", "SECRET"), "hint"), prose("SECRET", "hide-cell"), solution}, "Shown", ""},
		"pasted pictures":                 {[]object{statement, pictured}, "Pictured", ""},
		"starter code and folded code":    {[]object{statement, shows(code("starter()"), printed("Printed")), collapsed, shows(code("SECRET", "hide-cell"), printed("SECRET")), solution}, "starter Printed", ""},
		"removed cells":                   {[]object{statement, question("Gone?", "SECRET", "remove-cell"), code("SECRET", "remove-input"), solution}, "Asked", ""},
		"two boxes in one output":         {[]object{statement, shows(code("SECRET"), displayed(boxHTML("One?", "SECRET")+boxHTML("Two?", "SECRET"))), solution}, "One Two", ""},
		"a box that has not run":          {[]object{statement, code(`display.Show(charts.Answer("How many?", SECRET))`)}, "Asked", "cell 2: it shows no box"},
		"a box that failed":               {[]object{statement, shows(code("ask.Rule(SECRET)"), object{"output_type": "error", "traceback": []string{"SECRET"}})}, "Asked", "cell 2: it shows no box"},
		"a box of the first release":      {[]object{statement, shows(code("SECRET"), displayed(string(oldBox)))}, "Boxed", "cell 2: its box was saved by an older"},
		"a second box after the solution": {[]object{statement, box, solution, code("between()"), question("Second?", "SECRET"), prose("(c) And now."), question("Third?", "SECRET")}, "Boxed between Second And Third", ""},
		"speaker's notes":                 {[]object{with("slideshow", notes, prose("SECRET")), with("slideshow", notes, ran(1, `fmt.Println("SECRET")`, "SECRET")), statement, solution}, "Asked", ""},
		"a comment in TeX":                {[]object{prose("$$a % SECRET\n% SECRET\n+ 5\\% Kept$$ is 5% Plain\n\\begin{align}b %SECRET\n\\end{align} `$$ % Quoted $$`\n\n$$\n\n5% Apart $$", "exercise"), solution}, "Kept Plain Quoted Apart", ""},
		"what is never shown": {[]object{prose("Lesson. <!-- SECRET -->\n\n[//]: # (SECRET)\n[//]: # (SECRET)\n[comment]: <> (It is SECRET)\n\n[Linked][x]\n\n[x]: https://kept.example\n\n" +
			"<div hidden><div>a</div>SECRET</div>After <span style='display: none'>SECRET</span><script>SECRET</script> `<!-- Quoted -->`\n\n<!-- SECRET"),
			raw("<!-- SECRET -->"), object{"cell_type": "raw", "source": "SECRET", "metadata": object{"format": "text/latex"}},
			object{"cell_type": "future", "source": "SECRET"}, prose("SECRET", "remove-cell"), statement, solution}, "Lesson kept.example After Quoted", ""},
		"metadata":                                   {[]object{with("other-tool", "SECRET", prose("Lesson.", "answer-SECRET")), statement, solution}, "Lesson", ""},
		"a heading":                                  {[]object{statement, prose("### Solution", "solution"), prose("SECRET"), prose("#### More\nSECRET"), hint, ran(1, "SECRET", "SECRET"), prose("```\n# no heading\n```\nSECRET"), prose("### Next"), prose("Onward.")}, "Hinted Next Onward", ""},
		"one solution's heading after another":       {[]object{statement, prose("### Answer"), prose("SECRET"), prose("### Solution"), prose("SECRET"), prose("### Next")}, "Next", ""},
		"headings of other kinds":                    {[]object{statement, prose("Worked\n---", "solution"), prose("SECRET"), prose("SECRET\n\n<h2>End</h2>"), prose("Onward."), statement, prose("<h3>Worked</h3>", "solution"), prose("SECRET"), prose("Again.", "exercise"), solution}, "Onward Again", ""},
		"solutions that only say so":                 {[]object{statement, prose("**Solution.** SECRET"), code("// Solution\nSECRET"), prose("### Answer"), prose("SECRET"), prose("## Next")}, "Next", ""},
		"solutions in the statement, and at the end": {[]object{prose("Asked.\n\n**Solution.** SECRET\n\nSECRET", "exercise"), prose("## Next"), prose("Again.\n### Solution\nSECRET", "exercise"), prose("## Solutions"), prose("SECRET")}, "Asked Next Again", ""},
		"nbgrader": {[]object{statement, code("func f() int {\n\t### BEGIN SOLUTION\n\treturn SECRET\n\t### END SOLUTION\n} // Stub"), code("Tested(1)\n// BEGIN HIDDEN TESTS\nSECRET\n// END HIDDEN TESTS"),
			with("nbgrader", object{"solution": true}, prose("SECRET")), with("nbgrader", object{"solution": true}, code("SECRET")), prose("Explain.\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===\n", "exercise"),
			code("Opened()\n// begin solution\nSECRET"), code("x := /* BEGIN SOLUTION */ SECRET /* END SOLUTION */\nInline()")}, "Stub Your Tested Explain Opened Inline", ""},
		"otter": {[]object{raw("# ASSIGNMENT CONFIG\nseed: SECRET"), raw("# BEGIN QUESTION\nname: q1"), prose("Asked."), raw("# BEGIN SOLUTION"), code("Given := 1\nx := SECRET // SOLUTION\nSECRET() // SOLUTION NO PROMPT"), prose("SECRET"), code("SECRET"),
			raw("# END SOLUTION"), raw("# BEGIN TESTS"), code("// HIDDEN\nSECRET"), raw("# END TESTS"), raw("# END QUESTION"), prose("Onward.")}, "Asked Given Onward", ""},
		"outputs made with a solution": {[]object{ran(1, "func f() int { return 0 }\nfunc g() int { return f() }\ntype T int", ""), ran(2, "xs, n := []int{1}, 2\np := &xs", ""), ran(3, "g()", "Before"), statement,
			ran(4, "func f() int { return 7 }\nfunc (T) String() string { return `` }\n(*p)[0] = 7", "", "solution"), ran(5, "g()", "SECRET"), ran(6, "y := f()", ""), ran(7, "y + 1", "SECRET"), ran(8, "xs", "SECRET"), ran(9, "T(1)", "SECRET"),
			ran(10, "%%\nf := 1\nfmt.Println(f)", "Apart"), ran(11, "func f() int { return 0 }", ""), ran(12, "g()", "Again"), ran(13, "!cat $GONB_TMP_DIR/main.go", "SECRET"), ran(14, "1 + 1", "Last")}, "Before Apart Again Last", ""},
		"cells that ran out of order":   {[]object{ran(3, "f()", "SECRET"), ran(1, "1 + 1", "Apart"), statement, ran(2, "func f() int { return 7 }", "", "solution")}, "Apart", ""},
		"a solution that writes a file": {[]object{ran(1, "show()", "Before"), statement, ran(2, `os.WriteFile("a", nil, 0o600)`, "", "solution"), ran(3, "show()", "SECRET")}, "Before", ""},
		"a solution that saves through a package": {[]object{ran(1, "import \"example.com/sheet\"\nos.ReadFile(`a`)", "Before"), statement, ran(2, "sheet.Save(`a`)", "", "solution"),
			ran(3, "sheet.Version", "Apart"), ran(4, "os.ReadFile(`a`)", "SECRET"), ran(5, "sheet.Load(`a`)", "SECRET"), ran(6, "!cat a", "SECRET")}, "Before Apart", ""},
		"a solution that saves nothing":      {[]object{ran(1, "f, _ := os.Create(`a`)", ""), statement, ran(2, "y := 7", "", "solution"), ran(3, "os.ReadFile(`a`)", "Apart")}, "Apart", ""},
		"a solution that runs in every cell": {[]object{statement, ran(1, "func f() int { fmt.Println(7); return 7 }\nvar x = f()", "", "solution"), ran(2, "%%\nshow()", "SECRET")}, "Asked", ""},
		"practice that uses a solution":      {[]object{statement, code("func f() int { return 7 }", "solution"), prose("## Next"), shows(code("show(f())"), displayed(boxHTML("Practice?", "SECRET")))}, "Next", ""},
		"what a box's cell declared":         {[]object{statement, shows(code("x := 7\nshow(x)"), displayed(boxHTML("Boxed?", "SECRET"))), solution, ran(0, "x", "SECRET")}, "Boxed", ""},
		"a note that quotes a solution":      {[]object{statement, ran(1, "func f(t T) int { return t.SECRET }", "", "solution"), ran(2, "type T int", "These no longer compile: f (cell 1, line 1: t.SECRET undefined)")}, "Asked", ""},
		"an error in folded code":            {[]object{statement, code("func f() { SECRET() }", "hide-input"), shows(code("f()"), object{"output_type": "error", "traceback": []string{"SECRET"}}), solution}, "Asked", ""},
		"answers in hidden code": {[]object{code("var want = `SECRET`", "hide-input"), code("var Unfolding = 1", "hide-input"), code("var unused = `SECRET`", "remove-cell"), code("func Needed() {}", "remove-cell"),
			statement, code("Needed()"), question("Boxed?", "want"), solution}, "Unfolding Needed", "cell 4: reports leave its code out"},
		"removed outputs": {[]object{ran(1, "f()", "SECRET", "remove-stdout"), ran(2, "f()", "SECRET", "remove-output"), statement, ran(3, "f()", "SECRET", "hide-output"), solution}, "Asked", ""},
		"no exercise":     {[]object{practice}, "Judged", "no cell is tagged"},
	} {
		for form, medium := range media {
			t.Run(name+"/"+form, func(t *testing.T) {
				notebook, warnings := parse(t, c.cells...), ""
				if _, err := Worksheet(notebook, options(medium, &warnings)); err != nil {
					t.Fatal(err)
				}
				got := encode(t, notebook)
				if strings.Contains(got, "SECRET") {
					t.Errorf("the answer is after\n%s", got[max(0, strings.Index(got, "SECRET")-400):strings.Index(got, "SECRET")])
				}
				for word := range strings.FieldsSeq(c.kept) {
					if !strings.Contains(got, word) {
						t.Errorf("%q is left out", word)
					}
				}
				if !strings.Contains(warnings, c.warning) || c.warning == "" && warnings != "" {
					t.Errorf("the warnings are %q, want %q", warnings, c.warning)
				}
			})
		}
	}
}

func TestTagsThatCouldLeakAreRefused(t *testing.T) {
	for _, tags := range [][]string{{"soluton"}, {"solutions"}, {"excercise"}, {"exercise", "solution"}} {
		if _, err := Worksheet(parse(t, prose("Text."), prose("SECRET", tags...)), Options{}); err == nil || !strings.Contains(err.Error(), "cell 2") || !strings.Contains(err.Error(), tags[0]) {
			t.Errorf("with the tags %q, the error is %v", tags, err)
		}
	}
	for _, cell := range []object{raw("# BEGIN SOLUTION"), raw("# END SOLUTION"), code("SECRET\n// END SOLUTION")} {
		if _, err := Worksheet(parse(t, prose("Text."), cell, prose("SECRET")), Options{}); err == nil || !strings.Contains(err.Error(), "cell 2") {
			t.Errorf("with %v, the error is %v", cell, err)
		}
	}
}

func TestAStudentsNotebook(t *testing.T) {
	notebook := parse(t, prose("Press Shift+Enter.", "notebook-only"), prose("A note to myself.", "remove-cell"), code("func helper() {}", "remove-cell"),
		prose("Asked.", "exercise"), question("Is 2*3*4 &lt; $a_1 * b_1$?\nA. Yes", "SECRET"), prose("Hinted.", "hint"), prose("SECRET", "solution"), code("SECRET", "solution"))
	var told, got []string
	if _, err := Worksheet(notebook, Options{Medium: ipynb.Jupyter, Tell: func(kind string) { told = append(told, kind) }}); err != nil {
		t.Fatal(err)
	}
	for _, cell := range notebook.Cells {
		got = append(got, cell.Type+": "+cell.Source)
	}
	want := []string{"markdown: Press Shift+Enter.", "markdown: Asked.", "markdown: > Is 2\\*3\\*4 \\< $a_1 * b_1$?\n>\n> A. Yes", "markdown: Hinted.", "code: "}
	if !slices.Equal(got, want) || len(told) != 4 || !slices.Contains(told, "solutions: cell 7, 8") {
		t.Errorf("the cells are %q and it tells of %q", got, told)
	}
}

func TestQuestionsAreNumberedAsTheirAuthorDid(t *testing.T) {
	box := question("Boxed?", "1")
	for want, statements := range map[string][2]string{
		"3 5a 5b":       {"**3. Third.**", "5) Fifth"},
		"2.1 2.2a 2.2b": {"### Exercise 2.1", "*Problem 2.2.*"},
		"1 2a 2b":       {"**3. Third.**", "100 coins lie there."},
		"1 2a 2b ":      {"**3. Third.**", "**3. Again.**"},
	} {
		notebook := parse(t, box, prose(statements[0], "exercise"), box, prose(statements[1], "exercise"), box, box)
		if _, err := Key(notebook, Options{Warn: ignore}); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, match := range regexp.MustCompile(`data-question=\\"(.*?)\\"`).FindAllStringSubmatch(encode(t, notebook), -1) {
			got = append(got, match[1])
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%q are numbered %q", statements, got)
		}
	}
}

func TestTheVersionFollowsWhatIsAsked(t *testing.T) {
	version := func(at int, changed object) string {
		cells := []object{prose("Lesson."), prose("Take 20 coins.", "exercise"), code("start(20)"), question("How many?", "3"), prose("Hint.", "hint"), prose("Three.", "solution")}
		if changed != nil {
			cells[at] = changed
		}
		s, err := readSheet(parse(t, cells...), Options{Warn: ignore})
		if err != nil {
			t.Fatal(err)
		}
		return s.version
	}
	for _, c := range []struct {
		at      int
		changed object
		same    bool
	}{
		{0, prose("A better lesson."), true},
		{1, prose("Take 20\ncoins. ", "exercise"), true},
		{3, question("How many?", "4"), true}, // a mended key marks the files that are in
		{4, prose("A better hint.", "hint"), true},
		{5, prose("Four.", "solution"), true},
		{1, prose("Take 21 coins.", "exercise"), false},
		{2, code("start(21)"), false},
		{3, question("How few?", "3"), false},
		{4, question("And then?", "3"), false},
	} {
		if same := version(c.at, c.changed) == version(0, nil); same != c.same {
			t.Errorf("with %v, the version stays the same: %v", c.changed, same)
		}
	}
}

func TestWhatEachPageOpens(t *testing.T) {
	cells := []object{question("Rule?", "1", "pause"), prose("Run it.", "notebook-only"), prose(folded("The rule", "R") + folded("The proof", "P")),
		prose("Asked.", "exercise"), question("Boxed?", "2", "pause", "hide-cell"), prose(folded("Hint", "H")), prose(folded("Solution", "S"), "solution", "remove-cell", "hide-cell")}
	describe := func(notebook *ipynb.Notebook) (parts []string) {
		for _, cell := range notebook.Cells {
			parts = append(parts, fmt.Sprint(strings.Count(cell.Source, "<details open>"), cell.Labels()))
		}
		return parts
	}
	report, key := parse(t, cells...), parse(t, cells...)
	Report(report, ipynb.Page)
	if _, err := Key(key, Options{Warn: ignore}); err != nil {
		t.Fatal(err)
	}
	if got, want := describe(report), []string{"0 [pause]", "0 [notebook-only]", "1 []", "0 [exercise]", "0 [pause hide-cell]", "0 []", "0 [solution remove-cell hide-cell]"}; !slices.Equal(got, want) {
		t.Errorf("the report's open folds and tags are %q", got)
	}
	if got, want := describe(key), []string{"0 []", "0 [notebook-only]", "2 []", "0 [exercise]", "0 [hide-input]", "1 []", "1 [solution]"}; !slices.Equal(got, want) {
		t.Errorf("the key's open folds and tags are %q", got)
	}
}

func TestAnOutputThatASolutionUpdated(t *testing.T) {
	notebook := parse(t, shows(code("begin()"), displayed("SECRET")), prose("Asked.", "exercise"), code("finish()", "solution"))
	notebook.Cells[0].Outputs[0].Updater = notebook.Cells[2]
	if _, err := Worksheet(notebook, options(ipynb.Jupyter, new(string))); err != nil || strings.Contains(encode(t, notebook), "SECRET") {
		t.Errorf("the output stays, or the error is %v", err)
	}
}

func TestAnExerciseKeepsItsIDAndSaysItsWorth(t *testing.T) {
	exercises := func(cells ...object) (found []ipynb.Exercise) {
		notebook := parse(t, cells...)
		if _, err := Worksheet(notebook, options(ipynb.LivePage, new(string))); err != nil {
			t.Fatal(err)
		}
		for _, cell := range notebook.Cells {
			found = append(found, *cell.Exercise)
		}
		return slices.Compact(found)
	}
	solution := prose("Solved.", "solution")
	before := exercises(prose("**1. Old.**", "exercise", "Points 2.5"), solution)
	after := exercises(prose("**1. New.**", "exercise"), with("nbgrader", object{"points": 3}, code("f()")), solution, prose("**2. Old.**", "exercise"), solution, prose("**3. Old.**", "exercise", "4-points"), solution)
	if len(before) != 1 || len(after) != 3 || before[0].ID != after[1].ID || after[1].ID == after[2].ID || after[1].Label != "2" ||
		before[0].Points != 2.5 || after[0].Points != 3 || after[1].Points != 0 || after[2].Points != 4 {
		t.Errorf("the exercises are %v, and then %v", before, after)
	}
}

func TestAnExerciseWithNothingToHandIn(t *testing.T) {
	said := ""
	notebook := parse(t, prose("Boxed.", "exercise"), question("How many?", "3"), prose("Three.", "solution"), prose("Prove it.", "exercise"), prose("So.", "solution"))
	if _, err := Worksheet(notebook, options(ipynb.Page, &said)); err != nil || strings.Count(said, "\n") != 1 || !strings.HasPrefix(said, "cell 4: this exercise has nothing to hand in") {
		t.Errorf("it warns %q, and the error is %v", said, err)
	}
}

func TestTheExercisesAlone(t *testing.T) {
	for medium, want := range map[ipynb.Medium][]string{
		ipynb.Page:    {"# Title\n\n$\\newcommand{\\g}{G}$", "Asked.", "start()", ""},
		ipynb.Jupyter: {"# Title\n\n$\\newcommand{\\g}{G}$", "func start() {}", "Asked.", "start()", ""},
	} {
		notebook := parse(t, prose("# Title\nLesson. $\\newcommand{\\g}{G}$"), ran(1, "func start() {}", "Lesson"), ran(2, "%%\nstart()", "Lesson"), question("Practice?", "1"), prose("## Exercises"),
			prose("Asked.", "exercise"), code("start()"), prose("SECRET", "solution"), prose("## Sources"))
		o := options(medium, new(string))
		o.ExercisesOnly = true
		_, err := Worksheet(notebook, o)
		var got []string
		for _, cell := range notebook.Cells {
			got = append(got, cell.Source)
		}
		if text := encode(t, notebook); err != nil || !slices.Equal(got, want) || strings.Contains(text, "Lesson") {
			t.Errorf("the cells are %q, and the error is %v:\n%s", got, err, text)
		}
	}
}
