package lab

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

func lesson(source string) string {
	return fmt.Sprintf(`{"nbformat": 4, "cells": [{"cell_type": "code", "source": %q}]}`, source)
}

// ran is the lesson as JupyterLab saves it after Shift-Enter in its last cell.
func ran(source string) string {
	return fmt.Sprintf(`{"nbformat": 4, "nbformat_minor": 5, "metadata": {"language_info": {"name": "go"}}, "cells": [
		{"cell_type": "code", "id": "a", "metadata": {"scrolled": true, "tags": []}, "source": [%q], "execution_count": 1,
		 "outputs": [{"output_type": "stream", "text": "162"}]},
		{"cell_type": "code", "source": []}]}`, source)
}

type files = map[string]string

type folder struct {
	t   *testing.T
	dir string
}

func newFolder(t *testing.T) folder { return folder{t, filepath.Join(t.TempDir(), "mes leçons")} }

// start copies in a release whose one lesson has the given source.
func (f folder) start(source string) (first string) {
	first, err := CopyLessons(f.t.Context(), fstest.MapFS{"a.ipynb": {Data: []byte(lesson(source))}}, f.dir, io.Discard)
	if err != nil {
		f.t.Error(err)
	}
	return first
}

func (f folder) save(name, content string) {
	if err := os.WriteFile(filepath.Join(f.dir, name), []byte(content), 0o644); err != nil {
		f.t.Fatal(err)
	}
}

func (f folder) holds(want files) {
	f.t.Helper()
	got := files{}
	fs.WalkDir(os.DirFS(f.dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := os.ReadFile(filepath.Join(f.dir, name)); err == nil && name != ledgerFile {
			got[name] = string(data)
		}
		return nil
	})
	if diff := cmp.Diff(want, got); diff != "" {
		f.t.Error(diff)
	}
}

func TestLessonsThatWereOnlyRunAreRefreshed(t *testing.T) {
	f := newFolder(t)
	if first := f.start("v1"); first != "a.ipynb" {
		t.Errorf("a new folder opens at %q", first)
	}
	f.save("a.ipynb", ran("v1"))
	if first := f.start("v1"); first != "" {
		t.Errorf("a used folder opens at %q", first)
	}
	f.holds(files{"a.ipynb": ran("v1")})
	f.start("v2")
	f.holds(files{"a.ipynb": lesson("v2"), "previous/a.ipynb": ran("v1")})
	f.save("a.ipynb", ran("v2"))
	f.start("v3")
	f.holds(files{"a.ipynb": lesson("v3"), "previous/a.ipynb": ran("v1"), "previous/a-2.ipynb": ran("v2")})
}

func TestEditedLessonsAreKeptAndGetTheNewVersionOnce(t *testing.T) {
	answered := strings.Replace(ran("v1"), `"tags": []`, `"takeaway-answers": {"version": 1, "answers": {"a 1": {"text": "162"}}}`, 1)
	for _, mine := range []string{ran("my own"), answered, strings.Replace(ran("v1"), `"tags": []`, `"tags": ["hide-input"]`, 1), "{ damaged"} {
		f := newFolder(t)
		f.start("v1")
		f.save("a.ipynb", mine)
		f.start("v1")
		f.holds(files{"a.ipynb": mine})
		f.start("v2")
		f.start("v2")
		f.holds(files{"a.ipynb": mine, "a.new.ipynb": lesson("v2")})
		f.start("v3")
		f.holds(files{"a.ipynb": mine, "a.new.ipynb": lesson("v2"), "a.new-2.ipynb": lesson("v3")})
		os.Remove(filepath.Join(f.dir, "a.new-2.ipynb"))
		f.start("v3")
		f.holds(files{"a.ipynb": mine, "a.new.ipynb": lesson("v2")})
	}
}

func TestADeletedLessonComesBack(t *testing.T) {
	f := newFolder(t)
	f.start("v1")
	os.Remove(filepath.Join(f.dir, "a.ipynb"))
	f.start("v1")
	f.holds(files{"a.ipynb": lesson("v1")})
}

func TestAFolderOfOnesOwnIsLeftAlone(t *testing.T) {
	for _, name := range []string{"mine.ipynb", "data.csv"} {
		f := folder{t, t.TempDir()}
		f.save(name, "mine")
		if first := f.start("v1"); first != "" || exists(filepath.Join(f.dir, ledgerFile)) {
			t.Errorf("it opens at %q, or has a ledger", first)
		}
		f.holds(files{name: "mine"})
	}

	f := folder{t, t.TempDir()}
	f.save(".DS_Store", "")
	f.start("v1")
	f.save("mine.ipynb", "mine")
	f.start("v2")
	f.holds(files{".DS_Store": "", "mine.ipynb": "mine", "a.ipynb": lesson("v2"), "previous/a.ipynb": lesson("v1")})
	os.Remove(filepath.Join(f.dir, "a.ipynb"))
	f.start("v3")
	f.holds(files{".DS_Store": "", "mine.ipynb": "mine", "previous/a.ipynb": lesson("v1")})
}

func TestLedgers(t *testing.T) {
	// The fingerprint is the SHA-256 of "4:code0:2:v1". Users hold ledgers like this one, so it must always be understood.
	const format1 = `{"format": 1, "given": {"a.ipynb": ["98cca657c78b40775463587b9f3a58c1f564f38de7ce6e1bc739ed56debae23a"]}}`
	for ledger, want := range map[string]files{
		format1:                     {"a.ipynb": lesson("v2"), "previous/a.ipynb": ran("v1")},
		"damaged":                   {"a.ipynb": ran("v1"), "a.new.ipynb": lesson("v2")},
		`{"format": 2, "given": 7}`: {"a.ipynb": ran("v1")},
	} {
		f := folder{t, t.TempDir()}
		f.save("a.ipynb", ran("v1"))
		f.save(ledgerFile, ledger)
		f.start("v2")
		f.start("v2")
		f.holds(want)
	}
}

func TestUpgradesAtOnce(t *testing.T) {
	f := newFolder(t)
	f.start("v1")
	f.save("a.ipynb", ran("my own"))
	var starts sync.WaitGroup
	for range 4 {
		starts.Go(func() { f.start("v2") })
	}
	starts.Wait()
	f.holds(files{"a.ipynb": ran("my own"), "a.new.ipynb": lesson("v2")})
}

func TestLessonsAreGivenWithoutTheOutputsThatTheyWereCommittedWith(t *testing.T) {
	f := newFolder(t)
	f.start("v1")
	give := func(source string) string {
		if _, err := CopyLessons(t.Context(), fstest.MapFS{"a.ipynb": {Data: []byte(ran(source))}}, f.dir, io.Discard); err != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(filepath.Join(f.dir, "a.ipynb"))
		return string(data)
	}
	give("v1")
	f.holds(files{"a.ipynb": lesson("v1")})
	given := give("v2")
	if !strings.Contains(given, "v2") || strings.Contains(given, "162") || !strings.Contains(given, `"execution_count": null`) {
		t.Errorf("the lesson is\n%s", given)
	}
	give("v2")
	f.holds(files{"a.ipynb": given, "previous/a.ipynb": lesson("v1")})
}
