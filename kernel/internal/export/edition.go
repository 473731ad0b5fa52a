package export

import "github.com/takeaway/takeaway/kernel/internal/export/report"

// edit turns a notebook that has run into the edition that was asked for, and returns what its page needs besides.
func (e *exporter) edit(input Input) (extras []report.Extra, err error) {
	return extras, nil
}
