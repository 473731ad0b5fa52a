package commandtest

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// hubConfig is that of docs/class.md, but for its addresses and the way of logging in.
const hubConfig = `
c.JupyterHub.bind_url = "http://127.0.0.1:%d"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:%d"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:%d"
c.JupyterHub.authenticator_class = "shared-password"
c.SharedPasswordAuthenticator.user_password = %q
c.Authenticator.allowed_users = {%q, %q}
c.Spawner.environment = {"JUPYTER_PATH": %q, "GOPROXY": %q}
c.Spawner.args = ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
c.Spawner.http_timeout = 120
`

// TestAClassUnderJupyterHub adds two accounts to the machine, and removes them. So it runs only in CI or on request.
func TestAClassUnderJupyterHub(t *testing.T) {
	if os.Getenv("CI") != "true" && os.Getenv("TAKEAWAY_TEST_HUB") != "true" {
		t.Skip("adds accounts to this machine; TAKEAWAY_TEST_HUB=true allows that")
	}
	if runtime.GOOS != "linux" || os.Geteuid() != 0 {
		rig.Missing(t, "root on Linux")
	}
	rig.NeedProgram(t, "jupyterhub")
	rig.NeedJupyter(t)
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)

	shared := publicDir(t)
	rig.Run(t, rig.Program(t, "sh", "-c", `umask 077; exec "$0" install --prefix "$1" --name gonb`, rig.Binary(t), shared))
	skeleton := t.TempDir()
	rig.Run(t, rig.Command(t, "export", "--to", "notebook", "--no-execute", "-o", filepath.Join(skeleton, "lessons")))
	write(t, skeleton, "who.ipynb", notebook(code("%%\nfmt.Println(\"uid\", os.Getuid(), wythoff.Partner(100))"), chart("Squares")))
	modules := filepath.Join(shared, "modules")
	if err := os.CopyFS(filepath.Join(modules, "github.com/go-echarts"), os.DirFS(filepath.Join(downloads(t), "github.com/go-echarts"))); err != nil {
		t.Fatal(err)
	}
	students := []*user.User{addAccount(t, "a", shared, skeleton), addAccount(t, "b", shared, skeleton)}

	port, password := freePort(t), rand.Text()
	cmd := rig.Program(t, "jupyterhub")
	write(t, cmd.Dir, "jupyterhub_config.py", fmt.Sprintf(hubConfig, port, freePort(t), freePort(t), password,
		students[0].Username, students[1].Username, filepath.Join(shared, "share", "jupyter"), "file://"+modules))
	rig.Start(t, cmd).Await("JupyterHub is now running")

	var pages []rig.Notebook
	for _, student := range students {
		page := rig.Open(t, fmt.Sprintf("http://127.0.0.1:%d/hub/login?next=/hub/user-redirect/lab/tree/who.ipynb", port))
		page.MustElement("#username_input").MustInput(student.Username)
		page.MustElement("#password_input").MustInput(password)
		page.MustElement("#login_submit").MustClick()
		page.MustElement(".jp-Notebook")
		pages = append(pages, rig.Notebook{Page: page})
	}
	for i, student := range students {
		page := pages[i]
		page.AwaitKernel()
		page.RunAll()
		wantText(t, page.Outputs(), "uid "+student.Uid+" 162")
		page.MustElement(drawnChart)
		if outside := page.Outside(); len(outside) > 0 {
			t.Errorf("the page asked for %q", outside)
		}
		for _, file := range []string{"lessons/01-wythoff.ipynb", ".cache/takeaway/assets"} {
			info, err := os.Stat(filepath.Join(student.HomeDir, file))
			if err != nil || strconv.Itoa(int(info.Sys().(*syscall.Stat_t).Uid)) != student.Uid {
				t.Errorf("%s has no %s of their own (%v)", student.Username, file, err)
			}
		}
	}
}

// addAccount adds a user, with no password and a home in dir, until the test ends.
func addAccount(t *testing.T, suffix, dir, skeleton string) *user.User {
	t.Helper()
	name := fmt.Sprintf("takeaway-test-%d-%s", os.Getpid(), suffix)
	userdel := rig.NeedProgram(t, "userdel")
	rig.Run(t, rig.Program(t, rig.NeedProgram(t, "useradd"), "--create-home", "--base-dir", dir, "--skel", skeleton, name))
	t.Cleanup(func() {
		if out, err := exec.Command(userdel, "--force", name).CombinedOutput(); err != nil {
			t.Errorf("removing the account %s: %v\n%s", name, err, out)
		}
	})
	account, err := user.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return account
}

func freePort(t *testing.T) int {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}
