package lessontest

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// A lesson is what a reader must find in one notebook, whichever way it was run.
type lesson struct {
	name    string
	prints  []string // text among the outputs
	refutes []string // the claims that are meant to fail their check, in order
	charts  []string // titles of charts that must be drawn
	boxes   []string // the right answer to each box, as a reader might type it
}

func (l lesson) file() string { return l.name + ".ipynb" }

// lessonFolder is where the lessons are committed.
const lessonFolder = "../.."

func (l lesson) source() string { return filepath.Join(lessonFolder, l.file()) }

var lessons = []lesson{startLesson, wythoffLesson, bezoutLesson, halvingLesson, autoNimLesson, ownGameLesson}

// refuted matches what the lessons' check functions print for a false claim.
var refuted = regexp.MustCompile(`✗ (.*): fails at [\d(]`)

// checkText looks for the lesson's answers in the text of its outputs.
func (l lesson) checkText(t *testing.T, text string) {
	t.Helper()
	for _, want := range l.prints {
		if !strings.Contains(text, want) {
			t.Errorf("no output has %q", want)
		}
	}
	var failed []string
	for _, match := range refuted.FindAllStringSubmatch(text, -1) {
		failed = append(failed, match[1])
	}
	if diff := cmp.Diff(l.refutes, failed); diff != "" {
		t.Errorf("the checks that failed (-want +got):\n%s", diff)
	}
}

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
}

// eachLesson runs test on every lesson in turn.
func eachLesson(t *testing.T, test func(*testing.T, lesson)) {
	for _, l := range lessons {
		t.Run(l.name, func(t *testing.T) { test(t, l) })
	}
}
