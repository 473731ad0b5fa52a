package toolchain

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"go/version"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/host"
)

// Build builds a job and returns its program's path, which may be empty unless
// job.Link is set. What the tools refuse comes back as a *Failure.
func (t *Toolchain) Build(ctx context.Context, job host.Job) (string, error) {
	file, other := "main.go", "main_test.go"
	if job.Test {
		file, other = other, file
	}
	os.Remove(filepath.Join(t.dir, other))
	if err := os.WriteFile(filepath.Join(t.dir, file), job.Source, 0o644); err != nil {
		return "", err
	}
	if t.needsGoBuild(job) {
		return t.goBuild(ctx, job)
	}
	pkgs, err := t.load(ctx, nil, job.Imports)
	if _, failed := err.(*host.Failure); failed || err == nil && !pkgs.plain(job.Imports) {
		// It knows which import to blame, and how to link C.
		return t.goBuild(ctx, job)
	}
	if err != nil {
		return "", err
	}
	program, err := t.directBuild(ctx, job, pkgs)
	if errors.Is(err, errDirect) {
		return t.goBuild(ctx, job)
	}
	return program, err
}

// errDirect is a failure that is not the fault of the source.
var errDirect = errors.New("the direct build failed")

// directBuild runs the compiler and the linker as the go command would, without
// debugging information.
func (t *Toolchain) directBuild(ctx context.Context, job host.Job, pkgs Packages) (string, error) {
	if err := t.binaries.open(); err != nil {
		return "", err
	}
	var config bytes.Buffer
	for _, path := range slices.Sorted(maps.Keys(pkgs)) {
		if export := pkgs[path].Export; export != "" {
			fmt.Fprintf(&config, "packagefile %s=%s\n", path, export)
		}
	}
	s := t.settings
	key := digest(s.tools, config.String(), string(job.Source))
	if t.binaries.has(key, job.Link) {
		return t.binaries.path(key), nil
	}

	configFile, archive := filepath.Join(t.dir, ".importcfg"), filepath.Join(t.dir, ".main.a")
	if err := os.WriteFile(configFile, config.Bytes(), 0o644); err != nil {
		return "", err
	}
	compile := []string{"-o", archive, "-p", "main", "-lang", s.language, "-complete", "-nolocalimports", "-dwarf=false",
		"-c", fmt.Sprint(min(runtime.GOMAXPROCS(0), 4)), "-importcfg", configFile, "-pack"}
	mode := "exe"
	if s.env["GOOS"] == "darwin" {
		compile, mode = append(compile, "-shared"), "pie"
	}
	if _, err := t.run(ctx, s.toolEnv(), s.tool("compile"), append(compile, "./main.go")...); err != nil {
		if failure, ok := err.(*host.Failure); ok && strings.Contains(failure.Output, "could not import") {
			return "", errDirect
		}
		return "", err
	}
	if !job.Link {
		return "", t.binaries.put(key, "")
	}

	program := t.binaries.path("." + rand.Text())
	defer os.Remove(program)
	if _, err := t.run(ctx, s.toolEnv(), s.tool("link"), "-o", program, "-importcfg", configFile,
		"-buildmode", mode, "-buildid", key, "-s", "-w", "-extld", s.env["CC"], archive); err != nil {
		if _, ok := err.(*host.Failure); ok {
			return "", errDirect
		}
		return "", err
	}
	return t.binaries.path(key), t.binaries.put(key, program)
}

// toolEnv gives the tools the settings that may come from Go's own files. They
// run for a moment only, so they collect no garbage until they grow large.
func (s *settings) toolEnv() []string {
	env := []string{"GOGC=off", "GOMEMLIMIT=1GiB"}
	for _, name := range []string{"GOROOT", "GOOS", "GOARCH", "GOEXPERIMENT", "GOAMD64", "GOARM64", "GOARM", "GO386", "GOPPC64", "GORISCV64"} {
		if value := s.env[name]; value != "" {
			env = append(env, name+"="+value)
		}
	}
	return env
}

// listedFlags are those of GOFLAGS that "go list" obeys for us, or that only tests read.
var listedFlags = []string{"buildvcs", "mod", "modcacherw", "p", "tags", "trimpath", "count", "failfast", "parallel", "short", "shuffle", "timeout", "v", "vet"}

// needsGoBuild reports whether the job uses something that only the go command
// knows how to do.
func (t *Toolchain) needsGoBuild(job host.Job) bool {
	env := t.settings.env
	if job.Test || len(job.Flags) > 0 || t.HasOtherSource() || env["GOFIPS140"] != "off" || env["GOCACHEPROG"] != "" ||
		slices.ContainsFunc([]string{"//go:embed", "//go:debug", "ReadBuildInfo"}, func(word string) bool { return bytes.Contains(job.Source, []byte(word)) }) {
		return true
	}
	for flag := range strings.FieldsSeq(env["GOFLAGS"]) {
		name, _, _ := strings.Cut(strings.TrimLeft(flag, "-"), "=")
		if !slices.Contains(listedFlags, name) {
			return true
		}
	}
	mod := readModule(t.dir)
	for _, path := range job.Imports {
		ours := mod.Module != nil && mod.Module.Mod.Path == scratchModule && within(path, library.Module+"/kernel/internal")
		if path == "C" || !ours && slices.Contains(strings.Split(path, "/"), "internal") {
			return true
		}
	}
	// An older go line, or a godebug line, changes the language or the runtime's defaults.
	language := t.settings.language
	if mod.Go == nil || version.Lang("go"+mod.Go.Version) != language || len(mod.Godebug) > 0 {
		return true
	}
	work, _ := os.ReadFile(env["GOWORK"])
	return len(work) > 0 && (bytes.Contains(work, []byte("godebug")) || !bytes.Contains(work, []byte("go "+strings.TrimPrefix(language, "go"))))
}

// HasOtherSource reports whether the user has put source files beside main.go.
func (t *Toolchain) HasOtherSource() bool {
	entries, _ := os.ReadDir(t.dir)
	return slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		name := entry.Name()
		return name != "main.go" && name != "main_test.go" && slices.Contains([]string{".go", ".s", ".c", ".syso"}, filepath.Ext(name))
	})
}

// plain reports whether the imports can be linked with no C toolchain.
func (pkgs Packages) plain(imports []string) bool {
	for _, p := range pkgs {
		if len(p.CgoFiles) > 0 && !p.Standard || p.Name == "main" && slices.Contains(imports, p.ImportPath) {
			return false
		}
	}
	return true
}

// goBuild leaves the job to the go command and its own cache.
func (t *Toolchain) goBuild(ctx context.Context, job host.Job) (string, error) {
	program := filepath.Join(t.dir, "notebook")
	args := []string{"build"}
	if job.Test {
		args = []string{"test", "-c", "-vet=off"}
	}
	args = slices.Concat(args, []string{"-o", program}, job.Flags, []string{"."})
	_, err := t.Go(ctx, nil, args...)
	if failure, ok := err.(*host.Failure); ok {
		got, getErr := t.get(ctx, failure.Output, job.Imports)
		switch {
		case ctx.Err() != nil:
			err = context.Cause(ctx)
		case getErr != nil:
			first, _, _ := strings.Cut(failure.Output, "; to add")
			err = &host.Failure{Output: first + "\n" + getErr.Error()}
		case got:
			_, err = t.Go(ctx, nil, args...)
		}
	}
	return program, err
}
