// Package output gathers what a cell writes and displays into few messages of valid
// text, within limits. It knows no processes, files or sockets.
package output

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

// Limits on one cell's output. Past them the program goes on, unheard.
const (
	// MaxText stays below the 3 MB that Jupyter's server lets through in a burst.
	MaxText         = 2 << 20
	KeptTail        = 4 << 10 // of each stream, shown after a cut
	MaxDisplays     = 10_000
	maxDisplayBytes = 64 << 20
	// OrderedMessages is how many messages keep the exact order of the two
	// streams. Jupyter's server drops output past 3,000 messages in a burst.
	OrderedMessages = 2_000
	// gather is how long output waits for more to join it.
	gather = 40 * time.Millisecond
)

// A Sink takes a cell's output.
type Sink interface {
	// Stream adds valid UTF-8 to the stream "stdout" or "stderr".
	Stream(name, text string)
	// Display shows rich output.
	Display(d Display)
}

// A Display is rich output.
type Display struct {
	Data, Metadata map[string]any // ready for JSON, with images in base64
	ID             string
	Update         bool // it replaces the earlier displays with this ID
	Result         bool // it is the value of the cell's final expression
}

// An Outlet takes the output of one run of one cell. It is safe for concurrent use.
type Outlet struct {
	mu     sync.Mutex
	sink   Sink
	reword func(string) string
	known  map[string]bool // display IDs

	pending  []chunk
	updates  map[string]Display        // the latest of each ID
	stopped  map[string]map[string]any // by ID, the data that ends a display of work under way
	timer    *time.Timer
	messages int
	partial  map[string][]byte // of each stream, a character cut short by a write
	tail     map[string][]byte // of each stream, the end of what is over the limit

	text, displays, displayBytes int

	copy    io.WriteCloser // for %capture
	copyErr error
}

type chunk struct {
	stream string
	text   []byte
}

// New returns an outlet that passes all text through reword. It adds to known the
// IDs of its displays, so that a later cell's outlet can update them.
func New(sink Sink, reword func(string) string, known map[string]bool) *Outlet {
	return &Outlet{sink: sink, reword: reword, known: known,
		updates: make(map[string]Display), stopped: make(map[string]map[string]any),
		partial: make(map[string][]byte), tail: make(map[string][]byte)}
}

// Print takes what a child has written.
func (o *Outlet) Print(stream string, text []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.capture(text)
	room := max(MaxText-o.text, 0)
	wasCut := o.text > MaxText
	o.text += len(text)
	shown := append(o.partial[stream], text[:min(room, len(text))]...)
	whole := wholeCharacters(shown)
	o.add(stream, shown[:whole])
	o.partial[stream] = shown[whole:]
	if len(text) <= room {
		return
	}
	if !wasCut {
		o.flushLocked()
		o.add("stderr", fmt.Appendf(nil, "\n[Output is truncated here, at the limit of %d MiB a cell. The program goes on: interrupt the kernel to stop it.]\n", MaxText>>20))
	}
	tail := slices.Concat(o.tail[stream], o.partial[stream], text[room:])
	o.tail[stream], o.partial[stream] = tail[max(len(tail)-KeptTail, 0):], nil
}

// wholeCharacters returns the length of text without an unfinished last character.
func wholeCharacters(text []byte) int {
	for i := len(text) - 1; i >= max(len(text)-utf8.UTFMax+1, 0); i-- {
		if utf8.RuneStart(text[i]) {
			if !utf8.FullRune(text[i:]) {
				return i
			}
			break
		}
	}
	return len(text)
}

// Notes returns a writer for the kernel's own messages, which are never cut.
func (o *Outlet) Notes(stream string) io.Writer { return noteWriter{o, stream} }

type noteWriter struct {
	o      *Outlet
	stream string
}

func (w noteWriter) Write(text []byte) (int, error) {
	w.o.mu.Lock()
	defer w.o.mu.Unlock()
	w.o.add(w.stream, text)
	return len(text), nil
}

func (o *Outlet) add(stream string, text []byte) {
	if len(text) == 0 {
		return
	}
	i := len(o.pending) - 1
	if o.messages > OrderedMessages && i > 0 && o.pending[i].stream != stream {
		i--
	}
	if i < 0 || o.pending[i].stream != stream {
		o.pending, i = append(o.pending, chunk{stream: stream}), len(o.pending)
		o.messages++
	}
	o.pending[i].text = append(o.pending[i].text, text...)
	o.schedule()
}

func (o *Outlet) schedule() {
	if o.timer == nil {
		o.timer = time.AfterFunc(gather, o.Flush)
	}
}

// Flush sends what is waiting.
func (o *Outlet) Flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flushLocked()
}

// Sync sends the updates that are waiting, so that no later one can take their place unseen.
func (o *Outlet) Sync() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.updates) > 0 {
		o.flushLocked()
	}
}

