package commandtest

import (
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

const modulePath = "github.com/takeaway/takeaway"

// downloads returns the part of the module cache that has the layout of a module proxy.
func downloads(t *testing.T) string {
	return filepath.Join(strings.TrimSpace(rig.Run(t, rig.Program(t, "go", "env", "GOMODCACHE"))), "cache", "download")
}

// TestGoInstall builds the command in each way that "go install" offers, with no
// network, and uses it after its source is gone.
func TestGoInstall(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the command three times")
	}
	rig.Binary(t) // so that the module cache has every dependency
	release := module.Version{Path: modulePath, Version: "v0.0.1"}
	var archive bytes.Buffer
	if err := zip.CreateFromDir(&archive, release, rig.Root(t)); err != nil {
		t.Fatal(err)
	}
	unpack := func(t *testing.T, dir string) {
		if err := zip.Unzip(dir, release, write(t, t.TempDir(), "module.zip", archive.String())); err != nil {
			t.Fatal(err)
		}
	}
	dependencies := "file://" + downloads(t)
	content := notebook(code("%%\ndisplay.Show(wythoff.Partner(100) * 1000)")) // which needs the built-in library
	offline := []string{"TAKEAWAY_CACHE=" + t.TempDir(), "GOPROXY=off"}
	bins, binary := t.TempDir(), ""

	// Each route puts the source in a folder, and returns what to install and the settings for it.
	for name, route := range map[string]func(t *testing.T, dir string) (string, []string){
		"clone": func(t *testing.T, dir string) (string, []string) {
			unpack(t, dir)
			return ".", nil
		},
		"git URL": func(t *testing.T, dir string) (string, []string) {
			rig.NeedProgram(t, "git")
			unpack(t, dir)
			// In a worktree .git is a file, which the archive holds, and which would lead git to the real repository.
			git := rig.Program(t, "sh", "-c", "rm -f .git && git init -q && git add -A && git -c user.name=test -c user.email=test@localhost commit -qm release && git tag "+release.Version)
			git.Dir, git.Env = dir, append(git.Env, "GIT_CONFIG_GLOBAL="+os.DevNull)
			rig.Run(t, git)
			return release.String(), []string{"GONOPROXY=" + modulePath, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
				"GIT_CONFIG_KEY_0=url.file://" + dir + ".insteadOf", "GIT_CONFIG_VALUE_0=https://" + modulePath}
		},
		"module archive": func(t *testing.T, dir string) (string, []string) {
			for file, content := range map[string]string{"list": release.Version, "v0.0.1.zip": archive.String(),
				"v0.0.1.mod": read(t, rig.Root(t), "go.mod"), "v0.0.1.info": `{"Version": "v0.0.1"}`} {
				write(t, dir, modulePath+"/@v/"+file, content)
			}
			return release.String(), []string{"GOPROXY=file://" + dir + "," + dependencies}
		},
	} {
		t.Run(name, func(t *testing.T) {
			source, modules, bin := t.TempDir(), t.TempDir(), filepath.Join(bins, name)
			target, settings := route(t, source)
			// With -trimpath the routes share their compiled packages.
			install := rig.Program(t, "go", "install", "-trimpath", "-modcacherw", "-buildvcs=false", target)
			install.Dir = source
			install.Env = append(install.Env, "GOBIN="+bin, "GOMODCACHE="+modules, "GOPROXY="+dependencies, "GOSUMDB=off", "GOPRIVATE=", "GONOPROXY=", "GOWORK=off")
			install.Env = append(install.Env, settings...)
			rig.Run(t, install)
			os.RemoveAll(source)
			os.RemoveAll(modules)
			binary = filepath.Join(bin, "takeaway")
			if out := rig.Run(t, rig.Program(t, binary, "version")); strings.Contains(out, "takeaway v0.0.1 ") != (target != ".") {
				t.Errorf("the version is %s", out)
			}
			cmd := rig.Program(t, binary, "export", "a.ipynb")
			cmd.Env = append(cmd.Env, offline...)
			write(t, cmd.Dir, "a.ipynb", content)
			rig.Run(t, cmd)
			wantText(t, read(t, cmd.Dir, "reports/a.html"), "162000")
		})
	}

	t.Run("lab", func(t *testing.T) {
		rig.NeedJupyter(t)
		rig.NeedBrowser(t)
		cmd := rig.Program(t, binary)
		cmd.Env = append(cmd.Env, offline...)
		lab := rig.StartLabWith(t, cmd, "lessons")
		wantText(t, read(t, lab.Dir, "01-wythoff.ipynb"), "wythoff.Partner")
		write(t, lab.Dir, "a.ipynb", content)
		page := lab.Open(t, "a.ipynb")
		page.RunAll()
		wantText(t, page.Outputs(), "162000")
	})
}

