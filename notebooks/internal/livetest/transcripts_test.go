package livetest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// browserCannot lists what a page cannot do, with the code that calls for it. A transcript runs as far as the first such cell.
var browserCannot = map[string]string{
	"run other programs":        `(?m)^(//gonb:)?(!\*|! |!(echo|wc|touch|mkdir|cat|ls|rm|go|printf|test|true|false|exit|pwd)\b|%%(bash|sh|script)|%version|%goworkfix)|\bexec\.|os\.(Pipe|Executable)`,
	"use the go command or cgo": `(?m)^%test|^%goflags .*-(ldflags|tags|race)|//go:(debug|embed)|import "C"|ReadBuildInfo|example\.(com|org|test)/`,
	"use the network":           `\b(net|http|httptest)\.`,
	"hold 1 GiB":                `make\(\[\]byte, 1<<30`,
	"print more than 1 MiB":     `Repeat\(.*<<20\)`,
	"tell a misspelt package from one that its folder lacks": `import "fmtt"`,
	"read input":                       `os\.Stdin\)|fmt\.Scan|display\.(Input|Password)`,
	"take signals, or a stack of 1 GB": `\b(syscall|signal)\.|SetMaxStack`,
}

// A transcript is a notebook, with all that its cells do.
type transcript struct {
	name      string
	orRefused string // it may instead end in an error with this text
	cells     []string
	wants     []map[string][]string // by the verbs of the session's TestTranscripts
}

