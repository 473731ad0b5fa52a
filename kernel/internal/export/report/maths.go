package report

import (
	"regexp"
	"strings"
)

// A formula is a piece of TeX in a text.
type formula struct {
	start, end int // in the text, with the delimiters
	tex        string
	display    bool
	unbalanced bool // it has a { that is never closed, so it is to stay text
}

// A span is the part of a text from start up to end.
type span struct{ start, end int }

// A dialect says how a text marks its formulas, besides environments and references.
type dialect struct {
	dollars    bool   // $…$ and $$…$$
	escape     string // stands before ( and [, to open a formula
	paragraphs bool   // no formula crosses a blank line
}

var (
	inMarkdown = dialect{dollars: true, escape: `\\`, paragraphs: true} // where one backslash is Markdown's own
	inRawHTML  = dialect{escape: `\`}                                   // what Markdown left as it was
	inText     = dialect{dollars: true, escape: `\`}
)

var (
	environment = regexp.MustCompile(`^\\begin\{([a-zA-Z]{1,30}\*?)\}`)
	reference   = regexp.MustCompile(`^\\(?:eq)?ref\{`)
	blankLine   = regexp.MustCompile(`\n[ \t>]*\n`)
)

// formulas finds the formulas in text, in order. None touches a span of code; those must be in order too.
func (d dialect) formulas(text string, code []span) []formula {
	var found []formula
	from := 0
	for _, skip := range append(code, span{len(text), len(text)}) {
		for from < skip.start {
			end := skip.start
			if d.paragraphs {
				if blank := blankLine.FindStringIndex(text[from:end]); blank != nil {
					end = from + blank[1]
				}
			}
			found = d.scan(found, text[:end], from)
			from = end
		}
		from = max(from, skip.end)
	}
	return found
}

// maxUnclosed bounds the searches that run to a paragraph's end in vain, and so keeps scan linear.
const maxUnclosed = 50

// scan appends the formulas in text[i:].
func (d dialect) scan(found []formula, text string, i int) []formula {
	for unclosed := 0; i < len(text) && unclosed < maxUnclosed; {
		opener, closer := d.delimiters(text[i:])
		if opener == "" {
			if text[i] == '\\' { // an escape; JupyterLab wants two backslashes before a plain dollar
				i++
				if strings.HasPrefix(text[i:], `\$`) {
					i++
				}
			}
			i++
			continue
		}
		inside := i + len(opener)
		length, unbalanced := closing(text[inside:], opener, closer), false
		if length < 0 {
			unclosed++
			length, unbalanced = strings.Index(text[inside:], closer), true
		}
		if length < 0 {
			i = inside
			continue
		}
		f := formula{start: i, end: inside + length + len(closer), tex: text[inside : inside+length], unbalanced: unbalanced}
		if opener == "$" && (isPrice(text[:i], f.tex, text[f.end:]) || isStray(f.tex, text[f.end:])) || unbalanced && !strings.Contains(f.tex, "{") {
			i = inside
			continue
		}
		f.display = opener == "$$" || opener == d.escape+"[" || strings.HasPrefix(opener, `\begin`)
		if strings.Contains(opener, "{") { // the delimiters are TeX too
			f.tex = text[f.start:f.end]
		}
		found, i = append(found, f), f.end
	}
	return found
}

// delimiters returns those of the formula that text begins with, if it begins with one.
func (d dialect) delimiters(text string) (opener, closer string) {
	switch {
	case d.dollars && strings.HasPrefix(text, "$$"):
		return "$$", "$$"
	case d.dollars && text[0] == '$':
		return "$", "$"
	case text[0] != '\\':
		return "", ""
	case strings.HasPrefix(text, d.escape+"("):
		return d.escape + "(", d.escape + ")"
	case strings.HasPrefix(text, d.escape+"["):
		return d.escape + "[", d.escape + "]"
	}
	if match := reference.FindString(text); match != "" {
		return match, "}"
	}
	if match := environment.FindStringSubmatch(text); match != nil {
		return match[0], `\end{` + match[1] + `}`
	}
	return "", ""
}

// closing returns the index in text of the closer that ends a formula, or -1. It passes
// over any inside braces, as in \text{if $x$}, and over nested environments of one name.
func closing(text, opener, closer string) int {
	braces, nested := 0, 0
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case braces == 0 && strings.HasPrefix(rest, closer):
			if nested == 0 {
				return i
			}
			nested--
		case braces == 0 && strings.HasPrefix(opener, `\begin`) && strings.HasPrefix(rest, opener):
			nested++
		case text[i] == '\\':
			i++
		case text[i] == '{':
			braces++
		case text[i] == '}' && braces > 0:
			braces--
		}
	}
	return -1
}

var (
	amount       = regexp.MustCompile(`^ ?\.?\d`)
	proseBetween = regexp.MustCompile(`^[^\\^_={}<>+]*\pL\pL[^\\^_={}<>+]*\s$`)
)

// isPrice reports whether two dollar signs, with these texts before, between and
// after them, are money. JupyterLab takes any two for a formula, even with spaces
// inside, so this must have good evidence: an amount at the first sign, and a
// second sign that belongs to something else.
func isPrice(before, between, after string) bool {
	if endsIn(before, digits) && endsIn(between, digits) && strings.ContainsAny(between[:1], " ,.;)/-") {
		return true // 5$ or 10$
	}
	if !amount.MatchString(between) {
		return false
	}
	return after != "" && strings.ContainsAny(after[:1], digits) || // $5-$10
		seemsToOpen(between, after) || // $5 for each $x$
		proseBetween.MatchString(between) // $ 5 or $ 10
}

// isStray reports whether a dollar sign has no partner, given the text up to the next one and after that.
// Taking the next one for its end would turn all the later formulas inside out.
func isStray(between, after string) bool {
	return seemsToOpen(between, after) && (strings.Count(after, "$")-strings.Count(after, `\$`))%2 == 1
}

// seemsToOpen reports whether a dollar sign between two texts clings to the second.
func seemsToOpen(before, after string) bool {
	return after != "" && endsIn(before, " \t\n(") && !strings.ContainsAny(after[:1], " \t\n.,;:!?)*_")
}

const digits = "0123456789"

func endsIn(text, set string) bool { return text != "" && strings.ContainsAny(text[len(text)-1:], set) }
