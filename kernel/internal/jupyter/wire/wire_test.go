package wire

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-zeromq/zmq4"
)

func signed(c *Codec, header, parent, content []byte) [][]byte {
	parts := [][]byte{header, parent, []byte("{}"), content}
	return append([][]byte{[]byte("route"), delimiter, hex.AppendEncode(nil, c.sign(parts))}, parts...)
}

func TestDecodeRefuses(t *testing.T) {
	c := NewCodec("key")
	message := func(c *Codec, content string) [][]byte {
		return signed(c, []byte(`{"msg_type":"a_request"}`), []byte("{}"), []byte(content))
	}
	good := message(c, `{"n":1}`)
	if _, err := c.Decode(good); err != nil {
		t.Fatal(err)
	}
	shouted := slices.Clone(good)
	shouted[2] = bytes.ToUpper(good[2])
	for i, test := range []struct {
		frames [][]byte
		want   string
	}{
		{good, "replay"}, {good[1:], "replay"}, {shouted, "signature"}, {good[:6], "lacks"}, {nil, "lacks"},
		{message(NewCodec("other"), "{}"), "signature"}, {message(NewCodec(""), "{}"), "signature"},
		{message(c, `{"code": `), "JSON"}, {message(c, `[]`), "JSON"},
	} {
		if _, err := c.Decode(test.frames); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("message %d gave %v, want an error with %q", i, err, test.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"msg_id":"1","msg_type":"execute_request"}`), []byte(`{}`), []byte(`{"code":"1"}`))
	f.Add([]byte(`{"msg_type":7}`), []byte(`null`), []byte(`{`))
	f.Fuzz(func(t *testing.T, header, parent, content []byte) {
		c := NewCodec("key")
		if _, err := c.Decode(bytes.Split(header, []byte{0})); err == nil {
			t.Fatal("an unsigned message was taken")
		}
		m, err := c.Decode(signed(c, header, parent, content))
		if err != nil {
			return
		}
		frames, _ := c.Reply(m, "a_reply", m.Content)
		if reply, err := NewCodec("key").Decode(frames); err != nil || reply.ParentID != m.Header.ID || string(frames[0]) != "route" {
			t.Fatalf("the reply decodes as %+v, %v", reply, err)
		}
	})
}

// scripted is a connection whose peer says fixed bytes.
type scripted struct {
	net.Conn
	io.Reader
}

func (s scripted) Read(b []byte) (int, error) { return s.Reader.Read(b) }
func (scripted) Write(b []byte) (int, error)  { return len(b), nil }

var opening = slices.Concat([]byte("\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL"), make([]byte, 48),
	[]byte("\x04\x1c\x05READY\x0bSocket-Type\x00\x00\x00\x06DEALER"))

// receive reads messages from frames to their end, and returns the largest's size.
func receive(t *testing.T, frames []byte, limit uint64) (largest int, err error) {
	conn, err := zmq4.Open(newGuard(scripted{Reader: bytes.NewReader(slices.Concat(opening, frames))}, limit), nullSecurity{}, zmq4.Router, nil, true, nil)
	if err != nil {
		t.Fatal(err)
	}
	for err == nil {
		var m zmq4.Msg
		m, err = conn.RecvMsg()
		largest = max(largest, len(m.Bytes()))
	}
	return largest, err
}

func TestGuardRefusesAtTheHeader(t *testing.T) {
	for name, frames := range map[string]string{
		"an exabyte":      "\x02\x10\x00\x00\x00\x00\x00\x00\x00",
		"two large parts": "\x01\x3c" + strings.Repeat("x", 60) + "\x00\x3c",
		"endless parts":   strings.Repeat("\x01\x00", maxFrames+1),
	} {
		if _, err := receive(t, []byte(frames), 100); !errors.As(err, new(*limitError)) {
			t.Errorf("%s gave %v", name, err)
		}
	}
	if size, err := receive(t, []byte(strings.Repeat("\x00\x64"+strings.Repeat("x", 100), 3)), 100); size != 100 || !errors.Is(err, io.EOF) {
		t.Errorf("messages at the limit gave %d, %v", size, err)
	}
}

func FuzzFrames(f *testing.F) {
	f.Add([]byte("\x01\x01a\x00\x02bc"))
	f.Add([]byte("\x06\x00\x00\x00\x00\x00\x00\x00\x05\x04PING"))
	f.Fuzz(func(t *testing.T, frames []byte) {
		if size, _ := receive(t, frames, 100); size > 100 {
			t.Fatalf("a message of %d bytes passed", size)
		}
	})
}

func TestAStalledPeerIsDropped(t *testing.T) {
	ours, theirs := net.Pipe()
	go func() { // it shakes hands, and then reads no more
		go theirs.Write(opening)
		io.ReadFull(theirs, make([]byte, 66))
		theirs.Read(make([]byte, 255))
	}()
	conn, err := zmq4.Open(ours, nullSecurity{}, zmq4.Router, nil, true, nil)
	if err != nil {
		t.Fatal(err)
	}
	peer, megabyte, sent := newPeer(conn), [][]byte{make([]byte, 1<<20)}, 0
	for sent < 1000 && peer.Send(megabyte) {
		sent++
	}
	if want := maxQueued>>20 - 1; sent != want {
		t.Errorf("%d messages were queued, want %d", sent, want)
	}
}

func TestBadConnectionFilesAreExplained(t *testing.T) {
	for content, want := range map[string]string{
		"":                    "not a Jupyter connection file",
		"{}":                  "five ports",
		`{"transport":"udp"}`: "udp",
		`{"key":"k","signature_scheme":"hmac-md5"}`: "hmac-md5",
	} {
		path := filepath.Join(t.TempDir(), "kernel.json")
		os.WriteFile(path, []byte(content), 0o600)
		if _, err := ReadConnection(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", content, err, want)
		}
	}
}
