package keep

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/incell/carry"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

const (
	makeAgain  = "Run the cell that makes NAME again."
	makeInCell = "make it in the cell that uses it, or write var NAME = …, which is computed again where it is needed."
)

// advice says what to do about each cause of refusal. NAME is the variable's name.
var advice = map[carry.Cause]string{
	carry.Transient:   "That does not outlive its cell: " + makeInCell,
	carry.Table:       "That does not outlive its cell: use a map, or " + makeInCell,
	carry.OpenFile:    "That does not outlive its cell: keep its name or its contents, and open it in the cell that uses it.",
	carry.UnknownFunc: "A library's closure does not outlive its cell, nor one that uses a type declared inside a function: " + makeInCell,
	carry.HeldLock:    "Goroutines end with their cell. Wait for them in the cell that makes NAME.",
	carry.Racing:      "Goroutines end with their cell. Wait for them in the cell that makes NAME.",
	carry.TooLarge:    "Keep less of it, write it to a file, or compute it in the cell that uses it.",
	carry.LocalType:   "Declare the type at the top level, and make NAME again.",
	carry.HiddenType:  "Convert the value to an interface or to an exported type, or " + makeInCell,
	carry.Outdated:    makeAgain,
	carry.Unreadable:  makeAgain,
}

// reason returns a refusal's text, with types as the user spells them.
func reason(r carry.Refusal) string {
	if r.Cause == carry.Outdated || r.Cause == carry.LocalType {
		return spelling(r.Text).String()
	}
	return r.Text
}

func refusalError(at cell.Position, name string, r carry.Refusal) error {
	return &cell.Error{Position: at, Message: fmt.Sprintf("%s was not kept: it %s. %s", name, reason(r), strings.ReplaceAll(advice[r.Cause], "NAME", name))}
}

func usedEarly(name string) string {
	return name + " is used here before the line that makes it has run: move that line up"
}

var (
	word    = `([\pL\pN_]+)`
	renamed = regexp.MustCompile(strings.Join([]string{
		`\(\*` + followPrefix + word + `\(\)\)`, `\*` + followPrefix + word + `\(\)`, followPrefix + word, `\(\*` + placePrefix + word + `\)`,
		keptPrefix + word, carryAlias + `\.Exit\(([^()]*)\)`,
	}, "|"))
	capturedUse = regexp.MustCompile(`\(\*` + capturedName + `\.` + word + `\)|\*` + capturedName + `\.` + word)
)

// variableNames undoes the renaming that holds for one cell only.
func variableNames(text string) string {
	return strings.ReplaceAll(renamed.ReplaceAllString(text, "$1$2$3$4$5$6"), calledMain+"(", "main(")
}

// Explain gives the user's own names back to a message about a planned file.
func Explain(message string) string {
	return capturedUse.ReplaceAllString(variableNames(message), "$1$2")
}
