//go:build js

package browser

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall/js"

	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

// Past these a cell's program is ended, so that the page lives on.
const (
	maxMemory   = 1 << 30
	maxText     = 1 << 20
	maxDisplays = 1000
)

// limits gives the words for each reason to end a program.
var limits = map[string]string{
	"memory":   fmt.Sprintf("the program ran out of memory: a browser gives a cell %d GiB", maxMemory>>30),
	"text":     fmt.Sprintf("the program was ended, for it printed more than the %d MiB that a browser allows a cell", maxText>>20),
	"displays": fmt.Sprintf("the program was ended, for it showed more than the %d displays that a browser allows a cell", maxDisplays),
	"stack":    "stack overflow: the calls are nested too deeply for a browser. Does a recursion never end?",
	"input":    "the program asked for input, which a page cannot give: put the value in the code",
}

// A command says how to run a Go program.
type command struct {
	Args      []string          `json:"args"`
	Env       map[string]string `json:"env"`
	Dir       string            `json:"dir"`
	MaxMemory int64             `json:"maxMemory"`
	MaxText   int               `json:"maxText"` // of its two streams together
}

// Run gives the program a copy of the files, and takes in its changes when it ends. One that is stopped changes none.
func (h *Host) Run(ctx context.Context, p host.Process) error {
	o := h.outcome
	if !h.replaying {
		o.changes, o.failed = h.run(ctx, p)
	}
	if o.changes.Truthy() {
		script.Call("apply", o.changes)
	}
	return o.failed
}

func (h *Host) run(ctx context.Context, p host.Process) (changes js.Value, _ error) {
	c := command{Args: append([]string{"notebook"}, p.Args...), Dir: p.Dir, MaxMemory: maxMemory, MaxText: maxText, Env: map[string]string{
		"GOMEMLIMIT": fmt.Sprint(maxMemory * 3 / 4), // so that garbage alone never ends it
	}}
	for _, entry := range p.Env {
		name, value, _ := strings.Cut(entry, "=")
		c.Env[name] = value
	}
	c.Env[pipe.Env], c.Env[pipe.BackEnv], c.Env["ZONEINFO"], c.Env["TAKEAWAY_KERNEL"] = "/dev/display", "/dev/reply", "/zoneinfo.zip", "1"

	h.Phase("Running")
	child := &process{out: p.Out, ids: map[string]bool{}, worker: script.Call("run", Object(c), h.tools.programs[h.tools.find(p.Program)].bytes, h.zones)}
	stop := func() { child.worker.Call("stop") }
	defer stop()
	defer context.AfterFunc(ctx, stop)()
	switch err := pipe.Serve(child, child, child.show, func(pipe.InputRequest) { child.endFor("input") }); {
	case err != nil:
		return child.changes, err
	case child.limit != "":
		return child.changes, errors.New(limits[child.limit])
	case child.status != 0:
		return child.changes, &host.Exit{Status: child.status, Text: fmt.Sprint("exit status ", child.status)}
	}
	return child.changes, nil
}

// A process is the kernel's end of a running program's two pipes.
type process struct {
	worker   js.Value // what spawn in web/host.js returns
	out      host.Output
	events   []js.Value // taken from the worker, and not yet handled
	unread   []byte     // of the display pipe
	displays int
	ids      map[string]bool

	ended   bool
	status  int
	limit   string // if the browser ended it, one of the keys of limits
	changes js.Value
}

func (p *process) endFor(limit string) { p.ended, p.limit = true, limit }

// Read reads the display pipe. On the way it passes on printed text, which so keeps its place among the displays.
func (p *process) Read(into []byte) (int, error) {
	for len(p.unread) == 0 && !p.ended {
		if len(p.events) == 0 {
			taken, err := Await(context.Background(), p.worker.Call("take"))
			if err != nil {
				return 0, err
			}
			for i := range taken.Length() {
				p.events = append(p.events, taken.Index(i))
			}
		}
		e := p.events[0]
		switch p.events = p.events[1:]; text(e, "stream") {
		case "":
			p.endFor(text(e.Get("exit"), "limit"))
			p.status, p.changes = e.Get("exit").Get("status").Int(), e.Get("changes")
		case "display":
			p.unread = bytesOf(e.Get("bytes"))
		default:
			p.out.Print(text(e, "stream"), bytesOf(e.Get("bytes")))
		}
	}
	if p.ended {
		return 0, io.EOF
	}
	n := copy(into, p.unread)
	p.unread = p.unread[n:]
	return n, nil
}

// Write acknowledges a display.
func (p *process) Write(data []byte) (int, error) {
	p.out.Sync()
	p.worker.Call("send", arrayOf(data))
	return len(data), nil
}

func (p *process) show(r pipe.Record) {
	if r.DisplayID == "" || !p.ids[r.DisplayID] {
		p.displays, p.ids[r.DisplayID] = p.displays+1, true
	}
	if p.displays > maxDisplays {
		p.endFor("displays")
		return
	}
	p.out.Show(r)
}