func (o *Outlet) flushLocked() {
	if o.timer != nil {
		o.timer.Stop()
		o.timer = nil
	}
	for _, c := range o.pending {
		o.sink.Stream(c.stream, o.reword(strings.ToValidUTF8(string(c.text), "\uFFFD")))
	}
	for _, id := range slices.Sorted(maps.Keys(o.updates)) {
		o.sink.Display(o.updates[id])
	}
	o.pending = nil
	clear(o.updates)
}

// Show takes a child's display.
func (o *Outlet) Show(r pipe.Record) {
	d := Display{Data: make(map[string]any), Metadata: r.Metadata, ID: r.DisplayID, Result: r.Metadata[pipe.ResultKey] == true}
	delete(d.Metadata, pipe.ResultKey)
	for mime, value := range r.Data {
		if raw, ok := value.([]byte); ok && (strings.HasPrefix(mime, "text/") || mime == "image/svg+xml") {
			value = string(raw)
		} else if ok {
			value = base64.StdEncoding.EncodeToString(raw)
		}
		d.Data[mime] = value
	}
	stopped := make(map[string]any)
	for key, value := range d.Metadata {
		if mime, ok := strings.CutPrefix(key, pipe.StoppedKey); ok {
			stopped[mime] = value
			delete(d.Metadata, key)
		}
	}
	o.Display(d)
	o.mu.Lock()
	defer o.mu.Unlock()
	if delete(o.stopped, d.ID); len(stopped) > 0 && o.known[d.ID] {
		o.stopped[d.ID] = stopped
	}
}

// Display shows d, or updates the displays that have its ID.
func (o *Outlet) Display(d Display) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.copy != nil { // a chart is too large to convert for nothing
		o.capture([]byte(richestText(d)))
	}
	size, err := sizeOf(d)
	if err != nil {
		o.add("stderr", fmt.Appendf(nil, "[A display was dropped: %v]\n", err))
		return
	}
	if d.Update = d.ID != "" && o.known[d.ID]; d.Update {
		o.updates[d.ID] = d
		o.schedule()
		return
	}
	over := func() bool { return o.displays > MaxDisplays || o.displayBytes > maxDisplayBytes }
	if over() {
		return
	}
	if o.displays, o.displayBytes = o.displays+1, o.displayBytes+size; over() {
		o.add("stderr", fmt.Appendf(nil, "[Displays are dropped from here, at the limit of %d displays or %d MiB a cell.]\n", MaxDisplays, maxDisplayBytes>>20))
		return
	}
	if d.ID != "" {
		o.known[d.ID] = true
	}
	o.flushLocked()
	o.sink.Display(d)
}

// richestText returns the form of a display that %capture copies.
func richestText(d Display) string {
	for _, mime := range []string{"text/html", "text/markdown", "text/plain"} {
		if text, ok := d.Data[mime].(string); ok {
			return text
		}
	}
	return ""
}

// sizeOf measures a display, and fails if JSON cannot hold it.
func sizeOf(d Display) (size int, err error) {
	for _, value := range append(slices.Collect(maps.Values(d.Data)), d.Metadata) {
		if text, ok := value.(string); ok {
			size += len(text)
			continue
		}
		encoded, err := json.Marshal(value)
		if err != nil {
			return 0, err
		}
		size += len(encoded)
	}
	return size, nil
}

// CopyTo copies the output from now on, uncut, to a file that the outlet closes.
func (o *Outlet) CopyTo(file io.WriteCloser) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.copy != nil {
		return errors.Join(errors.New("a cell can have only one %capture line"), file.Close())
	}
	o.copy = file
	return nil
}

func (o *Outlet) capture(text []byte) {
	if o.copy != nil && o.copyErr == nil {
		_, o.copyErr = o.copy.Write(text)
	}
}

// Close sends all that is left.
func (o *Outlet) Close() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.text > MaxText {
		o.flushLocked()
		o.add("stderr", fmt.Appendf(nil, "[The cell printed %d bytes in all. They end with:]\n", o.text))
	}
	for _, stream := range []string{"stdout", "stderr"} {
		tail := o.tail[stream]
		if _, lines, ok := bytes.Cut(tail, []byte("\n")); ok && len(tail) == KeptTail && len(lines) > 0 {
			tail = lines
		}
		o.add(stream, slices.Concat(o.partial[stream], tail))
	}
	for id, data := range o.stopped {
		o.updates[id] = Display{Data: data, ID: id, Update: true}
	}
	o.flushLocked()
	if o.copy == nil {
		return nil
	}
	if err := errors.Join(o.copyErr, o.copy.Close()); err != nil {
		return fmt.Errorf("%%capture failed: %w", err)
	}
	return nil
}
