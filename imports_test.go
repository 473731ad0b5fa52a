package main

import (
	"go/ast"
	"go/parser"
	"go/token"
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

// A generic function is compiled into every cell that calls it. If it names package reflect, the compiler
// also makes a hundred wrappers for the methods of Type and Value, which triples its time. So it calls a plain function that does.
func TestGenericCodeLeavesReflectionToPlainCode(t *testing.T) {
	out, err := exec.Command("go", "list", "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, "./solvers/...", "./charts/...", "./kernel/control/...", "./kernel/display", "./kernel/internal/incell/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	contains := func(root ast.Node, is func(ast.Node) bool) bool {
		return slices.ContainsFunc(slices.Collect(ast.Preorder(root)), is)
	}
	isInstance := func(n ast.Node) bool {
		_, one := n.(*ast.IndexExpr)
		_, several := n.(*ast.IndexListExpr)
		return one || several
	}
	isReflect := func(n ast.Node) bool { name, _ := n.(*ast.Ident); return name != nil && name.Name == "reflect" }
	for name := range strings.Lines(string(out)) {
		file, err := parser.ParseFile(token.NewFileSet(), strings.TrimSpace(name), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range file.Decls {
			if f, ok := d.(*ast.FuncDecl); ok && (f.Type.TypeParams != nil || f.Recv != nil && contains(f.Recv, isInstance)) && contains(f, isReflect) {
				t.Errorf("%s.%s names reflect", file.Name, f.Name)
			}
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
