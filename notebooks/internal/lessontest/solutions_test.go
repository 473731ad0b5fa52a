package lessontest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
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

var controlsValue = regexp.MustCompile(`(control\.\w+\("[^"]*", )[^,]+`)

// whatIfs returns the lesson's cell with a control, once for each value to try, with a part of what it must print.
func whatIfs(t *testing.T, l lesson) (cells []cell) {
	t.Helper()
	for _, c := range read(t, l.source()).Cells {
		if c.Type != "code" || !controlsValue.MatchString(string(c.Source)) {
			continue
		}
		for value, want := range l.whatIf {
			source := controlsValue.ReplaceAllString(string(c.Source), "${1}"+value)
			cells = append(cells, cell{ID: fmt.Sprint(c.ID, len(cells)), Type: "code", Source: lines(source), Outputs: []output{{Text: lines(want)}}})
		}
	}
	if l.puzzle && cells == nil {
		t.Error("the lesson has no What if, or its table no values for it")
	}
	return cells
}

// Each solution is run as a reader would paste it, after the lesson's declarations. So is each What if, with other values.
func TestHiddenSolutionsAndWhatIfs(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		solved := solutions(t, l)
		if len(solved) < 3 {
			t.Errorf("%d exercises have solutions, want at least 3", len(solved))
		}
		n := read(t, l.source())
		var declared []string
		for _, c := range n.Cells {
			if declarations, _ := split(c.Source); c.Type == "code" && !c.isSetup() {
				declared = append(declared, declarations)
			}
		}
		claimed := slices.Concat(solved, whatIfs(t, l))
		n.Cells = append([]cell{{ID: "declarations", Type: "code", Source: lines(strings.Join(declared, "\n"))}}, claimed...)
		for i, c := range n.run(t).Cells[1:] {
			if got, want := c.printed(t), claimed[i].printed(t); !strings.Contains(got, want) || i < len(solved) && got != want {
				t.Errorf("cell %s prints\n%sbut claims\n%s", c.ID, got, want)
			}
		}
	})
}
