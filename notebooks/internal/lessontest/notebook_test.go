package lessontest

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// A notebook is as much of nbformat as these tests need.
type notebook struct {
	Format   int `json:"nbformat"`
	Minor    int `json:"nbformat_minor"`
	Metadata struct {
		Kernelspec struct {
			Name string `json:"name"`
		} `json:"kernelspec"`
	} `json:"metadata"`
	Cells []cell `json:"cells"`
}

type cell struct {
	ID       string `json:"id"`
	Type     string `json:"cell_type"`
	Source   lines  `json:"source"`
	Count    *int   `json:"execution_count"`
	Metadata struct {
		Tags    []string `json:"tags,omitempty"`
		Jupyter struct {
			Folded bool `json:"source_hidden"`
		} `json:"jupyter"`
	} `json:"metadata"`
	Outputs []output `json:"outputs"`
}

type output struct {
	Type   string           `json:"output_type"`
	Stream string           `json:"name"`
	Text   lines            `json:"text"`
	Data   map[string]lines `json:"data"`
	Error  string           `json:"evalue"`
}

// lines is text that a notebook stores either whole or as a list of lines.
type lines string

func (l *lines) UnmarshalJSON(data []byte) error {
	var list []string
	if data[0] == '{' { // a MIME type's JSON
		*l = lines(data)
		return nil
	}
	if json.Unmarshal(data, &list) != nil {
		return json.Unmarshal(data, (*string)(l))
	}
	*l = lines(strings.Join(list, ""))
	return nil
}

func read(t *testing.T, path string) notebook {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var n notebook
	if err := json.Unmarshal(data, &n); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return n
}

func (n notebook) write(t *testing.T, path string) {
	t.Helper()
	data, err := json.Marshal(n)
	if err == nil {
		err = os.WriteFile(path, data, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// run has export run the notebook's cells, and returns it with their outputs.
func (n notebook) run(t *testing.T) notebook {
	t.Helper()
	n.Cells = slices.Clone(n.Cells)
	for i := range n.Cells {
		n.Cells[i].Outputs = nil
	}
	export := rig.Command(t, "export", "--to", "notebook", "-o", "run", "lesson.ipynb")
	n.write(t, filepath.Join(export.Dir, "lesson.ipynb"))
	rig.Run(t, export)
	return read(t, filepath.Join(export.Dir, "run", "lesson.ipynb"))
}

func (c cell) tagged(tag string) bool { return slices.Contains(c.Metadata.Tags, tag) }

func (c cell) isSetup() bool { return c.tagged("setup") }

// printed returns the plain text of the cell's outputs. An error fails the test, and so does
// anything on standard error, since that is all that GoNB shows of a panic.
func (c cell) printed(t *testing.T) string {
	t.Helper()
	var text strings.Builder
	for _, o := range c.Outputs {
		if o.Type == "error" || o.Stream == "stderr" {
			t.Errorf("cell %s failed: %s%s", c.ID, o.Error, o.Text)
		}
		text.WriteString(string(o.Text + o.Data["text/plain"]))
	}
	return text.String()
}

// split returns the parts of a code cell above and below its %% line.
func split(source lines) (declarations, body string) {
	declarations, body, _ = strings.Cut("\n"+string(source), "\n%%\n")
	return strings.TrimSpace(declarations), body
}
