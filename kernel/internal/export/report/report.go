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
	"encoding/base64"
	"fmt"
	"html/template"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"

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
	Gzipped(name string) ([]byte, error)
}

// Options say how to render a notebook.
type Options struct {
	Name      string                                   // the title of a notebook that has none
	Dir       string                                   // where its images are
	HideCode  bool                                     // leave out the source of code cells
	LinkIndex bool                                     // link to the index page beside it
	Report    func(stem string) (file string, ok bool) // finds the report of STEM.ipynb in the page's folder; if nil, there are none
	Libraries func() (Libraries, error)                // called only if the page needs one
	Warn      func(message string)                     // told of whatever the page leaves out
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
	cell         *ipynb.Cell // the one in hand
	outline      outline
	sections     []section       // the page, and then the collapsed sections that the cell is in
	shared       map[string]bool // the shared scripts that are in the page already
	hiddenCode   []string
	mediaSize    int
	markdownLeft time.Duration
	hasFormulas  bool
	blankCells   bool
}

func newRenderer(o Options, shared map[string]bool) *renderer {
	r := &renderer{Options: o, shared: shared, outline: outline{ids: map[string]int{}}, markdownLeft: markdownTime}
	for _, extra := range o.Extras {
		r.hasFormulas, r.blankCells = r.hasFormulas || extra.Maths, r.blankCells || extra.BlankCells
	}
	return r
}

// A page is what the template "head" needs, and the rest of a report.
type page struct {
	Title, Summary string
	HasHeading     bool
	LinkIndex      bool
	Contents       []heading
	Blocks         []*block
	MathJax        []template.HTML
	Extras         []Extra
	Entries        []Entry // of the index
}

// Render returns the page for a notebook and its outputs.
func Render(notebook *ipynb.Notebook, o Options) ([]byte, error) {
	p := page{LinkIndex: o.LinkIndex, Extras: o.Extras}
	r := newRenderer(o, map[string]bool{})
	r.sections = []section{{blocks: &p.Blocks}}
	r.noteHiddenCode(notebook.Cells)
	for i, cell := range notebook.Cells {
		r.cell = cell
		if err := r.addCell(i + 1); err != nil {
			return nil, fmt.Errorf("cell %d: %w", cell.Number, err)
		}
	}
	p.Title, p.HasHeading = cmp.Or(r.outline.title(), notebook.Title(), o.Name), r.outline.title() != ""
	p.Summary, p.Contents = r.outline.summary, r.outline.contents()
	if r.hasFormulas {
		if err := r.addMathJax(&p); err != nil {
			return nil, err
		}
	}
	return execute("report.html", p)
}

// Outputs renders outputs for a page that is open already. Shared names the scripts
// that the page has, by their data-takeaway-once, and gains those that the outputs bring.
func Outputs(outputs []*ipynb.Output, shared map[string]bool, o Options) ([]template.HTML, error) {
	r := newRenderer(o, shared)
	r.cell = &ipynb.Cell{Type: ipynb.Code, Outputs: outputs}
	return r.outputs(false)
}

func execute(name string, p page) ([]byte, error) {
	var out bytes.Buffer
	err := templates().ExecuteTemplate(&out, name, p)
	return out.Bytes(), err
}

func (r *renderer) warn(format string, args ...any) {
	r.Warn(fmt.Sprintf("cell %d: ", r.cell.Number) + fmt.Sprintf(format, args...))
}

// packedLibrary returns a library's file gzipped, in base64.
func (r *renderer) packedLibrary(name string) (string, error) {
	cache, err := r.Libraries()
	if err != nil {
		return "", err
	}
	packed, err := cache.Gzipped(name)
	return base64.StdEncoding.EncodeToString(packed), err
}

// addMathJax adds MathJax, and the extension that keeps scripts out of a formula's links and styles.
func (r *renderer) addMathJax(p *page) error {
	p.MathJax = []template.HTML{"<!-- " + assets.MathJax + ", copyright The MathJax Consortium, Apache License 2.0 -->"}
	for _, file := range []string{"tex-svg-full.js", "ui/safe.js"} {
		packed, err := r.packedLibrary(assets.MathJax + "/" + file)
		if err != nil {
			return err
		}
		p.MathJax = append(p.MathJax, template.HTML(`<script type="application/gzip" class="report-mathjax">`+packed+"</script>"))
	}
	return nil
}