// TestTranscripts runs the session's own transcripts in a live page. TAKEAWAY_TRANSCRIPTS picks them
// by a pattern for their names.
func TestTranscripts(t *testing.T) {
	dir := filepath.Join(rig.Root(t), "kernel/internal/session/testdata")
	files, _ := filepath.Glob(filepath.Join(dir, "*.txt"))
	byFile, all, most := map[string][]transcript{}, "", 0
	for _, file := range append(files, filepath.Join(dir, "exact.json")) {
		for _, each := range readTranscripts(t, file) {
			if end := slices.IndexFunc(each.cells, func(source string) bool { return cannot(source) != "" }); end >= 0 {
				t.Logf("%s stops before cell %d of %d: a browser cannot %s", each.name, end+1, len(each.cells), cannot(each.cells[end]))
				each.cells = each.cells[:end]
			}
			byFile[filepath.Base(file)] = append(byFile[filepath.Base(file)], each)
			all, most = all+strings.Join(each.cells, "\n")+"\n", max(most, len(each.cells))
		}
	}
	// The page has empty cells, and hidden ones that bring the packages.
	cells := slices.Repeat([]object{code("")}, most)
	for _, member := range slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\b[a-z]\w{2,}\.[A-Z]\w*`).FindAllString(all, -1)))) {
		cells = append(cells, code("%%\n_ = "+member, "remove-cell"))
	}
	for _, line := range regexp.MustCompile(`(?m)^import [\w.]+ "[\w/]+"$`).FindAllString(all, -1) {
		cells = append(cells, code(line, "remove-cell"))
	}
	report := filepath.Join(export(t, "--no-execute", notebook(t, "empty", cells...)), "empty.html")

	pick := os.Getenv("TAKEAWAY_TRANSCRIPTS")
	for file, transcripts := range byFile {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			var cells []cell
			for _, each := range transcripts {
				if !regexp.MustCompile(pick).MatchString(each.name) {
					continue
				}
				if cells == nil {
					cells = cellsOf(rig.Open(t, report))
				}
				for i, source := range each.cells {
					got := cells[i].edit(source).run()
					if each.orRefused != "" && strings.Contains(got, each.orRefused) && cells[i].MustHas(".report-error") {
						break
					}
					if fault := cells[i].differs(each.wants[i]); fault != "" {
						t.Errorf("%s, cell %d:\n%s\nwant: %q\n%s\n%s", each.name, i+1, source, each.wants[i], fault, notice(cells[i].page))
						break
					}
				}
				for i := range each.cells {
					cells[i].edit("")
				}
			}
		})
	}
}

func cannot(source string) string {
	for what, code := range browserCannot {
		if regexp.MustCompile(code).MatchString(source) {
			return what
		}
	}
	return ""
}

// differs returns the cell's outputs, unless they are those wanted. A page does not tell a result from
// printed text, and shows a rich result in its richest form.
func (c cell) differs(want map[string][]string) string {
	var got struct{ Printed, Noted, Failed, Rich string }
	c.MustEval(`() => {
		const all = (selector, form) => [...this.querySelectorAll(selector)].map(e => e[form]).join("\n");
		const text = kind => all(".report-output .report-" + kind, "textContent");
		return { Printed: text("text"), Noted: text("stderr"), Failed: text("error"), Rich: all(".report-output:not(:has(pre))", "innerHTML") };
	}`).Unmarshal(&got)
	holds := func(text string, parts []string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, strings.Trim(part, "\n")) })
	}
	has := func(text, verb string) bool { return (text == "") == (want[verb] == nil) && holds(text, want[verb]) }
	loose, everything := want["has"] != nil, got.Printed+"\n"+got.Noted+"\n"+got.Failed+got.Rich
	words, prints, shows := strings.Fields(got.Printed), strings.Fields(strings.Join(want["prints"], "")), strings.Fields(strings.Join(want["shows"], " "))
	if got.Rich != "" {
		shows = nil
	}
	printed := slices.Equal(words, slices.Concat(prints, shows)) || slices.Equal(words, slices.Concat(shows, prints))
	got.Failed = strings.ReplaceAll(got.Failed, "No such file", "no such file") // as Go words it for js/wasm
	if want["prints-part"] != nil || want["shows-part"] != nil || loose && want["prints"] == nil {
		printed = holds(got.Printed, want["prints-part"]) && (got.Rich != "" || holds(got.Printed, want["shows-part"]))
	}
	if printed && (loose && want["notes"] == nil || has(got.Noted, "notes")) && has(got.Failed, "fails") &&
		(got.Rich != "" || holds(strings.ReplaceAll(everything, "\n", ""), withoutLineEnds(want["has"]))) &&
		!slices.ContainsFunc(want["lacks"], func(part string) bool { return strings.Contains(got.Printed+got.Noted+got.Failed, part) }) {
		return ""
	}
	return fmt.Sprintf("printed: %.1000s\nnoted: %.1000s\nfailed: %.1000s\nshowed: %.300s", got.Printed, got.Noted, got.Failed, got.Rich)
}

func withoutLineEnds(parts []string) (joined []string) {
	for _, part := range parts {
		joined = append(joined, strings.ReplaceAll(part, "\n", ""))
	}
	return joined
}

func readTranscripts(t *testing.T, file string) (all []transcript) {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	if filepath.Ext(file) == ".json" {
		return readCases(t, data)
	}
	step := regexp.MustCompile(`(?s)(.*?)\n((?:--> [^\n]*\n)+)`)
	for _, text := range strings.Split("\n"+string(data), "\n=== ")[1:] {
		name, text, _ := strings.Cut(text, "\n")
		each := transcript{name: name}
		for _, m := range step.FindAllStringSubmatch(text+"\n", -1) {
			want := map[string][]string{}
			for line := range strings.Lines(m[2]) {
				verb, text, _ := strings.Cut(strings.TrimSuffix(line[len("--> "):], "\n"), " ")
				if unquoted, err := strconv.Unquote(text); err == nil {
					text = unquoted
				} else if verb == "prints" {
					text += "\n"
				}
				want[verb] = append(want[verb], text)
			}
			each.cells, each.wants = append(each.cells, m[1]), append(each.wants, want)
		}
		all = append(all, each)
	}
	return all
}

func readCases(t *testing.T, data []byte) (all []transcript) {
	var cases []struct {
		ID        string
		OrRefused string `json:"or_refused"`
		Cells     []struct {
			Code   string
			Expect struct {
				Status, Stdout string
				Contains       []string
				Lacks          []string `json:"not_contains"`
			}
		}
	}
	if err := json.Unmarshal(data, &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		each := transcript{name: c.ID, orRefused: c.OrRefused}
		for _, cell := range c.Cells {
			want := map[string][]string{"has": append(cell.Expect.Contains, ""), "lacks": cell.Expect.Lacks, "prints-part": {cell.Expect.Stdout}}
			if cell.Expect.Status != "ok" {
				want["fails"] = []string{""}
			}
			each.cells, each.wants = append(each.cells, cell.Code), append(each.wants, want)
		}
		all = append(all, each)
	}
	return all
}
