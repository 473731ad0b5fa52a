package process

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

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
	replies, err := adopt(back, nil)
	if err != nil {
		return err
	}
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

	pipeErr := pipe.Serve(p, afterSync{out, impatient(replies.fd)}, out.Show, feeder.ask)
	if pipeErr != nil {
		cancel(pipeErr)
	}
	_, _ = io.Copy(io.Discard, p)
	if err := <-result; pipeErr == nil {
		return err
	}
	return pipeErr
}

// afterSync writes acknowledgements only when they are true.
type afterSync struct {
	out     host.Output
	replies io.Writer
}

func (w afterSync) Write(b []byte) (int, error) {
	w.out.Sync()
	return w.replies.Write(b)
}

// impatient is a descriptor that does not block: what a full pipe cannot take is
// lost. A deadline would not do, as a busy machine can pass it before the write.
type impatient int

func (fd impatient) Write(b []byte) (int, error) {
	for {
		if n, err := unix.Write(int(fd), b); err != unix.EINTR {
			return max(n, 0), err
		}
	}
}
