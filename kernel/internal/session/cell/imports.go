package cell

import (
	"go/ast"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// An Import is one imported package.
type Import struct {
	Position        // of its name or path; zero for an automatic import
	Name     string // as written before the path; mostly empty
	Path     string
	Preamble Fragment // for "C", the comment above it
}

var (
	majorVersion = regexp.MustCompile(`/v\d+$`)
	firstWord    = regexp.MustCompile(`^[\pL\pN_]+`)
)

// Key is the name under which the import is remembered: its own name, or the
// one that its path suggests. Blank and dot imports are "_~path" and ".~path".
func (i Import) Key() string {
	switch i.Name {
	case "_", ".":
		return i.Name + "~" + i.Path
	case "":
		base := path.Base(majorVersion.ReplaceAllString(i.Path, ""))
		if word := firstWord.FindString(strings.TrimPrefix(base, "go-")); word != "" {
			return word
		}
		return i.Path
	}
	return i.Name
}

func (p *parsed) imports() []Import {
	var imports []Import
	for _, node := range p.file.Decls {
		group, ok := node.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range group.Specs {
			spec, ok := spec.(*ast.ImportSpec)
			if !ok {
				continue
			}
			imp := Import{Position: p.source.At(p.offset(spec.Pos()))}
			imp.Path, _ = strconv.Unquote(spec.Path.Value) // the parser has checked it
			if spec.Name != nil {
				imp.Name = spec.Name.Name
			}
			doc := spec.Doc
			if doc == nil && len(group.Specs) == 1 {
				doc = group.Doc
			}
			if imp.Path == "C" && doc != nil {
				imp.Preamble = p.fragment(doc)
			}
			imports = append(imports, imp)
		}
	}
	return imports
}
