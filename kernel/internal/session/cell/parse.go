package cell

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// Parse splits a cell. Its error is an *Error, for the first fault in the text.
func Parse(s *Source) (*Cell, error) {
	c, fault := parse(s)
	if fault != nil {
		return nil, fault.Error
	}
	return c, nil
}

// AsNegation returns the cell with its last line read as Go, if that line is a shell line
// such as !ok or !f(x) that could be Go too, and else nil. Name is the operand's first word.
func (c *Cell) AsNegation() (other *Cell, name string) {
	if len(c.Commands) == 0 {
		return nil, ""
	}
	last := c.Commands[len(c.Commands)-1]
	isLast := strings.Count(strings.TrimRight(c.Source.Text, " \t\n"), "\n") == last.Line-1
	if _, err := parser.ParseExpr(last.Text); last.Name != "!" || !isLast || err != nil {
		return nil, ""
	}
	source := *c.Source
	source.goLine = last.Line
	other, _ = Parse(&source)
	return other, firstWord.FindString(strings.TrimLeft(last.Text, " (!"))
}

// Incomplete reports whether the text fails to parse only because it stops
// early: in brackets, a raw string, a comment, an expression or a command.
func Incomplete(s *Source) bool {
	c, fault := parse(s)
	if fault != nil {
		return fault.incomplete
	}
	n := len(c.Commands)
	return n > 0 && !c.HasGo() && strings.HasSuffix(s.Text, `\`)
}

// A fault is an Error, and whether more lines could mend it.
type fault struct {
	*Error
	incomplete bool
}

// parse returns as much of the cell as can be made out, and its first fault.
// Go's parser takes imports, then declarations, and statements only inside a
// function, so each kind is parsed apart with the rest of the text blanked.
func parse(s *Source) (*Cell, *fault) {
	c := &Cell{Source: s}
	if len(s.Text) > MaxSize {
		return c, &fault{Error: &Error{Message: fmt.Sprintf("the cell has %d bytes, and the limit is %d MiB: put large data in a file", len(s.Text), MaxSize>>20)}}
	}
	l, err := separate(s)
	if err != nil {
		return c, &fault{Error: err.(*Error)}
	}
	c.Commands = l.commands
	bodyStart := len(l.code)
	if l.body >= 0 {
		bodyStart = l.body
	}
	top, body := split(s, l.code, 0, bodyStart), split(s, l.code, bodyStart, len(l.code))

	var faults []*fault
	parseSpans := func(spans [][2]int, prefix, suffix string) *parsed {
		p := parseAs(s, only(l.code, spans), prefix, suffix)
		if p.fault != nil {
			faults = append(faults, p.fault)
		}
		return p
	}
	if top.clause[1] > 0 {
		head := l.code[top.clause[0]:top.clause[1]]
		if file, err := parser.ParseFile(token.NewFileSet(), "", head, parser.PackageClauseOnly); err == nil {
			c.Package = file.Name.Name
		}
	}
	c.Settings = debugLine.FindAllString(fileHead.FindString(string(l.code)), -1)
	if len(top.imports) > 0 {
		c.Imports = parseSpans(top.imports, filePrefix, "").imports()
	}
	if len(top.decls) > 0 {
		for _, d := range parseSpans(top.decls, filePrefix, "").decls() {
			if d.Kind == token.FUNC && d.Names[0] == "main" && c.Main == nil {
				c.Main = d
			} else {
				c.Decls = append(c.Decls, d)
			}
		}
	}
	if c.Bare = endingInValues(s, l.code, top); c.Bare == nil && len(top.statements) > 0 {
		c.Bare = parseSpans(top.statements, blockPrefix, "\n}").block()
	}
	if l.body >= 0 {
		c.Body = parseSpans([][2]int{{bodyStart, len(l.code)}}, blockPrefix, "\n}").block()
		c.Body.Start = s.At(bodyStart)
	}

	// The tokens tell of a bad character or a stray bracket better than the parser.
	switch {
	case top.err != nil:
		return c, &fault{top.err, top.incomplete && l.body < 0}
	case body.err != nil:
		return c, &fault{body.err, body.incomplete}
	case len(faults) > 0:
		return c, slices.MinFunc(faults, func(a, b *fault) int { return cmp.Or(a.Line-b.Line, a.Col-b.Col) })
	case c.Main != nil && c.Body != nil:
		return c, &fault{Error: &Error{c.Body.Start, "a cell can have func main or %%, but not both"}}
	}
	return c, nil
}

var (
	fileHead  = regexp.MustCompile(`^(\s|//.*|/\*(?s:.*?)\*/)*`)
	debugLine = regexp.MustCompile(`(?m)^//go:debug .*`)
)

const (
	filePrefix  = "package p;"
	blockPrefix = "package p;func _(){"
)

// parsed is the syntax tree of some of a cell's code.
type parsed struct {
	source *Source
	code   []byte // as long as the cell's text, so offsets agree
	file   *ast.File
	shift  int // from a token.Pos to an offset
	fault  *fault
}

func parseAs(s *Source, code []byte, prefix, suffix string) *parsed {
	// The newline keeps a comment on the first line from trailing the prefix.
	prefix += "\n"
	file, err := parser.ParseFile(token.NewFileSet(), "", slices.Concat([]byte(prefix), code, []byte(suffix)), parser.ParseComments|parser.AllErrors)
	p := &parsed{source: s, code: code, file: file, shift: int(file.FileStart) + len(prefix)}
	var list scanner.ErrorList
	if errors.As(err, &list) {
		first := slices.MinFunc(list, func(a, b *scanner.Error) int { return a.Pos.Offset - b.Pos.Offset })
		offset, end := first.Pos.Offset-len(prefix), len(bytes.TrimRight(code, " \t\n"))
		if early := offset > end || strings.HasSuffix(first.Msg, "'EOF'"); early {
			p.fault = &fault{&Error{s.At(end), "the code ends in the middle of a statement or declaration"}, true}
		} else {
			at := s.At(offset)
			p.fault = &fault{Error: &Error{at, first.Msg + advice(s.Line(at.Line), prefix != filePrefix+"\n")}}
		}
	}
	return p
}

var declarationLine = regexp.MustCompile(`^\s*(import\b|func\s+\w|func\s*\([^)]*\)\s*\w+\()`)

// advice adds to a syntax error what a beginner is likely to have meant.
func advice(line string, inBlock bool) string {
	line = strings.TrimSpace(line)
	switch {
	case inBlock && declarationLine.MatchString(line):
		return "; imports and functions belong at the top level, above any %% line"
	case strings.HasPrefix(line, "%"), strings.HasPrefix(line, "!="):
		return "; to go on with an expression, end the line before with the operator"
	}
	return ""
}

func (p *parsed) offset(pos token.Pos) int { return min(max(int(pos)-p.shift, 0), len(p.code)) }

func (p *parsed) between(from, to token.Pos) Fragment {
	start := p.offset(from)
	return Fragment{p.source.At(start), string(p.code[start:max(start, p.offset(to))])}
}

func (p *parsed) fragment(node ast.Node) Fragment { return p.between(node.Pos(), node.End()) }

// documented is the fragment of a node with its comment, which may hold a
// directive such as go:embed.
func (p *parsed) documented(doc *ast.CommentGroup, node ast.Node) Fragment {
	if doc == nil {
		return p.fragment(node)
	}
	return p.between(doc.Pos(), node.End())
}

// block returns the statements of the function that blockPrefix opens.
func (p *parsed) block() *Block {
	b := &Block{Refs: Refs{}}
	if len(p.file.Decls) == 0 {
		return b
	}
	wrapper, ok := p.file.Decls[0].(*ast.FuncDecl)
	if !ok || wrapper.Body == nil {
		return b
	}
	b.Refs = refsOf(p.file, wrapper.Body)
	for _, statement := range wrapper.Body.List {
		if _, empty := statement.(*ast.EmptyStmt); !empty {
			b.Statements = append(b.Statements, p.fragment(statement))
			b.Locals = append(b.Locals, declared(statement)...)
		}
	}
	if len(b.Statements) > 0 {
		b.Start = b.Statements[0].Position
	}
	return b
}

// endingInValues returns the bare statements if the last is a list of expressions, as in a, b, and else nil.
// That is no Go, so the list is parsed as one expression, and then made one value that package show knows.
func endingInValues(s *Source, code []byte, top chunks) *Block {
	if len(top.commas) == 0 {
		return nil
	}
	joined := only(code, top.statements)
	for _, comma := range top.commas {
		joined[comma] = '|'
	}
	p := parseAs(s, joined, blockPrefix, "\n}")
	if p.fault != nil {
		return nil
	}
	statements := p.file.Decls[0].(*ast.FuncDecl).Body.List
	if _, ok := statements[len(statements)-1].(*ast.ExprStmt); !ok {
		return nil
	}
	p.code = only(code, top.statements)
	b := p.block()
	last := &b.Statements[len(b.Statements)-1]
	last.Text = fmt.Sprintf("struct{ TakeawayValues []interface{} }{[]interface{}{/*line %s:%d:%d*/%s}}", last.Label, last.Line, last.Col, last.Text)
	return b
}

// declared lists the variables that a statement declares.
func declared(statement ast.Stmt) (names []string) {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		for _, left := range s.Lhs {
			if id, ok := left.(*ast.Ident); ok && s.Tok == token.DEFINE && id.Name != "_" {
				names = append(names, id.Name)
			}
		}
	case *ast.DeclStmt:
		if group, ok := s.Decl.(*ast.GenDecl); ok && group.Tok == token.VAR {
			for _, spec := range group.Specs {
				for _, id := range spec.(*ast.ValueSpec).Names {
					names = append(names, id.Name)
				}
			}
		}
	}
	return names
}
