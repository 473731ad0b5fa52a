package report

import "html"

// A live page's kernel shows code in an output plain, since the lexers would be a fifth of its size.
func highlight(source, _ string) string  { return html.EscapeString(source) }
func highlightCell(source string) string { return highlight(source, "go") }
