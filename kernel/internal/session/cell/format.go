package cell

import (
	"fmt"
	"go/format"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var commandMark = regexp.MustCompile(`[ \t]*// takeaway command (\d+)\n?`)

// Format returns the text of a cell that parses as gofmt would write it, without its %fmt lines.
// Package format takes imports, declarations or statements, so each run of one kind goes to it apart.
func Format(s *Source) string {
	// While the Go is formatted, a comment stands in each command's place.
	l, _ := separate(s)
	text, body := s.Text, -1
	for i, span := range slices.Backward(l.spans) {
		text = fmt.Sprint(text[:span[0]], "// takeaway command ", i, text[span[1]:])
		if span[0] == l.body {
			body = len(text) - span[0] // counted from the end, which the commands above do not move
		}
	}
	top := len(text) - max(body, 0)
	c := split(NewSource(text), []byte(text), 0, top)
	kinds := make(map[int]int) // by a chunk's start
	for kind, spans := range [][][2]int{c.imports, c.decls, c.statements} {
		for _, span := range spans {
			if strings.TrimSpace(text[span[0]:span[1]]) != "" {
				kinds[span[0]] = kind + 1
			}
		}
	}
	if last := len(c.statements) - 1; endingInValues(NewSource(text), []byte(text), c) != nil {
		for c.statements[last][0] > c.commas[0] {
			last--
		}
		kinds[c.statements[last][0]] = -1 // it is no Go, and must not keep those above from being formatted
	}
	kinds[top], kinds[len(text)] = -2, -3

	var out strings.Builder
	from, kind := 0, 0
	for at := range len(text) + 1 {
		if kinds[at] == 0 || kinds[at] == kind {
			continue
		}
		if run := strings.TrimSpace(text[from:at]); run != "" {
			run = gofmt(run)
			above := text[len(strings.TrimRight(text[:from], " \t\n")):]
			if gap := above[:len(above)-len(strings.TrimLeft(above, " \t\n"))]; out.Len() > 0 && strings.Count(gap, "\n") > 1 {
				out.WriteByte('\n')
			}
			out.WriteString(run + "\n")
		}
		from, kind = at, kinds[at]
	}
	return strings.Trim(commandMark.ReplaceAllStringFunc(out.String(), func(mark string) string {
		i, _ := strconv.Atoi(commandMark.FindStringSubmatch(mark)[1])
		switch {
		case i >= len(l.spans):
			return mark
		case l.commands[i].Name == "%fmt":
			return ""
		}
		return s.Text[l.spans[i][0]:l.spans[i][1]] + "\n"
	}), "\n")
}

// gofmt formats what it can. Only in a whole file are imports sorted.
func gofmt(code string) string {
	for _, head := range []string{"package p\n\n", ""} {
		if formatted, err := format.Source([]byte(head + code)); err == nil {
			return strings.TrimSpace(strings.TrimPrefix(string(formatted), strings.TrimSpace(head)))
		}
	}
	return code
}
