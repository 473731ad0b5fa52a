package engine

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/report"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

// A page is the output.Sink that draws a cell's outputs as a report shows them.
type page struct {
	*Engine
	inPage   map[string]bool
	count    int            // of outputs
	stream   string         // the name of the last, if it is printed text
	text     string         // and its text
	displays map[string]int // the index of the output with each ID
}

func newPage(e *Engine, inPage []string) *page {
	p := &page{Engine: e, inPage: map[string]bool{}, displays: map[string]int{}}
	for _, key := range inPage {
		p.inPage[key] = true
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
	index := p.displays[d.ID]
	if !d.Update {
		index = p.add()
		p.displays[d.ID] = index
	}
	p.draw(index, &ipynb.Output{Type: ipynb.Display, Data: d.Data, Metadata: d.Metadata})
}

func (p *page) fail(e *traceback.Error) {
	p.draw(p.add(), &ipynb.Output{Type: ipynb.Error, Name: e.Name, Text: e.Value, Traceback: e.Traceback})
}

func (p *page) draw(index int, o *ipynb.Output) {
	var drawn strings.Builder
	warn := func(message string) {
		fmt.Fprintf(&drawn, `<pre class="report-stderr">%s</pre>`, html.EscapeString(message))
	}
	rendered, err := report.Outputs([]*ipynb.Output{o}, p.inPage, report.Options{
		Libraries: func() (report.Libraries, error) { return p, nil },
		Warn:      warn,
	})
	if err != nil {
		warn(err.Error())
	}
	for _, piece := range rendered {
		drawn.WriteString(string(piece))
	}
	p.browser.Draw(index, drawn.String())
}

// Gzipped returns a browser library from the folder.
func (p *page) Gzipped(name string) ([]byte, error) { return p.browser.Read(p.catalog.Libraries[name]) }

// ReadFile is Gzipped, unpacked.
func (p *page) ReadFile(name string) ([]byte, error) {
	packed, err := p.Gzipped(name)
	if err != nil {
		return nil, err
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}
