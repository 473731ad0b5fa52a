package main

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestEverythingThatCellsImportIsEmbedded asks the go command which files those packages are built from.
func TestEverythingThatCellsImportIsEmbedded(t *testing.T) {
	const line = "{{$.ImportPath}}/{{.}}\n{{end}}"
	const format = `{{if and .Module .Module.Main}}{{range .GoFiles}}` + line + `{{range .IgnoredGoFiles}}` + line +
		`{{range .SFiles}}` + line + `{{range .IgnoredOtherFiles}}` + line + `{{range .EmbedFiles}}` + line + `{{end}}`
	out, err := exec.Command("go", "list", "-deps", "-f", format, "./solvers/...", "./charts/...", "./kernel/control", "./kernel/display", "./kernel/internal/incell/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	needed := strings.Fields(strings.ReplaceAll(string(out), "github.com/takeaway/takeaway/", ""))
	lessons, _ := filepath.Glob("notebooks/*.ipynb")
	if !slices.Contains(needed, "kernel/display/display.go") || len(lessons) == 0 {
		t.Fatalf("found the files %q and the lessons %q", needed, lessons)
	}
	for _, name := range slices.Concat(needed, lessons) {
		if _, err := fs.Stat(files, name); (err != nil) != strings.HasSuffix(name, "_test.go") {
			t.Errorf("embedded.go is wrong about %s: run go generate", name)
		}
	}
}
