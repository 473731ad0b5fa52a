package server

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"

	"github.com/takeaway/takeaway/kernel/internal/host/native"
	"github.com/takeaway/takeaway/kernel/internal/jupyter/wire"
)

// patience bounds every wait, so that a hang fails one test.
const patience = 5 * time.Minute

// commandVariable names a built command to be the kernel in place of the test program. The two have different libraries, and so share no program.
const commandVariable = "TAKEAWAY_TEST_COMMAND"

// TestMain lets the test program serve as a kernel, so that tests can signal and kill one.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "kernel" {
		if err := Run(context.Background(), os.Args[2], native.Config{Files: os.DirFS(os.Args[3]), Version: "test"}); err != nil {
			log.Fatal(err)
		}
		return
	}
	os.Exit(m.Run())
}

// A kernel is a kernel's process and its first client.
type kernel struct {
	*client
	wire.Connection
	cmd      *exec.Cmd
	dir, tmp string
	ended    chan struct{}
}

// startKernel starts a kernel on Unix sockets, which no other test can take.
func startKernel(t testing.TB, env ...string) *kernel {
	sockets, err := os.MkdirTemp("", "k") // a socket's path must be short
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(sockets) })
	return startOn(t, wire.Connection{Transport: "ipc", IP: sockets + "/k", Key: "key", Shell: 1, Control: 2, Stdin: 3, IOPub: 4, Heartbeat: 5}, env)
}

func startOn(t testing.TB, connection wire.Connection, env []string) *kernel {
	k := &kernel{Connection: connection, dir: t.TempDir(), tmp: t.TempDir(), ended: make(chan struct{})}
	file := filepath.Join(t.TempDir(), "kernel-abc.json")
	data, _ := json.Marshal(connection)
	self, _ := os.Executable()
	root, _ := filepath.Abs("../../../..")
	k.cmd = exec.Command(self, "kernel", file, root)
	if command := os.Getenv(commandVariable); command != "" {
		k.cmd = exec.Command(command, "kernel", "-f", file)
	}
	k.cmd.Dir, k.cmd.Env = k.dir, append(append(os.Environ(), "GOPROXY=off", "TMPDIR="+k.tmp), env...)
	k.cmd.Stderr = t.Output()
	if err := os.WriteFile(file, data, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := k.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		k.cmd.Wait()
		close(k.ended)
	}()
	t.Cleanup(func() {
		k.cmd.Process.Signal(syscall.SIGTERM)
		<-k.ended
	})
	k.client = k.connect(t, "first")
	return k
}

// dial opens a bare connection to one of the kernel's ports.
func (k *kernel) dial(t testing.TB, port int) (conn net.Conn) {
	eventually(t, "the kernel listens", func() bool {
		if k.Transport == "ipc" {
			conn, _ = net.Dial("unix", fmt.Sprintf("%s-%d", k.IP, port))
		} else {
			conn, _ = net.Dial("tcp", net.JoinHostPort(k.IP, fmt.Sprint(port)))
		}
		return conn != nil
	})
	t.Cleanup(func() { conn.Close() })
	return conn
}

// socket connects one of zmq4's own sockets to a port.
func (k *kernel) socket(t testing.TB, open func(context.Context, ...zmq4.Option) zmq4.Socket, port int, identity string) zmq4.Socket {
	k.dial(t, port).Close()
	s := open(context.Background(), zmq4.WithID([]byte(identity)), zmq4.WithLogger(log.New(io.Discard, "", 0)))
	address := fmt.Sprintf("tcp://%s:%d", k.IP, port)
	if k.Transport == "ipc" {
		address = fmt.Sprintf("ipc://%s-%d", k.IP, port)
	}
	if s.Type() == zmq4.Sub {
		s.SetOption(zmq4.OptionSubscribe, "")
	}
	if err := s.Dial(address); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened that " + what)
		}
	}
}

// A client is a front end.
type client struct {
	t                            testing.TB
	codec                        *wire.Codec
	shell, control, stdin, iopub channel
	greeting                     message
}

type channel struct {
	zmq4.Socket
	inbox chan message
}

type message struct {
	kind, parent string
	content      map[string]any
}

