package lab

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/cache/cachedir"
)

const (
	labRequirement     = "jupyterlab>=4,<5"
	widgetsRequirement = "jupyterlab_widgets>=3,<4" // which draws controls
)

// A route is a way to install JupyterLab. It is open if its tool is on PATH.
type route struct {
	tool   string
	conda  bool       // it makes conda's kind of environment
	create [][]string // the commands that make the environment
	add    []string   // the command that adds the widgets to it
}

// routes lists the routes to env, best first.
func routes(env string) []route {
	conda := func(tool string) route {
		command := func(verb string, requirements ...string) []string {
			return append([]string{tool, verb, "--yes", "--prefix", env, "--override-channels", "--channel", "conda-forge"}, requirements...)
		}
		return route{tool, true, [][]string{command("create", labRequirement, widgetsRequirement)}, command("install", widgetsRequirement)}
	}
	venv := func(create []string, install ...string) route {
		add := slices.Concat(install, []string{widgetsRequirement})
		return route{create[0], false, [][]string{create, slices.Concat(add, []string{labRequirement})}, add}
	}
	python := filepath.Join(env, "bin", "python")
	all := []route{
		conda("micromamba"),
		conda("mamba"),
		conda("conda"),
		venv([]string{"uv", "venv", "--no-project", env}, "uv", "pip", "install", "--python", python),
		venv([]string{"python3", "-m", "venv", env}, python, "-m", "pip", "install"),
	}
	return slices.DeleteFunc(all, func(r route) bool {
		_, err := exec.LookPath(r.tool)
		return err != nil
	})
}

const installAdvice = `Install JupyterLab so that jupyter-lab is on PATH, or one of micromamba, mamba, conda, uv,
or Python 3 with venv and pip (on Debian and Ubuntu, the package python3-venv).
"takeaway export" runs the lessons with none of these`

// A Jupyter is an installation of JupyterLab.
type Jupyter struct {
	program string
	private bool // its folder is not on PATH
}

// FindJupyter returns the JupyterLab on PATH. Failing that it returns a private
// one in the cache, which it makes if need be, with progress shown on log.
func FindJupyter(ctx context.Context, log io.Writer) (Jupyter, error) {
	if program, err := exec.LookPath("jupyter-lab"); err == nil {
		return Jupyter{program: program}, nil
	}
	home, err := cachedir.Dir("jupyterlab")
	if err != nil {
		return Jupyter{}, err
	}
	unlock, err := lock(ctx, home, func() { fmt.Fprintln(log, "Waiting for another takeaway, which is preparing JupyterLab.") })
	if err != nil {
		return Jupyter{}, err
	}
	defer unlock()

	// An environment cannot be moved, so it is made in place and marked when it is whole.
	env := filepath.Join(home, "env")
	mark := filepath.Join(env, ".complete")
	jupyter := Jupyter{program: filepath.Join(env, "bin", "jupyter-lab"), private: true}
	if exists(mark) {
		if err := jupyter.check(ctx); err == nil || ctx.Err() != nil {
			addWidgets(ctx, env, log)
			return jupyter, ctx.Err()
		}
		fmt.Fprintf(log, "The private JupyterLab in %s no longer starts.\n", env)
	}
	fmt.Fprintln(log, "There is no JupyterLab on PATH.")
	var failed []string
	for _, route := range routes(env) {
		tool := route.tool
		fmt.Fprintf(log, "Making a private one with %s, in %s. This happens once, and takes a few minutes.\n", tool, env)
		err := os.RemoveAll(env)
		if err == nil {
			err = runAll(ctx, route.create, log)
		}
		if err == nil {
			err = jupyter.check(ctx)
		}
		if err == nil {
			return jupyter, os.WriteFile(mark, nil, 0o644)
		}
		os.RemoveAll(env)
		if ctx.Err() != nil {
			return Jupyter{}, ctx.Err()
		}
		fmt.Fprintf(log, "That failed with %s: %v\n", tool, err)
		failed = append(failed, tool)
	}
	if len(failed) > 0 {
		return Jupyter{}, fmt.Errorf("cannot install JupyterLab with %s; the messages above say why, and this step needs the network.\n%s",
			strings.Join(failed, " or "), installAdvice)
	}
	return Jupyter{}, errors.New("found neither JupyterLab nor a way to install it.\n" + installAdvice)
}

// addWidgets adds the widgets to an environment that lacks them. The lessons run without, so a failure only warns.
func addWidgets(ctx context.Context, env string, log io.Writer) {
	if ctx.Err() != nil || exists(filepath.Join(env, "share", "jupyter", "labextensions", "@jupyter-widgets", "jupyterlab-manager")) {
		return
	}
	fmt.Fprintln(log, "Adding jupyterlab_widgets, which draws controls, to the private JupyterLab.")
	for _, route := range routes(env) {
		if route.conda == exists(filepath.Join(env, "conda-meta")) && (runAll(ctx, [][]string{route.add}, log) == nil || ctx.Err() != nil) {
			return
		}
	}
	fmt.Fprintln(log, "That failed, and needs the network. Until a later start can add it, controls keep their first values.")
}

// runAll runs an installer's commands, with a dot on log every few seconds. Their own
// output is long, and its advice is for other uses, so it is shown only if one fails.
func runAll(ctx context.Context, commands [][]string, log io.Writer) error {
	var chatter bytes.Buffer
	ended := make(chan error)
	go func() {
		var err error
		for i := 0; i < len(commands) && err == nil; i++ {
			cmd := groupCommand(ctx, commands[i][0], commands[i][1:]...)
			cmd.Stdout, cmd.Stderr = &chatter, &chatter
			err = runGroup(cmd)
		}
		ended <- err
	}()
	fmt.Fprint(log, "Installing ")
	for ticks := time.Tick(3 * time.Second); ; {
		select {
		case <-ticks:
			fmt.Fprint(log, ".")
		case err := <-ended:
			if err == nil {
				fmt.Fprintln(log, "done.")
			} else if fmt.Fprintln(log); ctx.Err() == nil {
				log.Write(chatter.Bytes())
			}
			return err
		}
	}
}

func (j Jupyter) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := groupCommand(ctx, j.program, args...)
	cmd.Env = os.Environ()
	if j.private { // its scripts may look for their Python on PATH
		cmd.Env = append(cmd.Env, prepend("PATH", filepath.Dir(j.program)))
	}
	return cmd
}

func (j Jupyter) check(ctx context.Context) error { return runGroup(j.command(ctx, "--version")) }

// prepend returns the environment entry that puts dir first in a list of folders.
func prepend(variable, dir string) string {
	if old := os.Getenv(variable); old != "" {
		dir += string(os.PathListSeparator) + old
	}
	return variable + "=" + dir
}
