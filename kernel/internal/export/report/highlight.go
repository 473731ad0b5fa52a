//go:build !js

package report

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// Longer code is shown plain: nobody reads it, and the lexers are slow.
const maxHighlighted = 200 << 10

var (
	shellCell = regexp.MustCompile(`^\s*%%(bash|sh|script)\b`)
	fileCell  = regexp.MustCompile(`^\s*%%writefile\s+(?:-a\s+)?(\S+)`)
)

// highlightCell returns the HTML of a code cell: Go, or what a cell command says it is.
func highlightCell(source string) string {
	first, rest, _ := strings.Cut(source, "\n")
	command := `<span class="tok-command">` + html.EscapeString(first) + "</span>\n"
	if shellCell.MatchString(first) {
		return command + highlight(rest, "bash")
	}
	if match := fileCell.FindStringSubmatch(first); match != nil {
		return command + highlight(rest, match[1])
	}
	return highlight(source, "go")
}

// highlight returns the HTML of code in a language, given by its name or by a file's.
func highlight(source, language string) string {
	lexer := lexerFor(language)
	if lexer == nil || len(source) > maxHighlighted {
		return html.EscapeString(source)
	}
	isGo := lexer.Config().Name == "Go"
	tokens, err := chroma.Tokenise(chroma.Coalesce(lexer), nil, source)
	if err != nil {
		return html.EscapeString(source)
	}
	var out strings.Builder
	lineStart, inCommand := true, false
	for _, token := range tokens {
		class := tokenClass(token.Type)
		for line := range strings.Lines(token.Value) {
			// A % or ! at the start of a line begins a command, unless it is in a string or a comment.
			if isGo && lineStart && class == "" && strings.ContainsAny(line[:1], "%!") {
				inCommand = true
			}
			switch text := html.EscapeString(line); {
			case inCommand:
				out.WriteString(`<span class="tok-command">` + text + `</span>`)
			case class != "":
				out.WriteString(`<span class="tok-` + class + `">` + text + `</span>`)
			default:
				out.WriteString(text)
			}
			if lineStart = strings.HasSuffix(line, "\n"); lineStart {
				inCommand = false
			}
		}
	}
	return out.String()
}

// knownLexers remembers lexers.Get, which takes milliseconds for a name that it lacks.
var knownLexers sync.Map

func lexerFor(language string) chroma.Lexer {
	known, ok := knownLexers.Load(language)
	if !ok {
		known = lexers.Get(language)
		knownLexers.Store(language, known)
	}
	lexer, _ := known.(chroma.Lexer)
	return lexer
}

func tokenClass(t chroma.TokenType) string {
	switch {
	case t == chroma.KeywordType, t == chroma.NameBuiltin:
		return "type"
	case t == chroma.NameFunction:
		return "function"
	case t.InCategory(chroma.Keyword):
		return "keyword"
	case t.InCategory(chroma.Comment):
		return "comment"
	case t.InSubCategory(chroma.LiteralString):
		return "string"
	case t.InSubCategory(chroma.LiteralNumber):
		return "number"
	}
	return ""
}
