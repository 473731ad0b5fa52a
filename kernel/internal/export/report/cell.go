package report

import (
	"html/template"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// A block is a cell as the page's template lays it out.
type block struct {
	Cell                           *ipynb.Cell
	Number                         int
	Prose                          template.HTML
	Code                           template.HTML
	Outputs                        []template.HTML
	FoldAll, FoldCode, FoldOutputs bool // closed until the reader opens it
}

// block renders r.cell. A cell with nothing to show gives nil.
func (r *renderer) block() (*block, error) {
	cell := r.cell
	if cell.Tagged("remove-cell") {
		return nil, nil
	}
	b := &block{
		Cell:        cell,
		Number:      r.position,
		FoldAll:     cell.Tagged("hide-cell"),
		FoldCode:    cell.Tagged("hide-input") || cell.SourceCollapsed(),
		FoldOutputs: cell.Tagged("hide-output") || cell.OutputsCollapsed(),
	}
	showInput := !cell.Blank() && !cell.Tagged("remove-input")
	var err error
	switch {
	case cell.Type == ipynb.Code:
		setup := isSetup(cell)
		if showInput && !setup && !r.HideCode {
			b.Code = template.HTML(highlightCell(strings.Trim(cell.Source, "\n")))
		}
		if !cell.Tagged("remove-output") {
			b.Outputs, err = r.outputs(setup)
		}
	case !showInput:
	case cell.Type == ipynb.Markdown:
		b.FoldAll = b.FoldAll || b.FoldCode
		b.Prose, err = r.markdown(cell.Source, !b.FoldAll)
	case cell.Type == ipynb.Raw:
		b.Prose, err = r.raw()
	default:
		r.warn("left out a cell of the unknown type %q", cell.Type)
	}
	if err != nil || b.Prose == "" && b.Code == "" && len(b.Outputs) == 0 {
		return nil, err
	}
	return b, nil
}

var workInit = regexp.MustCompile(`^!\*.*\bgo work init\b`)

// isSetup recognises the cell that makes a lesson run on GoNB, which is nothing to a reader.
func isSetup(cell *ipynb.Cell) bool {
	if cell.Tagged("setup") {
		return true
	}
	found := false
	for line := range strings.Lines(cell.Source) {
		switch line = strings.TrimPrefix(strings.TrimSpace(line), "//gonb:"); {
		case workInit.MatchString(line):
			found = true
		case line != "" && line != "%noautoget" && !strings.HasPrefix(line, "//"):
			return false
		}
	}
	return found
}

// raw renders a raw cell. One that is meant for another format, such as LaTeX, is left out.
func (r *renderer) raw() (template.HTML, error) {
	switch strings.ToLower(r.cell.RawFormat()) {
	case "", "text/plain":
		return preformatted("report-raw", template.HTMLEscapeString(r.cell.Source)), nil
	case "text/html", "html":
		root, err := parseFragment(r.cell.Source)
		if err != nil {
			return "", err
		}
		sanitize(root)
		return r.finish(root)
	}
	return "", nil
}

// markdown renders a Markdown cell or output, and with outline adds its headings to the contents.
func (r *renderer) markdown(source string, outline bool) (template.HTML, error) {
	root, err := markdownTree(source)
	if err != nil {
		return "", err
	}
	sanitize(root)
	for _, node := range descendants(root) {
		if language, ok := strings.CutPrefix(attribute(node, "class"), "language-"); ok && is(node, "code") {
			code := highlight(textOf(node), language)
			node.FirstChild, node.LastChild = nil, nil
			node.AppendChild(rawNode(code))
		}
	}
	if outline {
		r.outline.read(root)
	}
	return r.finish(root)
}

// finish makes a tree fit to stand in a self-contained page, and returns its HTML.
func (r *renderer) finish(root *html.Node) (template.HTML, error) {
	for _, node := range descendants(root) {
		switch {
		case is(node, "img", "audio", "video", "source"):
			r.inlineMedia(node)
		case is(node, "a"):
			relink(node)
		case is(node, "table"):
			wrap(node, "report-scroll")
		case hasClass(node, formulaClass):
			r.hasFormulas = true
		}
	}
	source, err := innerHTML(root)
	return template.HTML(source), err
}

// preformatted wraps HTML in a pre element. A parser drops the first line end there, so it supplies one.
func preformatted(class, source string) template.HTML {
	return template.HTML(`<pre class="` + class + "\">\n" + source + "</pre>")
}
