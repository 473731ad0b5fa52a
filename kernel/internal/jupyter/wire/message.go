// Package wire carries signed Jupyter messages over ZeroMQ.
package wire

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"
)

// Version is the version of Jupyter's protocol that is spoken.
const Version = "5.3"

var delimiter = []byte("<IDS|MSG>")

// A Header is the part of a message's header that a kernel reads.
type Header struct {
	ID       string `json:"msg_id"`
	Type     string `json:"msg_type"`
	Session  string `json:"session"`
	Username string `json:"username"`
	Date     string `json:"date"`
	Version  string `json:"version"`
}

// A Message is one received message.
type Message struct {
	Header   Header
	ParentID string
	CellID   string // of an execute request from a notebook's editor
	Content  json.RawMessage

	route     [][]byte // the frames before the delimiter, which a reply repeats
	rawHeader []byte   // which a reply quotes whole
}

// A Codec signs and checks the messages of one kernel. It is safe for concurrent use.
type Codec struct {
	key     []byte
	session string

	mu          sync.Mutex
	seen, older map[[16]byte]struct{} // signatures, against replays
}

// remembered is the least number of recent messages whose replay is refused.
const remembered = 1 << 17

// NewCodec returns a Codec for a key. An empty key turns signing off.
func NewCodec(key string) *Codec {
	return &Codec{key: []byte(key), session: rand.Text(), seen: make(map[[16]byte]struct{})}
}

func (c *Codec) sign(parts [][]byte) []byte {
	if len(c.key) == 0 {
		return nil
	}
	mac := hmac.New(sha256.New, c.key)
	for _, part := range parts {
		mac.Write(part)
	}
	return mac.Sum(nil)
}

// Decode checks and parses a message's frames. Nothing is parsed before the
// signature is found good.
func (c *Codec) Decode(frames [][]byte) (*Message, error) {
	at := slices.IndexFunc(frames, func(frame []byte) bool { return bytes.Equal(frame, delimiter) })
	if at < 0 || len(frames) < at+6 {
		return nil, errors.New("it lacks the delimiter or one of the five frames after it")
	}
	parts := frames[at+2 : at+6]
	if want := c.sign(parts); want != nil {
		if !hmac.Equal(frames[at+1], hex.AppendEncode(nil, want)) {
			return nil, errors.New("its signature is wrong")
		}
		if !c.firstSight([16]byte(want)) {
			return nil, errors.New("it is a replay")
		}
	}
	m := &Message{Content: parts[3], route: frames[:at], rawHeader: parts[0]}
	var parent struct {
		ID string `json:"msg_id"`
	}
	var content struct{}
	if err := errors.Join(json.Unmarshal(parts[0], &m.Header), json.Unmarshal(parts[1], &parent), json.Unmarshal(parts[3], &content)); err != nil {
		return nil, fmt.Errorf("it is not valid JSON: %w", err)
	}
	var metadata struct{ CellID string }
	_ = json.Unmarshal(parts[2], &metadata) // it is free in form
	if m.ParentID, m.CellID = parent.ID, metadata.CellID; m.Header.Type == "" {
		return nil, errors.New("its header has no msg_type")
	}
	return m, nil
}

func (c *Codec) firstSight(signature [16]byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	_, recent := c.seen[signature]
	if _, old := c.older[signature]; recent || old {
		return false
	}
	if len(c.seen) == remembered {
		c.seen, c.older = make(map[[16]byte]struct{}), c.seen
	}
	c.seen[signature] = struct{}{}
	return true
}

// Reply returns the frames of a message to the sender of parent, and its ID.
func (c *Codec) Reply(parent *Message, msgType string, content any) (frames [][]byte, id string) {
	return c.encode(parent.route, parent, msgType, content)
}

// Broadcast returns the frames of an IOPub message. Its parent may be nil.
func (c *Codec) Broadcast(parent *Message, msgType string, content any) [][]byte {
	frames, _ := c.encode([][]byte{[]byte("kernel." + c.session + "." + msgType)}, parent, msgType, content)
	return frames
}

func (c *Codec) encode(route [][]byte, parent *Message, msgType string, content any) ([][]byte, string) {
	header := Header{ID: rand.Text(), Type: msgType, Session: c.session, Username: "kernel",
		Date: time.Now().UTC().Format("2006-01-02T15:04:05.000000Z"), Version: Version}
	parts := [][]byte{marshal(header), []byte("{}"), []byte("{}"), marshal(content)}
	if parent != nil {
		parts[1] = parent.rawHeader
	}
	if msgType == "comm_open" { // the kernel opens only widgets, whose protocol has a version of its own
		parts[2] = []byte(`{"version":"2.1.0"}`)
	}
	return slices.Concat(route, [][]byte{delimiter, hex.AppendEncode(nil, c.sign(parts))}, parts), header.ID
}

// marshal panics for what JSON cannot hold: contents are the kernel's own making.
func marshal(v any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}
