package lessontest

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// inOtherWords are the questions, by a part of their text, whose solution gives the answer only as part of
// something else, or in words that a box cannot know.
var inOtherWords = []string{
	"The next lost pair", "count the zeros", "in terms of $W$", "What is $p$?", "$L(2^j)$", "x-th coin", "Two rows hold",
}

var (
	goString = regexp.MustCompile("\"([^\"\n]*)\"|`([^`]*)`")
	formula  = regexp.MustCompile(`\$\$([^$]+)\$\$|\$([^$]+)\$`)
	stressed = regexp.MustCompile(`\*\*([^*]+)\*\*|\*([^*]+)\*|\\mathbf\{([^{}]+)\}`)
	fenced   = regexp.MustCompile("(?s)```.*?```|<summary>.*</summary>|</?details>|\\*\\*(Theorem\\.|This prints:)\\*\\*")
	sentence = regexp.MustCompile(`[^.?\n]+`)
	claim    = regexp.MustCompile(` when ([^.]+)`)
	clause   = regexp.MustCompile(`,? *\\qquad(\\text\{\w+\}\\qquad)?|\\longrightarrow`)
)

// found returns the texts that a pattern's groups match.
func found(pattern *regexp.Regexp, text string) (texts []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		texts = append(texts, strings.Join(match[1:], ""))
	}
	return texts
}

// wordingOf returns what a student might copy from a text: its sentences and claims, its formulas and their sides.
func wordingOf(text string) []string {
	text = strings.ReplaceAll(text, "*", "")
	texts := append(sentence.FindAllString(text, -1), found(claim, text)...)
	for _, whole := range found(formula, text) {
		for _, one := range clause.Split(whole, -1) {
			texts = append(append(texts, one), strings.Split(one, "=")...)
		}
	}
	return texts
}

// foldsAfter returns the hints and the solution that follow a question's cell.
func foldsAfter(cells []cell) (text string) {
	for _, c := range cells {
		folded := strings.HasPrefix(string(c.Source), "<details>")
		if folded {
			fold, _, _ := strings.Cut(string(c.Source), "</details>")
			text += fenced.ReplaceAllString(fold, "") + "\n"
		} else if text != "" || c.Type == "markdown" {
			break
		}
	}
	return text
}

// Each box is given the wording of its own hints and solution. Some of that must be right, and what the
// solution stresses as the answer must not be called wrong.
func TestBoxesReadTheLessonsOwnWords(t *testing.T) {
	rig.NeedBrowser(t)
	dir := executed(t)
	eachLesson(t, func(t *testing.T, l lesson) {
		cells := read(t, filepath.Join(dir, l.file())).Cells
		var page strings.Builder
		var places []int
		for i, c := range cells {
			for _, o := range c.Outputs {
				if html := string(o.Data["text/html"]); strings.Contains(html, ` data-box="`) {
					page.WriteString(html)
					places = append(places, i)
				}
			}
		}
		for i, box := range rig.OpenHTML(t, `<!doctype html><meta charset="utf-8">`+page.String()).Boxes() {
			if slices.Contains([]string{"order", "choice", "prose"}, box.Kind()) {
				continue
			}
			_, hints, _ := strings.Cut(string(cells[places[i]].Source), "Hints(")
			folds := foldsAfter(cells[places[i]+1:])
			answers := found(stressed, folds)
			texts := slices.Concat(answers, wordingOf(folds), wordingOf(strings.Join(found(goString, hints), "\n")))
			taken := false
			for j, got := range box.MustEval(`texts => texts?.map(this.box.judge)`, texts).Arr() {
				verdict := got.Get("verdict").Str()
				// A derivation's solution may state one line of it.
				taken = taken || verdict == "right" || verdict == "close" && box.Kind() != "answer"
				if verdict == "wrong" && j < len(answers) {
					t.Errorf("%s\n%q is called wrong: %s", box.Question(), texts[j], got.Get("message"))
				}
			}
			excused := slices.ContainsFunc(inOtherWords, func(part string) bool { return strings.Contains(box.Question(), part) })
			if folds != "" && !taken && !excused {
				t.Errorf("%s\nThe box takes nothing that its solution says:\n%s", box.Question(), folds)
			}
		}
	})
}
