package lessontest

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// regenerate is the command that writes the lessons as they are committed, for those who read them on the web.
const regenerate = "go run . export --to notebook --still -o notebooks notebooks/0*.ipynb"

var execution struct {
	once sync.Once
	dir  string
}

// executed returns the folder of the built-in lessons after a run, which the tests share.
func executed(t *testing.T) string {
	t.Helper()
	execution.once.Do(func() {
		dir := filepath.Join(filepath.Dir(rig.Binary(t)), "executed") // which lasts as long as the process
		rig.Run(t, rig.Command(t, "export", "--to", "notebook", "-o", dir))
		execution.dir = dir
	})
	if execution.dir == "" {
		t.Fatal("the lessons failed to run in an earlier test")
	}
	return execution.dir
}

// A figure's text counts as printed, so one that is added, removed or renamed is stale too.
func TestCommittedOutputsAreFresh(t *testing.T) {
	dir := executed(t)
	printed := func(t *testing.T, path string) map[string]string {
		texts := make(map[string]string)
		for _, c := range read(t, path).Cells {
			texts[c.ID] = c.printed(t)
		}
		return texts
	}
	eachLesson(t, func(t *testing.T, l lesson) {
		if diff := cmp.Diff(printed(t, l.source()), printed(t, filepath.Join(dir, l.file()))); diff != "" {
			t.Errorf("the lesson is stale; run\n\t%s\n(-committed +now):\n%.2000s", regenerate, diff)
		}
	})
}

func TestCommittedLessonsAreSmallAndHaveNoScripts(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		data, err := os.ReadFile(l.source())
		if err != nil {
			t.Fatal(err)
		}
		if len(data) >= 1_000_000 {
			t.Errorf("the lesson has %d bytes; run\n\t%s", len(data), regenerate)
		}
		for _, c := range read(t, l.source()).Cells {
			for _, o := range c.Outputs {
				if strings.Contains(string(o.Data["text/html"]), "<script") {
					t.Errorf("cell %s was saved with a script; run\n\t%s", c.ID, regenerate)
				}
			}
		}
	})
}
