package wire

import (
	"bytes"
	"log"
	"slices"
	"sync"

	"github.com/go-zeromq/zmq4"
)

// maxQueued is how many bytes may wait for one peer. One that falls further
// behind is disconnected. It is above all that one cell may show.
const maxQueued = 128 << 20

// A Peer is one connection to a Socket. Sending to it never blocks.
type Peer struct {
	Identity string
	conn     *zmq4.Conn

	mu      sync.Mutex
	changed sync.Cond
	queue   [][][]byte // the first is being written
	queued  int
	closed  bool
	topics  [][]byte
}

func newPeer(conn *zmq4.Conn) *Peer {
	p := &Peer{Identity: conn.Peer.Meta["Identity"], conn: conn}
	p.changed.L = &p.mu
	go p.write()
	return p
}

func sizeOf(frames [][]byte) (size int) {
	const overhead = 32
	for _, frame := range frames {
		size += len(frame) + overhead
	}
	return size
}

// Send queues a message, and reports whether the peer is still connected.
func (p *Peer) Send(frames [][]byte) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return false
	}
	if p.queued += sizeOf(frames); p.queued > maxQueued {
		log.Printf("disconnected a client that has left %d MiB unread", maxQueued>>20)
		p.closeLocked()
		return false
	}
	p.queue = append(p.queue, frames)
	p.changed.Broadcast()
	return true
}

func (p *Peer) write() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.closed {
		if len(p.queue) == 0 {
			p.changed.Wait()
			continue
		}
		frames := p.queue[0]
		p.mu.Unlock()
		err := p.conn.SendMsg(zmq4.NewMsgFrom(frames...))
		p.mu.Lock()
		if err != nil || p.closed {
			p.closeLocked()
			return
		}
		p.queue[0], p.queue, p.queued = nil, p.queue[1:], p.queued-sizeOf(frames)
		p.changed.Broadcast()
	}
}

// flush waits until all is written, or the peer is closed.
func (p *Peer) flush() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.queue) > 0 {
		p.changed.Wait()
	}
}

func (p *Peer) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closeLocked()
}

func (p *Peer) closeLocked() {
	p.closed, p.queue = true, nil
	p.conn.Close()
	p.changed.Broadcast()
}

// subscribe obeys a subscriber's frame, and reports whether it added a topic.
func (p *Peer) subscribe(frame []byte) bool {
	const mostTopics = 64
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(frame) == 0 {
		return false
	}
	p.topics = slices.DeleteFunc(p.topics, func(topic []byte) bool { return bytes.Equal(topic, frame[1:]) })
	if frame[0] != 1 || len(p.topics) == mostTopics {
		return false
	}
	p.topics = append(p.topics, frame[1:])
	return true
}

// Publish sends a message if the peer has subscribed to its topic.
func (p *Peer) Publish(frames [][]byte) {
	p.mu.Lock()
	wanted := slices.ContainsFunc(p.topics, func(topic []byte) bool { return bytes.HasPrefix(frames[0], topic) })
	p.mu.Unlock()
	if wanted {
		p.Send(frames)
	}
}
