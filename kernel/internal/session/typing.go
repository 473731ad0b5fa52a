package session

import (
	"cmp"
	"context"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/session/assist"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/program"
)

// A Completion lists what could replace the text from Start to the cursor.
type Completion struct {
	Start   int // a byte offset
	Matches []assist.Match
}

// Complete finishes the name that ends at a byte offset of a cell's text.
func (s *Session) Complete(ctx context.Context, text string, cursor int) Completion {
	before := strings.TrimRightFunc(text[:cursor], func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	start := len(before)
	// The extra letter makes a name of nothing, and of a keyword such as "map".
	draft, at := cell.Normalize(text[:cursor])+"X", len(cell.Normalize(text[:cursor]))
	draft += cell.Normalize(text[cursor:])

	var matches []assist.Match
	if path, ok := cell.StringAt(cell.NewSource(draft), at); ok {
		folder, name := filepath.Split(path)
		start, matches = cursor-len(name), s.filesIn(folder, strings.HasPrefix(name, "."))
	} else if c, ok := cell.CommandAt(cell.NewSource(draft), at); !ok {
		matches = s.completeGo(ctx, draft, at)
	} else if c.Name == "%rm" || c.Name == "%remove" {
		matches = s.remembered()
	} else if signs := len(before) - len(strings.TrimRight(before, "%")); signs > 0 && strings.HasPrefix(c.Name, text[start-signs:cursor]+"X") {
		start -= signs
		for name := range commands {
			matches = append(matches, assist.Match{Text: name, Kind: "command"})
		}
	}
	matches = slices.DeleteFunc(matches, func(m assist.Match) bool {
		return !strings.HasPrefix(m.Text, text[start:cursor]) || strings.HasPrefix(m.Text, "_") && start == cursor
	})
	slices.SortStableFunc(matches, func(a, b assist.Match) int { return cmp.Compare(a.Text, b.Text) })
	return Completion{start, slices.CompactFunc(matches, func(a, b assist.Match) bool { return a.Text == b.Text })}
}

// filesIn lists a folder as a cell's program would name it.
func (s *Session) filesIn(folder string, hiddenToo bool) (matches []assist.Match) {
	entries, _ := os.ReadDir(s.abs(folder))
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		if hiddenToo || name[0] != '.' {
			matches = append(matches, assist.Match{Text: name, Kind: "path"})
		}
	}
	return matches
}

func (s *Session) completeGo(ctx context.Context, text string, cursor int) (matches []assist.Match) {
	tools, err := s.Tools(ctx)
	if err != nil {
		return nil
	}
	c := cell.Draft(text)
	unit, known := s.draftUnit(c)

	word := text[len(strings.TrimRightFunc(text[:cursor+1], func(r rune) bool { return r == '_' || r == '.' || unicode.IsLetter(r) || unicode.IsDigit(r) })) : cursor+1]
	if name, member, ok := strings.Cut(word, "."); ok && slices.Contains(unit.Free()[name], member) &&
		!slices.ContainsFunc(known, func(imp cell.Import) bool { return imp.Key() == name }) {
		if matches = tools.Members(ctx, name); len(matches) > 0 {
			return matches
		}
	}

	matches, anyName := s.checkDraft(ctx, tools, unit, known).Complete(c.Source.At(cursor))
	if !anyName {
		return matches
	}
	matches = append(matches, s.remembered()...)
	packages, _ := tools.Names(ctx)
	for _, name := range packages {
		matches = append(matches, assist.Match{Text: name, Kind: "package"})
	}
	for keyword := token.BREAK; keyword.IsKeyword(); keyword++ {
		matches = append(matches, assist.Match{Text: keyword.String(), Kind: "keyword"})
	}
	return matches
}

// remembered lists the names that earlier cells have declared.
func (s *Session) remembered() (matches []assist.Match) {
	kept, _ := s.short.Declarations()
	for _, d := range slices.Concat(s.program.Decls(), kept) {
		for _, name := range d.Names {
			if token.IsIdentifier(name) {
				matches = append(matches, assist.Match{Text: name, Kind: d.Kind.String()})
			}
		}
	}
	for _, imp := range s.program.Imports() {
		if token.IsIdentifier(imp.Key()) {
			matches = append(matches, assist.Match{Text: imp.Key(), Kind: "package"})
		}
	}
	return matches
}

// Inspect describes what stands at a byte offset of a cell's text, or returns "".
func (s *Session) Inspect(ctx context.Context, text string, cursor int) string {
	text, cursor = cell.Normalize(text), len(cell.Normalize(text[:cursor]))
	if c, ok := cell.CommandAt(cell.NewSource(text), cursor); ok {
		return helpOn(c.Name)
	}
	tools, err := s.Tools(ctx)
	if err != nil {
		return ""
	}
	c := cell.Draft(text)
	unit, known := s.draftUnit(c)
	return s.checkDraft(ctx, tools, unit, known).Inspect(c.Source.At(cursor), tools.GoEnv("GOROOT"))
}

// helpOn returns the row of the help page that tells of a command.
func helpOn(name string) string {
	for line := range strings.Lines(helpText) {
		if columns := strings.Split(line, "|"); len(columns) == 4 && (strings.Contains(columns[1], "`"+name+"`") || strings.Contains(columns[1], "`"+name+" ") || strings.Contains(columns[1], "`NAME"+name)) {
			return strings.ReplaceAll(strings.TrimSpace(columns[1])+"\n\n"+strings.TrimSpace(columns[2]), "`", "")
		}
	}
	return ""
}

// draftUnit returns the unit of a cell being typed, and the imports it may use.
func (s *Session) draftUnit(c *cell.Cell) (program.Unit, []cell.Import) {
	statements := &cell.Block{Refs: cell.Refs{}}
	for _, block := range []*cell.Block{c.Bare, c.Body} {
		if block != nil {
			statements.Statements = append(statements.Statements, block.Statements...)
			statements.Refs.Add(block.Refs)
		}
	}
	main := c.Main
	if main == nil {
		main = program.Main(cell.Position{}, statements, false)
	}
	kept, imports := s.short.Declarations()
	prog := s.program.Merge(&cell.Cell{Decls: kept, Imports: imports}).Merge(c)
	return prog.Unit(main), prog.Imports()
}

// checkDraft type-checks a unit with those of its imports that are at hand.
func (s *Session) checkDraft(ctx context.Context, tools host.Tools, unit program.Unit, known []cell.Import) *assist.Checked {
	unit.Imports, _ = unit.ChooseImports(known, tools.Catalog(ctx, false))
	pkgs, err := tools.Load(ctx, unit.Paths(), false)
	if err != nil {
		pkgs, _ = tools.Load(ctx, nil, false)
		for _, path := range unit.Paths() {
			if more, _ := tools.Load(ctx, []string{path}, false); pkgs != nil {
				maps.Copy(pkgs, more)
			}
		}
	}
	return s.checker.Check(unit.Render(), pkgs)
}

// Completeness says whether text is a whole cell: "complete", "incomplete" or "invalid".
func Completeness(text string) string {
	source := cell.NewSource(text)
	if cell.Incomplete(source) {
		return "incomplete"
	}
	c, err := cell.Parse(source)
	if err != nil {
		return "invalid"
	}
	for _, command := range c.Commands {
		if command.TakesCell() && strings.TrimSpace(command.Text) == "" || command.OpensBody() && len(c.Body.Statements) == 0 {
			return "incomplete"
		}
	}
	return "complete"
}
