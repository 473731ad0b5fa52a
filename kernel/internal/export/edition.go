package export

import (
	"github.com/takeaway/takeaway/kernel/internal/export/course"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/report"
)

// medium returns where the result will be read.
func (o Options) medium() ipynb.Medium {
	switch {
	case o.Format == Notebook:
		return ipynb.Jupyter
	case o.Live:
		return ipynb.LivePage
	case o.HideCode:
		return ipynb.PageWithoutCode
	}
	return ipynb.Page
}

// edit turns a notebook that has run into the edition that was asked for, and returns what its page needs besides.
func (e *exporter) edit(input Input) (extras []report.Extra, err error) {
	var extra report.Extra
	switch notebook, warn := input.Notebook, e.warner(input); {
	case e.Format == Notebook && e.Student:
		err = course.StudentNotebook(notebook, warn)
	case e.Format == Notebook:
	case e.Student:
		extra, err = course.Worksheet(notebook, input.stem(), warn)
	case e.Key:
		extra, err = course.Key(notebook, input.stem(), warn)
	default:
		course.Report(notebook)
	}
	return []report.Extra{extra}, err
}
