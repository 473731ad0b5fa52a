package live

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/host/browser"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/keep"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// everyday are the standard packages that a reader has besides host.CommonPackages.
var everyday = []string{"bytes", "container/ring", "encoding/json", "errors", "io", "iter", "reflect", "regexp", "runtime", "sync", "sync/atomic", "unicode", "unicode/utf8"}

// generated lists the packages that the kernel's own code in a cell's file may import.
var generated = []string{keep.ShowPackage, keep.CarryPackage, program.PicturePackage}

// addPackages adds the archives of the library, of the common packages and of what the notebook imports.
func (b *builder) addPackages() error {
	contents, catalog := &b.contents, b.tools.Catalog(b.ctx)
	imported, err := imports(b.notebook, catalog)
	if err != nil {
		return err
	}
	imported = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(imported))), func(path string) bool {
		// Name fetches a module that is missing, and knows no pattern or flag.
		return path == "unsafe" || module.CheckImportPath(path) != nil || catalog.Foreign(path) && catalog.Name(path) == ""
	})

	stop := b.announce("Compiling packages for the browser")
	defer stop()
	listed, err := b.tools.Go(b.ctx, target, slices.Concat([]string{"list", "-e", "-export", "-deps", "-json=ImportPath,Name,Export,Imports,Module"}, buildFlags,
		[]string{"--"}, b.tools.Library().Packages, host.CommonPackages, everyday, generated, imported)...)
	if err != nil {
		return fmt.Errorf("cannot compile packages for the browser: %w", err)
	}
	contents.Compiled = map[string]browser.Package{}
	for decoder := json.NewDecoder(bytes.NewReader(listed)); decoder.More(); {
		var p struct {
			ImportPath, Name, Export string
			Imports                  []string
			Module                   struct{ Path, Dir string }
		}
		if err := decoder.Decode(&p); err != nil {
			return fmt.Errorf("cannot read the output of go list: %w", err)
		}
		if p.Export == "" {
			continue
		}
		// Go's cache names an archive by its content.
		archive, err := b.add(p.Name, filepath.Base(p.Export), func() (filling, error) {
			data, err := os.ReadFile(p.Export)
			return filling{gzipped(data), notice(p.Module.Path, p.Module.Dir)}, err
		})
		if err != nil {
			return err
		}
		contents.Compiled[p.ImportPath] = browser.Package{Name: p.Name, Archive: archive, Imports: p.Imports, Foreign: catalog.Foreign(p.ImportPath)}
	}
	lacking := func(paths []string) string {
		return strings.Join(slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return contents.Compiled[path].Archive != "" }), ", ")
	}
	if paths := lacking(slices.Concat(b.tools.Library().Packages, generated)); paths != "" {
		return fmt.Errorf("cannot compile %s for the browser", paths)
	}
	if paths := lacking(imported); paths != "" {
		b.warn("a browser cannot run the cells that need " + paths)
	}

	names, err := b.tools.Names(b.ctx)
	contents.Index = map[string][]string{}
	for _, name := range names {
		contents.Index[name], _ = catalog.Candidates(name) // Names has loaded them
	}
	return err
}

// imports returns the paths that a notebook's cells import or use.
func imports(notebook *ipynb.Notebook, catalog program.Catalog) (paths []string, err error) {
	var remembered program.Program
	for _, each := range notebook.Cells {
		c, err := cell.Parse(cell.NewSource(each.Source))
		if each.Type != ipynb.Code || err != nil {
			continue
		}
		remembered = remembered.Merge(c)
		bare, body := program.Main(cell.Position{}, c.Bare, false), program.Main(cell.Position{}, c.Body, false)
		used, err := remembered.Whole(bare, cmp.Or(c.Main, body)).ChooseImports(remembered.Imports(), catalog)
		if err != nil {
			return nil, err
		}
		paths = append(paths, program.Unit{Imports: slices.Concat(c.Imports, used)}.Paths()...)
	}
	return paths, nil
}
