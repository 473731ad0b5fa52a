package commandtest

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// A reportCase is a small notebook, and what its reader gets.
type reportCase struct {
	ID, Why string
	Flags   []string
	Cells   []struct {
		Markdown, Code string
		Outputs        []any
		Metadata       object
	}
	Expect struct {
		Text      []string       // in the page, spaces aside; a formula counts through its MathML
		NotText   []string       `json:"not_text"`
		Unseen    []string       // in the page, but folded away
		NotInFile []string       `json:"not_in_file"`
		Says      []string       // in export's messages
		Count     map[string]int // of the elements for each selector
	}
}

func (c reportCase) notebook() string {
	var cells []object
	for _, cell := range c.Cells {
		made := prose(cell.Markdown)
		if cell.Markdown == "" {
			made = code(cell.Code)
			made["outputs"] = cell.Outputs
		}
		made["metadata"] = cell.Metadata
		cells = append(cells, made)
	}
	return notebook(cells...)
}

var spacing = regexp.MustCompile(`[\s\x{a0}\x{200b}\x{2061}-\x{2064}]`)

func TestWhatAReportShows(t *testing.T) {
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	var cases []reportCase
	for _, file := range []string{"reports.json", "leaks.json"} {
		var more []reportCase
		if err := json.Unmarshal([]byte(read(t, "testdata", file)), &more); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, more...)
	}
	for _, c := range cases {
		t.Run(c.ID, func(t *testing.T) {
			t.Log(c.Why)
			cmd := export(t, c.notebook(), c.Flags...)
			wantText(t, rig.Run(t, cmd), c.Expect.Says...)
			path := filepath.Join(cmd.Dir, "reports", "a.html")
			page := rig.Open(t, path)
			page.Until(allTypeset)
			page.Until(`() => !document.querySelector('[data-state="loading"]')`)
			text := page.MustEval(`() => {
				const main = document.querySelector("main").cloneNode(true)
				main.querySelectorAll("script, style, mjx-container svg, .report-code").forEach(e => e.remove())
				return main.textContent
			}`).Str()
			has := func(part string) bool {
				return strings.Contains(spacing.ReplaceAllString(text, ""), spacing.ReplaceAllString(part, ""))
			}
			each := func(parts []string, fault string, holds func(string) bool) {
				for _, part := range parts {
					if !holds(part) {
						t.Errorf("%q is %s; the page says\n%s", part, fault, text)
					}
				}
			}
			each(c.Expect.Text, "missing", has)
			each(c.Expect.NotText, "shown", func(part string) bool { return !has(part) })
			each(c.Expect.Unseen, "not folded", func(part string) bool { return has(part) && !strings.Contains(page.Text(), part) })
			each(c.Expect.NotInFile, "in the file", func(part string) bool { return !strings.Contains(read(t, path), part) })
			for selector, want := range c.Expect.Count {
				if got := page.Count(selector); got != want {
					t.Errorf("the page has %d of %s, want %d", got, selector, want)
				}
			}
			if n, thrown := page.Count(redFormula+`, [data-state="failed"]`), page.Exceptions(); n+len(thrown) > 0 {
				t.Errorf("%d formulas or figures failed, and the page threw %q", n, thrown)
			}
		})
	}
}
