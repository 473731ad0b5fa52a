package session

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// age makes a folder's files look old, so that the toolchain trusts its digests
// of them and the tests below reach its caches.
func age(t *testing.T, dir string) {
	old := time.Unix(1e9, 0)
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { return os.Chtimes(path, old, old) })
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryChangeTakesEffectInTheNextCell(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	for name, value := range map[string]int{"one": 1, "two": 2} {
		b.write(name+"/go.mod", "module local.test/shed\n\ngo 1.21\n")
		b.write(name+"/shed.go", "package shed\n\nimport \"local.test/shed/deep\"\n\nvar Tools = deep.N\n")
		b.write(name+"/deep/deep.go", fmt.Sprintf("package deep\n\nconst N = %d\n", value))
	}
	b.write("one/tagged.go", "//go:build extra\n\npackage shed\n\nfunc init() { Tools += 100 }\n")
	b.must("!*go mod edit -replace \"local.test/shed=$GONB_DIR/one\"\nimport \"local.test/shed\"")
	expect := func(want string) {
		t.Helper()
		age(t, b.dir) // with the same size and time, only the content tells
		b.prints("%%\nfmt.Print(shed.Tools)", want)
	}
	expect("1")
	expect("1")

	b.write("one/deep/deep.go", "package deep\n\nconst N = 3\n")
	age(t, b.dir)
	b.prints("import \"local.test/shed/deep\"\n%%\nfmt.Print(deep.N)", "3")
	expect("3")
	added := b.write("one/more.go", "package shed\n\nfunc init() { Tools += 10 }\n")
	expect("13")
	os.Remove(added)
	expect("3")
	b.write("one/embed.go", "package shed\n\nimport \"embed\"\n\n//go:embed data\nvar data embed.FS\n\nfunc init() { d, _ := data.ReadDir(\"data\"); Tools *= len(d) }\n")
	b.write("one/data/a", "")
	expect("3")
	second := b.write("one/data/b", "")
	expect("6")
	os.Remove(second)

	b.must("%env GOFLAGS -tags=extra")
	expect("103")
	b.must("%env GOFLAGS \"\"\n%goflags -tags=extra")
	expect("103")
	b.must("%goflags \"\"\n%env GOENV " + b.write("go.env", ""))
	expect("3")
	b.write("go.env", "GOFLAGS=-tags=extra\n")
	expect("103")
	b.write("go.env", "")

	// Edited from outside the notebook, with no shell line to give it away.
	work := filepath.Join(b.host.Scratch(), "go.work")
	os.WriteFile(work, fmt.Appendf(nil, "go %s\nuse .\nuse %q\n", strings.TrimPrefix(b.toolchain().GoEnv("GOVERSION"), "go"), b.dir+"/two"), 0o644)
	expect("2")
	os.Remove(work)
	expect("3")
	mod := filepath.Join(b.host.Scratch(), "go.mod")
	os.WriteFile(mod, []byte(strings.ReplaceAll(readFile(t, mod), b.dir+"/one", b.dir+"/two")), 0o644)
	expect("2")
}

func TestEditingASolverTakesEffect(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	b.prints("%%\nfmt.Print(wythoff.Partner(100))", "162")
	b.write("go.mod", "module github.com/takeaway/takeaway\n\ngo 1.21\n")
	b.must("!*go work init . \"$GONB_DIR\"")
	for _, answer := range []string{"7", "8"} {
		b.write("solvers/wythoff/a.go", "package wythoff\n\nfunc Partner(int) int { return "+answer+" }\n")
		age(t, b.dir)
		b.prints("%%\nfmt.Print(wythoff.Partner(100))", answer)
	}
}

