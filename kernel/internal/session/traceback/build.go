package traceback

import (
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
		if advise != nil {
			advice = append(advice, advise(line)...)
		}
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
