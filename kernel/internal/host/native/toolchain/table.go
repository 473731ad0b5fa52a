package toolchain

import (
	"bytes"
	"encoding/gob"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/cache/cachedir"
)

// A table is what the go command has told us under one set of settings. It is
// kept in the cache, so that a restarted kernel need not ask again.
type table struct {
	Packages Packages
	Index    map[string][]Candidate // by package name; nil until needed

	key string
}

// closure returns the packages and all that they import, and whether the table
// has them all.
func (tb *table) closure(paths []string) (Packages, bool) {
	pkgs := Packages{}
	for queue := slices.Clone(paths); len(queue) > 0; queue = queue[1:] {
		path := queue[0]
		if pkgs[path] != nil || path == "C" {
			continue
		}
		p := tb.Packages[path]
		if p == nil {
			return nil, false
		}
		pkgs[path], queue = p, append(queue, p.Imports...)
		if len(p.CgoFiles) > 0 && path != "runtime/cgo" {
			queue = append(queue, "runtime/cgo", "syscall") // which cgo imports unseen
		}
	}
	return pkgs, true
}

// add takes in newly listed packages. If one has changed, the packages that are
// not among them may have been compiled against its old form, and are dropped.
func (tb *table) add(pkgs Packages) {
	for path, p := range pkgs {
		if old := tb.Packages[path]; old != nil && old.Export != p.Export {
			clear(tb.Packages)
		}
	}
	maps.Copy(tb.Packages, pkgs)
}

func cacheFile(name string) (string, error) {
	dir, err := cachedir.Dir("build")
	return filepath.Join(dir, name), err
}

// loadTable returns the table saved under key, or an empty one.
func loadTable(key string) *table {
	tb := &table{Packages: Packages{}, key: key}
	if file, err := cacheFile(key + ".packages"); err == nil {
		data, _ := os.ReadFile(file)
		sum, data, _ := bytes.Cut(data, []byte("\n"))
		if string(sum) != checksum(bytes.NewReader(data)) || gob.NewDecoder(bytes.NewReader(data)).Decode(tb) != nil {
			return &table{Packages: Packages{}, key: key}
		}
		touch(file)
	}
	return tb
}

// save shares a table with later kernels, if it can. A package inside the
// scratch folder is this kernel's alone.
func (t *Toolchain) save(tb *table) {
	for _, p := range tb.Packages {
		if within(p.Dir, t.dir) {
			return
		}
	}
	var data bytes.Buffer
	if file, err := cacheFile(tb.key + ".packages"); err == nil && gob.NewEncoder(&data).Encode(tb) == nil {
		_ = cachedir.WriteFile(file, append([]byte(checksum(bytes.NewReader(data.Bytes()))+"\n"), data.Bytes()...))
	}
}
