package output

import "github.com/takeaway/takeaway/kernel/internal/incell/pipe"

// Connect is the sink's, if that is a pipe.Page. What has been displayed goes to the page before each message.
func (o *Outlet) Connect(receive func(address string, value any)) (func(pipe.Message) error, error) {
	page, ok := o.sink.(pipe.Page)
	if !ok {
		return nil, pipe.ErrNoPage
	}
	o.Flush()
	send, err := page.Connect(receive)
	return func(m pipe.Message) error {
		o.Sync()
		return send(m)
	}, err
}

// Connect is the outlet's.
func (c *CrashCatcher) Connect(receive func(address string, value any)) (func(pipe.Message) error, error) {
	return c.out.Connect(receive)
}
