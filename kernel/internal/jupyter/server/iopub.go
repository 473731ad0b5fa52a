package server

import (
	"net"
	"sync"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/jupyter/wire"
)

// startTime is how long a new kernel holds its first cell for a client that has
// yet to subscribe to the output.
const startTime = time.Second

// A publisher is the IOPub socket, and the kernel's status as it was last told.
type publisher struct {
	*wire.Socket
	codec   *wire.Codec
	started time.Time
	heard   chan struct{} // closed at the first subscription

	mu     sync.Mutex
	state  string
	parent *wire.Message
	greets int
}

func newPublisher(l net.Listener, codec *wire.Codec) *publisher {
	p := &publisher{codec: codec, started: time.Now(), heard: make(chan struct{}), state: "idle"}
	p.Socket = wire.Publisher(l, p.greet)
	return p
}

func status(state string) content { return content{"execution_state": state} }

// greet tells a new subscriber the status. A client subscribes at about the time
// of its first request, and if it missed that one's "idle" it would show the
// kernel as starting until the first cell had run.
func (p *publisher) greet(peer *wire.Peer) {
	p.mu.Lock()
	defer p.mu.Unlock()
	peer.Publish(p.codec.Broadcast(p.parent, "status", status(p.state)))
	if p.greets++; p.greets == 1 {
		close(p.heard)
	}
}

func (p *publisher) awaitSubscriber() {
	select {
	case <-p.heard:
	case <-time.After(time.Until(p.started.Add(startTime))):
	}
}

func (p *publisher) publish(parent *wire.Message, msgType string, c content) {
	frames := p.codec.Broadcast(parent, msgType, c)
	for _, peer := range p.Peers() {
		peer.Publish(frames)
	}
}

// setStatus tells of the start or the end of a shell request.
func (p *publisher) setStatus(parent *wire.Message, state string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.state, p.parent = state, parent
	p.publish(parent, "status", status(state))
}

// repeatBusy follows the "idle" of a request that was served while a cell runs, since
// front ends show the last status that they heard.
func (p *publisher) repeatBusy() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.state == "busy" {
		p.publish(nil, "status", status("busy"))
	}
}
