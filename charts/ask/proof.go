package ask

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
)

// maxLines is one for each letter.
const maxLines = 26

// A lineKey judges a line of an Order or an option of a Choice.
type lineKey struct {
	Right bool   `json:"right"`
	Needs []int  `json:"needs,omitempty"`
	Why   string `json:"why,omitempty"`
}

// A ProofLine is a line for [Order]. [Line] and [FalseFriend] make one.
type ProofLine struct {
	name, text, why string
	needs           []string
	belongs         bool
}

// Line is a line of the proof. It must come after the lines that needs names. Students do not see names.
func Line(name, text string, needs ...string) ProofLine {
	return ProofLine{name: name, text: text, needs: slices.Clone(needs), belongs: true}
}

// FalseFriend is a line that looks as if it belonged in the proof. A student who uses it is told why not.
func FalseFriend(text, why string) ProofLine {
	return ProofLine{text: text, why: why}
}

// Order asks for a proof's lines in order, with the false friends left out. Every order is right in
// which each line follows those that it needs. Give the lines, at most 26, in one such order: the box
// shuffles them, in the same way on every run.
func Order(question string, lines ...ProofLine) Question {
	q := Question{kind: "order", spec: spec{Question: question}}
	var names []string
	for _, line := range lines {
		if !line.belongs {
			continue
		}
		for _, need := range line.needs {
			if !slices.Contains(names, need) {
				q.fail(fmt.Errorf("the line %q needs %q, which is not a line before it", line.name, need))
			}
		}
		if slices.Contains(names, line.name) {
			q.fail(fmt.Errorf("two lines are named %q", line.name))
		}
		names = append(names, line.name)
	}
	if len(names) == 0 {
		q.fail(errors.New("it has no true line"))
	}

	shown := shuffle(lines)
	for _, line := range shown {
		judged := lineKey{Right: line.belongs, Why: line.why}
		for _, need := range line.needs {
			judged.Needs = append(judged.Needs, place(shown, need))
		}
		q.add(line.text, judged)
	}
	for i, name := range names {
		names[i] = q.label(place(shown, name))
	}
	q.key.Model = strings.Join(names, " ")
	return q
}

func place(lines []ProofLine, name string) int {
	return slices.IndexFunc(lines, func(line ProofLine) bool { return line.belongs && line.name == name })
}

// shuffle orders lines by a hash of their texts, which tells nothing of the order that they came in.
// It tries other hashes while the result is itself a proof.
func shuffle(lines []ProofLine) []ProofLine {
	lines = slices.Clone(lines)
	for salt := range 20 {
		hash := func(line ProofLine) uint32 {
			h := fnv.New32a()
			fmt.Fprint(h, salt, line.text, " mixes the last letters in")
			return h.Sum32()
		}
		slices.SortFunc(lines, func(a, b ProofLine) int { return cmp.Compare(hash(a), hash(b)) })
		for i, line := range lines {
			if slices.ContainsFunc(line.needs, func(need string) bool { return place(lines, need) > i }) {
				return lines
			}
		}
	}
	return lines
}

// An Option is one that a [Choice] offers. [Right] and [Wrong] make one.
type Option struct {
	text string
	key  lineKey
}

// Right is an option that answers the question, and why it does.
func Right(text, why string) Option { return Option{text, lineKey{Right: true, Why: why}} }

// Wrong is an option that does not answer the question, and why not.
func Wrong(text, why string) Option { return Option{text, lineKey{Why: why}} }

// Choice asks for one of at most 26 options. They keep their order and are numbered from 1, so they
// can be the lines of an argument. If several are [Right], each is.
func Choice(question string, options ...Option) Question {
	q := Question{kind: "choice", spec: spec{Question: question}}
	for _, option := range options {
		q.add(option.text, option.key)
	}
	right := slices.IndexFunc(options, func(option Option) bool { return option.key.Right })
	if right < 0 || len(options) < 2 {
		q.fail(errors.New("it needs two options or more, and a right one among them"))
	}
	q.key.Model = q.label(right)
	return q
}

// add appends a line or an option.
func (q *Question) add(text string, judged lineKey) {
	switch {
	case strings.TrimSpace(text) == "":
		q.fail(errors.New("a line is empty"))
	case slices.Contains(q.spec.Lines, text):
		q.fail(fmt.Errorf("the line %q is given twice", text))
	case len(q.spec.Lines) == maxLines:
		q.fail(fmt.Errorf("it has more than the limit of %d lines", maxLines))
	}
	q.spec.Lines, q.key.Lines = append(q.spec.Lines, text), append(q.key.Lines, judged)
}

// label is what a student types for a line or an option.
func (q Question) label(i int) string {
	if q.kind == "order" {
		return string(rune('A' + i))
	}
	return strconv.Itoa(i + 1)
}
