package cell

import (
	"go/scanner"
	"go/token"
	"strings"
)

// Draft parses a cell that is still being typed: it closes the brackets left
// open, passes over faults, and returns what can be made out.
func Draft(text string) *Cell {
	s := NewSource(withoutCallKeywords(Normalize(text)))
	if l, err := separate(s); err == nil && len(s.Text) <= MaxSize {
		if closers := split(s, l.code, max(l.body, 0), len(l.code)).closers; closers != "" {
			// Trailing blank lines would end a statement inside the brackets.
			s = NewSource(strings.TrimRight(s.Text, " \t\n") + closers)
		}
	}
	c, _ := parse(s)
	return c
}

// withoutCallKeywords blanks each defer and go. The parser drops what follows one
// until it is a call, which half a name is not.
func withoutCallKeywords(text string) string {
	code := []byte(text)
	file := token.NewFileSet().AddFile("", -1, len(code))
	var scan scanner.Scanner
	scan.Init(file, code, nil, 0)
	for pos, tok, word := scan.Scan(); tok != token.EOF; pos, tok, word = scan.Scan() {
		if tok == token.DEFER || tok == token.GO {
			blank(code[file.Offset(pos):][:len(word)])
		}
	}
	return string(code)
}

// StringAt returns the text of the string in which a byte offset of the cell lies, up to that offset.
func StringAt(s *Source, offset int) (string, bool) {
	l, _ := separate(s)
	file := token.NewFileSet().AddFile("", -1, offset+1)
	var scan scanner.Scanner
	scan.Init(file, append(l.code[:offset:offset], 'X'), nil, 0) // the letter joins a string only if that is open
	for pos, tok, word := scan.Scan(); tok != token.EOF; pos, tok, word = scan.Scan() {
		if tok == token.STRING && file.Offset(pos)+len(word) > offset {
			return word[1 : len(word)-1], true
		}
	}
	return "", false
}

// CommandAt returns the command in which a byte offset of the text lies.
func CommandAt(s *Source, offset int) (Command, bool) {
	l, _ := separate(s)
	for i, span := range l.spans {
		if span[0] <= offset && offset <= span[1] {
			return l.commands[i], true
		}
	}
	return Command{}, false
}
