package report

import (
	"bytes"
	"cmp"
	"fmt"
	stdhtml "html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

// Raw HTML is let through here, and sanitised as a tree afterwards.
var converter = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))

// markdownTree turns Markdown into HTML with its formulas marked up.
//
// As in JupyterLab, each formula is swapped for a token before Markdown sees it,
// so that _, * and | inside it mean nothing to Markdown, and is put back after.
func markdownTree(source string) (*html.Node, error) {
	source = strings.NewReplacer(tokenStart, "\ufffd", "\r\n", "\n").Replace(source)
	if err := checkShape(source); err != nil {
		return nil, err
	}
	formulas := inMarkdown.formulas(source, codeSpans([]byte(source)))
	var masked, converted bytes.Buffer
	from := 0
	for i, f := range formulas {
		fmt.Fprint(&masked, source[from:f.start], tokenStart, i, tokenEnd)
		from = f.end
	}
	masked.WriteString(source[from:])
	if err := converter.Convert(masked.Bytes(), &converted); err != nil {
		return nil, err
	}
	root, err := parseFragment(converted.String())
	if err != nil {
		return nil, err
	}
	restore(root, source, formulas)
	return root, nil
}

// A token is a formula's number between two noncharacters, which Unicode sets aside for such use.
const tokenStart, tokenEnd = "\ufdd0", "\ufdd1"

// In a link's address Markdown percent-encodes the token.
var token = regexp.MustCompile(`(?:` + tokenStart + `|%EF%B7%90)(\d+)(?:` + tokenEnd + `|%EF%B7%91)`)

// codeSpans returns where Markdown has code, in order.
func codeSpans(source []byte) []span {
	var spans []span
	ast.Walk(converter.Parser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch kind := node.Kind(); {
		case !entering:
		case kind == ast.KindFencedCodeBlock && node.Lines().Len() > 0:
			lines := node.Lines()
			spans = append(spans, span{lines.At(0).Start, lines.At(lines.Len() - 1).Stop})
		case kind == ast.KindText && node.Parent().Kind() == ast.KindCodeSpan:
			segment := node.(*ast.Text).Segment
			spans = append(spans, span{segment.Start, segment.Stop})
		}
		return ast.WalkContinue, nil
	})
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	return spans
}

// restore replaces each token by its formula, or by its source where nothing is typeset.
func restore(root *html.Node, source string, formulas []formula) {
	tokens := func(text string) []formula {
		var found []formula
		for _, at := range token.FindAllStringSubmatchIndex(text, -1) {
			if i, err := strconv.Atoi(text[at[2]:at[3]]); err == nil && i < len(formulas) {
				found = append(found, formula{start: at[0], end: at[1], tex: bareTeX(source, formulas[i]), display: formulas[i].display})
			}
		}
		return found
	}
	verbatim := func(text string) string {
		return token.ReplaceAllStringFunc(text, func(match string) string {
			if i, err := strconv.Atoi(token.FindStringSubmatch(match)[1]); err == nil && i < len(formulas) {
				return source[formulas[i].start:formulas[i].end]
			}
			return match
		})
	}
	for _, node := range descendants(root) {
		for i := range node.Attr {
			node.Attr[i].Val = verbatim(node.Attr[i].Val)
		}
		switch {
		case node.Type != html.TextNode:
		case typeset(node):
			markFormulas(node, tokens(node.Data))
		default:
			node.Data = verbatim(node.Data)
		}
	}
}

var (
	quoteMarks = regexp.MustCompile(`\n( {0,3}>)+`)
	entity     = regexp.MustCompile(`&(?:lt|gt|amp);`)
)

// bareTeX returns a formula's TeX without the marks of a block quote around it. Authors
// who write formulas inside raw HTML escape <, > and &, and that is undone too.
func bareTeX(source string, f formula) string {
	tex := entity.ReplaceAllStringFunc(f.tex, stdhtml.UnescapeString)
	if !strings.Contains(tex, "\n") {
		return tex
	}
	line := source[strings.LastIndexByte(source[:f.start], '\n')+1:]
	if strings.HasPrefix(strings.TrimLeft(line, " "), ">") {
		return quoteMarks.ReplaceAllString(tex, "\n")
	}
	return tex
}

// typeset reports whether formulas are typeset in a text node. These are MathJax's rules.
func typeset(node *html.Node) bool {
	for parent := range node.Ancestors() {
		if slices.Contains([]string{"script", "noscript", "style", "textarea", "pre", "code", "select", "title"}, parent.Data) ||
			parent.Namespace != "" || hasClass(parent, "mathjax_ignore") || hasClass(parent, "tex2jax_ignore") {
			return false
		}
	}
	return true
}

// formulaClass marks an element whose text is TeX. The page's script typesets those.
const formulaClass = "report-tex"

// markFormulas splits a text node around the formulas in it.
func markFormulas(node *html.Node, formulas []formula) {
	plain := func(text string) string { return strings.ReplaceAll(text, `\$`, "$") }
	from := 0
	for _, f := range formulas {
		class := formulaClass
		if f.display {
			class += " report-display"
		}
		node.Parent.InsertBefore(textNode(plain(node.Data[from:f.start])), node)
		node.Parent.InsertBefore(element("span", f.tex, "class", class), node)
		from = f.end
	}
	node.Data = plain(node.Data[from:])
}

// findFormulas marks the formulas in HTML that did not come from Markdown.
func findFormulas(root *html.Node) {
	for _, node := range descendants(root) {
		if node.Type == html.TextNode && typeset(node) {
			markFormulas(node, inText.formulas(node.Data, nil))
		}
	}
}
