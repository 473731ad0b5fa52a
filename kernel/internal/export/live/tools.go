package live

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

var (
	target = []string{"GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0"}
	// ownEnv is for our own programs, which no setting of the notebook's should change.
	ownEnv = slices.Concat(target, []string{"GOWORK=off", "GOFLAGS=-buildvcs=false"})
	// buildFlags are the same for all that is built, so the standard library is compiled
	// once. They keep the paths of the teacher's machine out of the folder.
	buildFlags = []string{"-trimpath", "-pgo=off", "-gcflags=all=-dwarf=false"}
)

// goKey tells one Go from another.
func (b *builder) goKey() string {
	return fmt.Sprint(b.tools.GoEnv("GOVERSION"), b.goSettings(), buildFlags)
}

// goSettings must be the same for the tools in the browser as for the archives that they read.
func (b *builder) goSettings() map[string]string {
	return map[string]string{"GOOS": "js", "GOARCH": "wasm", "GOEXPERIMENT": b.tools.GoEnv("GOEXPERIMENT")}
}

// addTools adds what is Go's own: the compiler, the linker, the script that runs them, the time zones, and the licence.
func (b *builder) addTools() error {
	contents := &b.contents
	root := b.tools.GoEnv("GOROOT")
	// Homebrew moves the licence one folder up, and Debian to its documents. What Go vendors has the same one.
	licence := licenceIn(root, filepath.Dir(root), filepath.Join(root, "src/vendor/golang.org/x/text"), "/usr/share/doc/golang-"+strings.TrimPrefix(b.tools.Language(), "go")+"-go")
	if licence == "" {
		return fmt.Errorf("the folder must carry Go's licence, and %s has no file LICENSE", root)
	}
	if err := b.write("LICENSE-Go.txt", []byte(licence)); err != nil {
		return err
	}

	runner, err := os.ReadFile(filepath.Join(root, "lib/wasm/wasm_exec.js"))
	if err != nil {
		return fmt.Errorf("this Go lacks its support for browsers: %w", err)
	}
	worker := string(runner) + workerScript
	if b.page.Worker, err = b.add("worker", worker, func() (filling, error) { return filling{data: []byte(worker)}, nil }); err != nil {
		return err
	}

	zones, err := os.ReadFile(filepath.Join(root, "lib/time/zoneinfo.zip"))
	if err == nil {
		contents.Zones, err = b.addBytes("zoneinfo", zones)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) { // some distributions take it out
		return err
	}

	contents.Language, contents.Env = b.tools.Language(), b.goSettings()
	tool := func(name, what string) (string, error) {
		return b.add(name, b.goKey(), func() (filling, error) { return b.program(what, ".", "cmd/"+name) })
	}
	if contents.Compiler, err = tool("compile", "Go's compiler"); err != nil {
		return err
	}
	contents.Linker, err = tool("link", "Go's linker")
	return err
}

// addEngine builds the engine from the source that the command carries.
func (b *builder) addEngine() error {
	hash := sha256.New()
	err := fs.WalkDir(b.Session.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && (strings.HasPrefix(name, "kernel/") || name == "go.sum") && !strings.HasSuffix(name, "_test.go") {
			var data []byte
			data, err = fs.ReadFile(b.Session.Files, name)
			fmt.Fprintf(hash, "%s %d\n%s", name, len(data), data)
		}
		return err
	})
	if err != nil {
		return err
	}
	b.page.Engine, err = b.add("engine", b.goKey()+string(hash.Sum(nil)), func() (filling, error) {
		const main = "./kernel/internal/export/live/worker"
		dir, err := os.MkdirTemp("", "takeaway-engine-")
		if err != nil {
			return filling{}, err
		}
		defer os.RemoveAll(dir)
		if err := os.CopyFS(dir, b.Session.Files); err != nil {
			return filling{}, err
		}
		f, err := b.program("the kernel", dir, main)
		if err != nil {
			return f, err
		}
		modules, err := b.tools.SameGo(b.ctx, ownEnv, "list", "-C", dir, "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}\n{{end}}", main)
		for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(modules)))) {
			path, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
			f.notice += notice(path, dir)
		}
		return f, err
	})
	return err
}

// program builds a main package for the browser, in the module of dir.
func (b *builder) program(what, dir, path string) (filling, error) {
	temp, err := os.MkdirTemp("", "takeaway-wasm-")
	if err != nil {
		return filling{}, err
	}
	defer os.RemoveAll(temp)
	file := filepath.Join(temp, "program.wasm")
	defer b.announce("Building " + what + " for the browser")()
	_, err = b.tools.SameGo(b.ctx, ownEnv, slices.Concat([]string{"build", "-C", dir, "-o", file, "-ldflags=-s -w"}, buildFlags, []string{path})...)
	if err != nil {
		return filling{}, fmt.Errorf("cannot build %s for the browser: %w", what, errors.Join(err, b.ctx.Err()))
	}
	program, err := os.ReadFile(file)
	return filling{data: gzipped(program)}, err
}

// announce tells of work that takes more than a moment, until stop is called.
func (b *builder) announce(work string) (stop func()) {
	done, start := make(chan struct{}), time.Now()
	go func() {
		for first, ticks := time.After(2*time.Second), time.Tick(15*time.Second); ; {
			select {
			case <-first:
				b.Log.Printf("%s. This is done once.", work)
			case <-ticks:
				b.Log.Printf("%s: %.0f s so far.", work, time.Since(start).Seconds())
			case <-done:
				return
			}
		}
	}()
	return func() { done <- struct{}{} }
}

// notice returns a module's licence and notice under its name, or nothing if it has neither.
func notice(module, dir string) string {
	if dir == "" { // the standard library, whose licence has a file of its own
		return ""
	}
	if text := licenceIn(dir) + "\n" + firstIn(dir, "NOTICE", "NOTICE.txt", "NOTICE.md"); text != "\n" {
		return "This file holds code of " + module + ":\n\n" + text + "\n"
	}
	return ""
}

// licenceIn returns the first licence in the folders.
func licenceIn(dirs ...string) string {
	for _, dir := range dirs {
		if text := firstIn(dir, "LICENSE", "LICENSE.txt", "LICENSE.md", "LICENCE", "COPYING", "copyright"); text != "" {
			return text
		}
	}
	return ""
}

func firstIn(dir string, names ...string) string {
	for _, name := range names {
		if text, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			return string(text)
		}
	}
	return ""
}
