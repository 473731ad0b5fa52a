package cell

import (
	"fmt"
	"unicode"
)

// Lookalike explains the first character of text that a word processor or a web
// page puts in place of a plain one. The explanation starts with a semicolon, to
// be added to a message, and is empty if there is no such character.
func Lookalike(text string) string {
	for _, r := range text {
		if advice := lookalike(r); advice != "" {
			return "; the line holds " + advice
		}
	}
	return ""
}

func lookalike(r rune) string {
	var name, plain string
	switch {
	case r == '\u00A0' || r == '\u202F':
		name, plain = "a no-break space", "a plain space"
	case r > unicode.MaxASCII && unicode.IsSpace(r):
		name, plain = "a special space", "a plain space"
	case r == '“' || r == '”' || r == '„':
		name, plain = "a curly quote", `a straight quote (")`
	case r == '‘' || r == '’':
		name, plain = "a curly quote", "a straight quote (')"
	case r == '–' || r == '—' || r == '−':
		name, plain = "a typeset dash", "a hyphen (-)"
	case r == '…':
		name, plain = "an ellipsis", "three dots (...)"
	case r >= '！' && r <= '～':
		name, plain = "a full-width character", fmt.Sprintf("a plain %c", r-'！'+'!')
	case unicode.Is(unicode.Cf, r):
		return fmt.Sprintf("%U, an invisible character: delete it", r)
	default:
		return ""
	}
	return fmt.Sprintf("%#U, %s: type %s in its place", r, name, plain)
}
