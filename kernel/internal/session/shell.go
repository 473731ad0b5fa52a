package session

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/host/native/process"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
)

// shell runs a ! or !* line.
func (x *execution) shell(ctx context.Context, c cell.Command) error {
	if strings.TrimSpace(c.Text) == "" {
		return nil
	}
	command := process.Command{Name: "bash", Args: []string{"-c", c.Text}, Dir: x.dir, Env: x.env}
	if _, err := command.Path(); err != nil {
		command.Name = "/bin/sh"
	}
	if c.Name == "!*" {
		if err := x.openModule(ctx); err != nil {
			return err
		}
		command.Dir = x.scratch
		if x.tools.Refresh(ctx) == nil { // if not, this line may be there to mend go.mod
			command.Env = slices.Concat(x.env, x.tools.Overrides())
		}
	}
	var input process.Input
	if x.nextInput != nil {
		input, x.nextInput = *x.nextInput, nil
	}
	return x.runCommand(ctx, command, input)
}

// script runs a %%script, %%bash or %%sh cell.
func (x *execution) script(ctx context.Context, c cell.Command) error {
	words := c.Args
	if c.Name != "%%script" {
		words = append([]string{c.Name[2:]}, words...)
	}
	return x.runCommand(ctx, process.Command{Name: words[0], Args: words[1:], Dir: x.dir, Env: x.env}, process.Input{Text: c.Text})
}

// runCommand runs a user's command. As on GoNB, its failure is shown and the cell
// goes on.
func (x *execution) runCommand(ctx context.Context, command process.Command, input process.Input) error {
	// It may edit $GONB_TMP_DIR/go.mod, but it needs no Go.
	if x.openModule(ctx) == nil {
		defer x.tools.Doubt()
	}
	err := x.keeper.Run(ctx, command, input, x.out)
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		fmt.Fprintln(x.out.Notes("stderr"), exit)
		return nil
	}
	return err
}

// withInput is %with_inputs and %with_password.
func (x *execution) withInput(_ context.Context, c cell.Command) error {
	input := x.prompts()
	input.Eager, input.Password = true, c.Name == "%with_password"
	x.nextInput = &input
	return nil
}

// writeFile is %%writefile.
func (x *execution) writeFile(_ context.Context, c cell.Command) error {
	file, err := x.create(c)
	if err != nil {
		return err
	}
	_, err = file.WriteString(c.Text)
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	fmt.Fprintf(x.out.Notes("stderr"), "Wrote %d bytes to %s\n", len(c.Text), file.Name())
	return nil
}

// capture is %capture.
func (x *execution) capture(_ context.Context, c cell.Command) error {
	file, err := x.create(c)
	if err != nil {
		return err
	}
	return x.out.CopyTo(file)
}

// create opens the file of a command that takes "[-a] FILE".
func (x *execution) create(c cell.Command) (*os.File, error) {
	mode := os.O_TRUNC
	if appends := c.Args[0] == "-a"; appends != (len(c.Args) == 2) {
		return nil, fmt.Errorf("%s takes [-a] FILE, with double quotes around a name that has spaces", c.Name)
	} else if appends {
		mode = os.O_APPEND
	}
	return os.OpenFile(x.path(c.Args[len(c.Args)-1]), os.O_WRONLY|os.O_CREATE|mode, 0o666)
}