// A second Go installation is the first with another compiler, which is a script
// that counts its runs.
func TestAnotherGoBuildsAgainAndTheSameGoDoesNot(t *testing.T) {
	t.Parallel()
	const flags = "GOFLAGS=-timeout=1h" // which is no reason for go build
	b := newBook(t, flags)
	source := fmt.Sprintf("%%%%\nfmt.Print(%d > 0)", time.Now().UnixNano())
	b.prints(source, "true")

	goPath, _ := exec.LookPath("go")
	tools, runs := b.toolchain().GoEnv("GOTOOLDIR"), filepath.Join(b.dir, "runs")
	for _, tool := range []string{"compile", "link"} {
		b.write("tools/"+tool, fmt.Sprintf("#!/bin/sh\necho %s >> '%s'\nexec '%s/%[1]s' \"$@\"\n", tool, runs, tools))
	}
	b.write("bin/go", fmt.Sprintf("#!/bin/sh\n[ \"$2\" = -json ] || exec '%s' \"$@\"\n'%[1]s' \"$@\" | sed 's|%s|%s/tools|'\n", goPath, tools, b.dir))
	path := "PATH=" + b.dir + "/bin:" + os.Getenv("PATH")
	ran := func(want string) {
		t.Helper()
		if got, _ := os.ReadFile(runs); string(got) != want {
			t.Errorf("the tools that ran are %q, want %q", got, want)
		}
		os.Remove(runs)
	}
	b.must("%env \"" + path + "\"")
	b.prints(source, "true")
	ran("compile\nlink\n")
	b.prints(source, "true")
	ran("")
	b.must("func onlyDeclared() {}")
	ran("compile\n")

	restarted := newBook(t, flags, path)
	restarted.number = 40
	restarted.prints(source, "true")
	ran("")
}

func TestOutputIsNeverCached(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	for _, want := range []string{"a", "b"} {
		b.write("data", want)
		b.prints("%%\ndata, _ := os.ReadFile(\"data\")\nos.Stdout.Write(data)", want)
	}
}

func TestADamagedCacheIsMended(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("TAKEAWAY_CACHE", cache)
	const source = "%%\nfmt.Print(wythoff.Partner(100))"
	b := newBook(t)
	b.prints(source, "162")
	filepath.WalkDir(cache, func(path string, entry fs.DirEntry, _ error) error {
		if info, _ := entry.Info(); !entry.IsDir() && filepath.Ext(path) != ".ok" {
			os.Truncate(path, info.Size()/2)
		}
		return nil
	})
	newBook(t).prints(source, "162")
	os.RemoveAll(cache)
	b.prints(source, "162")
}

func TestAMissingOrOldGoIsNamed(t *testing.T) {
	t.Parallel()
	b := newBook(t, "PATH="+t.TempDir())
	b.fails("%%", "there is no go command on the PATH")
	b.prints("!echo shell needs none", "shell needs none\n")
	for _, version := range []string{"go1.19.2", "go1.22.5"} {
		script := "#!/bin/sh\ncase $* in *-json*) echo 'go.mod requires more' >&2; exit 1;; *) echo " + version + ";; esac\n"
		b.must("%env PATH " + filepath.Dir(b.write("bin/go", script)))
		b.fails("%%", "the go command on the PATH is "+version)
	}
}

