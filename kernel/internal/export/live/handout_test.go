package live

import (
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

func TestBlankCellsAreKnownByTheTextAbove(t *testing.T) {
	keysOf := func(tasks ...string) (keys []string) {
		var cells []*ipynb.Cell
		for _, task := range tasks {
			cells = append(cells, ipynb.NewCell(ipynb.Markdown, "", task), ipynb.NewCell(ipynb.Code, "", ""), ipynb.NewCell(ipynb.Code, "", ""))
		}
		_, data := handOut(cells, func(message string) { t.Error(message) })
		for _, d := range data {
			keys = append(keys, d.Key)
		}
		return keys
	}
	before, after := keysOf("Multiply."), keysOf("Add.", "Multiply.")
	if !slices.Equal(before, after[3:]) || len(slices.Compact(slices.Sorted(slices.Values(after)))) != 6 {
		t.Errorf("the keys %q have become %q", before, after)
	}
}

func TestHiddenStatementsStayOutWithAWarning(t *testing.T) {
	hidden := ipynb.NewCell(ipynb.Code, "", "const base = 10\nsecret := 42")
	hidden.SetTags("remove-cell")
	var warnings string
	cells, _ := handOut([]*ipynb.Cell{hidden}, func(message string) { warnings += message })
	if cells[0].Source != "const base = 10" || !strings.Contains(warnings, "tag it setup") {
		t.Errorf("the page holds %q, and the export says %q", cells[0].Source, warnings)
	}
}
