package lab

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/takeaway/takeaway/kernel/internal/cache/atomicfile"
	"github.com/takeaway/takeaway/kernel/internal/export/figure"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/previous"
)

// The ledger is stored in users' folders, and docs/commands.md describes it.
// A change to its fields, or to fingerprint, needs a new format number.
const (
	ledgerFile   = ".takeaway.json"
	ledgerFormat = 1
)

// A ledger records which versions of the lessons a folder has been given.
type ledger struct {
	Format int                 `json:"format"`
	Given  map[string][]string `json:"given"` // a lesson's file name to the fingerprints of its versions
}

// fingerprint identifies what an author wrote in a notebook. Running and saving
// it changes outputs and metadata, and may add an empty cell, but leaves this alone.
func fingerprint(notebook *ipynb.Notebook) string {
	hash := sha256.New()
	for _, cell := range notebook.Cells {
		if cell.Blank() {
			continue
		}
		for _, field := range []string{cell.Type, strings.Join(cell.Tags(), ","), cell.Source} {
			fmt.Fprintf(hash, "%d:%s", len(field), field)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// CopyLessons brings dir up to date with the notebooks in lessons, and never loses
// a file of the user's. It leaves alone a folder that holds other work. If it gives
// dir all the lessons, it returns the first one's name.
func CopyLessons(ctx context.Context, lessons fs.FS, dir string, log io.Writer) (first string, err error) {
	if err = os.MkdirAll(dir, 0o777); err == nil {
		err = unix.Access(dir, unix.W_OK)
	}
	if err != nil {
		return "", fmt.Errorf("cannot keep the lessons in %s: %w\nName a folder that you can write to: takeaway lab DIR", dir, err)
	}
	unlock, err := lock(ctx, dir, func() {})
	if err != nil {
		return "", err
	}
	defer unlock()

	book := readLedger(dir)
	if book.Format > ledgerFormat {
		fmt.Fprintf(log, "A newer takeaway looks after %s, so the lessons there are left as they are.\n", dir)
		return "", nil
	}
	names, err := fs.Glob(lessons, "*.ipynb")
	if err != nil {
		return "", err
	}
	if !forLessons(dir, names) {
		fmt.Fprintf(log, "%s holds your own files, so the lessons are not copied there. For them, name a new folder.\n", dir)
		return "", nil
	}
	var added []string
	for _, name := range names {
		lesson, err := fs.ReadFile(lessons, name)
		if err != nil {
			return "", err
		}
		path := filepath.Join(dir, name)
		if !exists(path) {
			added = append(added, name)
		}
		if err := book.give(path, lesson, log); err != nil {
			return "", err
		}
	}
	if len(added) > 0 {
		fmt.Fprintf(log, "Copied %d of %d lessons into %s.\n", len(added), len(names), dir)
	}
	if len(added) > 0 && len(added) == len(names) {
		first = added[0]
	}
	return first, nil
}

// forLessons reports whether dir is empty, but for hidden files, or is already the lessons' folder.
// One that has had them stops being so when only other notebooks are left.
func forLessons(dir string, lessons []string) bool {
	entries, _ := os.ReadDir(dir)
	visible, ours, others := 0, 0, 0
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."):
			continue
		case slices.Contains(lessons, name):
			ours++
		case strings.HasSuffix(name, ".ipynb"):
			others++
		}
		visible++
	}
	if exists(filepath.Join(dir, ledgerFile)) {
		return ours > 0 || others == 0
	}
	return visible == 0 || ours > others
}

// readLedger takes a missing or damaged ledger for an empty one. That is safe:
// every file that differs from the current lesson then counts as edited.
func readLedger(dir string) *ledger {
	var book ledger
	data, err := os.ReadFile(filepath.Join(dir, ledgerFile))
	if err == nil {
		err = json.Unmarshal(data, &book)
	}
	if book.Format <= ledgerFormat && (err != nil || book.Given == nil) {
		return &ledger{Format: ledgerFormat, Given: map[string][]string{}}
	}
	return &book
}

// give puts the current version of a lesson at path, or beside it, and records that.
func (l *ledger) give(path string, lesson []byte, log io.Writer) error {
	dir, name := filepath.Dir(path), filepath.Base(path)
	notebook, err := ipynb.Parse(lesson)
	if err == nil && notebook.HasOutputs() { // which are for those who only read it, on the web
		notebook.ClearOutputs()
		lesson, err = notebook.Encode()
	}
	if err != nil {
		return fmt.Errorf("the built-in lesson %s: %w", name, err)
	}
	current, theirs, answered := fingerprint(notebook), "", false
	if notebook, err := ipynb.ReadFile(path); err == nil {
		theirs = fingerprint(notebook)
		answered = slices.ContainsFunc(notebook.Cells, func(cell *ipynb.Cell) bool { return cell.Metadata()[figure.AnswersKey] != nil })
	}
	alreadyGiven := slices.Contains(l.Given[name], current)

	switch {
	case !exists(path):
		err = atomicfile.Write(path, lesson, 0o666)
	case theirs == current:
	case slices.Contains(l.Given[name], theirs) && !answered:
		err = refresh(path, lesson, log)
	case !alreadyGiven:
		beside := previous.Unused(strings.TrimSuffix(path, ".ipynb") + ".new.ipynb")
		if err = atomicfile.Write(beside, lesson, 0o666); err == nil {
			fmt.Fprintf(log, "Kept your edited %s. The new version is %s.\n", path, beside)
		}
	}
	if err != nil || alreadyGiven {
		return err
	}
	l.Given[name] = append(l.Given[name], current)
	data, err := json.MarshalIndent(l, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, ledgerFile), append(data, '\n'), 0o666)
}

// refresh replaces an unedited lesson, and keeps the old file, with its outputs.
func refresh(path string, lesson []byte, log io.Writer) error {
	saved, err := previous.Replace(path, lesson)
	if err == nil {
		fmt.Fprintf(log, "Updated %s. Your saved copy is %s.\n", path, saved)
	}
	return err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
