package toolchain

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
)

// scratchModule lies under kernel/, so that generated code may import the
// kernel's internal packages.
const scratchModule = library.Module + "/kernel/notebook"

// ResetModule writes the go.mod that a notebook starts with.
func (t *Toolchain) ResetModule(ctx context.Context) error {
	goPath, err := t.findGo()
	if err != nil {
		return err
	}
	out, err := t.run(ctx, append(t.firstSettings(), "GOWORK=off", "GOTOOLCHAIN=local"), goPath, "env", "GOVERSION")
	if err != nil {
		return fmt.Errorf("%s does not work: %w", goPath, err)
	}
	// Cells may use all of the installed language. An older Go is asked for the
	// library's version, which since Go 1.21 it can fetch by itself.
	have, need := goVersion.FindString(string(out)), "go"+t.library.Go
	if version.Compare(have, "go1.21") < 0 {
		return t.tooOld(have)
	}
	language := slices.MaxFunc([]string{version.Lang(have), need}, version.Compare)
	mod := fmt.Sprintf("module %s\n\ngo %s\n\nrequire (\n\t%s %s\n\t%s v0.0.0\n)\n\nreplace %[5]s => %s\n",
		scratchModule, strings.TrimPrefix(language, "go"), t.library.Require.Path, t.library.Require.Version,
		library.Module, modfile.AutoQuote(t.library.Dir))
	return errors.Join(
		os.WriteFile(filepath.Join(t.dir, "go.mod"), []byte(mod), 0o644),
		os.WriteFile(filepath.Join(t.dir, "go.sum"), t.library.Sum, 0o644))
}

var goVersion = regexp.MustCompile(`go\d+(\.\d+)*((rc|beta)\d+)?`)

func (t *Toolchain) tooOld(have string) error {
	if have == "" {
		have = "older"
	}
	return fmt.Errorf("takeaway needs Go %s or later, and the go command on the PATH is %s: see https://go.dev/doc/install", t.library.Go, have)
}

// FixWork adds to go.mod a replace rule for each module that go.work uses, since
// go get does not read go.work. It returns the rules.
func (t *Toolchain) FixWork(ctx context.Context) ([]string, error) {
	if err := t.Refresh(ctx); err != nil {
		return nil, err
	}
	work := t.settings.env["GOWORK"]
	if work == "" || work == "off" {
		return nil, errors.New("there is no go.work: make one with !*go work init . FOLDER")
	}
	var rules []string
	for _, dir := range workFolders(work, false) {
		mod, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
		if path := modfile.ModulePath(mod); dir != t.dir && path != "" {
			if _, err := t.Go(ctx, nil, "mod", "edit", "-replace="+path+"="+dir); err != nil {
				return nil, err
			}
			rules = append(rules, path+" => "+dir)
		}
	}
	return rules, nil
}

// workFolders lists the folders that a go.work uses and, if asked, those that
// its replace rules point to.
func workFolders(file string, replaced bool) []string {
	data, _ := os.ReadFile(file)
	work, err := modfile.ParseWork(file, data, nil)
	if err != nil {
		return nil // the go command will say what is wrong
	}
	var dirs []string
	for _, use := range work.Use {
		dirs = append(dirs, beside(file, use.Path))
	}
	if replaced {
		dirs = append(dirs, replacements(file, work.Replace)...)
	}
	return dirs
}

// readModule parses the go.mod in dir. A bad one reads as empty.
func readModule(dir string) *modfile.File {
	data, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	mod, err := modfile.Parse("go.mod", data, nil)
	if err != nil {
		return &modfile.File{}
	}
	return mod
}

func replacements(file string, rules []*modfile.Replace) (dirs []string) {
	for _, rule := range rules {
		if rule.New.Version == "" {
			dirs = append(dirs, beside(file, rule.New.Path))
		}
	}
	return dirs
}

// beside resolves a path that is written in file.
func beside(file, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(file), path)
}

// lacksModule matches the go command's complaints that go get can mend.
var lacksModule = regexp.MustCompile(`no required module provides|cannot find module providing|replaced but not required|missing go\.sum entry|updates to go\.mod needed`)

// get fetches the modules of those imports that are outside the standard
// library, if AutoGet is on and complaint says that one is missing. It reports
// whether it did.
func (t *Toolchain) get(ctx context.Context, complaint string, imports []string) (bool, error) {
	if !t.AutoGet || !lacksModule.MatchString(complaint) && !strings.Contains(complaint, "is not in std") {
		return false, nil
	}
	listed, err := t.list(ctx, nil, slices.DeleteFunc(slices.Clone(imports), func(path string) bool { return path == "C" }))
	if err != nil && !lacksModule.MatchString(err.Error()) {
		return false, err
	}
	rules := readModule(t.dir).Replace
	var wanted []string
	for _, path := range imports {
		first, _, _ := strings.Cut(path, "/")
		outside := strings.Contains(first, ".") || slices.ContainsFunc(rules, func(r *modfile.Replace) bool { return within(path, r.Old.Path) })
		// Getting a package that is there already would upgrade it.
		present := slices.ContainsFunc(listed, func(p *Package) bool { return p.ImportPath == path && p.Error == nil })
		if outside && !present && module.CheckImportPath(path) == nil {
			wanted = append(wanted, path)
		}
	}
	if len(wanted) == 0 {
		if !lacksModule.MatchString(complaint) {
			return false, nil
		}
		wanted = []string{"-t", "."} // an import of an import is missing
	}
	if t.Log != nil {
		t.Log("Fetching: go get " + strings.Join(wanted, " "))
	}
	if _, err := t.Go(ctx, nil, append([]string{"get"}, wanted...)...); err != nil {
		return false, err
	}
	return true, t.Refresh(ctx)
}

// within reports whether path is root or lies under it.
func within(path, root string) bool {
	return root != "" && (path == root || strings.HasPrefix(path, root+"/"))
}

// Library returns the library that go.mod names.
func (t *Toolchain) Library() *library.Library { return t.library }

// HasLibrary reports whether the library is still where go.mod says.
func (t *Toolchain) HasLibrary() bool {
	_, err := os.Stat(filepath.Join(t.library.Dir, "go.mod"))
	return err == nil
}

// UseWork writes a go.work that joins the module in dir to the scratch module.
func (t *Toolchain) UseWork(ctx context.Context, dir string) error {
	_, err := t.Go(ctx, nil, "work", "init", ".", dir)
	return err
}
