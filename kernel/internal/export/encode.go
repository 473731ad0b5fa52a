package export

import (
	"context"
	"fmt"

	"github.com/takeaway/takeaway/kernel/internal/export/picture"
	"github.com/takeaway/takeaway/kernel/internal/export/report"
)

// encode returns the file for a notebook that has run.
func (e *exporter) encode(ctx context.Context, j *job) ([]byte, error) {
	extra, err := e.edit(j)
	if err != nil {
		return nil, err
	}
	input, extras := j.Input, []report.Extra{extra}
	if e.live != nil {
		if j.session != nil { // only now, so that the folder gets no package that only a solution imports
			if err := e.live.Add(ctx, j.session, input.Notebook, e.warner(input)); err != nil {
				return nil, err
			}
		}
		extra, err := e.live.Extra(ctx, input.Notebook, input.stem(), e.warner(input))
		if err != nil {
			return nil, err
		}
		extras = append(extras, extra)
	}
	o := report.Options{Name: input.stem(), Dir: input.Notebook.Dir, Medium: e.medium(), LinkIndex: e.linkIndex,
		Libraries: e.libraries, Warn: e.warner(input), Extras: extras}
	switch {
	case e.Format == HTML:
		o.Report = e.findReport
		return unlessInterrupted(ctx, func() ([]byte, error) { return report.Render(input.Notebook, o) })
	case e.Format == PDF:
		var pdf []byte
		err := e.inBrowser(ctx, func(ctx context.Context) (err error) {
			pdf, err = picture.PDF(ctx, input.Notebook, o)
			return err
		})
		return pdf, err
	case e.Still:
		if err := e.inBrowser(ctx, func(ctx context.Context) error { return picture.Still(ctx, input.Notebook, o) }); err != nil {
			return nil, err
		}
	}
	return unlessInterrupted(ctx, input.Notebook.Encode)
}

// unlessInterrupted returns what encode does. With a huge notebook that takes long and cannot be stopped, so Ctrl-C leaves it behind.
func unlessInterrupted(ctx context.Context, encode func() ([]byte, error)) ([]byte, error) {
	var content []byte
	done := make(chan error, 1)
	go func() {
		var err error
		content, err = encode()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		return content, err
	}
}

// inBrowser calls draw on a core of its own, and gives it as long as a cell has.
func (e *exporter) inBrowser(ctx context.Context, draw func(context.Context) error) error {
	e.cores <- struct{}{}
	defer func() { <-e.cores }()
	ctx, cancel := e.limit(ctx)
	defer cancel()
	err := draw(ctx)
	if err != nil && ctx.Err() == context.DeadlineExceeded {
		return fmt.Errorf("the browser had not drawn it after %v; --timeout allows more", e.Timeout)
	}
	return err
}
