package engine

import (
	"context"
	"fmt"
	"io"
	"maps"

	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

// Past these a cell's program is ended, so that the page lives on.
const (
	maxMemory   = 1 << 30
	maxText     = 1 << 20
	maxDisplays = 1000
)

// reserve costs nothing until the program touches it.
const reserve = 256 << 20

// limits gives the words for each reason to end a program.
var limits = map[string]string{
	"memory":   fmt.Sprintf("the program ran out of memory: a browser gives a cell %d GiB", maxMemory>>30),
	"text":     fmt.Sprintf("the program was ended, for it printed more than the %d MiB that a browser allows a cell", maxText>>20),
	"displays": fmt.Sprintf("the program was ended, for it showed more than the %d displays that a browser allows a cell", maxDisplays),
	"stack":    "stack overflow: the calls are nested too deeply for a browser. Does a recursion never end?",
	"input":    "the program asked for input, which a page cannot give: put the value in the code",
}

// runProgram runs a cell's program to its end.
func (x *execution) runProgram(ctx context.Context, program File, args []string, env map[string]string) error {
	c := Command{Args: append([]string{"notebook"}, args...), MaxMemory: maxMemory, Reserve: reserve, MaxText: maxText, Env: map[string]string{
		"GOMEMLIMIT": fmt.Sprint(maxMemory * 3 / 4), // so that garbage alone never ends it
	}}
	maps.Copy(c.Env, env)
	c.Env[pipe.Env], c.Env[pipe.BackEnv], c.Env["TAKEAWAY_KERNEL"] = "/dev/display", "/dev/reply", "1"
	x.browser.Phase("Running")
	x.browser.Start(c, program)
	defer x.browser.Stop()
	defer context.AfterFunc(ctx, x.browser.Stop)()

	p := &process{browser: x.browser, out: x.out.CatchCrash(), ids: map[string]bool{}}
	defer p.out.Release()
	if err := pipe.Serve(p, p, p.show, func(pipe.InputRequest) { p.exit = &Exit{Limit: "input"} }); err != nil {
		return err
	}
	if p.exit.Limit != "" {
		return traceback.InCell("BrowserLimit", x.number, limits[p.exit.Limit])
	}
	if p.exit.Status == 0 {
		return nil
	}
	status := fmt.Sprint("exit status ", p.exit.Status)
	if report := p.out.Report(); report != "" {
		return x.cells.Crash(report, status)
	}
	return traceback.InCell("ExitError", x.number, "the program ended with "+status)
}

// A process is the kernel's end of a running program's two pipes.
type process struct {
	browser  Browser
	out      *output.CrashCatcher
	events   []Event // taken from the browser, and not yet handled
	exit     *Exit
	displays int
	ids      map[string]bool
}

// Read reads the display pipe. On the way it passes on printed text, which so keeps its place among the displays.
func (p *process) Read(into []byte) (n int, err error) {
	for n == 0 && err == nil {
		switch {
		case p.exit != nil:
			return 0, io.EOF
		case len(p.events) == 0:
			p.events, err = p.browser.Take()
		case p.events[0].Stream == "display" && len(p.events[0].Bytes) > 0:
			n = copy(into, p.events[0].Bytes)
			p.events[0].Bytes = p.events[0].Bytes[n:]
		default:
			if e := p.events[0]; len(e.Bytes) > 0 {
				p.out.Print(e.Stream, e.Bytes)
			}
			p.exit, p.events = p.events[0].Exit, p.events[1:]
		}
	}
	return n, err
}

// Write acknowledges a display.
func (p *process) Write(data []byte) (int, error) {
	p.out.Sync()
	p.browser.Reply(data)
	return len(data), nil
}

func (p *process) show(r pipe.Record) {
	if r.DisplayID == "" || !p.ids[r.DisplayID] {
		p.displays, p.ids[r.DisplayID] = p.displays+1, true
	}
	if p.displays > maxDisplays {
		p.exit = &Exit{Limit: "displays"}
		return
	}
	p.out.Show(r)
}
