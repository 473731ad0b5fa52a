package toolchain

import (
	"context"
	"encoding/json"
	"fmt"
	"go/version"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/host/native/process"
)

// settings is everything but source code that decides what a build gives.
type settings struct {
	goPath   string
	env      map[string]string // of "go env"
	language string            // the toolchain's version of Go, such as "go1.26"
	files    []string          // go.mod, go.work, the tools and their like
	inputs   string            // a digest of the environment and those files
	tools    string            // a digest of what decides the compiler's output
	key      string            // and of the modules too; the same in any scratch folder
}

// Refresh notices any change to the build's settings. Call it before each cell.
func (t *Toolchain) Refresh(ctx context.Context) error {
	goPath, err := t.findGo()
	if err != nil {
		return err
	}
	if s := t.settings; s != nil && s.goPath == goPath && s.inputs == t.inputs(s.files) {
		return nil
	}
	s := &settings{goPath: goPath}
	t.overrides = t.firstSettings()
	if err := t.readEnv(ctx, s); err != nil {
		return err
	}
	if more := flagSettings(s.env); more != nil {
		t.overrides = append(t.overrides, more...)
		if err := t.readEnv(ctx, s); err != nil {
			return err
		}
	}
	have := goVersion.FindString(s.env["GOVERSION"])
	if version.Compare(have, "go"+t.library.Go) < 0 {
		return t.tooOld(have)
	}
	s.language = version.Lang(have)

	tools := []string{goPath, s.tool("compile"), s.tool("link"), filepath.Join(s.env["GOROOT"], "VERSION")}
	modules := t.moduleFiles(s.env["GOWORK"])
	s.files = slices.Concat(tools, modules, []string{s.env["GOENV"], filepath.Join(s.env["GOROOT"], "go.env")})
	for dir := t.dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		s.files = append(s.files, filepath.Join(dir, "go.work"))
	}
	s.inputs = t.inputs(s.files)

	var values []string
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		switch name {
		case "GOMOD", "GOWORK", "GOGCCFLAGS": // these name temporary folders
		case "GOPROXY", "GOSUMDB": // and these only say where modules come from
		default:
			values = append(values, name, s.env[name])
		}
	}
	s.tools = digest(append(values, stamps(tools))...)
	// A relative replace rule starts from the scratch folder's parent.
	s.key = digest(s.tools, filepath.Dir(t.dir), stamps(modules))
	if t.settings == nil || t.settings.key != s.key {
		t.table, t.leanTable = loadTable(s.key), loadTable(s.key+"-lean")
	}
	t.settings, t.leanReady = s, readLean(s)
	return nil
}

// readEnv asks the go command for its settings.
func (t *Toolchain) readEnv(ctx context.Context, s *settings) error {
	out, err := t.run(ctx, nil, s.goPath, "env", "-json")
	if err != nil {
		if local, _ := t.run(ctx, []string{"GOTOOLCHAIN=local"}, s.goPath, "version"); local != nil {
			if have := goVersion.FindString(string(local)); version.Compare(have, "go"+t.library.Go) < 0 {
				return fmt.Errorf("%w (%w)", t.tooOld(have), err)
			}
		}
		return err
	}
	if err := json.Unmarshal(out, &s.env); err != nil {
		return fmt.Errorf("cannot read the output of %s env: %w", s.goPath, err)
	}
	return nil
}

// Doubt makes the next Refresh ask the go command again. A shell line can switch
// Go versions in ways that no file of ours shows, as with a version manager.
func (t *Toolchain) Doubt() {
	if t.settings != nil {
		t.settings.inputs = ""
	}
}

// GoEnv returns a value of "go env", as of the last Refresh.
func (t *Toolchain) GoEnv(name string) string { return t.settings.env[name] }

// Language returns the version of Go that builds cells, such as "go1.26".
func (t *Toolchain) Language() string { return t.settings.language }

func (s *settings) tool(name string) string { return filepath.Join(s.env["GOTOOLDIR"], name) }

func (t *Toolchain) findGo() (string, error) {
	path, err := process.Command{Name: "go", Dir: t.dir, Env: t.Env}.Path()
	if err != nil {
		return "", fmt.Errorf("takeaway needs Go %s or later, and there is no go command on the PATH: see https://go.dev/doc/install", t.library.Go)
	}
	return path, nil
}

// moduleFiles lists the files that decide which module gives which package.
func (t *Toolchain) moduleFiles(work string) []string {
	dirs := []string{t.dir}
	var files []string
	if work != "" && work != "off" {
		files = []string{work, work + ".sum"}
		dirs = append(dirs, workFolders(work, true)...)
	}
	for _, dir := range dirs {
		dirs = append(dirs, replacements(filepath.Join(dir, "go.mod"), readModule(dir).Replace)...)
	}
	for _, dir := range dirs {
		files = append(files, filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.sum"), filepath.Join(dir, "vendor", "modules.txt"))
	}
	return files
}

// inputs digests the files and the variables that "go env" depends on.
func (t *Toolchain) inputs(files []string) string {
	return digest(append(slices.Clip(t.Env), stamps(files))...)
}

// stamps digests files by content, and folders by the names in them. A file too
// large to read for every cell counts by its size and time.
func stamps(paths []string) string {
	const largest = 256 << 10
	var parts []string
	for _, path := range paths {
		switch info, err := os.Stat(path); {
		case err != nil:
			parts = append(parts, "missing")
		case info.IsDir():
			entries, _ := os.ReadDir(path)
			var names strings.Builder
			for _, entry := range entries {
				names.WriteString(entry.Name() + "/")
			}
			parts = append(parts, names.String())
		case info.Size() > largest || !info.Mode().IsRegular():
			parts = append(parts, fmt.Sprint(info.Size(), info.ModTime().UnixNano()))
		default:
			content, _ := os.ReadFile(path)
			parts = append(parts, "="+string(content))
		}
	}
	return digest(parts...)
}
