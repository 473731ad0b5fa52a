package course

import (
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/cache/library"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// A use is all that has gone into a cell's outputs, or into what a name stands for.
type use struct {
	cells  map[*ipynb.Cell]bool // those of them that a worksheet may lack
	names  map[string]bool      // such as "f" and "fmt.Println", whose present meaning counts too
	chance bool                 // a random number with no fixed seed
	saves  bool                 // an open file or a foreign package, through which any call may write a file
}

// useOf returns the use of some names, together with other uses.
func useOf(refs cell.Refs, others ...use) use {
	u := use{cells: map[*ipynb.Cell]bool{}, names: map[string]bool{}}
	for name, members := range refs {
		u.names[name] = true
		for _, member := range members {
			u.names[name+"."+member] = true
		}
	}
	for _, other := range others {
		u.add(other)
	}
	return u
}

func (u *use) add(other use) {
	maps.Copy(u.cells, other.cells)
	maps.Copy(u.names, other.names)
	u.chance, u.saves = u.chance || other.chance, u.saves || other.saves
}

func (u use) mentions(names *regexp.Regexp) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(u.names)), names.MatchString)
}

// of reports whether any of the cells that were used passes a test.
func (u use) of(test func(*ipynb.Cell) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(u.cells)), test)
}

var (
	printing = regexp.MustCompile(`^(print|println|log|slog|os|display|gonbui|ask|fmt\.(Print|Fprint).*)$`)
	lasting  = regexp.MustCompile(`^(exec|syscall|(os|ioutil)\.(Write|Create|Temp|OpenFile|OpenRoot|Copy|Mkdir|Rename|Symlink|Link|Setenv|Chdir).*|s?log\.Set.*)$`)
	opening  = regexp.MustCompile(`^(os|ioutil)\.(Create|Temp|OpenFile|OpenRoot).*$`)
	loading  = regexp.MustCompile(`^(exec|\w+\.(Open|Read|Load|Stat|DirFS|Glob|Walk|Parse(File|Glob)).*)$`)
	random   = regexp.MustCompile(`^rand\.(N|(Int|Uint|Float|Norm|Exp|Perm|Shuffle|Read|Text|Prime).*)$`)
	seeding  = regexp.MustCompile(`^rand\.New$`)
)

// surroundings is the name of what every later cell meets unasked: files, what commands have set, and init functions.
const surroundings = "~"

// savedFiles is the name of what may have been written with no call that shows it. Only a cell that loads files meets it.
const savedFiles = "~files"

// A memory holds what the cells so far have left.
type memory struct {
	meanings  map[string]use
	variables map[string]bool
	solutions use
}

// reach adds to a use the meanings of its names, and of theirs.
func (m memory) reach(u use) use {
	for next := slices.Collect(maps.Keys(u.names)); len(next) > 0; next = next[1:] {
		for name := range m.meanings[next[0]].names {
			if !u.names[name] {
				next = append(next, name)
			}
		}
		u.add(m.meanings[next[0]])
	}
	u.chance = u.chance || u.mentions(random) || u.mentions(seeding) && u.names["time.Now"]
	u.saves = u.saves || u.mentions(opening)
	return u
}

func (m memory) extend(name string, u use) { m.meanings[name] = useOf(nil, m.meanings[name], u) }

// trace returns what each code cell used. What the kernel told of a cell as it ran is taken with what its
// code shows. Saved outputs have only the code, so there a solution changes every variable that it reaches.
func trace(cells []*ipynb.Cell) map[*ipynb.Cell]use {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c *ipynb.Cell) bool { return c.Type != ipynb.Code })
	ran := slices.DeleteFunc(slices.Clone(cells), func(c *ipynb.Cell) bool { return c.Count == 0 })
	inOrder := slices.IsSortedFunc(ran, func(a, b *ipynb.Cell) int { return a.Count - b.Count })
	if !inOrder { // so any cell may have run after any other
		cells = slices.Repeat(cells, 2)
	}
	m, uses := memory{map[string]use{}, map[string]bool{}, useOf(nil)}, map[*ipynb.Cell]use{}
	for _, c := range cells {
		code, itself := readCode(c), useOf(nil)
		if c.Exercise != nil || showing(c) != ipynb.Open {
			itself.cells[c] = true
		}
		if holdsSolution(c) {
			m.solutions.add(itself)
		}
		replaces := inOrder && c.Count > 0 && !slices.ContainsFunc(c.Outputs, isError)
		m.declare(c, code, itself, replaces)
		u := m.reach(useOf(code.refs, itself, useOf(cell.Refs{surroundings: nil})))
		if code.commands || u.mentions(loading) {
			u.add(m.meanings[savedFiles])
		}
		m.change(c, code, u, replaces)
		if uses[c] = u; code.pries {
			uses[c] = useOf(nil, u, m.solutions)
		}
	}
	return uses
}

