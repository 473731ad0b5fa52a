package cell

import "strings"

// Draft parses a cell that is still being typed: it closes the brackets left
// open, passes over faults, and returns what can be made out.
func Draft(text string) *Cell {
	s := NewSource(text)
	if l, err := separate(s); err == nil && len(s.Text) <= MaxSize {
		if closers := split(s, l.code, max(l.body, 0), len(l.code)).closers; closers != "" {
			// Trailing blank lines would end a statement inside the brackets.
			s = NewSource(strings.TrimRight(s.Text, " \t\n") + closers)
		}
	}
	c, _ := parse(s)
	return c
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
