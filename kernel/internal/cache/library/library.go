// Package library lays out, as a Go module in the user's cache, the packages
// that cells can import: the solvers, the charts and display.
package library

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/takeaway/takeaway/kernel/internal/cache/cachedir"
)

// Module is the path under which cells import the library.
const Module = "github.com/takeaway/takeaway"

// ECharts is the library's only dependency.
const ECharts = "github.com/go-echarts/go-echarts/v2"

// folders are the parts of the module that end up in a cell's program.
var folders = []string{"solvers", "charts", "kernel/control", "kernel/display", "kernel/internal/incell"}

// A Library is the unpacked module. Its files never change.
type Library struct {
	Dir      string
	Packages []string       // the import paths of those that are not internal
	Go       string         // the oldest Go that builds it, as in a go.mod
	Require  module.Version // go-echarts
	Sum      []byte         // its go.sum
}

// Files lists what Unpack takes from the module's source, in order.
func Files(source fs.FS) ([]string, error) {
	names := []string{"go.mod", "go.sum"}
	for _, folder := range folders {
		err := fs.WalkDir(source, folder, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case errors.Is(err, fs.ErrNotExist):
			case err != nil:
				return err
			case entry.IsDir() && entry.Name() == "testdata":
				return fs.SkipDir
			case !entry.IsDir() && !strings.HasSuffix(name, "_test.go") && !strings.HasPrefix(path.Base(name), "."):
				names = append(names, name)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	slices.Sort(names)
	return names, nil
}

// Unpack writes the library to a folder named after its content, and mends any
// file there that is missing or damaged. Many processes may call it at once.
func Unpack(source fs.FS) (*Library, error) {
	files, lib, err := read(source)
	if err != nil {
		return nil, fmt.Errorf("cannot read the built-in library: %w", err)
	}
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(hash, "%s %d\n%s", name, len(files[name]), files[name])
	}
	if lib.Dir, err = cachedir.Dir("library", fmt.Sprintf("%.8x", hash.Sum(nil))); err != nil {
		return nil, err
	}
	for name, want := range files {
		file := filepath.Join(lib.Dir, name)
		if have, err := os.ReadFile(file); err == nil && bytes.Equal(have, want) {
			continue
		}
		if err := cachedir.WriteFile(file, want); err != nil {
			return nil, err
		}
	}
	return lib, nil
}

// read loads the library's files. Its go.mod names go-echarts alone, so that a
// notebook needs none of the kernel's own dependencies.
func read(source fs.FS) (map[string][]byte, *Library, error) {
	names, err := Files(source)
	if err != nil {
		return nil, nil, err
	}
	files := make(map[string][]byte)
	for _, name := range names {
		if files[name], err = fs.ReadFile(source, name); err != nil {
			return nil, nil, err
		}
	}
	mod, err := modfile.ParseLax("go.mod", files["go.mod"], nil)
	if err != nil {
		return nil, nil, err
	}
	i := slices.IndexFunc(mod.Require, func(r *modfile.Require) bool { return r.Mod.Path == ECharts })
	if i < 0 || mod.Go == nil {
		return nil, nil, errors.New("go.mod lacks go-echarts or a go line")
	}
	lib := &Library{Go: mod.Go.Version, Require: mod.Require[i].Mod, Sum: files["go.sum"]}
	for _, name := range names {
		importPath := Module + "/" + path.Dir(name)
		if path.Ext(name) == ".go" && !strings.Contains(name, "/internal/") && !slices.Contains(lib.Packages, importPath) {
			lib.Packages = append(lib.Packages, importPath)
		}
	}
	files["go.mod"] = fmt.Appendf(nil, "module %s\n\ngo %s\n\nrequire %s %s\n", Module, lib.Go, ECharts, lib.Require.Version)
	return files, lib, nil
}
