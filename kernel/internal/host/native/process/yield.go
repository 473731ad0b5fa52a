package process

import (
	"os"

	"golang.org/x/sys/unix"
)

// yielding is set by Yield.
var yielding bool

// Yield gives this process and its later children the lowest priority, if it leads a session of its own.
// Linux may share the processors among sessions first, whatever their processes' priorities. So the
// session is lowered too, and the children stay in it.
func Yield() {
	if session, _ := unix.Getsid(0); session == os.Getpid() {
		yielding = true
		_ = unix.Setpriority(unix.PRIO_PGRP, 0, 19) // the group's, which reaches every thread
		_ = os.WriteFile("/proc/self/autogroup", []byte("19"), 0)
	}
}
