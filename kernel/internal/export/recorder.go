package export

import (
	"context"
	"io"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
)

// A recorder is the session.Sink that keeps outputs as JupyterLab would save them.
type recorder struct {
	cell     *ipynb.Cell                // that is running
	outputs  []*ipynb.Output            // of the running cell
	stream   string                     // the name of the stream that text belongs to
	text     strings.Builder            // printed since the last of outputs
	displays map[string][]*ipynb.Output // by ID, from earlier cells too
}

func newRecorder() *recorder { return &recorder{displays: make(map[string][]*ipynb.Output)} }

func (r *recorder) Stream(name, text string) {
	if name != r.stream {
		r.flush()
		r.stream = name
	}
	r.text.WriteString(text)
}

func (r *recorder) Display(d output.Display) {
	for _, output := range r.displays[d.ID] {
		output.Data, output.Metadata, output.Updater = d.Data, d.Metadata, r.cell
	}
	if d.Update {
		return
	}
	r.flush()
	output := &ipynb.Output{Type: ipynb.Display, Data: d.Data, Metadata: d.Metadata}
	if d.Result {
		output.Type = ipynb.Result
	}
	r.outputs = append(r.outputs, output)
	if d.ID != "" {
		r.displays[d.ID] = append(r.displays[d.ID], output)
	}
}

// Input has nobody to ask.
func (r *recorder) Input(context.Context, string, bool) (string, error) { return "", io.EOF }

// take returns the outputs since the last call.
func (r *recorder) take() []*ipynb.Output {
	r.flush()
	outputs := r.outputs
	r.outputs = nil
	return outputs
}

func (r *recorder) flush() {
	if r.text.Len() > 0 {
		r.outputs = append(r.outputs, &ipynb.Output{Type: ipynb.Stream, Name: r.stream, Text: r.text.String()})
		r.text.Reset()
	}
}
