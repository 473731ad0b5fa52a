package process

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// threadFiles returns the content of the named file of each thread of pid.
func threadFiles(pid int, name string) []string {
	tasks := fmt.Sprintf("/proc/%d/task", pid)
	threads, _ := os.ReadDir(tasks)
	var texts []string
	for _, thread := range threads {
		if text, err := os.ReadFile(filepath.Join(tasks, thread.Name(), name)); err == nil {
			texts = append(texts, string(text))
		}
	}
	return texts
}

// descendants lists the children of pid, their children, and so on.
func descendants(pid int) []int {
	family := []int{pid}
	for i := 0; i < len(family); i++ {
		for field := range strings.FieldsSeq(strings.Join(threadFiles(family[i], "children"), " ")) {
			if child, err := strconv.Atoi(field); err == nil {
				family = append(family, child)
			}
		}
	}
	return family[1:]
}

// marked lists the processes whose environment holds marker.
func marked(marker string) []int {
	entries, _ := os.ReadDir("/proc")
	var pids []int
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if env, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); bytes.Contains(env, []byte(marker)) {
			pids = append(pids, pid)
		}
	}
	return pids
}

// reading reports whether pid or a descendant is blocked reading from pipe.
func reading(pid int, pipe os.FileInfo) bool {
	isPipe := func(pid, fd int) bool {
		file, err := os.Stat(fmt.Sprintf("/proc/%d/fd/%d", pid, fd))
		return err == nil && os.SameFile(file, pipe)
	}
	for _, pid := range append(descendants(pid), pid) {
		calls := threadFiles(pid, "syscall")
		for _, call := range calls {
			var number, fd int
			if n, _ := fmt.Sscanf(call, "%d %v", &number, &fd); n == 2 && number == syscall.SYS_READ && isPipe(pid, fd) {
				return true
			}
		}
		// Hardened systems hide the call, but still say where a thread sleeps.
		if len(calls) == 0 && isPipe(pid, 0) && strings.Contains(strings.Join(threadFiles(pid, "wchan"), " "), "pipe_read") {
			return true
		}
	}
	return false
}
