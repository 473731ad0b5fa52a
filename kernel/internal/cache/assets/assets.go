// Package assets keeps the browser libraries, ECharts and MathJax, in the user's cache.
//
// Every file is pinned by checksum in pinned.sum, and is checked when it is
// fetched and again when it is read, so a damaged cache mends itself.
package assets

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/cache/atomicfile"
	"github.com/takeaway/takeaway/kernel/internal/cache/cachedir"
)

// The libraries' folders in the cache, as PACKAGE-VERSION. Each holds part of that npm package.
const (
	ECharts = "echarts-5.6.0"
	MathJax = "mathjax-3.2.2"
)

// Licences names, for each library, the pinned files whose text must go wherever it does.
var Licences = map[string][]string{
	ECharts: {ECharts + "/LICENSE", ECharts + "/NOTICE", ECharts + "/licenses/LICENSE-d3"},
	MathJax: {MathJax + "/LICENSE"},
}

// inPackage returns the path of a library's file in its npm package.
func inPackage(library, file string) string {
	if slices.Contains(Licences[library], library+"/"+file) {
		return file
	}
	return map[string]string{ECharts: "dist/", MathJax: "es5/"}[library] + file
}

// EChartsScript is the file that draws charts.
const EChartsScript = ECharts + "/echarts.min.js"

// pinned lists the files in the format of sha256sum.
//
//go:embed pinned.sum
var pinned string

// A Cache is a folder of browser libraries.
type Cache struct {
	dir  string
	sums map[string]string // "LIBRARY/FILE" to its SHA-256 in hexadecimal
}

// Open returns the user's cache, which may be empty.
func Open() (*Cache, error) {
	dir, err := cachedir.Dir("assets")
	if err != nil {
		return nil, err
	}
	sums := make(map[string]string)
	for line := range strings.Lines(pinned) {
		sum, name, _ := strings.Cut(strings.TrimSpace(line), "  ")
		sums[name] = sum
	}
	return &Cache{dir: dir, sums: sums}, nil
}

// ReadFile returns a pinned file, such as EChartsScript.
func (c *Cache) ReadFile(name string) ([]byte, error) {
	data, err := os.ReadFile(filepath.Join(c.dir, name))
	if err != nil {
		return nil, err
	}
	if err := c.verify(name, data); err != nil {
		return nil, err
	}
	return data, nil
}

// Names returns the names of all the pinned files.
func (c *Cache) Names() []string { return slices.Sorted(maps.Keys(c.sums)) }

// Ensure fetches the files that are missing or damaged, and says so on progress.
// With a sound cache it is silent and uses no network. Any number of processes
// may call it at once.
func (c *Cache) Ensure(ctx context.Context, progress io.Writer) error {
	return c.ensure(ctx, chooseSource(), progress)
}

// Adopt is Ensure from a folder that holds the files under their Names.
func (c *Cache) Adopt(ctx context.Context, dir string) error {
	return c.ensure(ctx, folder(dir), io.Discard)
}

func (c *Cache) ensure(ctx context.Context, from source, progress io.Writer) error {
	for _, library := range []string{ECharts, MathJax} {
		files := c.missing(library)
		if len(files) == 0 {
			continue
		}
		fmt.Fprintf(progress, "Fetching %s %s.\n", library, from.how)
		if err := c.fill(ctx, from, library, files); err != nil {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			return fmt.Errorf("cannot fetch the browser library %s %s: %w\n%s", library, from.how, err, from.advice)
		}
	}
	_, err := c.Gzipped(EChartsScript)
	return err
}

// Gzipped returns a pinned file as pages embed it. The result is kept beside the
// file, where the charts package finds that of ECharts and saves each cell the work.
func (c *Cache) Gzipped(name string) ([]byte, error) {
	path := filepath.Join(c.dir, name+".gz")
	if packed, err := os.ReadFile(path); err == nil {
		if inflated, err := gzip.NewReader(bytes.NewReader(packed)); err == nil {
			if script, err := io.ReadAll(io.LimitReader(inflated, maxFileSize)); err == nil && c.verify(name, script) == nil {
				return packed, nil
			}
		}
	}
	script, err := c.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	deflater, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	deflater.Write(script)
	deflater.Close()
	return packed.Bytes(), atomicfile.Write(path, packed.Bytes(), 0o644)
}

// missing returns the files of library that cannot be read, relative to its folder.
func (c *Cache) missing(library string) []string {
	var files []string
	for _, name := range c.Names() {
		if file, ok := strings.CutPrefix(name, library+"/"); ok {
			if _, err := c.ReadFile(name); err != nil {
				files = append(files, file)
			}
		}
	}
	return files
}

func (c *Cache) fill(ctx context.Context, from source, library string, files []string) error {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	contents, err := from.fetch(ctx, library, files)
	if err != nil {
		return err
	}
	for _, file := range files {
		name := library + "/" + file
		if err := c.verify(name, contents[file]); err != nil {
			return err
		}
		path := filepath.Join(c.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := atomicfile.Write(path, contents[file], 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (c *Cache) verify(name string, data []byte) error {
	sum := sha256.Sum256(data)
	if hex.EncodeToString(sum[:]) != c.sums[name] {
		return fmt.Errorf("%s does not match its pinned checksum", name)
	}
	return nil
}
