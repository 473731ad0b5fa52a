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
	"github.com/yuin/goldmark/parser"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

// Raw HTML is let through here, and sanitised afterwards. Tables are made at the priority 200.
var converter = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()),
	goldmark.WithParserOptions(parser.WithParagraphTransformers(util.Prioritized(paddingCounter{}, 199))))

// A document is Markdown as safe HTML, with its formulas marked up and JupyterLab's anchors on its headings.
type document struct {
	root       *html.Node
	level      int      // of its highest heading
	unbalanced []string // formulas that were left as text
}

// markdownTree reads Markdown.
//
// As in JupyterLab, each formula is swapped for a token before Markdown sees it,
// so that _, * and | inside it mean nothing to Markdown, and is put back after.
func markdownTree(source string) (*document, error) {
	source = plainHeadings(strings.NewReplacer(tokenStart, "\ufffd", "\r\n", "\n").Replace(source))
	var formulas []formula
	if strings.ContainsAny(source, `$\`) {
		formulas = inMarkdown.formulas(source, codeSpans([]byte(source)))
	}
	doc := &document{level: noHeading}
	var masked, converted bytes.Buffer
	from := 0
	for i, f := range formulas {
		fmt.Fprint(&masked, source[from:f.start], tokenStart, i, tokenEnd)
		from = f.end
		if f.unbalanced {
			doc.unbalanced = append(doc.unbalanced, source[f.start:f.end])
		}
	}
	masked.WriteString(source[from:])
	context := parser.NewContext()
	err := converter.Convert(masked.Bytes(), &converted, parser.WithContext(context))
	if padding(context) > maxPadding {
		err = errSlowMarkdown
	}
	if err == nil {
		doc.root, err = parseFragment(prosePolicy().SanitizeReader(&converted).String())
	}
	if err != nil {
		return nil, err
	}
	doc.restore(source, formulas)
	return doc, nil
}

var oddHeading = regexp.MustCompile(`(?m)^(?: {0,3}>)* {0,3}#{1,6}( *[\x{a0}\x{2000}-\x{200a}\x{202f}\x{205f}\x{3000}\x{feff}]+)`)

// plainHeadings puts a space for any other kind after a heading's #. JupyterLab takes them all, and a Mac
// types a no-break space if Option is still down from the #.
func plainHeadings(source string) string {
	if !strings.Contains(source, "#") || !oddHeading.MatchString(source) {
		return source
	}
	plain, code := []byte(source), codeSpans([]byte(source))
	for _, at := range oddHeading.FindAllStringSubmatchIndex(source, -1) {
		if !slices.ContainsFunc(code, func(s span) bool { return s.start <= at[2] && at[2] < s.end }) {
			copy(plain[at[2]:at[3]], strings.Repeat(" ", at[3]-at[2]))
		}
	}
	return string(plain)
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
func (doc *document) restore(source string, formulas []formula) {
	// number returns the formula that a token's number names.
	number := func(digits string) (formula, bool) {
		i, err := strconv.Atoi(digits)
		if err != nil || i >= len(formulas) {
			return formula{}, false
		}
		return formulas[i], true
	}
	sources := func(text string, all bool) string {
		if len(formulas) == 0 {
			return text
		}
		return token.ReplaceAllStringFunc(text, func(match string) string {
			if f, ok := number(token.FindStringSubmatch(match)[1]); ok && (all || f.unbalanced) {
				return source[f.start:f.end]
			}
			return match
		})
	}
	for _, node := range descendants(doc.root) {
		for i := range node.Attr {
			node.Attr[i].Val = sources(node.Attr[i].Val, true)
		}
		if level := headingLevel(node); level != noHeading {
			doc.level = min(doc.level, level)
			if attribute(node, "id") == "" {
				setAttribute(node, "id", anchor.Replace(sources(textOf(node), true)))
			}
		}
		switch {
		case node.Type != html.TextNode:
		case typeset(node):
			node.Data = sources(node.Data, false)
			var found []formula
			for _, at := range token.FindAllStringSubmatchIndex(node.Data, -1) {
				if f, ok := number(node.Data[at[2]:at[3]]); ok {
					found = append(found, formula{start: at[0], end: at[1], tex: bareTeX(source, f), display: f.display})
				}
			}
			markFormulas(node, found)
		default:
			node.Data = sources(node.Data, true)
		}
	}
	findFormulas(doc.root, inRawHTML)
}

// anchor turns a heading's text into JupyterLab's name for it, which is made before formulas are typeset.
var anchor = strings.NewReplacer(" ", "-", `\\(`, `\(`, `\\)`, `\)`)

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
		if hasClass(parent, "mathjax_process") {
			return true
		}
		if hasClass(parent, formulaClass) || slices.Contains([]string{"script", "noscript", "style", "textarea", "pre", "code", "select", "title"}, parent.Data) ||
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
		if f.unbalanced {
			continue
		}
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

// findFormulas marks the formulas in the text of HTML.
func findFormulas(root *html.Node, d dialect) {
	for _, node := range descendants(root) {
		if node.Type == html.TextNode && typeset(node) {
			markFormulas(node, d.formulas(node.Data, nil))
		}
	}
}
