package report

import (
	"fmt"
	"html/template"
	"strings"

	"golang.org/x/net/html"
)

// An outline collects a notebook's headings, and what the index says of it.
type outline struct {
	headings []heading
	summary  string // the first paragraph after the title that has no formula
	ids      map[string]int
}

type heading struct {
	Level int // from 1
	ID    string
	Label template.HTML
	text  string
}

// read makes the ids of the headings in root unique in the page. If root is listed, it also notes them.
func (o *outline) read(root *html.Node, listed bool) {
	for node := range root.Descendants() {
		if listed && is(node, "p") && node.Parent == root && o.summary == "" && len(o.headings) > 0 {
			if label, hasFormula := labelOf(node); !hasFormula && label != "" {
				o.summary = strings.Join(strings.Fields(textOf(node)), " ")
			}
		}
		if headingLevel(node) == noHeading {
			continue
		}
		h := heading{Level: headingLevel(node), ID: attribute(node, "id"), text: strings.TrimSpace(textOf(node))}
		if h.Label, _ = labelOf(node); h.text == "" {
			continue
		}
		if o.ids[h.ID]++; o.ids[h.ID] > 1 {
			h.ID = fmt.Sprintf("%s-%d", h.ID, o.ids[h.ID])
		}
		setAttribute(node, "id", h.ID)
		if listed && !inside(node, "details") {
			o.headings = append(o.headings, h)
		}
	}
}

// noHeading is the level of what is no heading. It is below all theirs.
const noHeading = 7

func headingLevel(node *html.Node) int {
	if is(node, "h1", "h2", "h3", "h4", "h5", "h6") {
		return int(node.Data[1] - '0')
	}
	return noHeading
}

// labelOf returns the text and the formulas in root, without links or other markup.
func labelOf(root *html.Node) (label template.HTML, hasFormula bool) {
	var out strings.Builder
	for node := range root.Descendants() {
		if node.Type != html.TextNode {
			continue
		}
		text := template.HTMLEscapeString(node.Data)
		if hasClass(node.Parent, formulaClass) {
			text, hasFormula = `<span class="`+formulaClass+`">`+text+`</span>`, true
		}
		out.WriteString(text)
	}
	return template.HTML(strings.TrimSpace(out.String())), hasFormula
}

// title returns the text of the first heading, if it is of the top level.
func (o *outline) title() string {
	if len(o.headings) > 0 && o.headings[0].Level == 1 {
		return o.headings[0].text
	}
	return ""
}

// contents returns the two highest levels of heading below the title, as levels 1 and 2.
func (o *outline) contents() []heading {
	headings := o.headings
	if o.title() != "" {
		headings = headings[1:]
	}
	top := 6
	for _, h := range headings {
		top = min(top, h.Level)
	}
	var contents []heading
	for _, h := range headings {
		if h.Level -= top - 1; h.Level <= 2 {
			contents = append(contents, h)
		}
	}
	return contents
}
