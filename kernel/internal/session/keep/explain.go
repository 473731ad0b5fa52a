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
	makeInCell = "make it in the cell that uses it"
)

// advice says what to do about each cause of refusal. NAME is the variable's name.
var advice = map[carry.Cause]string{
	carry.Transient:   "That does not outlive its cell: " + makeInCell + ".",
	carry.Table:       "That does not outlive its cell: use a map, or " + makeInCell + ".",
	carry.Connection:  "That does not outlive its cell: open it in the cell that uses it, or with var above a %% line, which opens a new one in every cell.",
	carry.LostFile:    "Open the file again.",
	carry.UnknownFunc: "A library's closure does not outlive its cell, nor one that uses a type declared inside a function: " + makeInCell + ".",
	carry.InUse:       "Goroutines end with their cell. Wait for them there, or use NAME in the cell that starts them.",
	carry.TooLarge:    "Keep less of it, write it to a file, or compute it in the cell that uses it.",
	carry.LocalType:   "Declare the type at the top level, and make NAME again.",
	carry.HiddenType:  "Convert the value to an interface or to an exported type, or " + makeInCell + ".",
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
	return &cell.Error{Position: at, Message: fmt.Sprintf("%s was not kept: it %s. %s", name, reason(r), adviceOn(name, r))}
}

func adviceOn(name string, r carry.Refusal) string {
	if isSetting(name) {
		return "Forget the setting with %rm " + name + ", and make it in each cell that needs it."
	}
	return strings.ReplaceAll(advice[r.Cause], "NAME", name)
}

func usedEarly(name string) string {
	return name + " is used here before the line that makes it has run: move that line up"
}

var (
	word    = `([\pL\pN_]+)`
	renamed = regexp.MustCompile(strings.Join([]string{
		`\(\*` + followPrefix + word + `\(\)\)`, `\*` + followPrefix + word + `\(\)`, followPrefix + word, `\(\*` + placePrefix + word + `\)`,
		keptPrefix + word, carryAlias + `\.(?:Exit|AfterFunc)\(([^()]*)\)`,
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
