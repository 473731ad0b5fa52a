package wire

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"net"
)

// Limits on one incoming message. A peer that passes them is disconnected.
const (
	MaxMessage = 64 << 20
	maxFrames  = 1024
	// maxControl bounds ZeroMQ's own commands, subscriptions and heartbeats.
	maxControl = 64 << 10
)

// A guard is a connection that follows ZMTP's framing as it is read, and fails
// at the header of a frame that is too large. zmq4 would allocate whatever
// length the header claims.
type guard struct {
	net.Conn
	in    *bufio.Reader
	limit uint64 // on a message

	left          uint64 // of the greeting or the current frame, with its header
	bytes, frames uint64 // of the current message
}

func newGuard(conn net.Conn, limit uint64) *guard {
	const greeting = 64
	return &guard{Conn: conn, in: bufio.NewReader(conn), limit: limit, left: greeting}
}

func (g *guard) Read(b []byte) (int, error) {
	if g.left == 0 {
		if err := g.admitFrame(); err != nil {
			return 0, err
		}
	}
	n, err := g.in.Read(b[:min(uint64(len(b)), g.left)])
	g.left -= uint64(n)
	return n, err
}

func (g *guard) admitFrame() error {
	const more, long, command = 1, 2, 4 // a frame's flags
	header, err := g.in.Peek(2)
	if err != nil {
		return err
	}
	flags, size := header[0], uint64(header[1])
	if flags&long != 0 {
		if header, err = g.in.Peek(9); err != nil {
			return err
		}
		size = binary.BigEndian.Uint64(header[1:])
	}
	if size > g.limit-g.bytes || flags&command != 0 && size > maxControl || g.frames == maxFrames {
		return &limitError{g.limit}
	}
	g.left, g.bytes, g.frames = uint64(len(header))+size, g.bytes+size, g.frames+1
	if flags&more == 0 {
		g.bytes, g.frames = 0, 0
	}
	return nil
}

type limitError struct{ limit uint64 }

func (e *limitError) Error() string {
	return fmt.Sprintf("a message is over the limit of %d bytes or %d frames", e.limit, maxFrames)
}
