//go:build js

package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"html"
	"io"
	"regexp"
	"strings"
	"syscall/js"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/report"
	"github.com/takeaway/takeaway/kernel/internal/host/browser"
	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

// tell calls a method of the page's, in web/machine.js. It waits, so that a flood of output cannot run ahead of the page.
func tell(method string, args ...any) js.Value {
	answer, _ := browser.Await(context.Background(), js.Global().Call("takeawayPage", append([]any{method}, args...)...)) // the page's own faults are not the cell's
	return answer
}

// silence is the session.Sink of a cell whose outputs nobody sees.
type silence struct{}

func (silence) Stream(name, text string)                            {}
func (silence) Display(output.Display)                              {}
func (silence) Input(context.Context, string, bool) (string, error) { return "", io.EOF }

// A page is the session.Sink that draws a cell's outputs as a report shows them.
type page struct {
	silence
	libraries
	key      string
	shared   map[string]bool // the scripts that figures share, and the page has already
	count    int             // of outputs
	stream   string          // the name of the last, if it is printed text
	text     string          // and its text
	displays map[string]int  // the index of the output with each ID
}

func newPage(key string, l libraries) *page {
	p := &page{libraries: l, key: key, shared: map[string]bool{}, displays: map[string]int{}}
	for _, name := range browser.Strings(tell("shared")) {
		p.shared[name] = true
	}
	return p
}

// add returns the index of a new output.
func (p *page) add() int {
	p.count, p.stream, p.text = p.count+1, "", ""
	return p.count - 1
}

func (p *page) Stream(name, text string) {
	if name != p.stream {
		p.add()
	}
	p.stream, p.text = name, p.text+text
	p.draw(p.count-1, &ipynb.Output{Type: ipynb.Stream, Name: name, Text: p.text})
}

func (p *page) Display(d output.Display) {
	if description := d.Data[pipe.ControlMIME]; description != nil {
		tell("control", p.key, browser.Object(description))
		return
	}
	index := p.displays[d.ID]
	if !d.Update {
		index = p.add()
		p.displays[d.ID] = index
	}
	p.draw(index, &ipynb.Output{Type: ipynb.Display, Data: d.Data, Metadata: d.Metadata})
}

var hiddenCell = regexp.MustCompile(`\bcell 0\b`)

func (p *page) fail(e *traceback.Error) {
	text := hiddenCell.ReplaceAllString(strings.Join(e.Traceback, "\n"), "a hidden cell")
	p.draw(p.add(), &ipynb.Output{Type: ipynb.Error, Name: e.Name, Traceback: []string{text}})
}

func (p *page) draw(index int, o *ipynb.Output) {
	var drawn strings.Builder
	warn := func(message string) {
		fmt.Fprintf(&drawn, `<pre class="report-stderr">%s</pre>`, html.EscapeString(strings.TrimPrefix(message, "cell 0: ")))
	}
	rendered, err := report.Outputs([]*ipynb.Output{o}, p.shared, report.Options{
		Libraries: func() (report.Libraries, error) { return p.libraries, nil },
		Warn:      warn,
	})
	if err != nil {
		warn(err.Error())
	}
	for _, piece := range rendered {
		drawn.WriteString(string(piece))
	}
	tell("draw", p.key, index, drawn.String())
}

// libraries gives the part that holds each browser library.
type libraries map[string]string

func (l libraries) Gzipped(name string) ([]byte, error) { return browser.Read(l[name]) }

func (l libraries) ReadFile(name string) ([]byte, error) {
	packed, err := l.Gzipped(name)
	if err != nil {
		return nil, err
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
