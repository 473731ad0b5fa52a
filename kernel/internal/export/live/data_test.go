package live

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

func TestFilesOf(t *testing.T) {
	folder := fstest.MapFS{}
	for _, name := range []string{"a.csv", "b [1].csv", ".env", "week.ipynb", "page.html", "data/x.txt", "data/deep/y.txt", "data/.git/config",
		"data/Key.IPYNB", "data/key.pdf", "reports/key.html", "reports/takeaway-live/data-0.js"} {
		folder[name] = &fstest.MapFile{}
	}
	for pattern, want := range map[string][]string{
		"./a.csv":   {"a.csv"},
		"b [1].csv": {"b [1].csv"},
		".env":      {".env"},
		"page.html": {"page.html"},
		"data/":     {"data/deep/y.txt", "data/x.txt"},
		"*":         {"a.csv", "b [1].csv", "data/deep/y.txt", "data/x.txt"},
		".":         nil, "week.ipynb": nil, "../a.csv": nil, "/a.csv": nil, "absent": nil, "[": nil,
	} {
		if got := filesOf(folder, pattern); !slices.Equal(got, want) {
			t.Errorf("%s means %q, want %q", pattern, got, want)
		}
	}
}

func TestNamedFiles(t *testing.T) {
	named := func(sources ...string) []string {
		var notebook ipynb.Notebook
		for _, source := range sources {
			notebook.Cells = append(notebook.Cells, &ipynb.Cell{Type: ipynb.Code, Source: source})
		}
		return namedFiles(&notebook)
	}
	got := named("%%writefile own.txt\ntext", `os.Create("made.txt")`, "name := `in.csv`", `os.Open(name); os.Open("own.txt"); os.Open("made.txt")`)
	if !slices.Equal(got, []string{"in.csv"}) {
		t.Errorf("the cells name %q", got)
	}
	if got := named(`fmt.Println("in.csv")`); got != nil {
		t.Errorf("cells that read no file name %q", got)
	}
}
