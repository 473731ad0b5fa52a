// Package picture has a browser draw a notebook's report, for where no script runs: as a PDF, or as a
// picture in place of each figure. The figures' own code does the drawing.
package picture

import (
	"context"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/chrome"
	"github.com/takeaway/takeaway/kernel/internal/export/figure"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/export/report"
)

//go:embed drawn.js
var drawnScript string

// In CSS pixels.
const (
	paperWidth = 672 // A4, less the margins in the report's print.css
	stillWidth = 760
)

// A drawing is an output that holds a figure, as drawn.js found it.
type drawing struct {
	Block   int // the place of its cell in the page's notebook, from 1
	Place   chrome.Rectangle
	Problem string // why it could not be drawn
}

// draw opens a notebook's report, with its text of that width, and once all is drawn calls use.
func draw(ctx context.Context, notebook *ipynb.Notebook, o report.Options, width int, use func(*chrome.Tab, []drawing) error) error {
	o.Extras = append(o.Extras, report.Extra{Head: `<style>main.report-main { padding-inline: 0 }</style>`})
	page, err := report.Render(notebook, o)
	if err != nil {
		return err
	}
	tab, err := chrome.Open(ctx, page, width)
	if err != nil {
		return err
	}
	defer tab.Close()
	var figures []drawing
	if err := tab.Eval(drawnScript, &figures); err != nil {
		return err
	}
	return use(tab, figures)
}

// PDF prints a notebook's report.
func PDF(ctx context.Context, notebook *ipynb.Notebook, o report.Options) (pdf []byte, err error) {
	err = draw(ctx, notebook, o, paperWidth, func(tab *chrome.Tab, figures []drawing) error {
		for _, f := range figures {
			if f.Problem != "" {
				o.Warn(fmt.Sprintf("cell %d: %s", notebook.Cells[f.Block-1].Number, f.Problem))
			}
		}
		pdf, err = tab.Print()
		return err
	})
	return pdf, err
}

// Still replaces each figure among a notebook's outputs by its picture, as a reader first finds it.
func Still(ctx context.Context, notebook *ipynb.Notebook, o report.Options) error {
	// The sheet has a cell for each figure, with no tag that might hide it.
	sheet := new(ipynb.Notebook)
	var origins []*ipynb.Cell
	for _, cell := range notebook.Cells {
		for _, output := range cell.Outputs {
			if len(figure.In(output)) > 0 {
				frame := ipynb.NewCell(ipynb.Code, "", "")
				frame.Number, frame.Outputs = cell.Number, []*ipynb.Output{output}
				sheet.Cells, origins = append(sheet.Cells, frame), append(origins, cell)
			}
		}
	}
	if len(origins) == 0 {
		return nil
	}
	o.Extras = []report.Extra{{Head: `<style>.report-output { display: flow-root; padding: 0 1px }</style>`}}
	return draw(ctx, sheet, o, stillWidth, func(tab *chrome.Tab, figures []drawing) error {
		// As on paper, the figures lose the buttons that a picture could not work, and so they move.
		if err := errors.Join(tab.Imitate("print"), tab.Eval(drawnScript, &figures)); err != nil {
			return err
		}
		for _, f := range figures {
			cell, output := origins[f.Block-1], sheet.Cells[f.Block-1].Outputs[0]
			if f.Problem != "" {
				o.Warn(fmt.Sprintf("cell %d: %s It is left as it was.", cell.Number, f.Problem))
				continue
			}
			png, err := tab.Photograph(f.Place)
			if err == nil {
				png, err = shrink(png)
			}
			if err != nil {
				return fmt.Errorf("cell %d: %w", cell.Number, err)
			}
			replace(output, base64.StdEncoding.EncodeToString(png), cell.Shown(ipynb.Jupyter).Outputs != ipynb.Open)
		}
		return nil
	})
}

// replace makes an output show a picture. Viewers such as GitHub's fold nothing but <details>.
func replace(output *ipynb.Output, png string, folded bool) {
	var descriptions []string
	for _, f := range figure.In(output) {
		descriptions = append(descriptions, f.Description)
	}
	description := strings.Join(descriptions, " ")
	plain, ok := output.Data.Text("text/plain")
	if !ok {
		plain = description
	}
	output.Data, output.Metadata = ipynb.Bundle{"text/plain": plain}, nil
	if folded {
		output.Data["text/html"] = fmt.Sprintf(`<details><summary>Figure</summary><img alt="%s" width="%d" src="data:image/png;base64,%s"></details>`,
			html.EscapeString(description), stillWidth, png)
		return
	}
	output.Data["image/png"] = png
	output.Metadata = map[string]any{"image/png": map[string]any{"alt": description, "width": stillWidth}}
}
