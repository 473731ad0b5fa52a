package course

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// A box is the element of a question in a cell's output, as the packages charts and ask write it.
type box struct{ *html.Node }

// checksum names the box's question, and owes nothing to its answer.
func (b box) checksum() string { return attribute(b.Node, "data-box") }

// isOld reports whether the box was saved before boxes kept their answer apart from their question.
func (b box) isOld() bool { return b.checksum() == "" }

// removeKey takes out all that judges an answer or gives it away. Of an old box, that leaves its question as text.
func (b box) removeKey() {
	if b.isOld() {
		question := b.question()
		*b.Node = html.Node{Type: html.ElementNode, Data: "p", Parent: b.Parent, PrevSibling: b.PrevSibling, NextSibling: b.NextSibling}
		b.AppendChild(&html.Node{Type: html.TextNode, Data: question})
	}
	for _, key := range withClass(b.Node, "takeaway-key") {
		key.Parent.RemoveChild(key)
	}
}

// question returns all that the box asks, as plain text.
func (b box) question() string {
	var text strings.Builder
	for _, fallback := range withClass(b.Node, "takeaway-fallback") {
		for node := range fallback.Descendants() {
			if node.Type == html.TextNode && node.Parent.DataAtom != atom.Em { // which says that scripts are needed
				text.WriteString(node.Data)
			}
		}
	}
	return strings.TrimSpace(boxNote.ReplaceAllString(text.String(), ""))
}

var boxNote = regexp.MustCompile(`\(A box that [^()]*\)\s*$`)

// A display is an output's HTML, parsed.
type display struct {
	root  *html.Node
	boxes []box
}

var boxMark = regexp.MustCompile(`data-box=|data-kind="answer"`)

func showsBox(output *ipynb.Output) bool {
	source, _ := output.Data.Text("text/html")
	return boxMark.MatchString(source)
}

func parseDisplay(output *ipynb.Output) (display, error) {
	source, _ := output.Data.Text("text/html")
	d := display{root: &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}}
	nodes, err := html.ParseFragment(strings.NewReader(source), d.root)
	for _, node := range nodes {
		d.root.AppendChild(node)
	}
	for _, node := range withClass(d.root, "takeaway") {
		if b := (box{node}); !b.isOld() || attribute(node, "data-kind") == "answer" {
			d.boxes = append(d.boxes, b)
		}
	}
	return d, err
}

// bundle returns the display as an output's data. No other form is kept, since any might show an answer.
func (d display) bundle() (ipynb.Bundle, error) {
	var source strings.Builder
	for node := range d.root.ChildNodes() {
		if err := html.Render(&source, node); err != nil {
			return nil, err
		}
	}
	return ipynb.Bundle{"text/html": source.String()}, nil
}

var makesBox = regexp.MustCompile(`\bcharts\.Answer\b|\bask\.(Formula|Rule|Steps|Order|Choice)`)

// asks reports whether a cell shows a box, or would if it had run.
func asks(cell *ipynb.Cell) bool {
	return cell.Type == ipynb.Code && (slices.ContainsFunc(cell.Outputs, showsBox) || makesBox.MatchString(cell.Source))
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func withClass(root *html.Node, class string) []*html.Node {
	return slices.DeleteFunc(slices.Collect(root.Descendants()), func(node *html.Node) bool {
		return !slices.Contains(strings.Fields(attribute(node, "class")), class)
	})
}