func TestACorruptCacheMendsItself(t *testing.T) {
	rig.NeedLibraries(t)
	sound := filepath.Join(rig.Cache(t), "assets")
	address := regexp.MustCompile(`^/(\w+)@([\d.]+)/(?:dist/|es5/)?`)
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, os.DirFS(sound), address.ReplaceAllString(r.URL.Path, "$1-$2/"))
	}))
	defer mirror.Close()

	cache := t.TempDir()
	var sizes []int
	for range 2 {
		cmd := export(t, notebook(prose("$x$"), chart("Squares"), code("%%\nfmt.Println(wythoff.Partner(100) * 1000)")))
		cmd.Env = append(cmd.Env, "TAKEAWAY_CACHE="+cache, "TAKEAWAY_CDN="+mirror.URL)
		wantText(t, rig.Run(t, cmd), "Fetching echarts", "Fetching mathjax")
		page := read(t, cmd.Dir, "reports/a.html")
		wantText(t, page, "162000")
		sizes = append(sizes, len(page))

		// This is what a full disk or a power cut leaves.
		filepath.WalkDir(cache, func(path string, entry fs.DirEntry, _ error) error {
			if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
				os.Truncate(path, info.Size()/2)
			}
			return nil
		})
	}
	if sizes[0] != sizes[1] {
		t.Errorf("the reports' sizes are %v", sizes)
	}
}

func TestInstallFromGoRun(t *testing.T) {
	rig.NeedJupyter(t)
	rig.Binary(t)
	data := t.TempDir()
	write(t, data, "kernels/gonb/kernel.json", "{}")
	install := rig.Program(t, "go", "run", ".", "install")
	install.Dir, install.Env = rig.Root(t), append(install.Env, "JUPYTER_DATA_DIR="+data)
	dir := filepath.Join(data, "kernels", "takeaway")
	wantText(t, rig.Run(t, install), dir)
	wantText(t, read(t, dir, "kernel.json"), `"`+filepath.Join(dir, "takeaway")+`"`)
	wantText(t, read(t, data, "kernels/gonb/kernel.json"), "{}")

	// Jupyter finds the kernel, and the kernel finds Go although Jupyter's PATH lacks it.
	run := rig.Program(t, "jupyter", "execute", "--kernel_name=takeaway", "--inplace", "a.ipynb")
	run.Env = append(run.Env, "JUPYTER_DATA_DIR="+data, "PATH="+filepath.Dir(run.Path)+":/usr/bin:/bin")
	path := write(t, run.Dir, "a.ipynb", notebook(code("%%\nfmt.Println(6 * 7000)")))
	rig.Run(t, run)
	wantText(t, read(t, path), "42000")
}

func TestAnInstalledKernelCarriesTheBrowserLibraries(t *testing.T) {
	rig.NeedLibraries(t)
	data := strings.TrimPrefix(rig.InstallKernel(t, "takeaway"), "JUPYTER_PATH=")
	cmd := rig.Program(t, filepath.Join(data, "kernels", "takeaway", "takeaway"), "export", "a.ipynb")
	cmd.Env = append(cmd.Env, "TAKEAWAY_CACHE="+t.TempDir())
	write(t, cmd.Dir, "a.ipynb", notebook(prose("$x$")))
	rig.Run(t, cmd)
	wantText(t, read(t, cmd.Dir, "reports/a.html"), `class="report-mathjax">H4sI`)
}
