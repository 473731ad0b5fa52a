package live

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/course"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/controls"
)

// cellData is what the page's script knows of a cell, beside its text.
type cellData struct {
	Block     int                    `json:"block"`         // its data-number
	Key       string                 `json:"key"`           // under which an edit is stored
	Was       string                 `json:"was,omitempty"` // its key in format 1, if that is another
	Exercise  string                 `json:"exercise,omitempty"`
	Heavy     bool                   `json:"heavy,omitempty"`
	Ignored   bool                   `json:"ignored,omitempty"`
	Controls  []controls.Description `json:"controls,omitempty"`
	Questions string                 `json:"questions,omitempty"` // in Markdown
}

// handOut returns the cells that a page runs and that its reader can download, and the data of each.
func handOut(cells []*ipynb.Cell, warn func(string)) (handed []*ipynb.Cell, data []cellData) {
	byText, byPlace, above := keys{}, keys{}, ""
	for i, original := range cells {
		c := *original
		c.Outputs, c.Count = nil, 0
		d := cellData{Block: i + 1, Heavy: c.Tagged("heavy"), Ignored: ignored(original)}
		shown := original.Shown(ipynb.LivePage)
		if shown.Outputs != ipynb.Removed {
			d.Controls, d.Questions = controlsOf(original), course.Questions(original)
		}
		if c.Shown(ipynb.Jupyter).Source == ipynb.Removed && !c.IsSetup() {
			if c.Source = declarations(original, warn); c.Source == "" && d.Questions == "" {
				continue
			}
		}

		// A cell with no id is known by its text, so that an edit never lands on another. Blank cells
		// are all alike, and the cells of exercises often are, so those are known by their place too.
		if c.Exercise != nil {
			d.Exercise = c.Exercise.ID
		}
		d.Key = byText.unique(cmp.Or(c.ID(), digest(c.Source)))
		if c.ID() == "" && (c.Exercise != nil || c.Blank()) {
			d.Key, d.Was = byPlace.unique(cmp.Or(d.Exercise, above)+"/"+digest(c.Source+d.Questions)), d.Key
		}
		if !c.Blank() {
			above = d.Key
		}
		handed, data = append(handed, &c), append(data, d)
	}
	return handed, data
}

func digest(text string) string { return fmt.Sprintf("%.6x", sha256.Sum256([]byte(text))) }

// keys counts the uses of each key.
type keys map[string]int

func (k keys) unique(key string) string {
	if k[key]++; k[key] > 1 {
		return fmt.Sprint(key, "~", k[key])
	}
	return key
}

func controlsOf(c *ipynb.Cell) (found []controls.Description) {
	for _, output := range c.Outputs {
		if d, ok := controls.Of(output.Data); ok {
			found = append(found, d)
		}
	}
	return found
}

// declarations returns all that the cells below need of one that the report does not show.
func declarations(c *ipynb.Cell, warn func(string)) string {
	parsed, err := cell.Parse(cell.NewSource(c.Source))
	if c.Type != ipynb.Code || err != nil {
		return ""
	}
	if parsed.Bare != nil && len(c.Outputs) == 0 { // one that shows something is most likely there for that
		warn(fmt.Sprintf("cell %d: its code is hidden, so a live page lacks its statements and the values that they make; tag it setup if later cells need them", c.Number))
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
