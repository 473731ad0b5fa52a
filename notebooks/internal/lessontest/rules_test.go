package lessontest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// questionLine is all that JupyterLab shows of a question's code.
const questionLine = "// Question: its code is folded away because it holds the answer.\n"

var asks = regexp.MustCompile(`\b(?:ask\.(Formula|Rule|Steps|Chain|Solve|Order|Choice|Prose)(?:Over)?|charts\.(Answer))\(`)

// kinds returns the kind of each box that the cell shows.
func (c cell) kinds() (kinds []string) {
	if c.Type == "code" {
		for _, match := range asks.FindAllStringSubmatch(string(c.Source), -1) {
			kinds = append(kinds, strings.ToLower(match[1]+match[2]))
		}
	}
	return kinds
}

// folds reports whether the cell's text starts with a fold, whose title starts as given.
func (c cell) folds(title string) bool {
	return c.Type == "markdown" && strings.HasPrefix(string(c.Source), "<details>\n<summary>"+title)
}

func TestQuestions(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		var found, listed []string
		for _, c := range read(t, l.source()).Cells {
			found = append(found, c.kinds()...)
			if c.kinds() != nil && !(c.Metadata.Jupyter.Folded && strings.HasPrefix(string(c.Source), questionLine)) {
				t.Errorf("cell %s must be folded, and begin with\n%s", c.ID, questionLine)
			}
		}
		for _, row := range l.questions {
			listed = append(listed, row.kind)
		}
		if diff := cmp.Diff(found, listed); diff != "" {
			t.Errorf("the boxes (-in the lesson +in its table):\n%s", diff)
		}
	})
}

func TestStudentsDoTheDerivations(t *testing.T) {
	for _, l := range lessons {
		var kinds []string
		for _, c := range read(t, l.source()).Cells {
			if c.tagged("exercise") {
				break
			}
			kinds = append(kinds, c.kinds()...)
		}
		kinds = slices.DeleteFunc(kinds, func(kind string) bool { return kind == "answer" })
		slices.Sort(kinds)
		if l.puzzle && (len(kinds) < 6 || len(slices.Compact(slices.Clone(kinds))) < 3) {
			t.Errorf("before its exercises %s asks %q, want six or more, of three kinds", l.name, kinds)
		}
	}
}

func TestAnswersAreHeldBack(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		cells := read(t, l.source()).Cells
		if l.puzzle && !slices.ContainsFunc(cells, func(c cell) bool { return c.tagged("pause") }) {
			t.Error("no cell is tagged pause")
		}
		for i, c := range cells[:len(cells)-1] {
			if c.tagged("pause") && (c.kinds() == nil || !cells[i+1].folds("")) {
				t.Errorf("cell %s is tagged pause, so it must ask a question, and the next must fold the answer", c.ID)
			}
		}
	})
}

// Worksheets and keys are made from these tags.
func TestExercisesAreTagged(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		var outline string
		for _, c := range read(t, l.source()).Cells {
			if c.tagged("hint") != c.folds("Hint<") || c.tagged("solution") != c.folds("Solution<") {
				t.Errorf("cell %s: the tags hint and solution go with a fold of that name", c.ID)
			}
			for _, tag := range []string{"exercise", "hint", "solution", "pause"} {
				if c.tagged(tag) {
					outline += tag + " "
				}
			}
			outline += strings.Repeat("box ", len(c.kinds()))
		}
		if !regexp.MustCompile(`^(pause |box )*(exercise (box )+hint solution ){3,}$`).MatchString(outline) {
			t.Errorf("want three exercises or more at the end, each with a box, a hint and a solution: %s", outline)
		}
	})
}

func TestKeysAreNamedInTheNotebookAlone(t *testing.T) {
	keys := regexp.MustCompile(`Shift\+|\bEsc\b`)
	eachLesson(t, func(t *testing.T, l lesson) {
		for _, c := range read(t, l.source()).Cells {
			if key := keys.FindString(string(c.Source)); key != "" && !c.tagged("notebook-only") {
				t.Errorf("cell %s names the key %s, so it needs the tag notebook-only", c.ID, key)
			}
		}
	})
}

func TestAProofHasABoxToWriteIn(t *testing.T) {
	asksForWords := regexp.MustCompile(`(?i)\b(prove|show|explain)\b`)
	eachLesson(t, func(t *testing.T, l lesson) {
		waiting := ""
		for _, c := range read(t, l.source()).Cells {
			switch {
			case c.tagged("exercise") && asksForWords.MatchString(string(c.Source)):
				waiting = c.ID
			case slices.Contains(c.kinds(), "prose"):
				waiting = ""
			case c.tagged("solution") && waiting != "":
				t.Errorf("the exercise in cell %s asks for words, and has no ask.Prose", waiting)
			}
		}
	})
}
