package wire

import (
	"errors"
	"log"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

const (
	// handshakeTime is how long a new connection may stay silent.
	handshakeTime = 30 * time.Second
	// lingerTime is how long Close waits for peers to take what is queued.
	lingerTime = 500 * time.Millisecond
)

// A Socket is the listening end of a ZeroMQ socket. zmq4's own sockets let one
// silent or stalled peer hold up the rest, so only its framing and handshake are
// used, and each peer has goroutines and a queue of its own.
type Socket struct {
	listener net.Listener

	mu    sync.Mutex
	peers []*Peer
}

// Router serves requests. Each peer's are handled in order, on its goroutine.
func Router(l net.Listener, handle func(from *Peer, frames [][]byte)) *Socket {
	return serve(l, zmq4.Router, MaxMessage, handle)
}

// Publisher serves subscribers, and calls greet for each new subscription.
func Publisher(l net.Listener, greet func(*Peer)) *Socket {
	return serve(l, zmq4.Pub, maxControl, func(from *Peer, frames [][]byte) {
		if from.subscribe(frames[0]) {
			greet(from)
		}
	})
}

// Echo serves heartbeats.
func Echo(l net.Listener) *Socket {
	return serve(l, zmq4.Rep, maxControl, func(from *Peer, frames [][]byte) { from.Send(frames) })
}

func serve(l net.Listener, kind zmq4.SocketType, limit uint64, handle func(*Peer, [][]byte)) *Socket {
	s := &Socket{listener: l}
	go func() {
		for {
			conn, err := l.Accept()
			if errors.Is(err, net.ErrClosed) {
				return
			} else if err != nil { // such as too many open files
				time.Sleep(50 * time.Millisecond)
				continue
			}
			go s.converse(conn, kind, limit, handle)
		}
	}()
	return s
}

func (s *Socket) converse(conn net.Conn, kind zmq4.SocketType, limit uint64, handle func(*Peer, [][]byte)) {
	defer conn.Close()
	defer func() {
		if cause := recover(); cause != nil { // zmq4 trusts the lengths in a handshake
			log.Printf("disconnected a client: %v", cause)
		}
	}()
	_ = conn.SetDeadline(time.Now().Add(handshakeTime))
	z, err := zmq4.Open(newGuard(conn, limit), nullSecurity{}, kind, nil, true, nil)
	if err != nil {
		return
	}
	_ = conn.SetDeadline(time.Time{})
	peer := newPeer(z)
	s.mu.Lock()
	s.peers = append(s.peers, peer)
	s.mu.Unlock()
	defer func() {
		peer.close()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.peers = slices.DeleteFunc(s.peers, func(p *Peer) bool { return p == peer })
	}()
	for {
		msg, err := z.RecvMsg()
		if _, tooLarge := errors.AsType[*limitError](err); tooLarge {
			log.Printf("disconnected a client: %v", err)
		}
		if err != nil {
			return
		}
		if msg.Type != zmq4.CmdMsg {
			handle(peer, msg.Frames)
		}
	}
}

// Peers returns the connected peers, the latest last.
func (s *Socket) Peers() []*Peer {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.peers)
}

// Peer returns the latest peer with the given identity, or nil.
func (s *Socket) Peer(identity string) *Peer {
	for _, p := range slices.Backward(s.Peers()) {
		if p.Identity == identity {
			return p
		}
	}
	return nil
}

// Close stops listening, sends what is queued, and disconnects all peers.
func (s *Socket) Close() {
	s.listener.Close()
	var flushes sync.WaitGroup
	for _, p := range s.Peers() {
		flushes.Go(func() {
			timer := time.AfterFunc(lingerTime, p.close)
			p.flush()
			timer.Stop()
			p.close()
		})
	}
	flushes.Wait()
}
