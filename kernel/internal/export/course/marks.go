package course

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// The marks with which nbgrader and otter set a solution apart. In capitals they count anywhere in a line.
const markWords = `(BEGIN|END)[ _](SOLUTION|HIDDEN TESTS?|MARK SCHEME|TESTS)\b`

var (
	rangeMark = regexp.MustCompile(`(?m)\b` + markWords + `|^[^\w\n]*(?i:` + markWords + `)[^\w\n]*$`)
	lineMark  = regexp.MustCompile(`(?m)^.*\S.*(//|/\*|#)[ \t]*SOLUTION( NO PROMPT)?[^\w\n]*$`)
	cellMark  = regexp.MustCompile(`^\s*(//|#|\*\*)[#/ \t]*(SOLUTION\b|(?i:(solution|hidden|hidden test|ignore)[/# \t]*(\n|$)))`)
	otterMark = regexp.MustCompile(`(?i)^\W*((BEGIN|END) (QUESTION|PROMPT)|ASSIGNMENT CONFIG|BEGIN ASSIGNMENT)\b`)
	hashMark  = regexp.MustCompile(`(?m)#+[ \t]*(BEGIN|END|SOLUTION|HIDDEN|IGNORE)\b`)

	ownSolution  = regexp.MustCompile(`(?im)^(#+ *|[*_]+)solution[.:*_ ]*($|[*_] )`) // in the cell that states the exercise
	anyWord      = regexp.MustCompile(`\w`)
	solutionLead = regexp.MustCompile(`(?i)^\s*(#+\s*(solution|answer)s?[^\pL\n]*(\n|$)|[*_]+(solution|answer)[.:]?[*_])`)
)

// tagSolutions gives the tag solution to all the cells that are one by other means: by nbgrader's or otter's
// marks, by their first words, or by standing under a solution's heading. It refuses marks that do not pair.
func tagSolutions(cells []*ipynb.Cell) error {
	var begun []*ipynb.Cell // each holds nothing but a mark that has not yet ended
	asked, question, section := false, false, 0
	for _, cell := range cells {
		marks := rangeMarks(cell.Source)
		alone := len(marks) == 1 && (cell.Type == ipynb.Raw || !anyWord.MatchString(strings.Replace(cell.Source, marks[0], "", 1)))
		if alone || cell.Type == ipynb.Raw && otterMark.MatchString(cell.Source) {
			switch {
			case !alone:
				question = strings.Contains(strings.ToUpper(cell.Source), "BEGIN QUESTION")
			case begins(marks[0]):
				begun = append(begun, cell)
			case len(begun) == 0:
				return errUnpaired(cell)
			default:
				begun = begun[:len(begun)-1]
			}
			cell.Source = ""
			continue
		}
		if _, paired := cutMarked(cell); !paired {
			return errUnpaired(cell)
		}
		if question && cell.Type == ipynb.Markdown {
			question = false
			cell.AddTag(exerciseTag)
		}
		nbgrader, _ := cell.Metadata()["nbgrader"].(map[string]any)
		whole := !isMarked(cell) && !cell.Tagged(exerciseTag) && (len(begun) > 0 || nbgrader["solution"] == true || cell.Tagged("otter-assign-solution-cell") ||
			cellMark.MatchString(cell.Source) && (asked || cell.Type == ipynb.Code) || asked && cell.Type == ipynb.Markdown && solutionLead.MatchString(cell.Source))
		level, leads := noHeading, false
		if section > 0 || whole || cell.Tagged(solutionTag) { // no other heading matters, and the search is slow in a cell of data
			level, leads = headingOf(cell)
		}
		ends := level <= section && !cell.Tagged(solutionTag)
		if cell.Tagged(exerciseTag) || ends && leads {
			section = 0
		}
		if whole || section > 0 && !cell.Tagged(hintTag) {
			cell.AddTag(solutionTag)
		}
		switch solved := cell.Tagged(solutionTag); {
		case ends && !whole: // perhaps in the middle of this cell
			section = 0
		case solved && level != noHeading && (section == 0 || level < section):
			section = level
		}
		asked = asked || cell.Tagged(exerciseTag)
	}
	if len(begun) > 0 {
		return errUnpaired(begun[0])
	}
	return nil
}

