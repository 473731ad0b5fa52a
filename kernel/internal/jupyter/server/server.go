// Package server is the Jupyter kernel: requests in, a session's work, replies out.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/host/native"
	"github.com/takeaway/takeaway/kernel/internal/jupyter/gonbpage"
	"github.com/takeaway/takeaway/kernel/internal/jupyter/widgets"
	"github.com/takeaway/takeaway/kernel/internal/jupyter/wire"
	"github.com/takeaway/takeaway/kernel/internal/session"
)

// A server is one running kernel. One goroutine serves the shell requests, in
// order; control requests, comms and heartbeats are served on their peers' goroutines.
type server struct {
	config  native.Config
	session *session.Session
	widgets *widgets.Registry
	page    *gonbpage.Link
	codec   *wire.Codec
	stop    context.CancelFunc

	shell, stdin *wire.Socket
	iopub        *publisher
	queue        *queue
	answers      chan request // input replies

	mu     sync.Mutex
	cancel context.CancelFunc // of the shell request being served

	// The shell goroutine's own.
	count   int
	history history
}

// A request is a message, and where its reply goes.
type request struct {
	*wire.Message
	from     *wire.Peer
	received time.Time
	again    *widgets.Cell // the cell that a comm's message has outdated
}

// Run serves as the kernel of a connection file until it is shut down. SIGINT
// interrupts the running cell, as Jupyter expects.
func Run(ctx context.Context, connectionFile string, c native.Config) error {
	connection, err := wire.ReadConnection(connectionFile)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	// A log line to a closed pipe must not end the kernel.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	var listeners []net.Listener
	for _, port := range []int{connection.IOPub, connection.Stdin, connection.Shell, connection.Control, connection.Heartbeat} {
		l, err := connection.Listen(port)
		if err != nil {
			return fmt.Errorf("the kernel cannot listen: %w", err)
		}
		defer l.Close()
		listeners = append(listeners, l)
	}
	c.Env = append(c.Env, jupyterEnv(connectionFile)...)
	s := &server{config: c, codec: wire.NewCodec(connection.Key), stop: stop, queue: newQueue(), answers: make(chan request, 16)}
	h, err := native.New(c)
	if err != nil {
		return err
	}
	s.session, s.widgets, s.page = session.New(h), widgets.NewRegistry(), gonbpage.New(kernelID(connectionFile))

	s.iopub = newPublisher(listeners[0], s.codec)
	s.stdin = wire.Router(listeners[1], s.decode(s.takeAnswer))
	s.shell = wire.Router(listeners[2], s.decode(s.takeShell))
	control := wire.Router(listeners[3], s.decode(func(r request) { s.serveAtOnce(r, controlHandlers[r.Header.Type]) }))
	for _, socket := range []*wire.Socket{s.iopub.Socket, s.stdin, s.shell, control, wire.Echo(listeners[4])} {
		defer socket.Close()
	}
	go s.watch(ctx, interrupts)
	for {
		r, ok := s.queue.pop(ctx)
		if !ok {
			return s.session.Close()
		}
		s.serveShell(ctx, r)
	}
}

// kernelID returns the id under which a Jupyter server knows the kernel, or "".
func kernelID(connectionFile string) string {
	if id, ok := strings.CutPrefix(strings.TrimSuffix(filepath.Base(connectionFile), ".json"), "kernel-"); ok {
		return id
	}
	return ""
}

// jupyterEnv returns GoNB's variables about the Jupyter that started the kernel.
func jupyterEnv(connectionFile string) (env []string) {
	if id := kernelID(connectionFile); id != "" {
		env = append(env, "GONB_JUPYTER_KERNEL_ID="+id)
	}
	// A server describes itself beside its kernels' connection files. Of any other parent, take the folder.
	parent := os.Getenv("JPY_PARENT_PID")
	var info struct {
		Root string `json:"root_dir"`
	}
	if data, _ := os.ReadFile(filepath.Join(filepath.Dir(connectionFile), "jpserver-"+parent+".json")); json.Unmarshal(data, &info) != nil {
		info.Root, _ = os.Readlink("/proc/" + parent + "/cwd")
	}
	if info.Root != "" {
		env = append(env, "GONB_JUPYTER_ROOT="+info.Root)
	}
	return env
}

// watch passes on interrupts, and stops the kernel if the Jupyter that started it dies.
func (s *server) watch(ctx context.Context, interrupts <-chan os.Signal) {
	parent, _ := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	direct := parent == os.Getppid()
	gone := func() bool {
		return errors.Is(syscall.Kill(parent, 0), syscall.ESRCH) || direct && os.Getppid() != parent
	}
	var ticks <-chan time.Time
	if parent > 1 && !gone() { // in a container it is not to be seen
		ticks = time.Tick(time.Second)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-interrupts:
			s.interrupt()
		case <-ticks:
			if gone() {
				s.stop()
			}
		}
	}
}

func (s *server) interrupt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cancel != nil {
		s.cancel()
	}
}

// decode passes on the messages that are signed and well formed.
func (s *server) decode(take func(request)) func(*wire.Peer, [][]byte) {
	return func(from *wire.Peer, frames [][]byte) {
		m, err := s.codec.Decode(frames)
		if err != nil {
			log.Printf("ignored a message: %v", err)
			return
		}
		take(request{Message: m, from: from, received: time.Now()})
	}
}

func (s *server) takeShell(r request) {
	if handle := commHandlers[r.Header.Type]; handle != nil {
		s.serveAtOnce(r, handle)
	} else {
		s.queue.push(r)
	}
}

// serveShell serves one request, between a busy and an idle status.
func (s *server) serveShell(ctx context.Context, r request) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.mu.Lock()
	s.cancel = cancel
	s.mu.Unlock()

	if r.Header.Type == "execute_request" {
		s.iopub.awaitSubscriber()
	}
	s.iopub.setStatus(r.Message, "busy")
	defer s.iopub.setStatus(r.Message, "idle")
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("fault in the kernel: %v\n%s", cause, debug.Stack())
			s.reply(r, failure(fmt.Errorf("fault in the kernel: %v", cause)))
		}
	}()
	if handle := shellHandlers[r.Header.Type]; handle != nil {
		s.answer(ctx, r, handle)
	} else {
		log.Printf("ignored a message of the unknown type %q", r.Header.Type)
	}
}

// serveAtOnce serves a request beside the running cell.
func (s *server) serveAtOnce(r request, handle handler) {
	s.iopub.publish(r.Message, "status", status("busy"))
	if handle != nil {
		s.answer(context.Background(), r, handle)
	}
	s.iopub.publish(r.Message, "status", status("idle"))
	s.iopub.repeatBusy()
}

func (s *server) answer(ctx context.Context, r request, handle handler) {
	reply, err := handle(s, ctx, r)
	if err != nil {
		reply = failure(err)
	}
	if reply != nil {
		s.reply(r, reply)
	}
	if r.Header.Type == "shutdown_request" {
		s.stop()
	}
}

func (s *server) reply(r request, c content) {
	if c["status"] == nil {
		c["status"] = "ok"
	}
	frames, _ := s.codec.Reply(r.Message, strings.TrimSuffix(r.Header.Type, "_request")+"_reply", c)
	if !r.from.Send(frames) && r.from.Identity != "" {
		if again := s.shell.Peer(r.from.Identity); again != nil { // it has reconnected
			again.Send(frames)
		}
	}
}
