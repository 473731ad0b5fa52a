package session

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestTranscripts runs testdata/*.txt. A line "=== name" starts a notebook, and each
// cell ends with lines that say all that it does:
//
//	--> ok              nothing
//	--> prints TEXT     one line of its output; or prints-part, for any part of it
//	--> shows TEXT      its result; or shows-part, for a part of it or a MIME type
//	--> notes TEXT      a part of its standard error
//	--> fails TEXT      a part of its error
//	--> has TEXT        a part of anything under it; then it may print and note more
//	--> lacks TEXT      no part of anything under it
//
// TEXT may be a quoted string, which for prints has its own line ends. A part with
// no TEXT stands for anything at all.
func TestTranscripts(t *testing.T) {
	for _, file := range testdata(t, "*.txt") {
		for _, notebook := range strings.Split("\n"+readFile(t, file), "\n=== ")[1:] {
			name, transcript, _ := strings.Cut(notebook, "\n")
			runNotebook(t, name, func(b *book) {
				for lines := strings.Split(strings.TrimRight(transcript, "\n"), "\n"); len(lines) > 0; {
					end := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "--> ") })
					source, want := strings.Join(lines[:end], "\n"), map[string][]string{}
					for lines = lines[end:]; len(lines) > 0 && strings.HasPrefix(lines[0], "--> "); lines = lines[1:] {
						verb, text, _ := strings.Cut(lines[0][len("--> "):], " ")
						if !slices.Contains(verbs, verb) {
							b.t.Fatalf("bad line %q", lines[0])
						}
						if unquoted, err := strconv.Unquote(text); err == nil {
							text = unquoted
						} else if verb == "prints" {
							text += "\n"
						}
						want[verb] = append(want[verb], text)
					}
					b.does(source, want)
				}
			})
		}
	}
}

var verbs = strings.Fields("ok prints prints-part shows shows-part notes fails has lacks")

// does runs a cell, and compares all that it does with a transcript's lines.
func (b *book) does(source string, want map[string][]string) {
	b.t.Helper()
	b.run(source)
	has := func(got string, parts []string) bool { return (got == "") == (parts == nil) && holds(got, parts, nil) }
	is := func(got, verb, joint, detail string) bool {
		if parts := want[verb+"-part"]; parts != nil {
			return has(got+detail, parts)
		}
		return got == strings.Join(want[verb], joint)
	}
	result, types := b.result()
	noted, failed := b.all("stderr"), b.failure()
	// The names of generated code all hold this word.
	leaks := strings.Contains(noted+failed, "takeaway") && !strings.Contains(fmt.Sprint(want), "takeaway")
	loose := func(verb string) bool { return want["has"] != nil && want[verb] == nil && want[verb+"-part"] == nil }
	if !loose("prints") && !is(b.stdout(), "prints", "", "") || !is(strings.TrimSuffix(result, "\n"), "shows", "\n", fmt.Sprint(types)) ||
		!loose("notes") && !has(noted, want["notes"]) || !has(failed, want["fails"]) || !holds(b.text(), want["has"], want["lacks"]) || leaks {
		b.t.Fatalf("cell %d:\n%s\nwant: %q\nprinted: %s\nshowed: %.300s\nnoted: %s\nfailed: %s", b.number, source, want, b.stdout(), result, noted, failed)
	}
}

// TestCases runs testdata/*.json, whose format other kernels can be tried on too.
func TestCases(t *testing.T) {
	for _, file := range testdata(t, "*.json") {
		var cases []struct {
			ID        string
			OrRefused string `json:"or_refused"` // the case may instead end in an error with this text
			Cells     []struct {
				Code   string
				Expect struct {
					Status      string
					Stdout      *string
					Contains    []string
					NotContains []string `json:"not_contains"`
				}
			}
		}
		if err := json.Unmarshal([]byte(readFile(t, file)), &cases); err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			runNotebook(t, strings.TrimSuffix(filepath.Base(file), ".json")+"/"+c.ID, func(b *book) {
				for _, cell := range c.Cells {
					if b.run(cell.Code); b.err != nil && c.OrRefused != "" && strings.Contains(b.text(), c.OrRefused) {
						return
					}
					want := cell.Expect
					if (want.Status == "ok") != (b.err == nil) || want.Stdout != nil && *want.Stdout != b.stdout() || !holds(b.text(), want.Contains, want.NotContains) {
						wanted, _ := json.Marshal(want)
						b.t.Fatalf("%s\nwant %s, got:\n%.3000s", cell.Code, wanted, b.text())
					}
				}
			})
		}
	}
}

func runNotebook(t *testing.T, name string, run func(*book)) {
	t.Run(name, func(t *testing.T) {
		if strings.HasPrefix(filepath.Base(name), "cgo") {
			needCgo(t)
		}
		t.Parallel()
		run(newBook(t))
	})
}

// holds reports whether text has all of some parts, and none of the others.
func holds(text string, all, none []string) bool {
	has := func(part string) bool { return strings.Contains(text, part) }
	return !slices.ContainsFunc(all, func(part string) bool { return !has(part) }) && !slices.ContainsFunc(none, has)
}

func testdata(t *testing.T, pattern string) []string {
	files, err := filepath.Glob("testdata/" + pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("no testdata/%s: %v", pattern, err)
	}
	return files
}

func readFile(t *testing.T, name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
