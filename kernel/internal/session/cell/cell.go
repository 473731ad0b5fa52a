// Package cell splits the text of a notebook cell into commands, declarations
// and statements. It keeps Go source verbatim, with its place in the cell.
package cell

import (
	"crypto/sha256"
	"fmt"
	"sort"
	"strings"
)

// MaxSize is the size of the largest cell, in bytes.
const MaxSize = 16 << 20

// A Cell is a parsed cell.
type Cell struct {
	Source   *Source
	Commands []Command // its % and ! lines, in order
	Package  string    // the name in its package clause, if it has one
	// Settings holds its //go:debug lines.
	Settings []string
	Imports  []Import
	Decls    []*Decl
	Main     *Decl  // its own func main, or nil
	Body     *Block // the statements under %%, or nil
	Bare     *Block // the statements outside any function, or nil
}

// HasGo reports whether the cell holds any Go code.
func (c *Cell) HasGo() bool {
	return len(c.Imports)+len(c.Decls) > 0 || c.Main != nil || c.Body != nil || c.Bare != nil
}

// A Source is the text of a cell, with plain newlines.
type Source struct {
	// Label is the cell's file name in compiled code. It depends on the text
	// alone, so a cell that is run again gives the same program.
	Label  string
	Text   string
	starts []int // the offset of each line
	goLine int   // a line that is Go, though it starts with !
}

// LabelPattern is a regular expression that matches any Source's Label.
const LabelPattern = `cell-[0-9a-f]{12}`

// Normalize drops a byte order mark and makes every line end a plain newline.
func Normalize(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
}

// NewSource normalizes and labels a cell's text.
func NewSource(text string) *Source {
	text = Normalize(text)
	s := &Source{Label: fmt.Sprintf("cell-%.6x", sha256.Sum256([]byte(text))), Text: text, starts: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' {
			s.starts = append(s.starts, i+1)
		}
	}
	return s
}

// Lines returns the number of lines.
func (s *Source) Lines() int { return len(s.starts) }

// Line returns the text of line n, counting from 1.
func (s *Source) Line(n int) string {
	line, _, _ := strings.Cut(s.Text[s.starts[n-1]:], "\n")
	return line
}

// At returns the position of a byte offset.
func (s *Source) At(offset int) Position {
	offset = min(max(offset, 0), len(s.Text))
	line := sort.SearchInts(s.starts, offset+1)
	return Position{s.Label, line, offset - s.starts[line-1] + 1}
}

// A Position is a place in a cell. Lines and columns count from 1, columns in
// bytes. The zero value is the place of generated code.
type Position struct {
	Label     string
	Line, Col int
}

// A Fragment is a piece of Go source and the place where it starts.
type Fragment struct {
	Position
	Text string
}

// Generated returns a fragment that no user wrote.
func Generated(text string) Fragment { return Fragment{Text: text} }

// A Block is a run of statements.
type Block struct {
	Start      Position   // the %% line, or the first statement
	Statements []Fragment // one for each outermost statement
	Refs       Refs
	Locals     []string // the names that the outermost statements declare
}

// An Error is a fault in a cell's text.
type Error struct {
	Position
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }
