package keep

import (
	"go/parser"
	"go/token"
	"go/types"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/draft"
)

// A spelling is a Go type or expression in which each package-level name follows its package's
// import path: map[main.Heap]*math/big.Int. It means the same in every cell, whatever that imports.
type spelling string

const mainPath = "main"

// qualified matches a struct tag, which is to be passed over, or a path and a name.
var qualified = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|([\pL\pN_][\pL\pN_\-~%+./]*)\.([\pL_][\pL\pN_]*)`)

func spell(t types.Type) spelling { return spelling(types.TypeString(t, (*types.Package).Path)) }

// spellVariable spells the type of a variable, or returns "" if it is unknown or cannot be named.
func spellVariable(t types.Type) spelling {
	for _, s := range []spelling{spell(t), spell(types.Unalias(t))} {
		if s.nameable() {
			return s
		}
	}
	return ""
}

func spellObject(o types.Object) spelling { return spelling(o.Pkg().Path() + "." + o.Name()) }

// replace rewrites each qualified name.
func (s spelling) replace(f func(path, name string) string) string {
	return qualified.ReplaceAllStringFunc(string(s), func(match string) string {
		if match[0] == '"' {
			return match
		}
		dot := strings.LastIndexByte(match, '.')
		path, err := url.PathUnescape(match[:dot]) // the runtime writes yaml.v3 as yaml%2ev3
		if err != nil {
			path = match[:dot]
		}
		return f(path, match[dot+1:])
	})
}

// String spells s as a user would.
func (s spelling) String() string {
	text := s.replace(func(importPath, name string) string {
		if importPath == mainPath {
			return name
		}
		return path.Base(cell.Import{Path: importPath}.Key()) + "." + name
	})
	return strings.ReplaceAll(text, "·", ".")
}

// nameable reports whether a cell's code could write s.
func (s spelling) nameable() bool {
	ok := true
	source := s.replace(func(path, name string) string {
		hidden := slices.ContainsFunc(strings.Split(path, "/"), func(element string) bool { return element == "internal" || element == "vendor" })
		ok = ok && (path == mainPath && !strings.HasPrefix(name, "_Ctype_") || token.IsExported(name) && !hidden)
		return name
	})
	_, err := parser.ParseExpr(source)
	return ok && err == nil
}

// ownNames returns the notebook's own names in s.
func (s spelling) ownNames() (names []string) {
	s.replace(func(path, name string) string {
		if path == mainPath {
			names = append(names, name)
		}
		return ""
	})
	return names
}

// source turns a nameable spelling into Go.
func (s spelling) source() string {
	return s.replace(func(path, name string) string {
		if path == mainPath {
			return name
		}
		return draft.Alias(path) + "." + name
	})
}
