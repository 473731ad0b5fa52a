package session

import (
	"context"

	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// connectPage is %widgets and %widgets_hb. It is no failure that no page answers, since only a program that waits for one suffers.
func (x *execution) connectPage(ctx context.Context, c cell.Command) error {
	if _, err := x.out.Connect(func(string, any) {}); err != nil {
		x.say("No page answers, so GoNB's widgets will not work here.")
	} else if c.Name == "%widgets_hb" {
		x.say("The page answers.")
	}
	return ctx.Err()
}
