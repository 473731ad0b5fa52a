package cell

import (
	"errors"
	"strings"
)

// A Command is a line that starts with % or !, with its continuation lines, or a cell that asks NAME?.
type Command struct {
	Position
	Name string   // "!", "!*", "?", "%%", "%env", "%%bash" and so on
	Args []string // the words after the name of a % command
	// Text is the script of a ! command, and for a command that takes the whole
	// cell, such as %%bash, the lines below it.
	Text string
}

// TakesCell reports whether the command is of the kind of %%bash.
func (c Command) TakesCell() bool {
	return len(c.Name) > 2 && strings.HasPrefix(c.Name, "%%") && c.Name != "%%time"
}

// OpensBody reports whether the lines below the command are main's statements.
func (c Command) OpensBody() bool { return c.Name == "%%" || c.Name == "%main" }

// Setting returns the variable and the value that an %env line gives.
func (c Command) Setting() (name, value string, err error) {
	var ok bool
	if len(c.Args) > 0 {
		name, value, ok = strings.Cut(c.Args[0], "=")
	}
	if len(c.Args) > 1 {
		value, ok = c.Args[1], !ok && len(c.Args) == 2
	}
	if !ok || name == "" || strings.ContainsRune(name+value, 0) {
		return "", "", errors.New("%env takes NAME VALUE, or NAME=VALUE, with double quotes around a value that has spaces")
	}
	return name, value, nil
}

func newCommand(at Position, line string) (Command, error) {
	if script, ok := strings.CutPrefix(line, "!"); ok {
		if script, ok := strings.CutPrefix(strings.TrimLeft(script, " \t"), "*"); ok {
			return Command{Position: at, Name: "!*", Text: script}, nil
		}
		return Command{Position: at, Name: "!", Text: script}, nil
	}
	words, err := splitWords(line)
	if err != nil {
		return Command{}, &Error{at, err.Error()}
	}
	return Command{Position: at, Name: words[0], Args: words[1:]}, nil
}

// splitWords splits at spaces and tabs. Double quotes group words, and inside
// them a backslash escapes the next character, with \n and \t as in Go.
func splitWords(line string) ([]string, error) {
	var words []string
	var word []byte
	inWord, quoted := false, false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"':
			inWord, quoted = true, !quoted
		case quoted && c == '\\' && i+1 < len(line):
			i++
			switch c = line[i]; c {
			case 'n':
				c = '\n'
			case 't':
				c = '\t'
			}
			word = append(word, c)
		case quoted || c != ' ' && c != '\t' && c != '\r':
			inWord, word = true, append(word, c)
		case inWord:
			words, word, inWord = append(words, string(word)), nil, false
		}
	}
	// GoNB's manual spells the empty argument with three quotes.
	if quoted && len(word) > 0 {
		return nil, errors.New("a double quote is never closed")
	}
	if inWord {
		words = append(words, string(word))
	}
	return words, nil
}
