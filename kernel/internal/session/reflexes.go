package session

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// describe is NAME?.
func (x *execution) describe(ctx context.Context, c cell.Command) error {
	name := c.Args[0]
	text := x.Inspect(ctx, name, len(name))
	// Go has no expression for a package, a field or a pointer's method by itself, so each is looked up in a use of it.
	if dot := strings.LastIndex(name, "."); text == "" && dot > 0 {
		use := "new(" + name[:dot] + ")" + name[dot:]
		text = x.Inspect(ctx, use, len(use))
	} else if text == "" {
		if members := x.completeGo(ctx, name+".X", len(name)+1); len(members) > 0 {
			text = x.Inspect(ctx, name+"."+members[0].Text, 0)
		}
	}
	if text == "" {
		return fmt.Errorf("nothing is known of %s: no cell has declared it, and no package at hand has it", name)
	}
	x.say("%s", text)
	return nil
}

// timeCell is %%time.
func (x *execution) timeCell(context.Context, cell.Command) error {
	start := time.Now()
	x.atEnd = append(x.atEnd, func() {
		took := time.Since(start).Round(time.Millisecond)
		if x.ran == 0 {
			x.say("The cell took %v.", took)
		} else {
			x.say("The program ran for %v. With building, the cell took %v.", x.ran.Round(100*time.Microsecond), took)
		}
	})
	return nil
}

// A Rewriter is a Sink that can replace the text of the cell that runs.
type Rewriter interface{ Rewrite(text string) }

// format is %fmt. The new text is what runs, so that an error names the line that the reader sees.
func (x *execution) format(context.Context, cell.Command) error {
	sink, ok := x.sink.(Rewriter)
	if !ok {
		return nil
	}
	source := cell.NewSource(cell.Format(x.cell.Source))
	formatted, err := cell.Parse(source)
	if err != nil {
		return err
	}
	x.cells.Add(source, x.request.Number, x.program)
	x.cell = formatted
	x.readNegation()
	sink.Rewrite(source.Text)
	return nil
}
