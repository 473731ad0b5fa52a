package commandtest

import (
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func get(t *testing.T, address string) (status int, body string) {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(data)
}

func TestLabUnderGoRun(t *testing.T) {
	rig.NeedJupyter(t)
	rig.NeedBrowser(t)
	rig.Binary(t)
	dir, own := filepath.Join(t.TempDir(), "mes leçons"), t.TempDir()
	cmd := rig.Program(t, "go", "run", ".")
	cmd.Dir = rig.Root(t)

	// This user has a GoNB of their own, and has switched Jupyter's token off.
	const theirKernel = `{"argv": ["false"], "display_name": "Their own", "language": "go"}`
	write(t, own, "kernels/gonb/kernel.json", theirKernel)
	for _, file := range []string{"jupyter_server_config.py", "jupyter_lab_config.py"} {
		write(t, own, file, "c.IdentityProvider.token = ''\nc.ServerApp.token = ''\nc.ServerApp.ip = 'localhost'\n")
	}
	cmd.Env = append(cmd.Env, "JUPYTER_PATH="+own, "JUPYTER_DATA_DIR="+own, "JUPYTER_CONFIG_DIR="+own)
	lab := rig.StartLabWith(t, cmd, dir)

	if status, _ := get(t, lab.Base+"/api/contents"); status != http.StatusForbidden {
		t.Errorf("a request with no token gets the status %d", status)
	}
	_, listing := get(t, lab.Base+"/api/contents?token="+lab.Token)
	wantText(t, listing, "01-wythoff.ipynb")

	write(t, dir, "busy.ipynb", notebook(code("!printf %s \"$GONB_JUPYTER_ROOT\" > root"), code(sleeper)))
	page := lab.Open(t, "busy.ipynb")
	page.MustEval(`() => { jupyterapp.commands.execute("notebook:run-all-cells") }`)
	awaitFile(t, dir, "started")
	if root := read(t, dir, "root"); root != dir {
		t.Errorf("GONB_JUPYTER_ROOT is %q, and the served folder %q", root, dir)
	}
	if outside := page.Outside(); len(outside) > 0 {
		t.Errorf("JupyterLab asked for %q", outside)
	}
	family := lab.Family()
	lab.Interrupt()         // after which "go run" has a status of its own
	wantEnded(t, family, 5) // go, the command, Jupyter, the kernel and the cell
	if read(t, own, "kernels/gonb/kernel.json") != theirKernel {
		t.Error("the user's kernelspec was changed")
	}
}

func TestTwoFirstStartsAtOnce(t *testing.T) {
	rig.NeedJupyter(t)
	dir, cache := t.TempDir(), t.TempDir()
	var starts []*rig.Process
	for range 2 {
		cmd := rig.Command(t, "lab", dir, "--no-browser")
		cmd.Env = append(cmd.Env, "TAKEAWAY_CACHE="+cache)
		starts = append(starts, rig.Start(t, cmd))
	}
	const address = `http://127\.0\.0\.1:\d+/lab`
	if first, second := starts[0].Await(address), starts[1].Await(address); first == second {
		t.Errorf("both are at %s", first)
	}
	for _, start := range starts {
		wantText(t, start.Output(), "Warning: cannot fetch the browser library")
		if err := start.Interrupt(); err != nil {
			t.Error(err)
		}
	}
	if extra, _ := filepath.Glob(filepath.Join(dir, "*.new*")); len(extra) > 0 {
		t.Errorf("the folder has %q", extra)
	}

	// What lab builds in the background is what a lesson's run needs. This test has a cache of its own to tell that by.
	only := t.TempDir()
	write(t, only, "03-halving.ipynb", read(t, dir, "03-halving.ipynb"))
	programsAfter := func(args ...string) int {
		cmd := rig.Command(t, args...)
		cmd.Dir, cmd.Env = only, append(cmd.Env, "TAKEAWAY_CACHE="+cache)
		rig.Run(t, cmd)
		programs, _ := filepath.Glob(filepath.Join(cache, "build", "*.ok"))
		return len(programs)
	}
	if built, run := programsAfter("lab", "--prebuild", "."), programsAfter("export", "--to", "notebook", "-o", "run", "03-halving.ipynb"); built == 0 || run != built {
		t.Errorf("%d programs were built beforehand, and %d more for the run", built, run-built)
	}
}

// TestLabMakesAPrivateJupyterLab downloads some hundreds of megabytes, so it runs only on request.
func TestLabMakesAPrivateJupyterLab(t *testing.T) {
	tool := os.Getenv("TAKEAWAY_TEST_INSTALLER")
	if tool == "" {
		t.Skip("set TAKEAWAY_TEST_INSTALLER to micromamba, mamba, conda, uv or python3")
	}
	cache, path := t.TempDir(), pathWith(t, "go", "sh", "bash", tool)
	for _, first := range []bool{true, false} {
		cmd := rig.Command(t)
		cmd.Env = append(cmd.Env, "TAKEAWAY_CACHE="+cache, path)
		lab := rig.StartLabWith(t, cmd, "lessons")
		if strings.Contains(lab.Output(), "Making a private one with "+tool) != first {
			t.Errorf("first start: %v", first)
		}
		write(t, lab.Dir, "a.ipynb", notebook(code("%%\nfmt.Println(6 * 7000)")))
		page := lab.Open(t, "a.ipynb")
		page.RunAll()
		wantText(t, page.Outputs(), "42000")
		lab.Interrupt()
	}
}

func TestABusyPort(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	wantFailure(t, rig.Command(t, "lab", "--port", port), 1, "port "+port+" is in use")
}

func TestNoJupyterAndNoWayToGetIt(t *testing.T) {
	cmd := rig.Command(t, "lab", "--port", "0")
	cmd.Env = append(cmd.Env, pathWith(t, "go"), "TAKEAWAY_CACHE="+t.TempDir())
	wantFailure(t, cmd, 1, "no JupyterLab on PATH", "Install JupyterLab", "takeaway export")
}

func TestAMissingOrOldGo(t *testing.T) {
	old := t.TempDir()
	script := "#!/bin/sh\n" + `"` + resolve(t, "go") + `" "$@" | ` + resolve(t, "sed") + ` 's/go1\.[0-9][0-9.]*/go1.19.4/g'` + "\n"
	if err := os.WriteFile(filepath.Join(old, "go"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{pathWith(t): "go.dev", "PATH=" + old: "1.19.4"} {
		for _, args := range [][]string{{"lab", "--port", "0"}, {"export"}} {
			cmd := rig.Command(t, args...)
			cmd.Env = append(cmd.Env, path)
			wantFailure(t, cmd, 1, "Go", want)
		}
	}
}

func TestAReadOnlyFolder(t *testing.T) {
	dir := publicDir(t)
	binary := write(t, dir, "takeaway", read(t, rig.Binary(t)))
	if err := errors.Join(os.Chmod(binary, 0o755), os.Chmod(dir, 0o555)); err != nil {
		t.Fatal(err)
	}
	defer os.Chmod(dir, 0o755)
	for line, want := range map[string]string{
		"lab --port 0":       "cannot keep the lessons in lessons",
		"lab . --port 0":     "cannot keep the lessons in .",
		"export":             "cannot write to the folder reports",
		"export -o .":        "cannot write to the folder .",
		"install --prefix .": "cannot install the kernel",
	} {
		cmd := rig.Program(t, binary, strings.Fields(line)...)
		cmd.Dir = dir
		if os.Geteuid() == 0 { // to whom nothing is read-only
			const nobody = 65534
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		wantFailure(t, cmd, 1, want, "permission denied")
	}
}
