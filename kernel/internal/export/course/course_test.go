package course

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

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

func showing(cell object, outputs ...object) object {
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
	return showing(code("show("+answer+")", tags...), displayed(boxHTML(text, answer)))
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

var students = map[string]func(*ipynb.Notebook, func(string)) error{
	"page": func(notebook *ipynb.Notebook, warn func(string)) error {
		_, err := Worksheet(notebook, "name", warn)
		return err
	},
	"notebook": StudentNotebook,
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
	collapsed := code("answer := SECRET")
	collapsed["metadata"] = object{"jupyter": object{"source_hidden": true}}

	for name, c := range map[string]struct {
		cells   []object
		kept    string // words
		warning string
	}{
		"as the lessons do it":          {[]object{practice, statement, box, hint, solution, practice}, "Asked Boxed Hinted Judged", ""},
		"tags typed loosely":            {[]object{prose("Asked.", " Exercise"), box, prose("SECRET", "SOLUTION ")}, "Asked Boxed", ""},
		"a solution in code":            {[]object{statement, showing(code("SECRET", "solution"), printed("SECRET")), question("Why?", "SECRET", "solution"), practice}, "Asked", ""},
		"no tags at all":                {[]object{practice, prose("Asked."), box, prose(folded("Hint", "Hinted.") + folded("Solution", "SECRET"))}, "Judged Asked Boxed Hinted", "cell 2: a solution follows"},
		"no exercise tag":               {[]object{statement, box, solution, prose("Second."), box, hint, solution}, "Second Hinted", "cell 4: a solution follows"},
		"no solution":                   {[]object{statement, box, prose("More."), box, prose("## Next"), practice}, "Asked More Judged", "cell 1: no cell of this exercise is tagged solution"},
		"the tag on the box":            {[]object{question("Boxed?", "SECRET", "exercise"), solution}, "Boxed", ""},
		"the tag on every cell":         {[]object{statement, question("Boxed?", "SECRET", "exercise"), prose("Hinted.", "hint", "exercise"), solution}, "Asked Boxed Hinted", ""},
		"a comment":                     {[]object{prose("Asked. <!-- It is\nSECRET -->", "exercise"), solution}, "Asked", ""},
		"the box after the solution":    {[]object{statement, solution, box, prose("On."), practice}, "Boxed Judged", ""},
		"the hint after the solution":   {[]object{statement, box, solution, hint, solution}, "Hinted", ""},
		"two parts":                     {[]object{statement, box, solution, question("Part?", "SECRET"), solution}, "Boxed Part", "cell 4"},
		"a hint in the solution's cell": {[]object{statement, prose("SECRET\n"+folded("Hint", "Hinted.")+"SECRET", "solution")}, "Hinted", ""},
		"a hint that is never closed":   {[]object{statement, prose("<details><summary>Hint</summary> SECRET", "solution")}, "Asked", ""},
		"all in one cell":               {[]object{prose("Asked.\n" + folded("<b>Show the solution</b>", "SECRET") + "After."), box}, "Asked After Boxed", "cell 1"},
		"folds within folds":            {[]object{statement, prose(folded("Hint", "Hinted."+folded("SOLUTION 2", folded("Hint", "SECRET")+"SECRET")))}, "Hinted", ""},
		"a solution that is left open":  {[]object{statement, prose("<DETAILS open><summary>Solution</summary> SECRET")}, "Asked", ""},
		"another fold":                  {[]object{statement, prose(folded("Answer", "Shown."))}, "Shown", `cell 2: the fold "Answer" stays`},
		"pasted pictures":               {[]object{statement, pictured}, "Pictured", ""},
		"starter code and folded code":  {[]object{statement, showing(code("starter()"), printed("Printed")), collapsed, showing(code("SECRET", "hide-cell"), printed("SECRET")), solution}, "starter Printed", ""},
		"removed cells":                 {[]object{statement, question("Gone?", "SECRET", "remove-cell"), code("SECRET", "remove-input"), solution}, "Asked", ""},
		"two boxes in one output":       {[]object{statement, showing(code("SECRET"), displayed(boxHTML("One?", "SECRET")+boxHTML("Two?", "SECRET"))), solution}, "One Two", ""},
		"a box that has not run":        {[]object{statement, code(`display.Show(charts.Answer("How many?", SECRET))`)}, "Asked", "cell 2: it shows no box"},
		"a box that failed":             {[]object{statement, showing(code("ask.Rule(SECRET)"), object{"output_type": "error", "traceback": []string{"SECRET"}})}, "Asked", "cell 2: it shows no box"},
		"a box of the first release":    {[]object{statement, showing(code("SECRET"), displayed(string(oldBox)))}, "Boxed", "cell 2: its box was saved by an older"},
		"no exercise":                   {[]object{practice}, "Judged", "no cell is tagged"},
	} {
		for form, student := range students {
			t.Run(name+"/"+form, func(t *testing.T) {
				notebook, warnings := parse(t, c.cells...), ""
				if err := student(notebook, func(message string) { warnings += message + "\n" }); err != nil {
					t.Fatal(err)
				}
				got := encode(t, notebook)
				if strings.Contains(got, "SECRET") {
					t.Errorf("the answer is in\n%s", got)
				}
				for word := range strings.FieldsSeq(c.kept) {
					if !strings.Contains(got, word) {
						t.Errorf("%q is not in\n%s", word, got)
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
		for _, student := range students {
			if err := student(parse(t, prose("Text."), prose("SECRET", tags...)), ignore); err == nil || !strings.Contains(err.Error(), "cell 2") || !strings.Contains(err.Error(), tags[0]) {
				t.Errorf("with the tags %q, the error is %v", tags, err)
			}
		}
	}
}

func TestAStudentsNotebook(t *testing.T) {
	notebook := parse(t, prose("Press Shift+Enter.", "notebook-only"), prose("A note to myself.", "remove-cell"), code("func helper() {}", "remove-cell"),
		prose("Asked.", "exercise"), question("Is 2*3*4 &lt; $a_1 * b_1$?\nA. Yes", "SECRET"), prose("Hinted.", "hint"), prose("SECRET", "solution"), code("SECRET", "solution"))
	var warnings, got []string
	if err := StudentNotebook(notebook, func(message string) { warnings = append(warnings, message) }); err != nil {
		t.Fatal(err)
	}
	for _, cell := range notebook.Cells {
		got = append(got, cell.Type+": "+cell.Source)
	}
	want := []string{"markdown: Press Shift+Enter.", "code: func helper() {}", "markdown: Asked.", "markdown: > Is 2\\*3\\*4 \\< $a_1 * b_1$?\n>\n> A. Yes", "markdown: Hinted.", "code: ", "code: "}
	if !slices.Equal(got, want) || len(warnings) != 1 || !strings.HasPrefix(warnings[0], "cell 3:") {
		t.Errorf("the cells are %q and the warnings %q", got, warnings)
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
		if _, err := Key(notebook, "name", ignore); err != nil {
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
		s, err := readSheet(parse(t, cells...), ignore)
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
	Report(report)
	if _, err := Key(key, "name", ignore); err != nil {
		t.Fatal(err)
	}
	if got, want := describe(report), []string{"0 [pause]", "0 [notebook-only]", "1 []", "0 [exercise]", "0 [pause hide-cell]", "0 []", "0 [solution remove-cell hide-cell]"}; !slices.Equal(got, want) {
		t.Errorf("the report's open folds and tags are %q", got)
	}
	if got, want := describe(key), []string{"0 []", "0 [notebook-only]", "2 []", "0 [exercise]", "0 [hide-input]", "1 []", "1 [solution]"}; !slices.Equal(got, want) {
		t.Errorf("the key's open folds and tags are %q", got)
	}
}
