package keep

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/incell/carry"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

const unnameable = "which later cells cannot name"

// advice says what to do about a refusal that contains a phrase. NAME is the variable's name.
var advice = []struct{ phrase, text string }{
	{"redefined", "Run the cell that makes NAME again."},
	{"no longer", "Declare the type as it was, or run the cell that makes NAME again."},
	{"does not have", "Run the cell that makes NAME again."},
	{"inside a function", "Declare the type at the top level, and make NAME again."},
	{unnameable, "Convert the value to an interface or to an exported type, or declare var NAME = …, which every cell computes afresh."},
	{"larger than", "Keep less of it, write it to a file, or compute it in the cell that uses it."},
	{"goroutine", "Wait for the cell's goroutines to finish."},
	{"could not be", "Run the cell that makes NAME again."},
	{carry.OpenFile, "That does not outlive its cell: keep its name or its contents, and open it in the cell that uses it."},
	{"", "That does not outlive its cell: make it in the cell that uses it, or declare var NAME = …, which every cell computes afresh."},
}

func refusalError(at cell.Position, v *variable, reason string) error {
	text := "Code does not outlive its cell: declare it with func NAME(…) { … }, or as var NAME = …, which every cell computes afresh."
	if reason != "holds "+carry.Function || !strings.HasPrefix(string(v.typ), "func(") {
		for _, a := range advice {
			if text = a.text; strings.Contains(reason, a.phrase) {
				break
			}
		}
	}
	return &cell.Error{Position: at, Message: fmt.Sprintf("%s was not kept: it %s. %s", v.name, reason, strings.ReplaceAll(text, "NAME", v.name))}
}

var (
	name      = `([\pL\pN_]+)`
	generated = regexp.MustCompile(strings.Join([]string{
		`\(\*` + followPrefix + name + `\(\)\)`, `\*` + followPrefix + name + `\(\)`, followPrefix + name, keptPrefix + name,
		packagePrefix + `\d+\.Exit\(([^()]*)\)`,
	}, "|"))
)

// Explain gives the user's own names back to a message about a planned file.
func Explain(message string) string { return generated.ReplaceAllString(message, "$1$2$3$4$5") }
