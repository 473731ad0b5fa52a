package server

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/go-zeromq/zmq4"

	"github.com/takeaway/takeaway/kernel/internal/jupyter/wire"
)

func TestOneCellOverTCP(t *testing.T) {
	var ports [5]int
	var held []net.Listener
	for i := range ports {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		ports[i], held = l.Addr().(*net.TCPAddr).Port, append(held, l)
	}
	for _, l := range held {
		l.Close()
	}
	k := startOn(t, wire.Connection{Transport: "tcp", IP: "127.0.0.1", Key: "key", Shell: ports[0], Control: ports[1], Stdin: ports[2], IOPub: ports[3], Heartbeat: ports[4]}, nil)
	if k.greeting.content["execution_state"] != "idle" {
		t.Errorf("a new subscriber first hears %v", k.greeting)
	}
	if info := k.ask("kernel_info_request", content{}); info["protocol_version"] != "5.3" || info["status"] != "ok" {
		t.Errorf("the kernel says of itself %v", info)
	}
	o := k.finish(k.execute("%%\nfmt.Print(os.Getenv(\"GONB_JUPYTER_KERNEL_ID\"))\ndisplay.Show(1)\nos.Exit(3)"))
	if !slices.Equal(o.kinds, []string{"status", "execute_input", "stream", "display_data", "error"}) ||
		o.text != "abccell 1: the program ended with exit status 3" || o.reply["status"] != "error" || o.reply["execution_count"] != 1.0 {
		t.Errorf("got %+v", o)
	}
}

func TestSilentCellsLeaveNoTrace(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	k.run("// one")
	o := k.finish(k.send(k.shell, "execute_request", content{"code": "!echo hush\n%cd nowhere", "silent": true, "store_history": true}))
	if len(o.kinds) != 1 || o.reply["status"] != "error" || k.finish(k.execute("// two")).reply["execution_count"] != 2.0 {
		t.Errorf("got %+v", o)
	}
}

func TestQueuedCellsAreAbortedAfterAnError(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	for _, stop := range []bool{true, false} {
		k.send(k.shell, "execute_request", content{"code": "!until test -f go; do sleep 0.05; done; rm go\n%cd nowhere", "stop_on_error": stop})
		queued, info := k.execute("!touch ran"), k.send(k.shell, "kernel_info_request", content{})
		k.touch("go")
		want := map[bool]string{true: "aborted", false: "ok"}[stop]
		if o := k.finish(queued); o.reply["status"] != want || k.made("ran") == stop || (o.reply["execution_count"] == nil) != stop || k.finish(info).reply["status"] != "ok" {
			t.Errorf("with stop_on_error %v the queued cell gave %v", stop, o.reply)
		}
		k.works()
	}
}

func TestInputGoesToTheClientThatAsked(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	other := k.connect(t, "second")
	id := other.send(other.shell, "execute_request", content{"code": "%with_password\n!read a; echo got $a", "allow_stdin": true})
	if prompt := other.next(other.stdin, id); prompt.kind != "input_request" || prompt.content["password"] != true {
		t.Fatalf("got %v", prompt)
	}
	k.send(k.stdin, "input_reply", content{"value": "meddling"})
	other.send(other.stdin, "input_reply", content{"value": "plum"})
	if o := other.finish(id); o.text != "got plum\n" || len(k.shell.inbox)+len(k.stdin.inbox) > 0 || k.next(k.iopub, id).kind != "status" {
		t.Errorf("got %+v", o)
	}
}

