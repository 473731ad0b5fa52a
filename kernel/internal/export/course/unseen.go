package course

import (
	"maps"
	"net/url"
	"regexp"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

var (
	codeOrComment = regexp.MustCompile("(?ms)^[ \t]*```.*?^[ \t]*```|^~~~.*?^~~~|`[^`\n]+`|<!--.*?-->|^ {0,3}<!--.*")
	codeOrFormula = regexp.MustCompile(codeOrComment.String() + `|\$\$\n?([^\n]\n?)+?\$\$|\\begin\{([^\n]\n?)+?\\end\{`)
	texComment    = regexp.MustCompile(`([^\\]%)[^\n$]+`)
	definition    = regexp.MustCompile(`(?m)^ {0,3}(\[[^\]\n]*\]):[ \t]*(<[^>\n]*>|\S+)(\s+("[^"]*"|'[^']*'|\([^\n]*\)|\([^()]*\)))?[ \t]*$`)
	hidingTag     = regexp.MustCompile(`(?i)^<(script|style|template|noscript)\b|\shidden[\s=/>]|display\s*:\s*none|visibility\s*:\s*hidden`)
)

// cutUnseen cuts out of a text what its author does not see in it, which is where answers are jotted down:
// comments, hidden elements, definitions that no link uses, and attachments that nothing shows.
func cutUnseen(cell *ipynb.Cell) (found bool) {
	before, attached := cell.Source, len(cell.Attachments())
	if cell.Type != ipynb.Code && (strings.ContainsAny(before, "<%") || strings.Contains(before, "]:")) {
		text := codeOrComment.ReplaceAllStringFunc(cell.Source, func(match string) string {
			if strings.HasPrefix(strings.TrimSpace(match), "<") {
				return ""
			}
			return match
		})
		text = codeOrFormula.ReplaceAllStringFunc(text, func(match string) string {
			if match[0] == '$' || match[0] == '\\' {
				return texComment.ReplaceAllString(match, "$1")
			}
			return match
		})
		text = cutHiddenElements(text)
		links := strings.ToLower(definition.ReplaceAllString(text, ""))
		cell.Source = definition.ReplaceAllStringFunc(text, func(line string) string {
			if strings.Contains(links, strings.ToLower(definition.FindStringSubmatch(line)[1])) {
				return line
			}
			return ""
		})
	}
	maps.DeleteFunc(cell.Attachments(), func(name string, _ any) bool {
		return !strings.Contains(cell.Source, "attachment:"+name) && !strings.Contains(cell.Source, "attachment:"+url.PathEscape(name))
	})
	return cell.Source != before || len(cell.Attachments()) < attached
}

// cutHiddenElements cuts each from its start tag to its own end tag, or else to the end of the text.
func cutHiddenElements(text string) string {
	shown := codeOrComment.ReplaceAllStringFunc(text, func(code string) string { return strings.Repeat(" ", len(code)) })
	var hidden []fold
	open, depth := "", 0
	for _, at := range anyTag.FindAllStringIndex(shown, -1) {
		tag := strings.ToLower(shown[at[0]:at[1]])
		name := strings.TrimRight(strings.Fields(tag)[0], "/>")
		switch {
		case depth == 0 && hidingTag.MatchString(tag) && (name == "<img" || name == "<input"):
			hidden = append(hidden, fold{start: at[0], end: at[1]})
		case depth == 0 && hidingTag.MatchString(tag):
			hidden, open, depth = append(hidden, fold{start: at[0], end: len(text)}), name, 1
		case depth > 0 && name == open:
			depth++
		case depth > 0 && name == "</"+open[1:]:
			if depth--; depth == 0 {
				hidden[len(hidden)-1].end = at[1]
			}
		}
	}
	return without(text, hidden)
}
