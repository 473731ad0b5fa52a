package cell

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// commentPrefix lets a command hide in a comment, for editors that check Go.
const commentPrefix = "//gonb:"

var asksForHelp = regexp.MustCompile(`^\s*(?:([%\pL\pN_.]+)(?:\(\))? *\?\??|\?\?? *([%\pL\pN_.]+))\s*$`)

// A layout is a cell with its commands taken out.
type layout struct {
	commands []Command
	code     []byte   // the cell's text, with spaces in place of the commands
	body     int      // the offset of the %% line, or -1
	spans    [][2]int // the offsets between which each command stands
}

// separate finds the lines that are commands. A line inside a raw string or a
// comment never is, nor is a ! that goes on with a Go expression.
func separate(s *Source) (layout, error) {
	l := layout{code: []byte(s.Text), body: -1}
	if m := asksForHelp.FindStringSubmatch(s.Text); m != nil {
		l.commands, l.spans = []Command{{Position: s.At(0), Name: "?", Args: []string{m[1] + m[2]}}}, [][2]int{{0, len(s.Text)}}
		blank(l.code)
		return l, nil
	}
	var state lexer
	seenText := false
	for n := 1; n <= s.Lines(); n++ {
		line := s.Line(n)
		text, ok := state.command(line)
		if !ok || n == s.goLine {
			state.scan(line)
			seenText = seenText || strings.TrimSpace(line) != ""
			continue
		}
		start := s.starts[n-1]
		at := s.At(start + len(line) - len(text))
		var joined strings.Builder
		for strings.HasSuffix(text, `\`) && n < s.Lines() {
			n++
			joined.WriteString(strings.TrimSuffix(text, `\`) + " ")
			text = strings.TrimPrefix(s.Line(n), commentPrefix)
		}
		command, err := newCommand(at, joined.String()+text)
		end := s.starts[n-1] + len(s.Line(n))
		switch {
		case err != nil:
			return l, err
		case command.TakesCell() && !seenText:
			if end < len(s.Text) {
				command.Text = s.Text[end+1:] + "\n"
			}
			n, end = s.Lines(), len(s.Text)
		case command.TakesCell():
			return l, &Error{at, fmt.Sprintf("%s is no command here: one such as %%%%bash must be the cell's first line, and %%%% needs a space before its arguments%s", command.Name, Lookalike(command.Name))}
		case command.OpensBody() && l.body >= 0:
			return l, &Error{at, "a cell can have only one %% line"}
		case command.OpensBody():
			l.body = start
		}
		l.commands, l.spans, seenText = append(l.commands, command), append(l.spans, [2]int{start, end}), true
		blank(l.code[start:end])
	}
	return l, nil
}

// blank overwrites code with spaces, and keeps its lines.
func blank(code []byte) {
	for i, c := range code {
		if c != '\n' {
			code[i] = ' '
		}
	}
}

// A lexer knows just enough of Go to say what a new line begins in. go/scanner
// cannot serve, since it would read the quotes of a shell line as Go's.
type lexer struct {
	closer    string // what ends the raw string or comment that we are in
	depth     int    // of brackets
	continues bool   // the last token calls for more, as an operator does
}

// command returns the command that line holds, if it holds one.
func (x *lexer) command(line string) (string, bool) {
	if x.closer != "" {
		return "", false
	}
	text := strings.TrimLeft(line, " \t")
	indented := len(text) < len(line)
	text, explicit := strings.CutPrefix(text, commentPrefix)
	if !explicit && indented && x.depth > 0 {
		return "", false
	}
	switch {
	case strings.HasPrefix(text, "!"):
		return text, explicit || !x.continues && !strings.HasPrefix(text, "!=")
	case strings.HasPrefix(text, "%"):
		next, _ := utf8.DecodeRuneInString(text[1:])
		return text, next == '%' || unicode.IsLetter(next)
	}
	return "", false
}

// scan reads one line of Go.
func (x *lexer) scan(line string) {
	for line != "" {
		if x.closer != "" {
			_, rest, closed := strings.Cut(line, x.closer)
			if !closed {
				return
			}
			line, x.closer = rest, ""
			continue
		}
		size := 1
		switch c := line[0]; {
		case c == ' ' || c == '\t' || c == '\r':
		case strings.HasPrefix(line, "//"):
			return
		case strings.HasPrefix(line, "/*"):
			size, x.closer = 2, "*/"
		case c == '`':
			x.closer, x.continues = "`", false
		case c == '"' || c == '\'':
			size, x.continues = quotedSize(line), false
		case strings.HasPrefix(line, "++") || strings.HasPrefix(line, "--"):
			size, x.continues = 2, false
		case c == '(' || c == '[' || c == '{':
			x.depth, x.continues = x.depth+1, true
		case c == ')' || c == ']' || c == '}':
			x.depth, x.continues = x.depth-1, false
		case isWordByte(c):
			for size < len(line) && (isWordByte(line[size]) || line[size] == '.' && c <= '9') {
				size++
			}
			word := line[:size]
			x.continues = word == "if" || word == "for" || word == "switch" || word == "case"
		default:
			x.continues = c != ';'
		}
		line = line[size:]
	}
}

func isWordByte(c byte) bool {
	return c == '_' || c >= utf8.RuneSelf || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
}

// quotedSize returns the length of the string or rune that line starts with.
func quotedSize(line string) int {
	for i := 1; i < len(line); i++ {
		if line[i] == '\\' {
			i++
		} else if line[i] == line[0] {
			return i + 1
		}
	}
	return len(line)
}

// only returns a copy of code in which all but the given spans is blank.
func only(code []byte, spans [][2]int) []byte {
	out := bytes.Clone(code)
	blank(out)
	for _, span := range spans {
		copy(out[span[0]:], code[span[0]:span[1]])
	}
	return out
}