func TestBadMessagesRunNothingAndStopNothing(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	once, id := framesOf(k.codec, "execute_request", content{"code": "!echo x >> runs"})
	forged, _ := framesOf(wire.NewCodec("another key"), "execute_request", content{"code": "!echo x >> runs"})
	unknown, _ := framesOf(k.codec, "future_request", content{})
	for _, ch := range []channel{k.shell, k.control, k.stdin} {
		for _, frames := range [][][]byte{once, once, forged, unknown, {[]byte("hello")}, once[:3]} {
			ch.Send(zmq4.NewMsgFrom(frames...))
		}
		if ch == k.shell {
			k.finish(id)
		}
	}
	for kind, fields := range map[string]content{"execute_request": {"code": 7}, "complete_request": {"cursor_pos": "x"}, "history_request": {}} {
		if reply := k.ask(kind, fields); reply["status"] != "error" {
			t.Errorf("a bad %s gave %v", kind, reply)
		}
	}

	greeting := slices.Concat([]byte("\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL"), make([]byte, 48))
	for _, port := range []int{k.Shell, k.Control, k.Stdin, k.IOPub, k.Heartbeat} {
		k.dial(t, port) // and say nothing
		for _, junk := range [][]byte{
			bytes.Repeat([]byte("GET / HTTP/1.1\r\n"), 5),
			slices.Concat(greeting, []byte("\x06\x10\x00\x00\x00\x00\x00\x00\x00")),   // an exabyte
			slices.Concat(greeting, []byte("\x04\x0c\x05READY\x01a\x7f\xff\xff\xff")), // a false length
		} {
			conn := k.dial(t, port)
			conn.Write(junk)
			io.Copy(io.Discard, conn) // until the kernel hangs up
		}
	}
	if runs := k.connect(t, "second").run("!cat runs"); runs != "x\n" {
		t.Errorf("the message ran %d times", len(runs)/2)
	}
}

func TestControlAndHeartbeatAnswerWhileBusy(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	k.begin("!echo $$; sleep 600")
	info := k.send(k.control, "kernel_info_request", content{})
	if k.next(k.control, info).content["status"] != "ok" {
		t.Error("no kernel info")
	}
	for k.next(k.iopub, info).content["execution_state"] != "idle" {
	}
	if last := k.next(k.iopub, ""); last.content["execution_state"] != "busy" {
		t.Errorf("the last status heard is %v", last)
	}
	heart := k.socket(t, zmq4.NewReq, k.Heartbeat, "heart")
	heart.Send(zmq4.NewMsgString("beat"))
	if echo, err := heart.Recv(); string(echo.Bytes()) != "beat" {
		t.Errorf("the heartbeat gave %v, %v", echo, err)
	}
}

func TestAStalledSubscriberHoldsUpNobody(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	k.dial(t, k.IOPub).Write(slices.Concat([]byte("\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL"), make([]byte, 48),
		[]byte("\x04\x19\x05READY\x0bSocket-Type\x00\x00\x00\x03SUB"), []byte("\x00\x01\x01")))
	for range 16 {
		if got := len(k.run("!yes 0123456789abcde | head -c 500000")); got < 500000 {
			t.Fatalf("got %d bytes", got)
		}
	}
}

func TestHelpWhileTyping(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	for _, code := range []string{"// ripen waits.\nfunc ripen(days int) {}", "// two", "// three", "// two"} {
		k.run(code)
	}
	const before = "%%\nprintln(\"🌱🌱\", rip"
	at := len([]rune(before))
	for i, test := range []struct {
		kind   string
		fields content
		want   string
	}{
		{"complete_request", content{"code": before + ")", "cursor_pos": at}, fmt.Sprintf("cursor_end:%d cursor_start:%d matches:[ripen]", at, at-3)},
		{"complete_request", content{"code": "", "cursor_pos": 99}, "cursor_end:0"},
		{"inspect_request", content{"code": before + "en(2))", "cursor_pos": at}, "func ripen(days int)\n\nripen waits."},
		{"inspect_request", content{"code": "nothing", "cursor_pos": -1}, "found:false"},
		{"is_complete_request", content{"code": "func f() {"}, "indent:\t status:incomplete"},
		{"history_request", content{"hist_access_type": "tail", "n": 2}, "[[1 3 // three] [1 4 // two]]"},
		{"history_request", content{"hist_access_type": "range", "start": 2, "stop": 3, "output": true}, "[[1 2 [// two <nil>]]]"},
		{"history_request", content{"hist_access_type": "search", "pattern": "*t?o", "unique": true}, "history:[[1 4 // two]]"},
		{"comm_info_request", content{}, "comms:map[]"},
	} {
		if got := fmt.Sprint(k.ask(test.kind, test.fields)); !strings.Contains(got, test.want) {
			t.Errorf("request %d gave %.300q, want %q", i, got, test.want)
		}
	}
}
