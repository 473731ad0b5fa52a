package report

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// parseFragment returns a div that holds the parsed HTML. Going through a tree
// closes what the author left open, so one cell cannot swallow the next.
func parseFragment(source string) (*html.Node, error) {
	root := element("div", "")
	nodes, err := html.ParseFragment(strings.NewReader(source), root)
	if err != nil {
		return nil, fmt.Errorf("its markup is nested too deeply: %w", err)
	}
	for _, node := range nodes {
		root.AppendChild(node)
	}
	for node := range root.Descendants() {
		if is(node, "plaintext") { // the one element that has no end tag
			node.Data, node.DataAtom = "pre", atom.Pre
		}
	}
	return root, nil
}

// element returns a new element with the given text, and attributes as names and values in turn.
func element(name, text string, attributes ...string) *html.Node {
	node := &html.Node{Type: html.ElementNode, Data: name, DataAtom: atom.Lookup([]byte(name))}
	for pair := range slices.Chunk(attributes, 2) {
		setAttribute(node, pair[0], pair[1])
	}
	if text != "" {
		node.AppendChild(textNode(text))
	}
	return node
}

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

// rawNode holds HTML of our own making, which is written out as it is.
func rawNode(source string) *html.Node { return &html.Node{Type: html.RawNode, Data: source} }

// descendants lists them beforehand, so that the caller may change the tree.
func descendants(root *html.Node) []*html.Node { return slices.Collect(root.Descendants()) }

func is(node *html.Node, names ...string) bool {
	return node.Type == html.ElementNode && slices.Contains(names, node.Data)
}

// inside reports whether node is within an element of that name.
func inside(node *html.Node, name string) bool {
	for parent := range node.Ancestors() {
		if is(parent, name) {
			return true
		}
	}
	return false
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
	removeAttribute(node, name)
	node.Attr = append(node.Attr, html.Attribute{Key: name, Val: value})
}

func removeAttribute(node *html.Node, name string) {
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func hasClass(node *html.Node, class string) bool {
	return slices.Contains(strings.Fields(attribute(node, "class")), class)
}

// replace puts the nodes in old's place.
func replace(old *html.Node, nodes ...*html.Node) {
	for _, node := range nodes {
		if node.Parent != nil {
			node.Parent.RemoveChild(node)
		}
		old.Parent.InsertBefore(node, old)
	}
	old.Parent.RemoveChild(old)
}

// wrap puts node inside a new div of the given class.
func wrap(node *html.Node, class string) {
	box := element("div", "", "class", class)
	replace(node, box)
	box.AppendChild(node)
}

func textOf(root *html.Node) string {
	var text strings.Builder
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return text.String()
}

func innerHTML(root *html.Node) (string, error) {
	var out strings.Builder
	for node := range root.ChildNodes() {
		if err := html.Render(&out, node); err != nil {
			return "", err
		}
	}
	return out.String(), nil
}
