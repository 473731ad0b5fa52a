package export

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/course"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/judge"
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
func (e *exporter) edit(j *job) (extra report.Extra, err error) {
	var leftOut []string
	o := course.Options{Name: j.stem(), Medium: e.medium(), ExercisesOnly: e.ExercisesOnly, Run: j.run, Warn: e.warner(j.Input),
		Tell: func(kind string) { leftOut = append(leftOut, kind) }}
	switch {
	case e.Student:
		if extra, err = course.Worksheet(j.Notebook, o); len(leftOut) > 0 {
			e.log.Printf("Left out of the worksheet of %s:\n    %s", j.Name, strings.Join(leftOut, "\n    "))
		}
	case e.Key:
		extra, err = course.Key(j.Notebook, o)
	case e.Format != Notebook:
		course.Report(j.Notebook, o.Medium)
	}
	return extra, err
}

// checkQuestions refuses the questions that would find their own answer wrong, and so everyone's.
func (e *exporter) checkQuestions(ctx context.Context, input Input) error {
	var failures []error
	for _, cell := range input.Notebook.Cells {
		for _, output := range cell.Outputs {
			switch err := judge.Check(ctx, output); {
			case err == nil, cell.Tagged("raises-exception") && !e.Student && !e.Key:
			case e.AllowErrors && !e.Student && !e.Key: // the box shows its mistake
				e.warner(input)(fmt.Sprintf("cell %d: %v", cell.Number, err))
			default:
				failures = append(failures, fmt.Errorf("cell %d: %w", cell.Number, err))
			}
		}
	}
	return errors.Join(failures...)
}

// checkSteady refuses a worksheet or a key on its own, if the other would come from a run with other answers.
// When both are written from this run it names the run, so that no other key marks this worksheet.
func (e *exporter) checkSteady(ctx context.Context, j *job) error {
	var err error
	number := course.Unsteady(j.Notebook, func(again *ipynb.Notebook) {
		e.log.Printf("Running %s again, to see whether its answers stay the same.", j.Name)
		quiet := *e
		quiet.AllowErrors, quiet.log = true, log.New(io.Discard, "", 0)
		var end func()
		_, end, err = quiet.execute(ctx, Input{j.Name, again})
		end()
	})
	switch {
	case err != nil || number == 0:
		return err
	case e.keys == nil:
		return fmt.Errorf("cell %d: its answer differs from run to run, so a worksheet and a key that are exported apart would not fit; "+
			"write both from one run, with --student -o handout --key-to private", number)
	}
	j.run = rand.Text()
	return nil
}
