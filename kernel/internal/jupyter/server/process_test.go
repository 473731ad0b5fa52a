package server

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// family is a cell whose program has three children: a plain one,
// one that empties its environment, and on Linux one that leaves the process group.
// They outlast the tests' patience, but do end by themselves.
func family(first string) string {
	return fmt.Sprintf(`%%%%
%s
pids := []any{os.Getpid()}
for i := range 3 {
	c := exec.Command("sleep", "600")
	c.SysProcAttr = &syscall.SysProcAttr{Setsid: i == 1 && %t}
	if i == 2 {
		c.Env = []string{}
	}
	c.Start()
	pids = append(pids, c.Process.Pid)
}
fmt.Println(pids...)
time.Sleep(600 * time.Second)`, first, runtime.GOOS == "linux")
}

func TestInterrupt(t *testing.T) {
	for name, code := range map[string]string{
		"a program and its children": family(""),
		"one that ignores it":        family("signal.Ignore(os.Interrupt)"),
		"a shell line":               "!sleep 600 & echo $$ $!; wait\n!touch ran",
		"a script":                   "%%sh\ntrap '' INT; echo $$; sleep 600",
		"an endless print loop":      "%%\nfmt.Println(os.Getpid())\ntime.Sleep(time.Second)\nfor { fmt.Println(\"again\") }",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			k := startKernel(t)
			id, pids := k.begin(code)
			for strings.Contains(code, "again") && k.next(k.iopub, id).content["name"] != "stderr" { // the notice of the cut
			}
			k.cmd.Process.Signal(os.Interrupt)
			if o := k.finish(id); o.reply["ename"] != "Interrupted" {
				t.Errorf("the reply is %v", o.reply)
			}
			awaitGone(t, pids)
			if k.works(); k.made("ran") {
				t.Error("the cell went on")
			}
		})
	}
}

func (k *kernel) made(name string) bool {
	_, err := os.Stat(filepath.Join(k.dir, name))
	return err == nil
}

func TestInterruptABuildByMessage(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	tool := filepath.Join(k.dir, "slow")
	os.WriteFile(tool, fmt.Appendf(nil, "#!/bin/sh\ncd '%s'; echo $$ > $$ && mv $$ pid\nexec sleep 600\n", k.dir), 0o755)
	id := k.execute("%goflags -toolexec=" + tool + "\nfunc never() {}")
	eventually(t, "the build started", func() bool { return k.made("pid") })
	k.next(k.control, k.send(k.control, "interrupt_request", content{}))
	if o := k.finish(id); o.reply["ename"] != "Interrupted" {
		t.Errorf("the reply is %v", o.reply)
	}
	pid, _ := os.ReadFile(filepath.Join(k.dir, "pid"))
	awaitGone(t, strings.Fields(string(pid)))
	if listing := k.run("%ls"); strings.Contains(listing, "never") {
		t.Errorf("an interrupted build was remembered: %s", listing)
	}
}

func TestInterruptWhileIdleOrPrompting(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	k.next(k.control, k.send(k.control, "interrupt_request", content{}))
	k.works()
	id := k.send(k.shell, "execute_request", content{"code": "%with_inputs\n!read a; touch ran", "allow_stdin": true})
	k.next(k.stdin, id)
	k.cmd.Process.Signal(os.Interrupt)
	if o := k.finish(id); o.reply["ename"] != "Interrupted" || k.made("ran") {
		t.Errorf("the reply is %v", o.reply)
	}
}

func TestNothingOutlivesTheKernel(t *testing.T) {
	for name, end := range map[string]func(k *kernel, jupyter *exec.Cmd){
		"shutdown": func(k *kernel, _ *exec.Cmd) {
			if reply := k.next(k.control, k.send(k.control, "shutdown_request", content{"restart": true})); reply.content["restart"] != true {
				k.t.Errorf("the reply is %v", reply)
			}
		},
		"SIGTERM":      func(k *kernel, _ *exec.Cmd) { k.cmd.Process.Signal(syscall.SIGTERM) },
		"SIGKILL":      func(k *kernel, _ *exec.Cmd) { k.cmd.Process.Kill() },
		"Jupyter dies": func(_ *kernel, jupyter *exec.Cmd) { jupyter.Process.Kill(); jupyter.Wait() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			jupyter := exec.CommandContext(t.Context(), "sleep", "600")
			if err := jupyter.Start(); err != nil {
				t.Fatal(err)
			}
			k := startKernel(t, fmt.Sprint("JPY_PARENT_PID=", jupyter.Process.Pid))
			background := strings.Fields(k.run("!sleep 600 & echo $!"))
			_, pids := k.begin(family(""))
			if !running(background[0]) {
				t.Error("a background process ended with its cell")
			}
			end(k, jupyter)
			awaitGone(t, append(append(pids, background...), fmt.Sprint(k.cmd.Process.Pid)))
			eventually(t, "the scratch folder was removed", func() bool {
				left, _ := os.ReadDir(k.tmp)
				return len(left) == 0
			})
		})
	}
}

func (k *kernel) touch(name string) {
	if err := os.WriteFile(filepath.Join(k.dir, name), nil, 0o644); err != nil {
		k.t.Fatal(err)
	}
}
