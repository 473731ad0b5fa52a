package lab

import (
	"context"
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"time"
)

// grace is how long a program has to stop. Jupyter gives each kernel five seconds.
const grace = 15 * time.Second

// groupCommand prepares a program that runs in a process group of its own. The
// terminal's Ctrl-C then reaches only us, and Jupyter does not answer it with a
// question. When ctx ends, the program is asked to stop, and later made to.
func groupCommand(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	stopWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	cmd.WaitDelay = grace
	return cmd
}

// Background starts a program in a session of its own, unheard. The function returned stops it and waits for its end.
func Background(ctx context.Context, name string, args ...string) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	cmd := groupCommand(ctx, name, args...)
	cmd.SysProcAttr.Setsid, cmd.SysProcAttr.Setpgid = true, false
	var running sync.WaitGroup
	running.Go(func() { _ = runGroup(cmd) })
	return func() {
		cancel()
		running.Wait()
	}
}

// runGroup runs a groupCommand, and then kills what is left of its group.
func runGroup(cmd *exec.Cmd) error {
	runtime.LockOSThread() // to stopWithParent, the parent is the thread
	defer runtime.UnlockOSThread()
	if err := cmd.Start(); err != nil {
		return err
	}
	defer syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	return cmd.Wait()
}
