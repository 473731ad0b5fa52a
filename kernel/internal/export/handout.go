package export

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// reach is how many folders down from a worksheet its solutions are looked for.
const reach = 2

// keepApart refuses to write a file where a worksheet and its solutions would be handed out together.
func (e *exporter) keepApart(j *job) error {
	mine, target := e.entry(j), e.target(j.Input)
	folder := resolve(e.Output)
	// The files of one notebook have its name or its exercises. No key belongs beside any worksheet.
	related := func(path string, other written) bool {
		return isNamedFor(path, j.stem()) || other.Key || mine.Key && filepath.Dir(path) == folder ||
			slices.ContainsFunc(other.Exercises, func(digest string) bool { return slices.Contains(mine.Exercises, digest) })
	}
	if !mine.Worksheet {
		for dir, up := folder, 0; up <= reach && (mine.Key || len(mine.Exercises) > 0); dir, up = filepath.Dir(dir), up+1 {
			for path, other := range holdings(dir) {
				if other.Worksheet && related(path, other) {
					return fmt.Errorf("%s is a worksheet, and its folder must not hold the answers; write them outside it, as with -o private, or remove the worksheet", path)
				}
			}
		}
		return nil
	}
	files := holdings(folder)
	maps.Copy(files, holdings(filepath.Join(folder, "previous")))
	for depth := 1; depth <= reach; depth++ {
		records, _ := fs.Glob(os.DirFS(folder), strings.Repeat("*/", depth)+recordFile) // the pattern is sound
		for _, record := range records {
			maps.Copy(files, holdings(filepath.Join(folder, filepath.Dir(record))))
		}
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		switch other := files[path]; {
		case other.Worksheet || !related(path, other):
		case j.isFile(path): // the user's own, in a folder that is not for handing out
		case path == filepath.Join(folder, filepath.Base(target)) && other.Sum != "": // it is replaced, and not kept
		default:
			return fmt.Errorf("%s may hold the answers, and would be handed out with the worksheet; move it, or give the worksheet a folder of its own, as with -o handout", path)
		}
	}
	return nil
}

// resolve returns the absolute path of a folder, with no link in it. The folder need not exist.
func resolve(dir string) string {
	dir, _ = filepath.Abs(dir) // without a working folder, writing there fails as well
	if resolved, err := filepath.EvalSymlinks(dir); err == nil || dir == "" {
		return resolved
	}
	return filepath.Join(resolve(filepath.Dir(dir)), filepath.Base(dir))
}

func isWithin(dir, other string) bool {
	path, err := filepath.Rel(resolve(other), resolve(dir))
	return err == nil && filepath.IsLocal(path)
}

// isNamedFor reports whether a file has a notebook's name, or the one that it would get in previous/.
func isNamedFor(path, stem string) bool {
	rest, ok := strings.CutPrefix(strings.ToLower(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))), strings.ToLower(stem))
	return ok && (rest == "" || filepath.Base(filepath.Dir(path)) == "previous" && strings.TrimRight(rest, "0123456789") == "-")
}

// holdings returns what is known of the files in a folder that export may have written, by path. A page says what
// it is. Any other file is a worksheet, and any file has its sum, only while it is as the record has it.
func holdings(dir string) map[string]written {
	files, record := map[string]written{}, readRecord(dir)
	entries, _ := os.ReadDir(dir) // what cannot be read cannot be handed out
	for _, entry := range entries {
		path, known := filepath.Join(dir, entry.Name()), record.Files[entry.Name()]
		if known.Sum != "" {
			if data, _ := os.ReadFile(path); sum(data) != known.Sum {
				known.Sum, known.Worksheet = "", false
			}
		}
		switch strings.ToLower(filepath.Ext(path)) {
		case ".pdf", ".ipynb":
			files[path] = known
		case ".html":
			if page, ours := describe(dir, entry.Name()); ours && !page.IsIndex {
				known.Worksheet, known.Key = page.Edition == "worksheet", page.Edition == "key"
				files[path] = known
			}
		}
	}
	return files
}
