package lessontest

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// A lesson is what a reader must find in one notebook, whichever way it was run.
type lesson struct {
	name      string
	puzzle    bool              // one of the four that derive an answer
	prints    []string          // text among the outputs
	refutes   []string          // how each check that is meant to fail begins, after its ✗
	charts    []string          // titles of charts that must be drawn
	whatIf    map[string]string // for values of its control, a part of what is printed
	questions []box             // every box, in order
}

func (l lesson) file() string { return l.name + ".ipynb" }

// lessonFolder is where the lessons are committed.
const lessonFolder = "../.."

func (l lesson) source() string { return filepath.Join(lessonFolder, l.file()) }

var lessons = []lesson{startLesson, wythoffLesson, bezoutLesson, halvingLesson, autoNimLesson, ownGameLesson}

// checkText looks for the lesson's answers in the text of its outputs.
func (l lesson) checkText(t *testing.T, text string) {
	t.Helper()
	for _, want := range slices.Concat(l.prints, l.refutes) {
		if !strings.Contains(text, want) {
			t.Errorf("no output has %q", want)
		}
	}
}

// refuted matches what a check prints for a false claim.
var refuted = regexp.MustCompile(`✗ .*`)

// checkRun examines an executed copy of the lesson.
func (l lesson) checkRun(t *testing.T, path string) {
	t.Helper()
	var text strings.Builder
	for _, c := range read(t, path).Cells {
		text.WriteString(c.printed(t))
		if c.isSetup() && len(c.Outputs) > 0 {
			t.Errorf("the set-up cell is not silent: %s", c.printed(t))
		}
		if strings.Contains(string(c.Source), "%%\n") && c.Type == "code" && len(c.Outputs) == 0 {
			t.Errorf("cell %s shows nothing", c.ID)
		}
	}
	l.checkText(t, text.String())
	failed := refuted.FindAllString(text.String(), -1)
	if !slices.EqualFunc(failed, l.refutes, func(line, start string) bool { return strings.HasPrefix(line, "✗ "+start) }) {
		t.Errorf("the checks that failed are %q, want %q", failed, l.refutes)
	}
}

// eachLesson runs test on every lesson in turn.
func eachLesson(t *testing.T, test func(*testing.T, lesson)) {
	for _, l := range lessons {
		t.Run(l.name, func(t *testing.T) { test(t, l) })
	}
}
