package live

import (
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/report"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

//go:embed web/*.js web/*.css
var web embed.FS

func scripts(names ...string) string {
	var all strings.Builder
	for _, name := range names {
		text, err := web.ReadFile("web/" + name)
		if err != nil {
			panic(err) // the name is misspelt
		}
		all.Write(text)
	}
	return all.String()
}

// dataStart opens the element that holds a page's data. Finish looks for it in the pages of every version.
const dataStart = `<script type="application/json" id="live-data">`

// pageData is PageData in web/types.d.ts.
type pageData struct {
	page
	Folder   string          `json:"folder"`
	File     string          `json:"file"`
	Notebook json.RawMessage `json:"notebook"`
	Cells    []cellData      `json:"cells"`
}

type cellData struct {
	Number  int    `json:"number"` // as in the page's data-number
	Key     string `json:"key"`    // under which an edit is stored
	Heavy   bool   `json:"heavy,omitempty"`
	Ignored bool   `json:"ignored,omitempty"`
}

// Extra returns what makes the report of a notebook live. Name is its file's, without the ending.
func (f *Folder) Extra(ctx context.Context, notebook *ipynb.Notebook, name string, warn func(string)) (report.Extra, error) {
	p, err := f.pageOf(ctx, notebook, warn)
	if err != nil {
		return report.Extra{}, err
	}
	data := pageData{page: p, Folder: FolderName, File: name + ".ipynb"}
	handout := *notebook
	handout.Cells = nil
	seen := map[string]int{}
	for i, original := range notebook.Cells {
		c := *original
		c.Outputs, c.Count = nil, 0
		if (c.Tagged("remove-cell") || c.Tagged("remove-input")) && !c.Tagged("setup") {
			if c.Source = declarations(original); c.Source == "" {
				continue
			}
		}
		// A cell with no id is known by its text, so that an edit never lands on another.
		key := cmp.Or(c.ID(), fmt.Sprintf("%.6x", sha256.Sum256([]byte(c.Source))))
		if seen[key]++; seen[key] > 1 {
			key += fmt.Sprint("~", seen[key])
		}
		handout.Cells = append(handout.Cells, &c)
		data.Cells = append(data.Cells, cellData{i + 1, key, c.Tagged("heavy"), ignored(original)})
	}
	if data.Notebook, err = handout.Encode(); err != nil {
		return report.Extra{}, err
	}
	encoded, err := json.Marshal(data) // escapes <, so no text can end the element
	return report.Extra{
		Head: template.HTML("<style>" + scripts("live.css") + "</style>"),
		End: template.HTML(dataStart + string(encoded) + "</script><script>(() => {\"use strict\";\n" +
			scripts("channel.js", "machine.js", "edits.js", "editor.js", "notice.js", "cell.js", "page.js") + "})();</script>"),
		Sources:    []string{"'self'", "file:"},
		BlankCells: true,
		Maths:      true,
	}, err
}

// declarations returns all that the cells below need of one that the report does not show.
func declarations(c *ipynb.Cell) string {
	parsed, err := cell.Parse(cell.NewSource(c.Source))
	if c.Type != ipynb.Code || err != nil {
		return ""
	}
	var lines []string
	for _, imp := range parsed.Imports {
		lines = append(lines, "import "+strings.TrimSpace(fmt.Sprintf("%s %q", imp.Name, imp.Path)))
	}
	for _, d := range parsed.Decls {
		lines = append(lines, d.Text())
	}
	return strings.Join(lines, "\n")
}

// ignored reports whether the kernel remembered nothing of a cell.
func ignored(c *ipynb.Cell) bool {
	return c.Tagged("skip-execution") || slices.ContainsFunc(c.Outputs, func(o *ipynb.Output) bool {
		return o.Type == ipynb.Error && slices.Contains([]string{"SyntaxError", "BuildError", "CommandError"}, o.Name)
	})
}