func TestOutsideModules(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	const mod = "module example.test/kettle\n"
	for _, version := range []string{"v1.0.0", "v1.1.0"} {
		var archive bytes.Buffer
		w := zip.NewWriter(&archive)
		for name, content := range map[string]string{"go.mod": mod, "a.go": "package kettle\n\nconst Version = \"" + version + "\"\n"} {
			file, _ := w.Create("example.test/kettle@" + version + "/" + name)
			file.Write([]byte(content))
		}
		w.Close()
		base := "proxy/example.test/kettle/@v/" + version
		b.write(base+".zip", archive.String())
		b.write(base+".mod", mod)
		b.write(base+".info", `{"Version":"`+version+`"}`)
	}
	b.write("proxy/example.test/kettle/@v/list", "v1.0.0\nv1.1.0\n")
	downloads, _ := exec.Command("go", "env", "GOMODCACHE").Output()
	b.must(fmt.Sprintf("%%env GOPROXY \"file://%s/proxy,file://%s/cache/download\"\n%%env GOMODCACHE %[1]s/modules\n%%env GOFLAGS -modcacherw\n%%env GOSUMDB off",
		b.dir, bytes.TrimSpace(downloads)))

	const source = "import \"example.test/kettle\"\n%%\nfmt.Print(kettle.Version)"
	b.fails("%noautoget\n"+source, "%noautoget is on")
	if b.must("%autoget\nimport \"example.test/kettle\""); b.all("stderr") != "" || !strings.Contains(b.text(), "go get example.test/kettle") {
		t.Errorf("an import cell gave %q", b.events)
	}
	if matches := b.Complete(t.Context(), "kettle.", 7).Matches; len(matches) != 1 || matches[0].Text != "Version" {
		t.Errorf("a package that was only imported completes to %v", matches)
	}
	b.prints(source, "v1.1.0")
	b.prints("!*go get example.test/kettle@v1.0.0\n"+source, "v1.0.0")
	b.fails("import \"example.test/pot\"\n%%\npot.Boil()", "no required module provides package example.test/pot")
}

func TestWarmedImportsUseLeanArchives(t *testing.T) {
	t.Setenv("TAKEAWAY_CACHE", t.TempDir())
	b := newBook(t)
	archive := func(b *book, imports ...string) string {
		b.prints("%%\nfmt.Print(big.NewInt(7))", "7")
		pkgs, err := b.toolchain().Load(t.Context(), imports)
		if err != nil {
			t.Fatal(err)
		}
		return pkgs["fmt"].Export
	}
	usual := archive(b, "fmt")
	if err := b.toolchain().Precompile(t.Context(), []string{"flag", "math/big"}); err != nil {
		t.Fatal(err)
	}
	later := newBook(t)
	if archive(later, "fmt") == usual || archive(later, "fmt", "go/token") != usual {
		t.Error("lean archives must serve the imports that were made ready, and no others")
	}
}

func TestSettingsForOtherProjectsDoNoHarm(t *testing.T) {
	t.Parallel()
	other := newBook(t)
	other.write("m/go.mod", "module other.test/m\ngo 1.26\n")
	for _, env := range []string{
		"GO111MODULE=off", "GOOS=windows", "GOARCH=wasm", "GOFLAGS=-mod=vendor", "GOFLAGS=-mod=mod", "GOFLAGS=-modfile=other.mod",
		"GOWORK=" + other.write("go.work", "go 1.26\nuse ./m\n"), "GOWORK=/no/such/go.work",
		"GOENV=" + other.write("go.env", "GOFLAGS=-mod=vendor\nGOOS=plan9\nGO111MODULE=off\n"),
	} {
		b := newBook(t, env)
		b.prints("%%\nfmt.Print(wythoff.Partner(100))", "162")
		b.write("own/go.mod", "module own.test/pile\ngo 1.26\n")
		b.write("own/pile.go", "package pile\nconst Size = 7\n")
		b.prints("!*go work init . \"$GONB_DIR/own\"\n%%\nfmt.Print(pile.Size)", "7")
	}
}

func TestANewerGoIsNamedInASyntaxError(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	if b.fails("x := := 1", "cell 1, line 1"); strings.Contains(b.text(), "rebuild") {
		t.Errorf("with the Go that built it: %s", b.text())
	}
	goPath, _ := exec.LookPath("go")
	newer := b.write("bin/go", fmt.Sprintf("#!/bin/sh\n'%s' \"$@\" | sed '/GOVERSION/s/go1[.0-9]*/go1.99.1/'\n", goPath))
	b.must("%env PATH " + filepath.Dir(newer) + ":" + os.Getenv("PATH"))
	b.fails("x := := 1", "your Go is go1.99. If the cell uses newer syntax, rebuild")
}
