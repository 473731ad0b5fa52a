package toolchain

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/module"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A Package is what "go list" says of a compiled package.
type Package struct {
	ImportPath, Name, Dir string
	Export                string // its archive in Go's build cache, named by content
	Standard              bool
	Imports               []string
	GoFiles, CgoFiles     []string

	// Watch holds the files and folders that it is made of, if they can be
	// edited, and Stamp their digest when it was compiled.
	Watch []string
	Stamp string

	Error *struct{ Err string }
}

// Packages maps import paths to packages, and holds all that they import.
type Packages map[string]*Package

// Load compiles the packages, unless that was done and nothing has changed. If
// one is missing or does not compile, the error is a *Failure.
func (t *Toolchain) Load(ctx context.Context, paths []string) (Packages, error) {
	pkgs, err := t.load(ctx, nil, paths)
	if failure, ok := err.(*host.Failure); ok {
		got, getErr := t.get(ctx, failure.Output, paths)
		if getErr != nil {
			return nil, getErr
		}
		if got {
			return t.load(ctx, nil, paths)
		}
	}
	return pkgs, err
}

// Fetch makes sure that a package can be imported. One that is neither standard nor
// the library's it fetches, if need be, and compiles.
func (t *Toolchain) Fetch(ctx context.Context, importPath string) error {
	known, err := t.Candidates(ctx, cell.Import{Path: importPath}.Key())
	if err != nil || importPath == "C" || importPath == library.ECharts+"/charts" || slices.ContainsFunc(known, func(c Candidate) bool { return c.Path == importPath }) {
		return err
	}
	_, err = t.Load(ctx, []string{importPath})
	_, t.absent[importPath] = err.(*host.Failure)
	return err
}

// LoadOffline is Load without any download, for help while typing.
func (t *Toolchain) LoadOffline(ctx context.Context, paths []string) (Packages, error) {
	return t.load(ctx, []string{"GOPROXY=off"}, paths)
}

func (t *Toolchain) load(ctx context.Context, env, paths []string) (Packages, error) {
	return t.loadInto(ctx, t.tableFor(paths), env, paths)
}

func (t *Toolchain) loadInto(ctx context.Context, tb *table, env, paths []string) (Packages, error) {
	paths = append(slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "C" }), "runtime")
	if pkgs, complete := tb.closure(paths); complete && pkgs.fresh() {
		return pkgs, nil
	}
	for _, path := range paths {
		// The go command would take these for a flag, a folder or a pattern.
		if err := module.CheckImportPath(path); err != nil {
			return nil, &host.Failure{Output: err.Error()}
		}
		if slices.Contains([]string{"all", "std", "cmd", "tool", "work"}, path) || strings.Contains(path, "...") {
			return nil, &host.Failure{Output: fmt.Sprintf("%q is not a package", path)}
		}
	}
	began, flags := time.Now(), []string{"-export", "-deps"}
	if tb == t.leanTable {
		flags = append(flags, leanFlag)
	}
	listed, err := t.list(ctx, env, paths, flags...)
	if err != nil {
		return nil, err
	}
	pkgs := Packages{}
	var complaints []string
	for _, p := range listed {
		if p.Error != nil {
			complaints = append(complaints, strings.TrimSpace(p.Error.Err))
		}
		t.stamp(p, began)
		pkgs[p.ImportPath] = p
	}
	if len(complaints) > 0 {
		return nil, &host.Failure{Output: strings.Join(complaints, "\n")}
	}
	tb.add(pkgs)
	t.save(tb)
	return pkgs, nil
}

// list runs "go list". Each package's Watch holds all that it is made of.
func (t *Toolchain) list(ctx context.Context, env, patterns []string, flags ...string) ([]*Package, error) {
	const fields = "-json=ImportPath,Name,Dir,Export,Standard,Imports,Error,GoFiles,CgoFiles," +
		"IgnoredGoFiles,IgnoredOtherFiles,CFiles,CXXFiles,HFiles,SFiles,SysoFiles,EmbedFiles,EmbedPatterns"
	out, err := t.run(ctx, env, t.settings.goPath, slices.Concat([]string{"list", "-e", fields}, flags, []string{"--"}, patterns)...)
	if err != nil {
		return nil, err
	}
	var listed []*Package
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p struct {
			Package
			IgnoredGoFiles, IgnoredOtherFiles, CFiles, CXXFiles, HFiles, SFiles, SysoFiles, EmbedFiles, EmbedPatterns []string
		}
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("cannot read the output of go list: %w", err)
		}
		for _, name := range slices.Concat(p.GoFiles, p.CgoFiles, p.IgnoredGoFiles, p.IgnoredOtherFiles, p.CFiles, p.CXXFiles, p.HFiles, p.SFiles, p.SysoFiles, p.EmbedFiles) {
			// With the folders above it, where a new file would show.
			for ; name != "."; name = filepath.Dir(name) {
				p.Watch = append(p.Watch, filepath.Join(p.Dir, name))
			}
		}
		for _, pattern := range p.EmbedPatterns {
			p.Watch = append(p.Watch, embedFolders(p.Dir, pattern)...)
		}
		slices.Sort(p.Watch)
		p.Watch = append(slices.Compact(p.Watch), p.Dir)
		listed = append(listed, &p.Package)
	}
	return listed, nil
}

// embedFolders lists the folders in which a new file may match a go:embed pattern, empty ones too.
func embedFolders(dir, pattern string) (folders []string) {
	top, _, _ := strings.Cut(strings.TrimPrefix(pattern, "all:"), "/")
	roots, _ := fs.Glob(os.DirFS(dir), top)
	for _, root := range roots {
		_ = filepath.WalkDir(filepath.Join(dir, root), func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				folders = append(folders, path)
			}
			return nil
		})
	}
	return folders
}

// stamp notes the source from which p was compiled, after the time began.
func (t *Toolchain) stamp(p *Package, began time.Time) {
	if p.Standard || within(p.Dir, t.settings.env["GOMODCACHE"]) || within(p.Dir, t.library.Dir) {
		p.Watch = nil
		return
	}
	p.Stamp = stamps(p.Watch)
	// A file edited while the go command ran may have been read before or after.
	// The margin is for the coarse clock of file times.
	for _, path := range p.Watch {
		if info, err := os.Stat(path); err != nil || info.ModTime().After(began.Add(-20*time.Millisecond)) {
			p.Stamp = "unsure"
		}
	}
}

// fresh reports whether the packages' archives still exist and match their source.
func (pkgs Packages) fresh() bool {
	for _, p := range pkgs {
		if p.Watch != nil && stamps(p.Watch) != p.Stamp {
			return false
		}
		if _, err := os.Stat(p.Export); p.Export != "" && err != nil {
			return false
		}
	}
	return true
}
