// Package figure reads what the figures and questions in a notebook's outputs say of themselves.
//
// Package charts writes that as JSON in the attribute data-figure of a figure's root: inside the HTML,
// since GoNB passes on nothing beside it. All that judges an answer or gives it away is apart, in the
// root's descendants of the class takeaway-key.
package figure

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

const (
	dataAttribute = "data-figure"
	keyClass      = "takeaway-key"
	version       = 1
	maxBytes      = 48 << 20 // of a figure's data, as in package charts
)

// AnswersKey names the metadata in which a cell keeps what was entered in its boxes in JupyterLab.
const AnswersKey = "takeaway-answers"

// A Figure is a drawing, a game or a question's box.
type Figure struct {
	Version     int    `json:"version"`
	Kind        string `json:"kind"`
	ID          string `json:"id"`          // the same in every run, and owes nothing to an answer
	Description string `json:"description"` // stands in for the figure where it cannot be shown
	Box         bool   `json:"box,omitempty"`
	Question    string `json:"question,omitempty"` // all that a box asks, as plain text

	output *ipynb.Output
	index  int // among the output's figures
}

// Asks reports whether the figure is a question's box.
func (f Figure) Asks() bool { return f.Box }

// Records reports whether the figure is a box that can take an answer without its key. The earliest
// boxes cannot, and without it are only the text of their question.
func (f Figure) Records() bool { return f.Asks() && f.ID != "" }

// In returns the figures that an output shows, in order.
func In(output *ipynb.Output) []Figure {
	var figures []Figure
	for i, root := range parse(output).roots {
		f := Figure{output: output, index: i}
		if json.Unmarshal([]byte(attribute(root, dataAttribute)), &f) != nil {
			f.Version = 0 // which RemoveKeys refuses
		}
		figures = append(figures, f)
	}
	return figures
}

// Set gives the figure's root an attribute, in its output.
func (f Figure) Set(name, value string) {
	d := parse(f.output)
	setAttribute(d.roots[f.index], name, value)
	f.output.Data["text/html"] = d.source()
}

// Data returns, as JSON, what the figure is built from, and a box's key if it has one.
func (f Figure) Data() (spec, key []byte, err error) {
	root := parse(f.output).roots[f.index]
	if spec, err = dataIn(root, "takeaway-data"); err == nil {
		key, err = dataIn(root, keyClass)
	}
	return spec, key, err
}

// dataIn reads a figure's script of that class, which holds JSON: plain, or gzipped and in base64.
func dataIn(root *html.Node, class string) ([]byte, error) {
	for _, script := range withClass(root, class) {
		if script.FirstChild == nil {
			continue
		}
		switch text := script.FirstChild.Data; attribute(script, "type") {
		case "application/json":
			return []byte(text), nil
		case "application/gzip":
			unpacked, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
			if err != nil {
				return nil, err
			}
			return io.ReadAll(io.LimitReader(unpacked, maxBytes))
		}
	}
	return nil, nil
}

// RemoveKeys takes all that judges an answer or gives it away out of an output's boxes, which then only
// record. Of such an output no other form than the HTML is kept, since any might show an answer.
func RemoveKeys(output *ipynb.Output) error {
	d, figures := parse(output), In(output)
	if d.err != nil || slices.ContainsFunc(figures, func(f Figure) bool { return f.Version != version }) {
		return errors.New("its figure is damaged or comes from a newer takeaway, so an answer could stay in it; run the cell again")
	}
	if !slices.ContainsFunc(figures, Figure.Asks) {
		return nil
	}
	for _, key := range withClass(d.fragment, keyClass) {
		key.Parent.RemoveChild(key)
	}
	output.Data, output.Metadata = ipynb.Bundle{"text/html": d.source()}, nil
	return nil
}

// RemoveAnswers takes out of a notebook what was entered in its boxes.
func RemoveAnswers(notebook *ipynb.Notebook) {
	for _, cell := range notebook.Cells {
		delete(cell.Metadata(), AnswersKey)
	}
}

// A display is an output's HTML, parsed and migrated.
type display struct {
	fragment *html.Node
	roots    []*html.Node // of its figures
	migrated bool         // so it differs from the output
	err      error        // the HTML is nested too deeply to be read
}

func parse(output *ipynb.Output) (d display) {
	source, _ := output.Data.Text("text/html")
	if !strings.Contains(source, "takeaway") {
		return d
	}
	d.fragment = &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	var nodes []*html.Node
	nodes, d.err = html.ParseFragment(strings.NewReader(source), d.fragment)
	for _, node := range nodes {
		d.fragment.AppendChild(node)
	}
	for _, root := range withClass(d.fragment, "takeaway") {
		if attribute(root, "data-kind") == "" {
			continue
		}
		if attribute(root, dataAttribute) == "" {
			migrate(root)
			d.migrated = true
		}
		d.roots = append(d.roots, root)
	}
	return d
}

func (d display) source() string {
	var source strings.Builder
	for node := range d.fragment.ChildNodes() {
		html.Render(&source, node) // what was parsed can be written, and a Builder takes every write
	}
	return source.String()
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func setAttribute(node *html.Node, name, value string) {
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name })
	node.Attr = append(node.Attr, html.Attribute{Key: name, Val: value})
}

func withClass(root *html.Node, class string) []*html.Node {
	return slices.DeleteFunc(slices.Collect(root.Descendants()), func(node *html.Node) bool {
		return !slices.Contains(strings.Fields(attribute(node, "class")), class)
	})
}