func (k *kernel) connect(t testing.TB, identity string) *client {
	c := &client{t: t, codec: wire.NewCodec(k.Key)}
	listen := func(s zmq4.Socket) channel {
		ch, codec := channel{s, make(chan message, 10_000)}, wire.NewCodec(k.Key)
		go func() {
			for frames, err := s.Recv(); err == nil; frames, err = s.Recv() {
				if m, err := codec.Decode(frames.Frames); err == nil {
					received := message{kind: m.Header.Type, parent: m.ParentID}
					json.Unmarshal(m.Content, &received.content)
					ch.inbox <- received
				}
			}
		}()
		return ch
	}
	c.shell, c.control = listen(k.socket(t, zmq4.NewDealer, k.Shell, identity)), listen(k.socket(t, zmq4.NewDealer, k.Control, identity))
	c.stdin, c.iopub = listen(k.socket(t, zmq4.NewDealer, k.Stdin, identity)), listen(k.socket(t, zmq4.NewSub, k.IOPub, identity))
	c.greeting = c.next(c.iopub, "")
	return c
}

func framesOf(codec *wire.Codec, kind string, c content) (frames [][]byte, id string) {
	frames = codec.Broadcast(nil, kind, c)[1:]
	var header wire.Header
	json.Unmarshal(frames[2], &header)
	return frames, header.ID
}

func (c *client) send(ch channel, kind string, fields content) string {
	frames, id := framesOf(c.codec, kind, fields)
	if err := ch.Send(zmq4.NewMsgFrom(frames...)); err != nil {
		c.t.Fatal(err)
	}
	return id
}

// next returns the channel's next message about a request, or about anything.
func (c *client) next(ch channel, id string) message {
	c.t.Helper()
	for deadline := time.After(patience); ; {
		select {
		case m := <-ch.inbox:
			if id == "" || m.parent == id {
				return m
			}
		case <-deadline:
			c.t.Fatal("the kernel does not answer")
		}
	}
}

func (c *client) ask(kind string, fields content) map[string]any {
	c.t.Helper()
	return c.next(c.shell, c.send(c.shell, kind, fields)).content
}

func (c *client) execute(code string) string {
	return c.send(c.shell, "execute_request", content{"code": code})
}

// An outcome is all that one request gave.
type outcome struct {
	reply map[string]any
	kinds []string // of its IOPub messages
	text  string
}

func (c *client) finish(id string) (o outcome) {
	c.t.Helper()
	for m := c.next(c.iopub, id); m.content["execution_state"] != "idle"; m = c.next(c.iopub, id) {
		o.kinds = append(o.kinds, m.kind)
		for _, field := range []string{"text", "evalue"} {
			if text, ok := m.content[field].(string); ok {
				o.text += text
			}
		}
	}
	o.reply = c.next(c.shell, id).content
	return o
}

// run runs a cell that must succeed, and returns its text.
func (c *client) run(code string) string {
	c.t.Helper()
	o := c.finish(c.execute(code))
	if o.reply["status"] != "ok" {
		c.t.Fatalf("%s\ngave %v", code, o.reply)
	}
	return o.text
}

func (c *client) works() {
	c.t.Helper()
	if got := c.run("!echo alive"); got != "alive\n" {
		c.t.Errorf("the next cell gave %q", got)
	}
}

// begin starts a cell that prints process ids on a line, and returns them.
func (c *client) begin(code string) (id string, pids []string) {
	c.t.Helper()
	id = c.execute(code)
	for line := ""; ; {
		m := c.next(c.iopub, id)
		if m.kind == "error" || m.content["execution_state"] == "idle" {
			c.t.Fatalf("the cell ended early: %v", m)
		}
		text, _ := m.content["text"].(string)
		if line += text; strings.HasSuffix(line, "\n") {
			return id, strings.Fields(line)
		}
	}
}

// running reports whether a process is alive, and not just unreaped.
func running(pid string) bool {
	if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil {
		return !strings.Contains(string(stat), ") Z ")
	}
	var n int
	fmt.Sscan(pid, &n)
	return syscall.Kill(n, 0) == nil
}

func awaitGone(t testing.TB, pids []string) {
	t.Helper()
	for _, pid := range pids {
		eventually(t, "process "+pid+" ended", func() bool { return !running(pid) })
	}
}
