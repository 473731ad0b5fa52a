// Package report turns a notebook into one HTML page that needs no network.
//
// Prose is sanitised as JupyterLab would, printed text stays text, and displayed
// HTML runs its scripts. The page's content security policy forbids every
// request, whatever those scripts try.
package report

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/takeaway/takeaway/kernel/internal/cache/assets"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

//go:embed web/*.html web/*.css web/*.js
var web embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style": func(name string) (template.CSS, error) {
			text, err := web.ReadFile("web/" + name)
			return template.CSS(text), err
		},
		"script": func(name string) (template.JS, error) {
			text, err := web.ReadFile("web/" + name)
			return template.JS(text), err
		},
		"join": strings.Join,
		"files": func(pattern string, except ...string) ([]string, error) {
			folder, _ := fs.Sub(web, "web") // fails only for a malformed name
			names, err := fs.Glob(folder, pattern)
			return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(except, name) }), err
		},
	}).ParseFS(web, "web/*.html"))
})

// Libraries holds the browser libraries. An *assets.Cache does.
type Libraries interface {
	ReadFile(name string) ([]byte, error)
	GzippedECharts() ([]byte, error)
}

// Options say how to render a notebook.
type Options struct {
	Name      string                    // the title of a notebook that has none
	Dir       string                    // where its images are
	HideCode  bool                      // leave out the source of code cells
	LinkIndex bool                      // link to the index page beside it
	Libraries func() (Libraries, error) // called only if the page needs one
	Warn      func(message string)      // told of whatever the page leaves out
	Extras    []Extra
}

// An Extra is what another package adds to a page.
type Extra struct {
	Head       template.HTML // ends the head, and so comes before any figure
	End        template.HTML // ends the body
	Sources    []string      // what the content security policy allows besides inline data, such as "'self'"
	BlankCells bool          // blank code cells are kept, for the reader to fill
	Maths      bool          // the page may come to show formulas, even if it has none now
}

// A renderer holds what one page's cells share.
type renderer struct {
	Options
	cell        *ipynb.Cell // the one in hand
	position    int         // its place in the notebook, from 1
	outline     outline
	shared      map[string]bool // the shared scripts that are in the page already
	mediaSize   int
	hasFormulas bool
}

// A page is what the template "head" needs, and the rest of a report.
type page struct {
	Title, Summary string
	HasHeading     bool
	LinkIndex      bool
	Contents       []heading
	Blocks         []*block
	KaTeXStyle     template.CSS
	KaTeXScript    template.JS
	Extras         []Extra
	Entries        []Entry // of the index
}

// Render returns the page for a notebook and its outputs.
func Render(notebook *ipynb.Notebook, o Options) ([]byte, error) {
	r := &renderer{Options: o, shared: map[string]bool{}, outline: outline{ids: map[string]int{}}}
	p := page{LinkIndex: o.LinkIndex, Extras: o.Extras}
	for i, cell := range notebook.Cells {
		r.cell, r.position = cell, i+1
		b, err := r.block()
		if err != nil {
			return nil, fmt.Errorf("cell %d: %w", r.position, err)
		}
		if b != nil {
			p.Blocks = append(p.Blocks, b)
		}
	}
	p.Title, p.HasHeading = cmp.Or(r.outline.title(), notebook.Title(), o.Name), r.outline.title() != ""
	p.Summary, p.Contents = r.outline.summary, r.outline.contents()
	if r.hasFormulas || slices.ContainsFunc(o.Extras, func(e Extra) bool { return e.Maths }) {
		if err := r.addKaTeX(&p); err != nil {
			return nil, err
		}
	}
	return execute("report.html", p)
}

func execute(name string, p page) ([]byte, error) {
	var out bytes.Buffer
	err := templates().ExecuteTemplate(&out, name, p)
	return out.Bytes(), err
}

func (r *renderer) warn(format string, args ...any) {
	r.Warn(fmt.Sprintf("cell %d: ", r.position) + fmt.Sprintf(format, args...))
}

func (r *renderer) library(name string) ([]byte, error) {
	cache, err := r.Libraries()
	if err != nil {
		return nil, err
	}
	return cache.ReadFile(name)
}

// fontSources matches a font's list of files in KaTeX's style sheet. Every current browser reads the first.
var fontSources = regexp.MustCompile(`src:url\((fonts/[\w-]+\.woff2)\)[^;}]*`)

// katexNotice goes with each copy, since the minified script has none of its own.
const katexNotice = "/*! " + assets.KaTeX + ", copyright Khan Academy and other contributors, MIT licence */\n"

func (r *renderer) addKaTeX(p *page) (err error) {
	read := func(name string) []byte {
		data, failure := r.library(assets.KaTeX + "/" + name)
		err = cmp.Or(err, failure)
		return data
	}
	p.KaTeXScript = template.JS(katexNotice + string(read("katex.min.js")))
	p.KaTeXStyle = template.CSS(fontSources.ReplaceAllStringFunc(string(read("katex.min.css")), func(sources string) string {
		return "src:url(" + dataURL("font/woff2", read(fontSources.FindStringSubmatch(sources)[1])) + ")"
	}))
	return err
}
