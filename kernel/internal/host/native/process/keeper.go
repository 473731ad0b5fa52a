// Package process runs a kernel's children: it orders their output, feeds
// their input, and sees that none of them outlives the kernel.
package process

import (
	"crypto/rand"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// markerEnv is set for every child, to "<keeper>.<child>.". Descendants inherit
// it, which betrays those that have left the child's process group.
const markerEnv = "TAKEAWAY_KERNEL"

//go:embed watchdog.sh
var watchdogScript string

// A Keeper starts children, and owns a watchdog process that ends them and
// removes a scratch folder when the Keeper is closed or its process is killed.
type Keeper struct {
	id       string
	scratch  string
	watchdog *exec.Cmd
	orders   io.WriteCloser

	mu      sync.Mutex
	started int
	groups  []int // process groups that may still have members
}

// NewKeeper starts the watchdog of the given scratch folder.
func NewKeeper(scratch string) (*Keeper, error) {
	k := &Keeper{id: rand.Text(), scratch: scratch}
	k.watchdog = exec.Command("/bin/sh", "-c", watchdogScript, "takeaway-watchdog", markerEnv+"="+k.id, scratch)
	k.watchdog.Dir = "/"
	k.watchdog.Env = []string{"LC_ALL=C", "PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	// Jupyter kills a kernel's whole process group.
	k.watchdog.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	var err error
	if k.orders, err = k.watchdog.StdinPipe(); err == nil {
		err = k.watchdog.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start the kernel's watchdog: %w", err)
	}
	return k, nil
}

// Close ends every child that still runs and removes the scratch folder.
func (k *Keeper) Close() error {
	k.orders.Close()
	if k.watchdog.Wait() != nil { // someone killed it
		k.mu.Lock()
		defer k.mu.Unlock()
		for _, group := range k.groups {
			kill(-group)
		}
		kill(marked(markerEnv + "=" + k.id)...)
	}
	return os.RemoveAll(k.scratch)
}

func (k *Keeper) nextMarker() string {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.started++
	return fmt.Sprintf("%s=%s.%d.", markerEnv, k.id, k.started)
}

func (k *Keeper) watch(group int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.groups = append(k.groups, group)
	k.report()
}

// release forgets a group once it is empty, as its number may then be reused.
func (k *Keeper) release(group int) {
	if syscall.Kill(-group, 0) == nil {
		time.AfterFunc(time.Second, func() { k.release(group) })
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.groups = slices.DeleteFunc(k.groups, func(g int) bool { return g == group })
	k.report()
}

func (k *Keeper) report() {
	fmt.Fprintln(k.orders, strings.Trim(fmt.Sprint(k.groups), "[]"))
}

func kill(pids ...int) {
	for _, pid := range pids {
		_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended already
	}
}
