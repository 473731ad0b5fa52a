package traceback

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// toolMessage matches a tool's line about a cell or generated code.
var toolMessage = regexp.MustCompile(`^(\s*)(?:.*/)?(` + cell.LabelPattern + `|` + program.GeneratedLabel + `|main(?:_test)?\.go):(\d+)(?::(\d+))?(?:\[.*?\])?: (.*)`)

// positionInText matches a place named inside a message.
var positionInText = regexp.MustCompile(`cell-(\d+):(\d+)(?::\d+)?(?:\[\S*?\.go:[\d:]+\])?`)

// Build rewrites the output of the compiler or the go command. At its end stands
// what advise, if it is not nil, has to say about each message.
func (cs Cells) Build(output string, advise func(message string) []string) *Error {
	e := &Error{Name: "BuildError"}
	var advice []string
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\n")
		var at cell.Position
		if m := toolMessage.FindStringSubmatch(line); m != nil && !(strings.HasSuffix(m[2], ".go") && strings.Contains(line, "../")) {
			at.Label, line = m[2], m[5]
			at.Line, _ = strconv.Atoi(m[3])
			if at.Col, _ = strconv.Atoi(m[4]); at.Col == 255 { // the compiler counts no further
				at.Col = 0
			}
		}
		var said []string
		if advise != nil {
			said = advise(line)
		}
		if said == nil {
			said = cs.missingImport(at, line)
		}
		advice = append(advice, said...)
		switch {
		case strings.HasPrefix(line, "# "), strings.HasPrefix(line, "FAIL\t"), line == "FAIL":
		case line == "too many errors":
			e.Traceback = append(e.Traceback, "… and more errors")
		default:
			cs.addMessage(e, at, positionInText.ReplaceAllString(cs.Number(line), "cell $1, line $2"))
		}
	}
	seen := make(map[string]bool)
	for _, line := range advice {
		if !seen[line] {
			e.Traceback, seen[line] = append(e.Traceback, line), true
		}
	}
	return e
}

// qualified matches a name that is used as a package's would be.
var qualified = regexp.MustCompile(`^(\p{Ll}[\pL\pN_]*)\.\p{Lu}`)

// missingImport returns advice on a message about a name that is undefined and may be a package.
func (cs Cells) missingImport(at cell.Position, message string) []string {
	c, ok := cs[at.Label]
	if !ok || at.Line < 1 || at.Line > c.Lines() || at.Col < 1 {
		return nil
	}
	line := c.Line(at.Line)
	m := qualified.FindStringSubmatch(line[min(at.Col-1, len(line)):])
	if m == nil || message != "undefined: "+m[1] {
		return nil
	}
	return []string{fmt.Sprintf("If %s is a package, its import is missing: add a line such as import \"PATH/TO/%[1]s\".", m[1])}
}
