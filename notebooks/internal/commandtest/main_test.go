package commandtest

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

type object = map[string]any

func prose(source string) object {
	return object{"cell_type": "markdown", "source": source, "metadata": object{}}
}

func code(source string, tags ...string) object {
	return object{"cell_type": "code", "source": source, "metadata": object{"tags": append([]string{}, tags...)}, "outputs": []any{}, "execution_count": nil}
}

// chart is a cell that draws one.
func chart(title string) object {
	return code("%%\ndisplay.Show(charts.Plot(\"" + title + `", "n", "n²", charts.Line("n²", charts.Each(1, 9, func(n int) int { return n * n }))))`)
}

const drawnChart = `.takeaway[data-state="ready"] :is(canvas, svg)`

// notebook returns the text of a notebook that asks for the lessons' kernel.
func notebook(cells ...object) string {
	data, _ := json.MarshalIndent(object{"nbformat": 4, "nbformat_minor": 4, "cells": cells,
		"metadata": object{"kernelspec": object{"name": "gonb", "display_name": "Go", "language": "go"}}}, "", " ")
	return string(data)
}

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// wantFiles checks the names of all the files below dir.
func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	var got []string
	fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			got = append(got, name)
		}
		return nil
	})
	if !slices.Equal(got, want) {
		t.Errorf("%s holds %q, want %q", dir, got, want)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in\n%.4000s", part, text)
		}
	}
}

// wantFailure runs cmd, which must end with the status and print each part.
func wantFailure(t *testing.T, cmd *exec.Cmd, status int, parts ...string) {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		t.Errorf("%s ended with %v, want the status %d\n%s", cmd, err, status, out)
	}
	wantText(t, string(out), parts...)
}

// publicDir returns a temporary folder that other users can enter.
func publicDir(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "takeaway-public-")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	if err := os.Chmod(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	return dir
}

// pathWith returns an entry of the environment by which only the named programs are found.
func pathWith(t *testing.T, programs ...string) string {
	t.Helper()
	bin := t.TempDir()
	for _, program := range programs {
		if err := os.Symlink(rig.NeedProgram(t, program), filepath.Join(bin, program)); err != nil {
			t.Fatal(err)
		}
	}
	return "PATH=" + bin
}

func TestVersion(t *testing.T) {
	if out := rig.Run(t, rig.Command(t, "version")); !strings.HasPrefix(out, "takeaway ") || strings.Count(out, "\n") != 1 {
		t.Errorf("it prints %q", out)
	}
}

func TestMistakesInTheCommandLine(t *testing.T) {
	for line, want := range map[string]string{
		"exprot":                           "export",
		"export --to docx":                 "must be html, notebook or pdf",
		"export --still":                   "--still is for --to notebook",
		"export --student --key":           "--key-to",
		"export --key-to private":          "goes with --student",
		"export --exercises-only":          "is for --student",
		"export --key --to notebook":       "--key writes a page",
		"export --live --to pdf":           "--live is for HTML",
		"export --live --hide-code":        "choose one",
		"export --to notebook --hide-code": "--hide-code is for HTML",
		"export --timeout 5":               "missing unit",
		"lab a b":                          "one folder",
		"lab 01-wythoff.ipynb":             "names a notebook",
		"lab --port 70000":                 "from 0 to 65535",
		"kernel":                           "connection-file",
	} {
		cmd := rig.Command(t, strings.Fields(line)...)
		wantFailure(t, cmd, 2, want, "--help")
		wantFiles(t, cmd.Dir)
	}
}
