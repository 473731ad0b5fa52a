package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/takeaway/takeaway/"

// Only the lessons and the command join the solvers, the charts and the kernel.
func TestTheThreePartsStandApart(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}} {{join .TestImports " "}} {{join .XTestImports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	top := func(path string) string {
		rest, ours := strings.CutPrefix(path, module)
		folder, _, _ := strings.Cut(rest, "/")
		if !ours {
			return ""
		}
		return folder
	}
	var folders []string
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from := top(paths[0])
		if from != "" {
			folders = append(folders, from)
		}
		for _, path := range paths[1:] {
			if to := top(path); to != "" && to != from && from != "" && from != "notebooks" {
				t.Errorf("%s imports %s", paths[0], path)
			}
		}
	}
	if folders = slices.Compact(folders); !slices.Equal(folders, []string{"charts", "kernel", "notebooks", "solvers"}) {
		t.Errorf("the top-level source folders are %v", folders)
	}
}

// Whatever a cell imports is linked on every run.
func TestTheLibraryIsLight(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "./solvers/...", "./charts/...", "./kernel/control/...", "./kernel/display", "./kernel/internal/incell/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for path := range strings.FieldsSeq(string(out)) {
		host, _, _ := strings.Cut(path, "/")
		foreign := strings.Contains(host, ".") && !strings.Contains(path, "/takeaway/") && !strings.Contains(path, "/go-echarts/")
		if foreign || path == "net" || path == "net/http" {
			t.Errorf("the library imports %s", path)
		}
	}
}

// A package's path tells what it may import: its own folder under kernel/internal, and those listed here.
func TestTheKernelsImportsRunOneWay(t *testing.T) {
	may := map[string][]string{
		"incell":  {},
		"cache":   {},
		"session": {"incell", "host"},
		"host":    {"incell", "cache", "session"},
		"export":  {"incell", "cache", "session", "host"},
		"jupyter": {"incell", "cache", "session", "host"},
		"lab":     {"cache", "export", "jupyter", "session", "host"},
	}
	out, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./kernel/internal/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	folder := func(path string) string {
		name, _, _ := strings.Cut(strings.TrimPrefix(path, module+"kernel/internal/"), "/")
		return name
	}
	for line := range strings.Lines(string(out)) {
		paths := strings.Fields(line)
		from := folder(paths[0])
		allowed, known := may[from]
		if !known {
			t.Errorf("%s is in none of the kernel's folders", paths[0])
		}
		for _, path := range paths[1:] {
			if to := folder(path); strings.HasPrefix(path, module) && to != from && !slices.Contains(allowed, to) {
				t.Errorf("%s imports %s", paths[0], path)
			}
		}
	}
}
