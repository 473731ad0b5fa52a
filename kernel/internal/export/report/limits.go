package report

import (
	"fmt"
	"regexp"
	"strings"
)

// Limits on the shapes of Markdown for which the parser's time grows with the square of their size.
const (
	maxNesting    = 100       // quotes and lists opened on one line
	maxLineLinks  = 2000      // links on one line
	maxTableCells = 1_000_000 // columns times rows
)

var (
	deepLine     = regexp.MustCompile(fmt.Sprintf(`^(?:[ \t]*(?:>|[-+*] |\d+[.)] )){%d}`, maxNesting+1))
	delimiterRow = regexp.MustCompile(`^[ \t>|:]*-[ \t|:-]*$`)
)

// checkShape refuses Markdown that passes those limits.
func checkShape(source string) error {
	columns, cells := 0, 0 // of the table in hand
	for i, line := range strings.Split(source, "\n") {
		switch {
		case strings.TrimSpace(line) == "":
			columns, cells = 0, 0
		case delimiterRow.MatchString(line):
			columns = max(columns, strings.Count(line, "|"))
		}
		switch cells += columns; {
		case cells > maxTableCells:
			return fmt.Errorf("line %d takes a table past the limit of %d cells", i+1, maxTableCells)
		case strings.Count(line, "](") > maxLineLinks:
			return fmt.Errorf("line %d has more than the limit of %d links", i+1, maxLineLinks)
		case deepLine.MatchString(line) && strings.Trim(line, "-* \t") != "": // "- - -" is a rule
			return fmt.Errorf("line %d nests quotes or lists deeper than the limit of %d", i+1, maxNesting)
		}
	}
	return nil
}
