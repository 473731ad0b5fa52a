package cell

import (
	"fmt"
	"go/scanner"
	"go/token"
	"strings"
	"unicode/utf8"
)

// chunks holds the spans of a piece of code, sorted by how each must be parsed.
// A span ends with its semicolon and starts with the comments above it.
type chunks struct {
	imports, decls, statements [][2]int
	commas                     []int  // the offsets of those outside brackets in the last statement
	clause                     [2]int // the package clause of a pasted file

	closers    string // the brackets that would close those left open
	err        *Error // the first fault that shows in the tokens alone
	incomplete bool   // more lines could mend that fault
}

var closerOf = map[token.Token]token.Token{token.LPAREN: token.RPAREN, token.LBRACK: token.RBRACK, token.LBRACE: token.RBRACE}

// split cuts code[from:to] at the semicolons outside brackets. It also cuts the
// header of a for or an if, which does no harm: the pieces are all statements.
func split(s *Source, code []byte, from, to int) chunks {
	var c chunks
	fail := func(offset int, message string, incomplete bool) {
		if c.err == nil {
			c.err, c.incomplete = &Error{s.At(from + offset), message}, incomplete
		}
	}
	text := code[from:to]
	file := token.NewFileSet().AddFile("", -1, len(text))
	var scan scanner.Scanner
	scan.Init(file, text, func(at token.Position, message string) {
		if r, _ := utf8.DecodeRune(text[at.Offset:]); lookalike(r) != "" {
			message = "invalid character " + lookalike(r)
		}
		fail(at.Offset, message, strings.HasPrefix(message, "raw string") || strings.HasPrefix(message, "comment not"))
	}, 0)

	type bracket struct {
		token  token.Token
		offset int
	}
	var open []bracket
	var outer []token.Token // the chunk's tokens outside brackets, and those brackets
	var commas []int
	start := 0
	for {
		pos, tok, _ := scan.Scan()
		offset := file.Offset(pos)
		switch {
		case tok == token.EOF || tok == token.SEMICOLON && len(open) == 0:
			end := min(offset+1, len(text))
			c.add(outer, commas, [2]int{from + start, from + end})
			start, outer, commas = end, outer[:0], nil
		case tok == token.COMMA && len(open) == 0:
			outer, commas = append(outer, tok), append(commas, from+offset)
		case closerOf[tok] != 0:
			if len(open) == 0 {
				outer = append(outer, tok)
			}
			open = append(open, bracket{tok, offset})
		case tok != token.RPAREN && tok != token.RBRACK && tok != token.RBRACE:
			if len(open) == 0 {
				outer = append(outer, tok)
			}
		case len(open) == 0:
			fail(offset, fmt.Sprintf("this %s closes nothing", tok), false)
		default:
			last := open[len(open)-1]
			open = open[:len(open)-1]
			if closerOf[last.token] != tok {
				fail(last.offset, fmt.Sprintf("this %s is not closed before the %s on line %d", last.token, tok, s.At(from+offset).Line), false)
			}
		}
		if tok == token.EOF {
			break
		}
	}
	var closers strings.Builder
	for i := len(open) - 1; i >= 0; i-- {
		fail(open[i].offset, fmt.Sprintf("this %s is never closed", open[i].token), true)
		closers.WriteString(closerOf[open[i].token].String())
	}
	c.closers = closers.String()
	return c
}

// add files a span under the kind that its outermost tokens show.
func (c *chunks) add(outer []token.Token, commas []int, span [2]int) {
	switch {
	case len(outer) == 0:
		if len(c.statements) > 0 {
			c.statements = append(c.statements, span) // as in "for ; ; {"
		}
	case outer[0] == token.PACKAGE && len(outer) == 2:
		c.clause = span
	case outer[0] == token.IMPORT:
		c.imports = append(c.imports, span)
	case outer[0] == token.CONST, outer[0] == token.VAR, outer[0] == token.TYPE, declaresFunc(outer):
		c.decls = append(c.decls, span)
	default:
		c.statements, c.commas = append(c.statements, span), commas
	}
}

// declaresFunc tells a function or method from a function literal.
func declaresFunc(outer []token.Token) bool {
	if outer[0] != token.FUNC {
		return false
	}
	if len(outer) < 2 || outer[1] != token.LPAREN {
		return true
	}
	if len(outer) < 4 || outer[2] != token.IDENT {
		return false
	}
	// A literal whose result is generic, func() T[int] {…}, has no second list.
	return outer[3] == token.LPAREN || outer[3] == token.LBRACK && len(outer) > 4 && outer[4] == token.LPAREN
}