// declare takes in a cell's declarations. They replace the earlier ones only if that is sure.
func (m memory) declare(c *ipynb.Cell, code goCode, itself use, replaces bool) {
	for _, imp := range code.Imports {
		if c.Exercise == nil && (imp.Name != "" || strings.Contains(imp.Path, ".")) { // the kernel finds the others by itself
			m.meanings[imp.Key()] = itself
		}
		if strings.Contains(imp.Path, ".") && !strings.HasPrefix(imp.Path, library.Module) {
			m.extend(imp.Key(), use{saves: true})
		}
	}
	for _, d := range code.Decls {
		for _, name := range d.Names {
			name, _, isMethod := strings.Cut(name, "~") // a method goes wherever its type does
			if replaces && !isMethod {
				delete(m.meanings, name)
			}
			m.extend(name, useOf(d.Refs, itself))
			m.variables[name] = d.Kind == token.VAR
		}
	}
	for _, d := range code.Decls { // on GoNB these run again in every cell
		if d.IsInit() || d.Acts && (d.Names[0][0] == '_' || m.reach(useOf(d.Refs)).mentions(printing)) {
			m.extend(surroundings, useOf(d.Refs, itself))
		}
	}
}

// change gives what a cell used to the variables that it made or changed, and to its surroundings if it changed those.
func (m memory) change(c *ipynb.Cell, code goCode, u use, replaces bool) {
	value := use{cells: u.cells, chance: u.chance, saves: u.saves}
	if code.runs && u.saves {
		m.extend(savedFiles, use{cells: u.cells, chance: u.chance})
	}
	if code.commands || code.runs && u.mentions(lasting) {
		m.extend(surroundings, use{cells: u.cells, chance: u.chance})
	}
	for _, name := range c.Writes {
		if _, declared := m.variables[name]; !declared && !slices.ContainsFunc(code.Imports, func(imp cell.Import) bool { return imp.Key() == name }) {
			m.extend(name, value) // a setting, which the kernel names among the reads of the cells that it reaches
		}
	}
	changed := slices.Clone(c.Writes)
	for _, d := range code.Decls {
		changed = append(changed, d.Names...)
	}
	if c.Reads == nil && code.runs && u.of(func(used *ipynb.Cell) bool { return m.solutions.cells[used] }) {
		changed = slices.AppendSeq(changed, maps.Keys(u.names))
	}
	for _, name := range changed {
		if m.variables[name] {
			m.extend(name, value)
		}
	}
	if code.Bare == nil {
		return
	}
	if c.Reads == nil { // a new variable may be a pointer or a closure
		value = useOf(code.Bare.Refs, value)
		for _, name := range code.Bare.Locals {
			value.names[name] = true
		}
	}
	for _, name := range code.Bare.Locals {
		if m.variables[name] = true; replaces {
			delete(m.meanings, name)
		}
		m.extend(name, value)
	}
}

// goCode is a cell's code, as the kernel reads it.
type goCode struct {
	cell.Cell
	refs     cell.Refs // all that it takes from outside itself
	runs     bool      // it does more than declare
	commands bool      // it has one whose effect may last
	pries    bool      // its outputs could show any earlier code
}

var qualifiedName = regexp.MustCompile(`([\pL_][\pL\pN_]*)(?:\.(\w+))?`)

func readCode(c *ipynb.Cell) goCode {
	code := goCode{refs: cell.Refs{}}
	if c.Type != ipynb.Code {
		return code
	}
	for _, name := range c.Reads {
		code.refs[name] = nil
	}
	// Marks are read as comments, whatever sign their author set before them.
	parsed, err := cell.Parse(cell.NewSource(hashMark.ReplaceAllString(c.Source, "//")))
	if err != nil { // another kernel may have run it, so any word may be a name that it uses or declares
		for _, match := range qualifiedName.FindAllStringSubmatch(c.Source, -1) {
			code.refs[match[1]] = append(code.refs[match[1]], match[2])
		}
		code.commands = holdsSolution(c) && !slices.ContainsFunc(c.Outputs, isError)
		return code
	}
	code.Cell, code.runs = *parsed, parsed.Main != nil || parsed.Body != nil || parsed.Bare != nil
	for _, block := range []*cell.Block{parsed.Body, parsed.Bare} {
		if block != nil {
			code.refs.Add(block.Refs)
		}
	}
	for _, d := range append(slices.Clip(parsed.Decls), parsed.Main) {
		if d != nil {
			code.refs.Add(d.Refs)
			code.runs = code.runs || d.Acts
		}
	}
	for _, command := range parsed.Commands {
		switch command.Name {
		case "%%", "%main", "%args", "%%time", "%fmt", "%help":
		case "%exec", "%test", "%ls", "%list":
			code.runs, code.pries = true, true
		default:
			code.commands, code.pries = true, true
		}
	}
	return code
}

func isError(output *ipynb.Output) bool { return output.Type == ipynb.Error }
