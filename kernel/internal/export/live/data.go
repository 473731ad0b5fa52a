package live

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// maxData bounds a page's data files, of which each run of a cell gets a copy.
const maxData = 64 << 20

// addData adds the data files that the author has named, and warns of others that the cells name.
func (b *builder) addData() error {
	b.contents.Files = map[string]string{}
	if b.notebook.Dir == "" { // a built-in lesson
		return nil
	}
	folder, room := os.DirFS(b.notebook.Dir), int64(maxData)
	for _, pattern := range b.Include {
		names := filesOf(folder, pattern)
		if len(names) == 0 {
			return fmt.Errorf("--include %s names no data file or folder inside the notebook's folder, %s", pattern, b.notebook.Dir)
		}
		for _, name := range names {
			if info, err := fs.Stat(folder, name); err == nil && b.contents.Files[name] == "" {
				if room -= info.Size(); room < 0 {
					return fmt.Errorf("--include %s brings the data files to more than the limit of %d MiB", pattern, maxData>>20)
				}
			}
			data, err := fs.ReadFile(folder, name)
			if err == nil {
				b.contents.Files[name], err = b.addBytes("data", data)
			}
			if err != nil {
				return err
			}
		}
	}
	b.warnOfMissingData(folder)
	return nil
}

func (b *builder) warnOfMissingData(folder fs.FS) {
	lacks := func(file string) bool { return b.contents.Files[file] == "" }
	for _, name := range namedFiles(b.notebook) {
		outside := name
		if !filepath.IsAbs(name) {
			outside = filepath.Join(b.notebook.Dir, name)
		}
		if info, err := os.Stat(outside); !filepath.IsLocal(name) && err == nil && info.Mode().IsRegular() {
			b.warn(fmt.Sprintf("the cells name %s, which the live page lacks: move it into the notebook's folder, and give readers a copy with --include", name))
		} else if slices.ContainsFunc(filesOf(folder, name), lacks) {
			b.warn(fmt.Sprintf("the cells name %s, which the live page lacks: --include %q gives readers a copy", name, name))
		}
	}
}

// filesOf returns the files that a name or pattern means, with those in folders. Notebooks are never among them, since
// they hold what a worksheet lacks. Hidden files, and any that an export may have written, count only by their own names.
func filesOf(folder fs.FS, pattern string) (names []string) {
	pattern = path.Clean(pattern)
	matches, _ := fs.Glob(folder, pattern)
	if _, err := fs.Stat(folder, pattern); err == nil {
		matches = []string{pattern}
	}
	for _, match := range matches {
		fs.WalkDir(folder, match, func(name string, _ fs.DirEntry, _ error) error {
			info, err := fs.Stat(folder, name)
			base, ending := path.Base(name), strings.ToLower(path.Ext(name))
			unasked := name == "." || name != pattern && (base[0] == '.' || base == FolderName || ending == ".html" || ending == ".pdf")
			switch {
			case err != nil: // what cannot be read is no data
			case info.IsDir() && unasked:
				return fs.SkipDir
			case info.Mode().IsRegular() && !unasked && ending != ".ipynb":
				names = append(names, name)
			}
			return nil
		})
	}
	return names
}

var (
	readsAFile = regexp.MustCompile(`\.(Open|ReadFile|ReadDir|DirFS|Glob|Walk|Load|Parse(Files|Glob))\w*\(`)
	// literal matches a string, with the call that makes a file of that name, if there is one.
	literal = regexp.MustCompile(`(\.(?:Create|WriteFile|Mkdir\w*)\()?("(?:[^"\\\n]|\\.)+"|` + "`[^`\n]+`" + `)|(?m)^%%writefile (?:-a )?(.*)`)
)

// namedFiles returns the strings in a notebook's code, if that reads files, but for the names of those that it makes itself.
func namedFiles(notebook *ipynb.Notebook) []string {
	var code string
	for _, c := range notebook.Cells {
		if c.Type == ipynb.Code {
			code += c.Source + "\n"
		}
	}
	if !readsAFile.MatchString(code) {
		return nil
	}
	made := map[string]bool{}
	for _, m := range literal.FindAllStringSubmatch(code, -1) {
		name, _ := strconv.Unquote(m[2])
		name += strings.Trim(m[3], `" `)
		made[name] = made[name] || m[1] != "" || m[3] != ""
	}
	maps.DeleteFunc(made, func(name string, made bool) bool { return made || name == "*" })
	return slices.Sorted(maps.Keys(made))
}
