package report

import (
	"html"
	"regexp"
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

// A pen is the part of a terminal's style that a report shows.
type pen struct {
	bold   bool
	colour string
}

var colours = [8]string{"", "red", "green", "yellow", "blue", "magenta", "cyan", ""} // black and white follow the theme

func (p *pen) change(parameters string) {
	codes := strings.Split(parameters, ";")
	for i := 0; i < len(codes); i++ {
		switch code, _ := strconv.Atoi(codes[i]); {
		case code == 0:
			*p = pen{}
		case code == 1 || code == 22:
			p.bold = code == 1
		case code == 39:
			p.colour = ""
		case 30 <= code && code <= 37, 90 <= code && code <= 97:
			p.colour = colours[code%10]
		case code == 38 || code == 48: // followed by 5;INDEX or by 2;R;G;B
			if i += 2; i < len(codes) && codes[i-1] == "2" {
				i += 2
			}
		}
	}
}

func (p pen) write(out *strings.Builder, text string) {
	text = html.EscapeString(strings.ReplaceAll(text, "\x00", "\ufffd"))
	if p.bold && text != "" {
		text = "<b>" + text + "</b>"
	}
	if p.colour != "" && text != "" {
		text = `<span class="ansi-` + p.colour + `">` + text + "</span>"
	}
	out.WriteString(text)
}
