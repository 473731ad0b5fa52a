package process

import (
	"bytes"
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const (
	pipeSize = 64 << 10
	// orderedWrites is how many writes are taken in exact order. A program that
	// writes more is better served by speed.
	orderedWrites = 20_000
	// tick is how often a quiet child is looked at.
	tick = 25 * time.Millisecond
)

// A pump reads everything that a child writes, on one goroutine so that the
// order is kept. It is the io.Reader of the child's display pipe: while Read
// waits for a display it passes on the printed text that came before.
type pump struct {
	stdout, stderr, displays, ended channel

	print  func(stream string, text []byte)
	onTick func()

	arrivals *arrivals // nil once the order is no longer exact
	writes   int
	ready    []int  // pipes to read next, in order
	unread   []byte // of the display pipe
	lastTick time.Time
	finished bool
	buffer   [pipeSize]byte
}

// A channel is a pipe that we read without blocking. We hold its write end open
// too: a child's end is told by its exit, since its own children may live on.
type channel struct {
	r, w *os.File
	fd   int // of r
}

func newChannel() (channel, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return channel{}, err
	}
	return adopt(r, w)
}

func adopt(r, w *os.File) (channel, error) {
	c := channel{r, w, int(r.Fd())}
	return c, unix.SetNonblock(c.fd, true)
}

// newPump makes the pipes. The display pipe is the FIFO at the given path.
func newPump(fifo string) (*pump, error) {
	p := &pump{lastTick: time.Now()}
	var errs [4]error
	p.stdout, errs[0] = newChannel()
	p.stderr, errs[1] = newChannel()
	p.ended, errs[2] = newChannel()
	var displays *os.File
	if displays, errs[3] = openFIFO(fifo); errs[3] == nil {
		p.displays, errs[3] = adopt(displays, nil)
	}
	if err := errors.Join(errs[:]...); err != nil {
		p.close()
		return nil, err
	}
	p.arrivals = newArrivals(p.fds(), p.stdout.w, p.stderr.w)
	return p, nil
}

// openFIFO makes a FIFO and opens both its ends, so that no other open waits.
func openFIFO(path string) (*os.File, error) {
	if err := unix.Mkfifo(path, 0o600); err != nil {
		return nil, &os.PathError{Op: "mkfifo", Path: path, Err: err}
	}
	return os.OpenFile(path, os.O_RDWR, 0)
}

func (p *pump) fds() []int { return []int{p.stdout.fd, p.stderr.fd, p.displays.fd, p.ended.fd} }

// end tells the pump, from any goroutine, that the child has exited.
func (p *pump) end() { _, _ = p.ended.w.Write([]byte{0}) }

// Read gives the display pipe's bytes, and io.EOF when the child has exited and
// all that it wrote has been read.
func (p *pump) Read(b []byte) (int, error) {
	for len(p.unread) == 0 {
		if p.finished {
			return 0, io.EOF
		}
		p.step()
	}
	n := copy(b, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

// step handles the next pipe that has something to read.
func (p *pump) step() {
	if len(p.ready) == 0 {
		if time.Since(p.lastTick) >= tick {
			p.onTick()
			p.lastTick = time.Now()
		}
		p.ready = p.wait()
		return
	}
	fd := p.ready[0]
	p.ready = p.ready[1:]
	switch fd {
	case p.stdout.fd, p.stderr.fd:
		p.passOn(fd)
	case p.displays.fd:
		p.unread = append(p.unread, p.read(fd)...)
		if p.arrivals == nil {
			p.drain(p.stdout.fd, p.stderr.fd) // what was printed before the display
		}
	case p.ended.fd:
		p.finished = true
		p.drain(p.stdout.fd, p.stderr.fd)
		p.unread = append(p.unread, p.read(p.displays.fd)...)
	}
}

func (p *pump) wait() []int {
	if p.writes >= orderedWrites {
		p.giveUpOrder()
	}
	if p.arrivals != nil {
		return p.arrivals.wait(tick)
	}
	var polls []unix.PollFd
	for _, fd := range p.fds() {
		polls = append(polls, unix.PollFd{Fd: int32(fd), Events: unix.POLLIN})
	}
	_, _ = unix.Poll(polls, int(tick.Milliseconds())) // a signal only cuts the wait short
	var ready []int
	for _, poll := range polls {
		// macOS does not always poll a FIFO rightly, so it is tried on every round.
		if poll.Revents != 0 || int(poll.Fd) == p.displays.fd {
			ready = append(ready, int(poll.Fd))
		}
	}
	return ready
}

func (p *pump) giveUpOrder() {
	if p.arrivals != nil {
		p.arrivals.close()
		p.arrivals = nil
	}
}

func (p *pump) read(fd int) []byte {
	for {
		if n, err := unix.Read(fd, p.buffer[:]); err != unix.EINTR {
			return p.buffer[:max(n, 0)]
		}
	}
}

func (p *pump) passOn(fd int) bool {
	text := p.read(fd)
	if len(text) == 0 {
		return false
	}
	p.writes++
	if fd == p.stdout.fd {
		p.print("stdout", text)
		return true
	}
	if p.arrivals == nil {
		// An error must at least not overtake what was printed before it.
		text = bytes.Clone(text)
		p.drain(p.stdout.fd)
	}
	p.print("stderr", text)
	return true
}

// drain reads what streams hold now: at most a packet left from exact ordering
// and one pipeful. It does not chase a writer that goes on.
func (p *pump) drain(fds ...int) {
	for _, fd := range fds {
		if p.passOn(fd) {
			p.passOn(fd)
		}
	}
}

// close frees the pipes. Children left in the background may go on writing,
// unheard, instead of dying of SIGPIPE.
func (p *pump) close() {
	p.giveUpOrder()
	for _, file := range []*os.File{p.stdout.w, p.stderr.w, p.ended.w, p.ended.r, p.displays.r} {
		file.Close()
	}
	for _, stream := range []*os.File{p.stdout.r, p.stderr.r} {
		go func() {
			_, _ = io.Copy(io.Discard, stream)
			stream.Close()
		}()
	}
}
