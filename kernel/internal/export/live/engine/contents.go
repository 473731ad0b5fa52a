package engine

import (
	"bytes"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// Contents says what the shared folder holds for one page. Files are named as parts.
type Contents struct {
	Compiler, Linker string
	Language         string             // such as "go1.26"
	Env              map[string]string  // the settings with which the archives were compiled
	Packages         map[string]Package // by import path, with all that they import
	Index            map[string][]string
	Libraries        map[string]string // the gzipped browser libraries, by file name
}

// A Package is one that cells can import in the browser.
type Package struct {
	Name, Archive string
	Foreign       bool
}

// A catalog is the program.Catalog of a folder. Its index is the kernel's, so a name means
// the same package here as there, even if the folder lacks that package.
type catalog struct {
	Contents
	types.Importer
}

func newCatalog(c Contents, browser Browser) catalog {
	return catalog{c, importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		p, ok := c.Packages[path]
		if !ok {
			return nil, fmt.Errorf("package %s is not available", path)
		}
		archive, err := browser.Read(p.Archive)
		return io.NopCloser(bytes.NewReader(archive)), err
	})}
}

func (c catalog) Candidates(name string) ([]string, error) { return c.Index[name], nil }
func (c catalog) Name(path string) string                  { return c.Packages[path].Name }
func (c catalog) Foreign(path string) bool                 { return c.Packages[path].Foreign }

func (c catalog) Exports(path string) []string {
	pkg, err := c.Import(path)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) })
}

// refusal says why a cell cannot have an import, or is empty.
func (c catalog) refusal(imp cell.Import) string {
	_, have := c.Packages[imp.Path]
	switch {
	case imp.Path == "C":
		return `import "C" needs cgo, which a browser cannot run: ` + useJupyter
	case slices.Contains(strings.Split(imp.Path, "/"), "internal"):
		return fmt.Sprintf("use of internal package %s not allowed", imp.Path)
	case !have && imp.Path != "unsafe":
		return fmt.Sprintf("the package %s is not in this page's folder, which has the common packages and those that the notebook imports: %s", imp.Path, useJupyter)
	}
	return ""
}

const useJupyter = "download the notebook, and run it in JupyterLab"
