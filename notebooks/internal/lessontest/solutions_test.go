package lessontest

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

var hiddenSolution = regexp.MustCompile("(?s)```go\n(.*)\n```\n\n\\*\\*This prints:\\*\\*\n\n```text\n(.*\n)```")

// solutions returns the lesson's hidden solutions as code cells, each with the output that it claims.
func solutions(t *testing.T, l lesson) (cells []cell) {
	t.Helper()
	for _, c := range read(t, l.source()).Cells {
		if !c.tagged("solution") {
			continue
		}
		match := hiddenSolution.FindStringSubmatch(string(c.Source))
		if match == nil {
			t.Fatalf("the solution in cell %s must end in a go block, \"This prints:\" and a text block", c.ID)
		}
		cells = append(cells, cell{ID: c.ID, Type: "code", Source: lines(match[1]), Outputs: []output{{Text: lines(match[2])}}})
	}
	return cells
}

// Each solution is run as a reader would paste it: after the lesson's declarations.
func TestHiddenSolutions(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		claimed := solutions(t, l)
		if len(claimed) < 3 {
			t.Errorf("%d exercises have solutions, want at least 3", len(claimed))
		}
		n := read(t, l.source())
		var declared []string
		for _, c := range n.Cells {
			if declarations, _ := split(c.Source); c.Type == "code" && !c.isSetup() {
				declared = append(declared, declarations)
			}
		}
		n.Cells = []cell{{ID: "declarations", Type: "code", Source: lines(strings.Join(declared, "\n"))}}
		for _, c := range claimed {
			c.Outputs = nil
			n.Cells = append(n.Cells, c)
		}

		export := rig.Command(t, "export", "--to", "notebook", "-o", "run", l.file())
		n.write(t, filepath.Join(export.Dir, l.file()))
		rig.Run(t, export)
		for i, c := range read(t, filepath.Join(export.Dir, "run", l.file())).Cells[1:] {
			if got, want := c.printed(t), claimed[i].printed(t); got != want {
				t.Errorf("the solution in cell %s prints\n%sbut claims\n%s", c.ID, got, want)
			}
		}
	})
}
