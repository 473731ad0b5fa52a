package lessontest

import (
	"go/format"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const setup = `!*rm -f go.work; if grep -qs '^module .*/takeaway$' "$GONB_DIR/../go.mod"; then go work init . "$GONB_DIR/.."; fi
%noautoget`

func TestEveryLessonIsTested(t *testing.T) {
	var listed []string
	for _, l := range lessons {
		listed = append(listed, l.file())
	}
	found, err := fs.Glob(os.DirFS(lessonFolder), "0*.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(found, listed); diff != "" {
		t.Errorf("the lessons (-in the folder +in the table):\n%s", diff)
	}
}

func TestFormat(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		n := read(t, l.source())
		if n.Format != 4 || n.Minor != 5 || n.Metadata.Kernelspec.Name != "gonb" {
			t.Errorf("nbformat %d.%d for kernel %q, want 4.5 for gonb", n.Format, n.Minor, n.Metadata.Kernelspec.Name)
		}
		taken := map[string]bool{"": true}
		for i, c := range n.Cells {
			if taken[c.ID] {
				t.Errorf("cell %d has a missing or repeated id, %q", i+1, c.ID)
			}
			taken[c.ID] = true
		}
	})
}

var ourPackage = regexp.MustCompile(`\b(charts|ask|control|display|game|wythoff|bezout|halving|autonim)\.[A-Z]`)

// The bundled kernel also takes bare statements and finds our packages unasked, but GoNB does neither.
func TestGoNBDialect(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		code := slices.DeleteFunc(read(t, l.source()).Cells, func(c cell) bool { return c.Type != "code" })
		if first := code[0]; !first.isSetup() || !strings.HasSuffix(string(first.Source), "\n"+setup) {
			t.Errorf("the first code cell must be tagged setup, and end in:\n%s", setup)
		}
		imports := string(code[1].Source)
		for _, c := range slices.Concat(code[1:], solutions(t, l)) {
			checkGo(t, c)
			for _, use := range ourPackage.FindAllStringSubmatch(string(c.Source), -1) {
				if !strings.Contains(imports, "/"+use[1]+`"`) {
					t.Errorf("cell %s uses %s, which the second code cell does not import", c.ID, use[1])
				}
			}
		}
	})
}

// checkGo requires declarations above the %% line and statements below it, laid out as gofmt would.
func checkGo(t *testing.T, c cell) {
	t.Helper()
	declarations, body := split(c.Source)
	indented := regexp.MustCompile(`(?m)^(.)`).ReplaceAllString(body, "\t$1")
	for _, part := range []string{declarations, "func main() {\n" + indented + "\n}"} {
		source := "package main\n\n" + part
		formatted, err := format.Source([]byte(source))
		if err != nil {
			t.Errorf("cell %s is not in GoNB's dialect: %v", c.ID, err)
		} else if diff := cmp.Diff(strings.TrimSpace(source), strings.TrimSpace(string(formatted))); diff != "" {
			t.Errorf("cell %s (-as written +by gofmt):\n%s", c.ID, diff)
		}
	}
}

var (
	link    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
)

// JupyterLab looks for a heading in all the open notebooks, so one that is linked to must be in one alone.
func TestLinks(t *testing.T) {
	homes := map[string][]string{} // the lessons that have each anchor
	for _, l := range lessons {
		for _, match := range heading.FindAllStringSubmatch(prose(t, l), -1) {
			anchor := strings.ReplaceAll(match[1], " ", "-")
			homes[anchor] = append(homes[anchor], l.file())
		}
	}
	eachLesson(t, func(t *testing.T, l lesson) {
		for _, match := range link.FindAllStringSubmatch(prose(t, l), -1) {
			file, anchor := match[1], match[2]
			if file == "" {
				file = l.file()
			}
			if _, err := os.Stat(filepath.Join(lessonFolder, file)); err != nil {
				t.Error(err)
			}
			if anchor != "" && !slices.Equal(homes[anchor], []string{file}) {
				t.Errorf("the heading #%s is in %q, and must be in %s alone", anchor, homes[anchor], file)
			}
		}
	})
}

func prose(t *testing.T, l lesson) (text string) {
	for _, c := range read(t, l.source()).Cells {
		if c.Type == "markdown" {
			text += string(c.Source) + "\n"
		}
	}
	return text
}
