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
	"strings"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/cache/cachedir"
)

const requirement = "jupyterlab>=4,<5"

// routes lists the ways to install JupyterLab into env, best first. Each is a
// list of commands, and is open if its first program is on PATH.
func routes(env string) [][][]string {
	conda := func(program string) [][]string {
		return [][]string{{program, "create", "--yes", "--prefix", env, "--override-channels", "--channel", "conda-forge", requirement}}
	}
	python := filepath.Join(env, "bin", "python")
	return [][][]string{
		conda("micromamba"),
		conda("mamba"),
		conda("conda"),
		{{"uv", "venv", "--no-project", env}, {"uv", "pip", "install", "--python", python, requirement}},
		{{"python3", "-m", "venv", env}, {python, "-m", "pip", "install", requirement}},
	}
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
			return jupyter, ctx.Err()
		}
		fmt.Fprintf(log, "The private JupyterLab in %s no longer starts.\n", env)
	}
	fmt.Fprintln(log, "There is no JupyterLab on PATH.")
	var failed []string
	for _, route := range routes(env) {
		tool := route[0][0]
		if _, err := exec.LookPath(tool); err != nil {
			continue
		}
		fmt.Fprintf(log, "Making a private one with %s, in %s. This happens once, and takes a few minutes.\n", tool, env)
		err := os.RemoveAll(env)
		if err == nil {
			err = runAll(ctx, route, log)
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
