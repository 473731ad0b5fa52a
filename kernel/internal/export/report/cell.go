package report

import (
	"html/template"
	"strings"

	"golang.org/x/net/html"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// A block is a cell as the page's template lays it out, or else a collapsed section.
type block struct {
	Cell                           *ipynb.Cell
	Number                         int // its place among the cells that were rendered
	Prose                          template.HTML
	Code                           template.HTML
	Blank                          bool // a code cell for the reader to fill
	Outputs                        []template.HTML
	FoldAll, FoldCode, FoldOutputs bool // closed until the reader opens it
	Section                        []*block
}

// FoldTitle names a section, or a cell that is folded whole.
func (b *block) FoldTitle() string {
	switch {
	case b.isSolution():
		return "Solution"
	case b.Cell == nil:
		return "Hidden section"
	}
	return "Hidden cell"
}

func (b *block) isSolution() bool { return b.FoldAll && b.Cell.Tagged("solution") }

// addCell adds r.cell to the page, if it has anything to show.
func (r *renderer) addCell(number int) error {
	cell, removed := r.cell, r.cell.Shown(r.Medium).Cell == ipynb.Removed
	var doc *document
	// A heading ends a collapsed section, or begins one, even if its own cell is left out.
	if cell.Type == ipynb.Markdown && (!removed || len(r.sections) > 1 || cell.SectionCollapsed()) {
		var err error
		if doc, err = r.readMarkdown(cell.Source); err != nil {
			return err
		}
		r.endSections(doc.level)
	}
	if !removed {
		b, err := r.block(doc)
		if err != nil {
			return err
		}
		if b.Number = number; b.Prose != "" || b.Code != "" || b.Blank || len(b.Outputs) > 0 {
			r.place(b)
		}
	}
	if doc != nil && doc.level != noHeading && cell.SectionCollapsed() {
		r.beginSection(doc.level)
	}
	return nil
}

// block renders r.cell. If that is Markdown, doc is what it says.
func (r *renderer) block(doc *document) (b *block, err error) {
	cell, shown := r.cell, r.cell.Shown(r.Medium)
	b = &block{Cell: cell, FoldAll: shown.Cell == ipynb.Folded, FoldCode: shown.Source > shown.Cell, FoldOutputs: shown.Outputs > shown.Cell}
	switch {
	case cell.Type == ipynb.Code:
		switch {
		case shown.Source == ipynb.Removed:
		case cell.Blank():
			b.Blank = r.Medium == ipynb.LivePage
		default:
			b.Code = template.HTML(highlightCell(strings.Trim(cell.Source, "\n")))
		}
		b.Outputs, err = r.outputs()
	case cell.Blank():
	case cell.Type == ipynb.Markdown:
		b.Prose, err = r.prose(doc, !b.FoldAll && len(r.sections) == 1)
	case cell.Type == ipynb.Raw:
		b.Prose, err = r.raw()
	default:
		r.warn("left out a cell of the unknown type %q", cell.Type)
	}
	return b, err
}

// raw renders a raw cell. One that is meant for another format, such as LaTeX, is left out.
func (r *renderer) raw() (template.HTML, error) {
	switch strings.ToLower(r.cell.RawFormat()) {
	case "", "text/plain":
		return preformatted("report-raw", template.HTMLEscapeString(r.cell.Source)), nil
	case "text/html", "html":
		root, err := parseFragment(prosePolicy().Sanitize(r.cell.Source))
		if err != nil {
			return "", err
		}
		return r.finish(root)
	}
	r.warn("left out a raw cell that is meant for %s", r.cell.RawFormat())
	return "", nil
}

// prose renders a Markdown cell or output, and if it is listed adds its headings to the contents.
func (r *renderer) prose(doc *document, listed bool) (template.HTML, error) {
	for _, tex := range doc.unbalanced {
		r.warn("the formula %.60s has a { that is never closed, so it is shown as text", squeeze(tex))
	}
	for _, node := range descendants(doc.root) {
		if language, ok := strings.CutPrefix(attribute(node, "class"), "language-"); ok && is(node, "code") {
			if strings.EqualFold(language, "mermaid") {
				r.warn(mermaidWarning)
			}
			if r.Medium == ipynb.PageWithoutCode && strings.EqualFold(language, "go") && strings.Contains("\n"+textOf(node), "\n%%") && is(node.Parent, "pre") {
				replace(node.Parent) // a cell for the reader to run
				continue
			}
			code := highlight(textOf(node), language)
			node.FirstChild, node.LastChild = nil, nil
			node.AppendChild(rawNode(code))
		}
	}
	r.outline.read(doc.root, listed)
	return r.finish(doc.root)
}

// finish makes a tree fit to stand in a self-contained page, and returns its HTML.
func (r *renderer) finish(root *html.Node) (template.HTML, error) {
	for _, node := range descendants(root) {
		switch {
		case is(node, "img", "audio", "video", "source"):
			r.inlineMedia(node)
		case is(node, "a"):
			r.relink(node)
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
