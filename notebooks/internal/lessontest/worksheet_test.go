package lessontest

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"html"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// checkWorksheets makes the students' editions of the executed lessons in dir. Every exercise must
// still ask its question, and leak no answer.
func checkWorksheets(t *testing.T, dir string) {
	edition := func(t *testing.T, flags ...string) string {
		t.Helper()
		folder := t.TempDir()
		cmd := rig.Command(t, append([]string{"export", "--no-execute", "-o", folder}, flags...)...)
		for _, l := range lessons {
			cmd.Args = append(cmd.Args, filepath.Join(dir, l.file()))
		}
		if out := rig.Run(t, cmd); strings.Contains(out, "Warning") {
			t.Error(out)
		}
		return folder
	}

	t.Run("notebooks", func(t *testing.T) {
		notebooks := edition(t, "--student", "--to", "notebook")
		eachLesson(t, func(t *testing.T, l lesson) {
			path := filepath.Join(notebooks, l.file())
			master, empty, sources := readExercises(t, filepath.Join(dir, l.file())), 0, ""
			for _, c := range read(t, path).Cells {
				if sources += string(c.Source) + "\n"; c.Type == "code" && c.Source == "" {
					empty++
				}
			}
			for _, text := range master.given {
				if !strings.Contains(sources, text) {
					t.Errorf("the notebook lacks %q", text)
				}
			}
			for _, question := range master.questions {
				if !strings.Contains(plain(sources), plain(question)) {
					t.Errorf("the notebook does not ask %q", question)
				}
			}
			if empty != master.solutions {
				t.Errorf("%d empty cells stand for %d solutions", empty, master.solutions)
			}
			master.wantNoSecret(t, path, filepath.Join(dir, l.file()))
		})
	})

	t.Run("pages", func(t *testing.T) {
		rig.NeedBrowser(t)
		rig.NeedLibraries(t)
		worksheets, keys := edition(t, "--student"), edition(t, "--key")
		eachLesson(t, func(t *testing.T, l lesson) {
			path := filepath.Join(worksheets, l.name+".html")
			master := readExercises(t, filepath.Join(dir, l.file()))
			master.wantNoSecret(t, path, filepath.Join(keys, l.name+".html"))

			sheet, key := rig.Open(t, path), rig.Open(t, filepath.Join(keys, l.name+".html"))
			if n := sheet.Count(`[data-tags~=exercise], [data-tags~=hint]`); n != len(master.given) {
				t.Errorf("the worksheet has %d of the %d statements and hints", n, len(master.given))
			}
			boxes, answers, handedIn := sheet.Boxes(), key.Boxes(), 0
			for i, box := range boxes {
				model, want := answers[i].Model(), "right"
				if box.MustAttribute("data-question") != nil {
					want, handedIn = "recorded", handedIn+1
					if box.Model() != "" || box.MustHas(".takeaway-key") {
						t.Errorf("the box %q knows its answer", box.Question())
					}
					// A digit or two could stand there by chance.
					if told := box.MustEval(`(model) => {
						const block = this.closest(".report-block"), blocks = [...document.querySelectorAll(".report-block")]
						const first = blocks.slice(0, blocks.indexOf(block)).findLastIndex(b => b.matches("[data-tags~=exercise]"))
						return blocks.slice(first).flatMap(b => [...b.querySelectorAll(".report-prose, .takeaway-question, .report-code")])
							.map(e => e.textContent).find(text => model.length > 2 && text.includes(model)) ?? ""
					}`, model).Str(); told != "" {
						t.Errorf("the answer %s stands in %q", model, told)
					}
				}
				if box.MustMatches("[data-kind=prose]") { // which nothing judges
					continue
				}
				if verdict, message := box.Answer(model); verdict != want {
					t.Errorf("%q finds the key's %q %s (%s), want %s", box.Question(), model, verdict, message, want)
				}
			}
			if handedIn != len(master.questions) {
				t.Errorf("%d of the exercises' %d boxes are handed in", handedIn, len(master.questions))
			}
			if n := key.Count(".report-held, .report-prose details:not([open])"); n > 0 || key.Count("[data-tags~=solution]") != master.solutions {
				t.Errorf("the key lacks a solution, or hides %d parts", n)
			}
			for _, page := range []*rig.Page{sheet, key} {
				text := page.MustEval(`() => [...document.querySelectorAll(".report-prose, .report-code")].map(e => e.textContent).join("\n")`).Str()
				if found := jupyterOnly.FindString(text); found != "" {
					t.Errorf("the page says %q", found)
				}
				if exceptions := page.Exceptions(); len(exceptions) > 0 {
					t.Errorf("the page threw %q", exceptions)
				}
			}
		})
	})
}

