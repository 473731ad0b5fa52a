package course

import (
	"embed"
	"html/template"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/report"
)

// Report readies a notebook for any page. Cells that speak of JupyterLab are left out. The statement
// that follows a pause is folded for JupyterLab's sake, and is opened here, where the pause hides it.
func Report(notebook *ipynb.Notebook) {
	paused := false
	for _, cell := range notebook.Cells {
		if cell.Tagged(notebookOnlyTag) {
			cell.SetTags(append(cell.Tags(), "remove-cell")...)
			continue
		}
		if all := folds(cell); paused && len(all) > 0 && !all[0].isHint() && !cell.Tagged(hintTag) && !holdsSolution(cell) {
			openFolds(cell, all[:1])
		}
		paused = cell.Tagged(pauseTag)
	}
}

// Key opens all that a notebook holds back, and returns what shows each box's answer and marks the
// students' files. Name is the notebook's.
func Key(notebook *ipynb.Notebook, name string, warn func(string)) (report.Extra, error) {
	s, err := readSheet(notebook, warn)
	if err != nil {
		return report.Extra{}, err
	}
	if err := s.writeBoxes(); err != nil {
		return report.Extra{}, err
	}
	for _, cell := range notebook.Cells {
		solved, unwanted := holdsSolution(cell), []string{pauseTag}
		if solved {
			unwanted = append(unwanted, "remove-cell", "remove-input", "remove-output")
		}
		cell.SetTags(slices.DeleteFunc(cell.Labels(), func(tag string) bool { return slices.Contains(unwanted, tag) })...)
		openFolds(cell, folds(cell))
		switch {
		case solved, cell.Type == ipynb.Markdown:
			cell.Unfold()
		case asks(cell) && foldsCode(cell): // the box shows the answer, so its code can stay folded
			cell.Unfold()
			cell.SetTags(append(cell.Tags(), "hide-input")...)
		case asks(cell):
			cell.Unfold()
		}
	}
	Report(notebook)
	return s.extra("key", name)
}

//go:embed web/*.html web/*.css web/*.js
var web embed.FS

// extra returns the panel, styles and scripts of an edition, which is "worksheet" or "key".
func (s *sheet) extra(edition, name string) (report.Extra, error) {
	read := func(name string) ([]byte, error) { return web.ReadFile("web/" + name) }
	templates, err := template.New("").Funcs(template.FuncMap{
		"style":  func(name string) (template.CSS, error) { text, err := read(name); return template.CSS(text), err },
		"script": func(name string) (template.JS, error) { text, err := read(name); return template.JS(text), err },
	}).ParseFS(web, "web/*.html")
	if err != nil {
		return report.Extra{}, err
	}
	data := map[string]any{"Edition": edition, "Name": name, "Version": s.version, "Questions": s.questions}
	var head, end strings.Builder
	if err := templates.ExecuteTemplate(&head, "head.html", data); err != nil {
		return report.Extra{}, err
	}
	err = templates.ExecuteTemplate(&end, edition+".html", data)
	return report.Extra{Head: template.HTML(head.String()), End: template.HTML(end.String())}, err
}
