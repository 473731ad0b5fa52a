package report

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// escapeSequence matches ANSI's control sequences and its commands to the terminal itself.
var escapeSequence = regexp.MustCompile(`\x1b(?:\[([0-?]*)[ -/]*([@-~])|\][^\a\x1b\n]*(?:\a|\x1b\\))`)

// terminalHTML returns printed text as a terminal would leave it, with its
// colours, as HTML in which all of it is still only text.
func terminalHTML(text string) string {
	text = strings.TrimSuffix(overprint(text), "\n")
	var out strings.Builder
	var style pen
	from := 0
	for _, at := range escapeSequence.FindAllStringSubmatchIndex(text, -1) {
		style.write(&out, text[from:at[0]])
		if at[4] >= 0 && text[at[4]] == 'm' {
			style.change(text[at[2]:at[3]])
		}
		from = at[1]
	}
	style.write(&out, text[from:])
	return out.String()
}

// overprint applies carriage returns and backspaces, with which programs redraw a line.
func overprint(text string) string {
	if !strings.ContainsAny(text, "\r\b") {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		var cells []rune
		column := 0
		for _, r := range line {
			switch {
			case r == '\r':
				column = 0
			case r == '\b':
				column = max(0, column-1)
				cells = cells[:column]
			case column < len(cells):
				cells[column] = r
				column++
			default:
				cells = append(cells, r)
				column++
			}
		}
		lines[i] = string(cells)
	}
	return strings.Join(lines, "\n")
}

// A pen is a terminal's style. Its colours are in CSS, or "" for the page's own.
type pen struct {
	bold, underline, inverse bool
	ink, paper               string
}

// The first colours of a terminal. As ink they follow the theme, where the text has no paper of its own.
var (
	themeColours = [8]string{"", "red", "green", "yellow", "blue", "magenta", "cyan", ""}
	fixedColours = [8]string{"#3e424d", "#e75c58", "#00a250", "#ddb62b", "#208ffb", "#d160c4", "#60c6c8", "#f2f0ea"}
)

// colour returns one of a terminal's 256 colours: 8, their bright twins, a cube of 6 by 6 by 6, and 24 greys.
func colour(index int) string {
	switch {
	case index < 16:
		return fixedColours[index%8]
	case index < 232:
		levels := [6]int{0, 95, 135, 175, 215, 255}
		index -= 16
		return rgb(levels[index/36], levels[index/6%6], levels[index%6])
	}
	grey := 8 + 10*(index-232)
	return rgb(grey, grey, grey)
}

func rgb(r, g, b int) string { return fmt.Sprintf("rgb(%d,%d,%d)", r, g, b) }

func (p *pen) change(parameters string) {
	var codes []int
	for field := range strings.SplitSeq(parameters, ";") {
		code, _ := strconv.Atoi(field)
		codes = append(codes, min(code, 255))
	}
	for len(codes) > 0 {
		code := codes[0]
		codes = codes[1:]
		target := &p.ink
		if 40 <= code && code <= 49 || 100 <= code && code <= 107 {
			target, code = &p.paper, code-10
		}
		switch {
		case code == 0:
			*p = pen{}
		case code == 1 || code == 22:
			p.bold = code == 1
		case code == 4 || code == 24:
			p.underline = code == 4
		case code == 7 || code == 27:
			p.inverse = code == 7
		case code == 39:
			*target = ""
		case 30 <= code && code <= 37, 90 <= code && code <= 97:
			*target = colour(code % 10)
		case code == 38 && len(codes) >= 2 && codes[0] == 5:
			*target, codes = colour(codes[1]), codes[2:]
		case code == 38 && len(codes) >= 4 && codes[0] == 2:
			*target, codes = rgb(codes[1], codes[2], codes[3]), codes[4:]
		case code == 38:
			return
		}
	}
}

func (p pen) write(out *strings.Builder, text string) {
	if text == "" {
		return
	}
	text = html.EscapeString(strings.ReplaceAll(text, "\x00", "\ufffd"))
	if p.bold {
		text = "<b>" + text + "</b>"
	}
	if p.underline {
		text = "<u>" + text + "</u>"
	}
	if p.inverse {
		p.ink, p.paper = cmp.Or(p.paper, "var(--paper)"), cmp.Or(p.ink, "var(--ink)")
	}
	switch basic := slices.Index(fixedColours[:], p.ink); {
	case p.paper != "":
		text = `<span style="color:` + cmp.Or(p.ink, "inherit") + ";background:" + p.paper + `">` + text + "</span>"
	case basic >= 0 && themeColours[basic] != "":
		text = `<span class="ansi-` + themeColours[basic] + `">` + text + "</span>"
	case basic < 0 && p.ink != "":
		text = `<span style="color:` + p.ink + `">` + text + "</span>"
	}
	out.WriteString(text)
}