// jupyterOnly matches advice that cannot be followed in a report, or in a worksheet.
var jupyterOnly = regexp.MustCompile(`(?i).{0,40}(shift\+|\besc\b|▸|run (the|this|that|its|each) (\w+ )?cell|(click|open)[^.]{0,30}solution).{0,40}`)

// exercises holds what a lesson's exercises give a student, and what they keep back.
type exercises struct {
	given     []string // statements and hints
	questions []string // of their boxes
	secrets   []string // lines of solutions and folded code that stand nowhere else, and the boxes' keys
	solutions int
}

var (
	keyElement = regexp.MustCompile(`(?s)class="takeaway-key"[^>]*>(.*?)</script>`)
	packedData = regexp.MustCompile(`H4sI[A-Za-z0-9+/]+=*`)
	markup     = regexp.MustCompile(`</?(span|p|strong|em|code|pre)\b[^<>]*>|\\[nt]`) // of a page, and of a notebook
)

// plain leaves what is the same in Markdown, JSON and HTML: the letters and digits outside markup.
func plain(text string) string {
	text = html.UnescapeString(markup.ReplaceAllString(text, ""))
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
}

func readExercises(t *testing.T, path string) (e exercises) {
	t.Helper()
	inside, public, keys := false, "", 0
	for _, c := range read(t, path).Cells {
		inside = inside || c.tagged("exercise")
		secret := c.tagged("solution") || inside && c.Metadata.Jupyter.Folded
		if c.tagged("exercise") || c.tagged("hint") {
			e.given = append(e.given, string(c.Source))
		}
		if secret {
			e.secrets = append(e.secrets, strings.Split(string(c.Source), "\n")...)
		} else {
			public += string(c.Source)
		}
		for _, o := range c.Outputs {
			source := string(o.Data["text/html"])
			if key := keyElement.FindStringSubmatch(source); key != nil && inside {
				question, _, _ := strings.Cut(string(o.Data["text/plain"]), " (A box")
				if e.questions = append(e.questions, question); !strings.Contains(source, `data-kind="prose"`) {
					e.secrets, keys = append(e.secrets, unpack(key[1])), keys+1
				}
				source = strings.Replace(source, key[1], "", 1)
			}
			public += unpack(source) + string(o.Text)
		}
		if c.tagged("solution") {
			e.solutions, inside = e.solutions+1, false
		}
	}
	public = plain(public)
	e.secrets = slices.DeleteFunc(e.secrets, func(line string) bool { return len(plain(line)) < 12 || strings.Contains(public, plain(line)) })
	if len(e.questions) == 0 || len(e.secrets) < e.solutions+keys {
		t.Fatalf("%d solutions and %d boxes have only %d secrets", e.solutions, len(e.questions), len(e.secrets))
	}
	return e
}

// wantNoSecret searches a student's file, packed data and all. That the search can find them is shown on the teacher's.
func (e exercises) wantNoSecret(t *testing.T, students, teachers string) {
	t.Helper()
	found := func(path string) []string {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		text := plain(unpack(string(data)))
		return slices.DeleteFunc(slices.Clone(e.secrets), func(secret string) bool { return !strings.Contains(text, plain(secret)) })
	}
	if leaks := found(students); len(leaks) > 0 {
		t.Errorf("%s gives away %.200q", filepath.Base(students), leaks)
	}
	if n := len(found(teachers)); n < len(e.secrets)*3/4 {
		t.Errorf("only %d of %d secrets are found in the teacher's own file", n, len(e.secrets))
	}
}

// unpack replaces the figures' gzip in base64 by what it holds. The browser libraries are too large to be that.
func unpack(text string) string {
	return packedData.ReplaceAllStringFunc(text, func(packed string) string {
		data, _ := base64.StdEncoding.DecodeString(packed)
		reader, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil || len(data) > 200_000 {
			return ""
		}
		data, _ = io.ReadAll(reader)
		return string(data)
	})
}
