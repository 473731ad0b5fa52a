package process

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// An arrivals tells in which order a child wrote to several pipes.
//
// Bytes in two pipes carry no order, so each stream's pipe is shrunk to a single
// packet: a second write then blocks until we have read the first. At most one
// write waits in each pipe, and an edge-triggered epoll lists pipes in the order
// in which they were written. The price is a context switch for each write.
type arrivals struct {
	epoll   int
	writers []*os.File
}

// newArrivals watches the read ends in fds. The writers are the child's ends of
// its streams. It returns nil if the system cannot tell the order.
func newArrivals(fds []int, writers ...*os.File) *arrivals {
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		return nil
	}
	a := &arrivals{epoll, writers}
	for _, fd := range fds {
		event := unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLET, Fd: int32(fd)}
		if unix.EpollCtl(epoll, unix.EPOLL_CTL_ADD, fd, &event) != nil {
			a.close()
			return nil
		}
	}
	a.shape(os.Getpagesize(), unix.O_DIRECT)
	return a
}

// shape sets the pipes' size and mode. A failure costs only exactness or speed.
func (a *arrivals) shape(size, mode int) {
	for _, w := range a.writers {
		_, _ = unix.FcntlInt(w.Fd(), unix.F_SETPIPE_SZ, size)
		if flags, err := unix.FcntlInt(w.Fd(), unix.F_GETFL, 0); err == nil {
			_, _ = unix.FcntlInt(w.Fd(), unix.F_SETFL, flags&^unix.O_DIRECT|mode)
		}
	}
}

// wait returns the pipes written since the last call, the earliest first.
func (a *arrivals) wait(timeout time.Duration) []int {
	var events [4]unix.EpollEvent
	n, _ := unix.EpollWait(a.epoll, events[:], int(timeout.Milliseconds()))
	var fds []int
	for _, event := range events[:max(n, 0)] {
		fds = append(fds, int(event.Fd))
	}
	return fds
}

// close makes the pipes ordinary again.
func (a *arrivals) close() {
	a.shape(pipeSize, 0)
	unix.Close(a.epoll)
}
