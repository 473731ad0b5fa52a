// Package lab puts the lessons in a user's folder and runs JupyterLab on them.
package lab

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/cache/cachedir"
	"github.com/takeaway/takeaway/kernel/internal/jupyter/kernelspec"
	"github.com/takeaway/takeaway/kernel/internal/lab/extension"
)

// lessonKernel is the name of the kernel that the lessons ask for.
const lessonKernel = "gonb"

// Options say how to run JupyterLab.
type Options struct {
	Dir       string   // the absolute path of the folder that it shows
	Open      string   // a notebook in Dir to begin with, or ""
	Port      int      // from ReservePort
	NoBrowser bool     // only print the address
	Flags     []string // the user's own, which win over ours
	Kernel    string   // the path of this command
	Out, Log  io.Writer
}

// Serve runs JupyterLab until it is shut down or ctx ends. It prints the address on o.Out.
func (j Jupyter) Serve(ctx context.Context, o Options) error {
	parent, err := cachedir.Dir("lab")
	if err != nil {
		return err
	}
	// All that this run adds to Jupyter is in one private folder, so the user's own Jupyter never sees it.
	private, err := os.MkdirTemp(parent, "run-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(private)
	if err := configure(private, o.Kernel); err != nil {
		return err
	}
	cmd := j.command(ctx, o.flags()...)
	cmd.Stdout, cmd.Stderr = o.Log, o.Log
	cmd.Env = append(cmd.Env, prepend("JUPYTER_PATH", private), prepend("JUPYTER_CONFIG_PATH", private), "JUPYTER_RUNTIME_DIR="+private)

	ended := make(chan error)
	go func() { ended <- runGroup(cmd) }()
	poll := time.NewTicker(100 * time.Millisecond)
	defer poll.Stop()
	for {
		select {
		case <-poll.C:
			if address := listening(private); address != nil {
				poll.Stop()
				address.Path += o.page()
				fmt.Fprintf(o.Out, "\nJupyterLab is running on %s. Ctrl-C stops it.\n\n    %s\n\n", o.Dir, address)
				fmt.Fprintln(o.Out, `If a tab from an earlier start says "Forbidden", open this new address once, and that tab works again.`)
			}
		case err := <-ended:
			if err != nil && ctx.Err() == nil {
				return fmt.Errorf("%s stopped: %w", j.program, err)
			}
			return nil
		}
	}
}

// page returns the first page's path below the server's address.
func (o Options) page() string {
	if o.Open == "" {
		return "lab"
	}
	return "lab/tree/" + o.Open
}

// flags returns JupyterLab's arguments. It refuses an option given twice, so ours give way to the user's.
func (o Options) flags() []string {
	var flags []string
	add := func(value string, spellings ...string) {
		given := func(flag string) bool {
			name, _, _ := strings.Cut(flag, "=")
			return slices.Contains(spellings, strings.TrimLeft(name, "-"))
		}
		if !slices.ContainsFunc(o.Flags, given) {
			flags = append(flags, "--"+spellings[0]+"="+value)
		}
	}
	add(loopback, "ServerApp.ip", "ip")
	add(strconv.Itoa(o.Port), "ServerApp.port", "port")
	add(o.Dir, "ServerApp.root_dir", "notebook-dir")
	add("/"+o.page(), "LabApp.default_url")
	add("True", "LabApp.expose_app_in_browser", "expose-app-in-browser") // by which a question saves its answer in the notebook
	for _, app := range []string{"ServerApp", "LabApp"} {                // even their warnings are routine, and would bury the address
		add("ERROR", app+".log_level", "Application.log_level", "log-level", "debug")
	}
	if os.Geteuid() == 0 {
		add("True", "ServerApp.allow_root", "allow-root")
	}
	if o.NoBrowser {
		add("False", "ServerApp.open_browser", "no-browser")
	}
	return append(flags, o.Flags...)
}

// configure fills a folder that comes first on Jupyter's data and configuration paths.
func configure(dir, kernel string) error {
	kernelDir, err := kernelspec.Dir(dir, lessonKernel)
	if err != nil {
		return err
	}
	if err := kernelspec.Write(kernelDir, kernel); err != nil {
		return err
	}
	if err := extension.Write(dir); err != nil {
		return err
	}
	token := make([]byte, 24)
	rand.Read(token)
	type section = map[string]any
	server := section{
		// Here, and not in a flag, other users of the machine cannot read the token.
		"IdentityProvider":     section{"token": hex.EncodeToString(token)},
		"MappingKernelManager": section{"default_kernel_name": lessonKernel},
		"LabApp":               section{"check_for_updates_class": "jupyterlab.NeverCheckForUpdate", "extension_manager": "readonly"},
	}
	settings := section{"@jupyterlab/apputils-extension:notification": section{"fetchNews": "false"}}
	for name, content := range map[string]section{
		"jupyter_server_config.json":               server,
		"jupyter_lab_config.json":                  server,
		"labconfig/default_setting_overrides.json": settings,
	} {
		data, err := json.Marshal(content)
		if err != nil {
			return err
		}
		if err := kernelspec.Publish(filepath.Join(dir, name), data, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// listening returns the address, with its token, of the server that has the given
// runtime folder. It returns nil until that server takes connections.
func listening(runtimeDir string) *url.URL {
	entries, _ := os.ReadDir(runtimeDir)
	for _, entry := range entries {
		if ok, _ := filepath.Match("jpserver-*.json", entry.Name()); !ok {
			continue
		}
		var info struct{ URL, Token string }
		data, err := os.ReadFile(filepath.Join(runtimeDir, entry.Name()))
		if err != nil || json.Unmarshal(data, &info) != nil {
			continue
		}
		address, err := url.Parse(info.URL)
		if err != nil {
			continue
		}
		if address.Hostname() == loopback {
			connection, err := net.Dial("tcp", address.Host)
			if err != nil {
				continue
			}
			connection.Close()
		}
		if info.Token != "" {
			address.RawQuery = url.Values{"token": {info.Token}}.Encode()
		}
		return address
	}
	return nil
}
