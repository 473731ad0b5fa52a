package process

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
)

// Run runs a program or a shell line to its end, with GoNB's display pipes open
// to it. Cancelling ctx stops it and its children, and gives ctx's cause; a
// failure of its own is an *exec.ExitError.
func (k *Keeper) Run(ctx context.Context, c Command, in Input, out host.Output) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)

	fifos, err := os.MkdirTemp(k.scratch, ".pipes-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(fifos)
	displayPath, backPath := filepath.Join(fifos, "display"), filepath.Join(fifos, "back")
	c.Env = append(slices.Clip(c.Env), pipe.Env+"="+displayPath, pipe.BackEnv+"="+backPath)
	back, err := openFIFO(backPath)
	if err != nil {
		return err
	}
	defer back.Close()
	replies := replies{out, make(chan []byte, maxReplies)}
	defer close(replies.waiting)
	go func() {
		for reply := range replies.waiting {
			_, _ = back.Write(reply) // closing back ends the wait
		}
	}()
	p, err := newPump(displayPath)
	if err != nil {
		return err
	}
	defer p.close()
	feeder, err := newFeeder(ctx, in)
	if err != nil {
		return err
	}
	defer func() {
		cancel(nil)
		feeder.close()
	}()

	var child *exec.Cmd
	wait, err := k.start(ctx, c, func(cmd *exec.Cmd) {
		child, cmd.Stdin, cmd.Stdout, cmd.Stderr = cmd, feeder.r, p.stdout.w, p.stderr.w
	})
	if err != nil {
		return err
	}
	pid := child.Process.Pid
	p.print, p.onTick = out.Print, func() { feeder.look(pid) }
	result := make(chan error)
	go func() {
		err := wait()
		p.end()
		result <- err
	}()

	pipeErr := pipe.Serve(p, replies, out.Show, feeder.ask)
	if pipeErr != nil {
		cancel(pipeErr)
	}
	_, _ = io.Copy(io.Discard, p)
	if err := <-result; pipeErr == nil {
		return err
	}
	return pipeErr
}

// maxReplies is how many replies wait for a child that does not read them. Later ones are lost.
const maxReplies = 4096

// replies is the way back to a child. A write is one whole reply, and never waits.
type replies struct {
	out     host.Output
	waiting chan []byte
}

// Write lets an acknowledgement go only when it is true.
func (r replies) Write(reply []byte) (int, error) {
	r.out.Sync()
	select {
	case r.waiting <- slices.Clone(reply):
	default:
	}
	return len(reply), nil
}

// Connect is the output's, if that is a pipe.Page.
func (r replies) Connect(receive func(address string, value any)) (func(pipe.Message) error, error) {
	if page, ok := r.out.(pipe.Page); ok {
		return page.Connect(receive)
	}
	return nil, pipe.ErrNoPage
}
