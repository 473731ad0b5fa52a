package process

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// grace is how long an interrupted child may take to end by itself.
const grace = 2 * time.Second

// A Command is a program to start.
type Command struct {
	Name string // a path, or a name to look up in Env's PATH
	Args []string
	Dir  string
	Env  []string // the whole environment; a later entry wins
}

// Getenv returns the value that env gives to name.
func Getenv(env []string, name string) string {
	for _, entry := range slices.Backward(env) {
		if key, value, _ := strings.Cut(entry, "="); key == name {
			return value
		}
	}
	return ""
}

// Path returns the file that the command would run. Unlike exec.LookPath it
// obeys the command's own PATH, which a notebook may have changed.
func (c Command) Path() (string, error) {
	if strings.Contains(c.Name, "/") {
		return c.Name, nil
	}
	for _, dir := range filepath.SplitList(Getenv(c.Env, "PATH")) {
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(c.Dir, dir)
		}
		if path, err := exec.LookPath(filepath.Join(dir, c.Name)); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%q is not on the PATH", c.Name)
}

// Output runs a tool and returns what it wrote. Cancelling ctx stops it.
func (k *Keeper) Output(ctx context.Context, c Command) (stdout, stderr []byte, err error) {
	var out, errs bytes.Buffer
	wait, err := k.start(ctx, c, func(cmd *exec.Cmd) { cmd.Stdout, cmd.Stderr = &out, &errs })
	if err == nil {
		err = wait()
	}
	return out.Bytes(), errs.Bytes(), err
}

// start starts c in a session of its own, so that it has no terminal to wait on
// and can be signalled with its children. wait gives the cause of ctx's end if
// that stopped the child, and otherwise what exec.Cmd.Wait gives.
func (k *Keeper) start(ctx context.Context, c Command, connect func(*exec.Cmd)) (wait func() error, err error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	path, err := c.Path()
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(c.Dir); err != nil {
		return nil, fmt.Errorf("the working folder is gone, so choose another with %%cd: %w", err)
	}
	marker := k.nextMarker()
	cmd := &exec.Cmd{
		Path:        path,
		Args:        append([]string{c.Name}, c.Args...),
		Dir:         c.Dir,
		Env:         append(slices.Clip(c.Env), "PWD="+c.Dir, marker),
		SysProcAttr: &syscall.SysProcAttr{Setsid: !yielding, Setpgid: yielding},
		WaitDelay:   10 * time.Second, // for a grandchild that holds a pipe open
	}
	connect(cmd)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	pid := cmd.Process.Pid
	k.watch(pid)
	return func() error {
		defer k.release(pid)
		ended := make(chan error, 1)
		go func() { ended <- cmd.Wait() }()
		select {
		case err := <-ended:
			if err == exec.ErrWaitDelay {
				return nil
			}
			return err
		case <-ctx.Done():
			stop(pid, marker, ended)
			return context.Cause(ctx)
		}
	}, nil
}

// stop interrupts a child, and then kills whatever is left of its family.
func stop(pid int, marker string, ended <-chan error) {
	family := descendants(pid) // once the child ends they have another parent
	_ = syscall.Kill(-pid, syscall.SIGINT)
	select {
	case <-ended:
	case <-time.After(grace):
		family = append(family, descendants(pid)...)
		kill(-pid)
		<-ended
	}
	kill(-pid)
	kill(family...)
	kill(marked(marker)...)
}
