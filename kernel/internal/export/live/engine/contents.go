package engine

import (
	"bytes"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"slices"
)

// Contents says what the shared folder holds for one page. Files are named as parts.
type Contents struct {
	Compiler, Linker string
	Language         string              // such as "go1.26"
	Env              map[string]string   // the settings with which the archives were compiled
	Compiled         map[string]Package  // by import path, with all that they import
	Index            map[string][]string // the paths that a name may mean with no import
	Libraries        map[string]string   // the gzipped browser libraries, by file name
}

// A Package is one that cells can import in the browser.
type Package struct {
	Name, Archive string
	Foreign       bool
}

// A catalog is the keep.Environment of a folder. Its index is the kernel's, so a name means
// the same package here as there, even if the folder lacks that package.
type catalog struct {
	Contents
	types.Importer
}

func newCatalog(c Contents, browser Browser) catalog {
	return catalog{c, importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		p, ok := c.Compiled[path]
		if !ok {
			return nil, fmt.Errorf("package %s is not available", path)
		}
		archive, err := browser.Read(p.Archive)
		return io.NopCloser(bytes.NewReader(archive)), err
	})}
}

func (c catalog) Candidates(name string) ([]string, error) { return c.Index[name], nil }
func (c catalog) Name(path string) string                  { return c.Compiled[path].Name }
func (c catalog) Foreign(path string) bool                 { return c.Compiled[path].Foreign }

func (c catalog) Exports(path string) []string {
	pkg, err := c.Import(path)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) })
}

// Packages returns those of the given packages that the folder has.
func (c catalog) Packages(paths []string) (found []*types.Package) {
	for _, path := range paths {
		if pkg, err := c.Import(path); err == nil {
			found = append(found, pkg)
		}
	}
	return found
}

// refusal says why a cell cannot import a path, or is empty.
func (c catalog) refusal(path string) string {
	if _, have := c.Compiled[path]; have || path == "unsafe" {
		return ""
	}
	if path == "C" {
		return `import "C" needs cgo, which a browser cannot run: ` + useJupyter
	}
	return fmt.Sprintf("the package %s is not in this page's folder, which has the common packages and those that the notebook imports: %s", path, useJupyter)
}

const useJupyter = "download the notebook, and run it in JupyterLab"
