package rig

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// Missing ends a test that cannot run without what: by failing under CI=true,
// and otherwise by a skip.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI=true, and this test needs %s", what)
	}
	t.Skip("needs " + what)
}

// NeedProgram returns the path of a program on PATH.
func NeedProgram(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" on PATH")
	}
	return path
}

// NeedJupyter asks for JupyterLab, which brings "jupyter execute" and nbconvert.
func NeedJupyter(t testing.TB) {
	t.Helper()
	NeedProgram(t, "jupyter-lab")
}

// NeedBrowser returns the path of Chromium or Chrome: $TAKEAWAY_BROWSER, else the one on PATH.
func NeedBrowser(t testing.TB) string {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"}
	if name := os.Getenv("TAKEAWAY_BROWSER"); name != "" {
		names = []string{name}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, "a browser (chromium on PATH, or TAKEAWAY_BROWSER)")
	return ""
}

// Cache returns the folder that the command uses as its cache.
func Cache(t testing.TB) string {
	t.Helper()
	if dir := os.Getenv("TAKEAWAY_CACHE"); dir != "" {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "takeaway")
}

var libraries struct {
	once sync.Once
	err  error
}

// NeedLibraries asks for ECharts and MathJax in the cache. Where npm is on PATH it
// has the command fetch them; no test ever asks a CDN.
func NeedLibraries(t testing.TB) {
	t.Helper()
	cmd := Command(t, "export", "--no-execute", "formula.ipynb")
	libraries.once.Do(func() {
		// Exporting a formula succeeds exactly when the libraries can be had.
		const formula = `{"nbformat": 4, "cells": [{"cell_type": "markdown", "source": "$x$"}]}`
		if _, err := exec.LookPath("npm"); err == nil {
			cmd.Env = append(cmd.Env, "TAKEAWAY_CDN=")
		}
		written := os.WriteFile(filepath.Join(cmd.Dir, "formula.ipynb"), []byte(formula), 0o644)
		if out, err := cmd.CombinedOutput(); err != nil {
			libraries.err = errors.Join(written, fmt.Errorf("%w\n%s", err, out))
		}
	})
	if libraries.err != nil {
		t.Log(libraries.err)
		Missing(t, `the browser libraries (npm on PATH, or one run of "go run . export")`)
	}
}
