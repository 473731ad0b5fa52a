package commandtest

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// wantNothingKept checks that an export into dir kept no copy, and spoke of none.
func wantNothingKept(t *testing.T, dir, said string) {
	t.Helper()
	if _, err := os.Stat(filepath.Join(dir, "previous")); err == nil || strings.Contains(said, "Kept") {
		t.Errorf("a copy was kept:\n%s", said)
	}
}

func TestExportKeepsFilesThatAreNotItsOwn(t *testing.T) {
	const released = `<title>Old</title><meta name="generator" content="takeaway report"><body>with no record`
	for _, c := range []struct{ input, format, file, content string }{
		{"a.ipynb", "html", "a.html", "written by hand"},
		{"a.ipynb", "html", "a.html", released},
		{"a.ipynb", "html", "index.html", strings.Replace(released, "report", "index", 1)},
		{"index.ipynb", "html", "index.html", "my own site"},
		{"a.ipynb", "notebook", "a.ipynb", notebook(prose("Another notebook."))},
	} {
		out := t.TempDir()
		write(t, out, c.file, c.content)
		run := func(text string) string {
			return rig.Run(t, rig.Command(t, "export", "--to", c.format, "-o", out, write(t, t.TempDir(), c.input, notebook(prose("# "+text)))))
		}
		kept := filepath.Join(out, "previous", c.file)
		if wantText(t, run("First"), kept); read(t, kept) != c.content {
			t.Errorf("%s was lost", c.file)
		}
		if said := run("Second"); strings.Contains(said, "Kept") {
			t.Errorf("its own output was kept:\n%s", said)
		}

		edited := read(t, out, c.file) + "\n"
		write(t, out, c.file, edited)
		kept = strings.TrimSuffix(kept, filepath.Ext(kept)) + "-2" + filepath.Ext(kept)
		if wantText(t, run("Third"), "had been changed", kept); read(t, kept) != edited {
			t.Errorf("the changes to %s were lost", c.file)
		}
		wantText(t, read(t, out, c.file), "Third")
	}
}

func TestHandingOutTheLessonsAgainKeepsAnEditedOne(t *testing.T) {
	out := t.TempDir()
	handOut := func() string {
		return rig.Run(t, rig.Command(t, "export", "--to", "notebook", "--no-execute", "-o", out))
	}
	wantNothingKept(t, out, handOut()+handOut())
	if lesson := read(t, out, "01-wythoff.ipynb"); strings.Contains(lesson, "output_type") {
		t.Error("the lesson has outputs")
	}
	write(t, out, "01-wythoff.ipynb", notebook(prose("My work.")))
	wantText(t, handOut(), "previous/01-wythoff.ipynb")
	wantFiles(t, filepath.Join(out, "previous"), "01-wythoff.ipynb")
	wantText(t, read(t, out, "previous/01-wythoff.ipynb"), "My work.")
}

func TestExportInPlace(t *testing.T) {
	cmd := export(t, notebook(code("!echo ran $((6 * 7))")), "--to", "notebook", "-o", ".")
	wantNothingKept(t, cmd.Dir, rig.Run(t, cmd))
	wantFiles(t, cmd.Dir, "a.ipynb")
	// The result is the only copy of the user's work, and not export's to replace.
	rig.Run(t, export(t, notebook(prose("Another.")), "--to", "notebook", "-o", cmd.Dir))
	wantText(t, read(t, cmd.Dir, "previous/a.ipynb"), "ran 42")

	cmd = export(t, notebook(code("!echo saved meanwhile > a.ipynb")), "--to", "notebook", "-o", ".")
	wantText(t, rig.Run(t, cmd), "previous/a.ipynb")
	if kept := read(t, cmd.Dir, "previous/a.ipynb"); kept != "saved meanwhile\n" {
		t.Errorf("the copy holds %q", kept)
	}

	wantFailure(t, export(t, notebook(prose("")), "--student", "--to", "notebook", "-o", "."), 1, "would be replaced")
}

func TestRecordsOfWhatWasWritten(t *testing.T) {
	// Users hold records like this one, so it must always be understood.
	format1 := fmt.Sprintf(`{"format": 1, "files": {"a.html": {"sha256": "%x", "worksheet": true}}}`, sha256.Sum256([]byte("old")))
	const newer = `{"format": 2, "files": 7}`
	for record, want := range map[string]string{format1: "was a worksheet", "damaged": "Kept", newer: "Kept"} {
		out := t.TempDir()
		write(t, out, "a.html", "old")
		write(t, out, ".takeaway-export.json", record)
		said := rig.Run(t, export(t, notebook(prose("")), "-o", out))
		if wantText(t, said, want); record == format1 {
			wantNothingKept(t, out, said)
		}
		if untouched := read(t, out, ".takeaway-export.json") == record; untouched != (record == newer) {
			t.Errorf("the record %s is left alone: %v", record, untouched)
		}
	}
}
