package report

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// These lists follow what JupyterLab lets through in a Markdown cell, so that a
// report shows what the author saw.
var (
	allowedElements = strings.Fields(`a abbr acronym address article aside audio b bdi bdo big blockquote br
		caption center cite code col colgroup dd del details dfn div dl dt em figcaption figure font footer
		h1 h2 h3 h4 h5 h6 header hr i img input ins kbd label li mark meter nav ol p pre progress q rp rt ruby
		s samp section small source span strike strong sub summary sup table tbody td tfoot th thead time tr tt
		u ul var video wbr`)

	// Other elements give way to their content, but the content of these is not prose.
	droppedElements = strings.Fields(`script style iframe noscript noembed noframes object embed template textarea title svg`)

	allowedAttributes = strings.Fields(`align alt bgcolor border cellpadding cellspacing checked class color colspan
		controls datetime dir disabled face headers height hidden href id lang loop max min muted name open
		reversed rowspan scope size span src start style title type valign value width`)

	riskyStyle = regexp.MustCompile(`(?i)url\s*\(|image-set|\\|position\s*:`)
	scheme     = regexp.MustCompile(`^([a-zA-Z][a-zA-Z0-9+.-]*):`)
)

// sanitize removes from prose whatever could run a script or restyle the page.
func sanitize(root *html.Node) {
	for _, node := range descendants(root) {
		switch {
		case node.Type == html.TextNode:
		case node.Type != html.ElementNode, is(node, droppedElements...),
			is(node, "input") && attribute(node, "type") != "checkbox":
			replace(node)
		case node.Namespace != "" || !is(node, allowedElements...):
			replace(node, slices.Collect(node.ChildNodes())...)
		default:
			node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool {
				return !slices.Contains(allowedAttributes, a.Key) ||
					a.Key == "style" && riskyStyle.MatchString(a.Val) ||
					a.Key == "href" && !slices.Contains([]string{"", "http", "https", "ftp", "mailto", "tel"}, schemeOf(a.Val))
			})
		}
	}
}

// schemeOf returns an address's scheme as a browser reads it, or "" for a relative one.
func schemeOf(address string) string {
	address = strings.Map(func(r rune) rune {
		if r <= ' ' {
			return -1
		}
		return r
	}, address)
	if match := scheme.FindStringSubmatch(address); match != nil {
		return strings.ToLower(match[1])
	}
	return ""
}

// isRemote reports whether an address is on another machine.
func isRemote(address string) bool {
	return strings.HasPrefix(address, "//") || slices.Contains([]string{"http", "https", "ftp"}, schemeOf(address))
}
