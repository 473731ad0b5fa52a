package course

import (
	_ "embed"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

//go:embed starter.ipynb
var starter []byte

// Starter returns a small lesson to start from, with the given title.
func Starter(title string) ([]byte, error) {
	notebook, err := ipynb.Parse(starter)
	if err != nil {
		return nil, err
	}
	_, text, _ := strings.Cut(notebook.Cells[0].Source, "\n")
	notebook.Cells[0].Source = "# " + escape(strings.Join(strings.Fields(title), " ")) + "\n" + text
	return notebook.Encode()
}
