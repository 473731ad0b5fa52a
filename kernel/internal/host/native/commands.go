package native

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/host"
	"github.com/takeaway/takeaway/kernel/internal/host/native/process"
)

func (h *Host) Obey(ctx context.Context, o host.Order) error {
	switch o.Name {
	case "!", "!*":
		return h.shell(ctx, o)
	case "%goworkfix":
		return h.fixWork(ctx, o)
	case "%version":
		return h.version(ctx, o)
	case "%reset":
		return h.reset(ctx, o)
	}
	words := o.Args
	if o.Name != "%%script" {
		words = append([]string{o.Name[2:]}, words...)
	}
	return h.runCommand(ctx, o, process.Command{Name: words[0], Args: words[1:], Dir: o.Dir, Env: o.Env}, process.Input{Text: o.Text})
}

// shell runs a ! or !* line.
func (h *Host) shell(ctx context.Context, o host.Order) error {
	if strings.TrimSpace(o.Text) == "" {
		return nil
	}
	command := process.Command{Name: "bash", Args: []string{"-c", o.Text}, Dir: o.Dir, Env: o.Env}
	if _, err := command.Path(); err != nil {
		command.Name = "/bin/sh"
	}
	if o.Name == "!*" {
		if err := h.openModule(ctx, o.Settings); err != nil {
			return err
		}
		command.Dir = h.scratch
		if h.tools.Refresh(ctx) == nil { // if not, this line may be there to mend go.mod
			command.Env = slices.Concat(o.Env, h.tools.Overrides())
		}
	}
	return h.runCommand(ctx, o, command, process.Input{Ask: o.Ask, Eager: o.Ask != nil, Password: o.Password})
}

// runCommand runs a user's command. As on GoNB, its failure is shown and the cell goes on.
func (h *Host) runCommand(ctx context.Context, o host.Order, command process.Command, input process.Input) error {
	// It may edit $GONB_TMP_DIR/go.mod, but it needs no Go.
	if h.openModule(ctx, o.Settings) == nil {
		defer h.tools.Doubt()
	}
	err := h.keeper.Run(ctx, command, input, o.Out)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		fmt.Fprintln(o.Out.Notes("stderr"), exit)
		return nil
	}
	return err
}

func (h *Host) fixWork(ctx context.Context, o host.Order) error {
	if err := h.openModule(ctx, o.Settings); err != nil {
		return err
	}
	rules, err := h.tools.FixWork(ctx)
	for _, rule := range rules {
		fmt.Fprintln(o.Out.Notes("stdout"), "replace", rule)
	}
	return err
}

func (h *Host) version(ctx context.Context, o host.Order) error {
	fmt.Fprintf(o.Out.Notes("stdout"), "takeaway %s, which speaks the dialect of GoNB v0.11.4\n", h.config.Version)
	tools, err := h.Tools(ctx, o.Settings, nil)
	if err == nil {
		fmt.Fprintln(o.Out.Notes("stdout"), "Cells are built with", tools.GoEnv("GOVERSION"))
	}
	return err
}

func (h *Host) reset(ctx context.Context, o host.Order) error {
	if h.tools == nil {
		return nil
	}
	if err := h.openModule(ctx, o.Settings); err != nil {
		return err
	}
	return h.tools.ResetModule(ctx)
}