func errUnpaired(cell *ipynb.Cell) error {
	return fmt.Errorf("cell %d: a mark such as BEGIN SOLUTION or END SOLUTION lacks its partner, which could leave an answer in the worksheet", cell.Number)
}

// rangeMarks returns the marks in a text that begin or end a solution.
func rangeMarks(text string) []string {
	// The pattern alone would take seconds over a cell of data.
	if upper := strings.ToUpper(text); !strings.Contains(upper, "SOLUTION") && !strings.Contains(upper, "TEST") && !strings.Contains(upper, "SCHEME") {
		return nil
	}
	return rangeMark.FindAllString(text, -1)
}

func hasLineMark(code string) bool {
	return strings.Contains(code, "SOLUTION") && lineMark.MatchString(code)
}

func begins(mark string) bool { return strings.Contains(strings.ToUpper(mark), "BEGIN") }

// isMarked reports whether marks set a part of the cell apart.
func isMarked(cell *ipynb.Cell) bool {
	return len(rangeMarks(cell.Source)) > 0 || cell.Tagged(exerciseTag) && ownSolution.MatchString(without(cell.Source, folds(cell))) ||
		cell.Type == ipynb.Code && hasLineMark(cell.Source) && !cellMark.MatchString(cell.Source)
}

// cutMarked returns a cell's source with a prompt in place of each solution that is marked in it. One that
// is not ended lasts as long as the cell. It reports whether every end has its beginning.
func cutMarked(cell *ipynb.Cell) (source string, paired bool) {
	var kept strings.Builder
	depth, paired, source := 0, true, cell.Source
	if cell.Tagged(exerciseTag) {
		source = ownSolution.Split(source, 2)[0]
	}
	for line := range strings.Lines(source) {
		marks := rangeMarks(line)
		switch marked := len(marks) > 0 || cell.Type == ipynb.Code && hasLineMark(line); {
		case depth > 0:
		case !marked:
			kept.WriteString(line)
		case !strings.Contains(strings.ToUpper(line), "SOLUTION") || strings.Contains(line, "NO PROMPT"):
		case cell.Type != ipynb.Code:
			kept.WriteString("*Your answer here.*\n")
		default:
			kept.WriteString(line[:len(line)-len(strings.TrimLeft(line, " \t"))] + "// Your code here.\n")
		}
		for _, mark := range marks {
			if depth--; begins(mark) {
				depth += 2
			}
			paired = paired && depth >= 0
		}
	}
	return kept.String(), paired
}

const noHeading = 7

var heading = regexp.MustCompile(`(?m)^ {0,3}(#{1,6})[\s\pZ]|<[hH]([1-6])\b|^[^\s|>-].*\n {0,3}(=+|-+)[ \t]*$`)

// headingOf returns the level of a cell's highest heading, and whether the cell begins with that.
func headingOf(cell *ipynb.Cell) (level int, leads bool) {
	if level = noHeading; cell.Type != ipynb.Markdown {
		return level, false
	}
	text, _ := cutMarked(&ipynb.Cell{Source: without(cell.Source, folds(cell))})
	text = strings.TrimSpace(anchors.ReplaceAllString(codeOrComment.ReplaceAllString(text, " "), ""))
	for _, match := range heading.FindAllStringSubmatch(text, -1) {
		found := slices.Max([]int{len(match[1]), strings.Index(" 123456", match[2]), strings.Index(" =-", match[3][:min(1, len(match[3]))])})
		if found < level {
			level, leads = found, strings.HasPrefix(text, match[0])
		}
	}
	return level, leads
}

// anchors matches what authors put above a heading: its anchor, or a rule.
var anchors = regexp.MustCompile(`^\s*(<a\s[^<>]*>\s*</a>|<hr\W*>|---+|\*\*\*+)`)
