// Package cli is the takeaway command. docs/commands.md is its manual.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/takeaway/takeaway/kernel/internal/host/native"
)

// Exit statuses.
const (
	failed      = 1
	misused     = 2
	interrupted = 130 // as a shell reports Ctrl-C
)

// Main runs the command that os.Args names, and returns its exit status. Files holds
// this module's go.mod and go.sum, the lessons, and the source of the packages that cells import.
func Main(files fs.FS) int {
	config := native.Config{Files: files, Version: version()}
	root := &cobra.Command{
		Use:               "takeaway",
		Short:             "Go notebooks on take-away games, and the Jupyter kernel that runs them",
		Version:           config.Version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.SetVersionTemplate(versionLine() + "\n")
	root.AddCommand(labCommand(config), exportCommand(config), newCommand(), installCommand(config), kernelCommand(config), &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run:   func(*cobra.Command, []string) { fmt.Println(versionLine()) },
	})

	cmd, err := root.ExecuteC()
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "takeaway: interrupted")
		return interrupted
	case errors.As(err, new(failure)):
		fmt.Fprintln(os.Stderr, "takeaway:", err)
		return failed
	}
	fmt.Fprintf(os.Stderr, "takeaway: %v\nRun \"%s --help\" for usage.\n", err, cmd.CommandPath())
	return misused
}

// A failure is an error from a command's work. Any other is a mistake in the command line.
type failure struct{ error }

// work makes a command's body from f, whose context ends at one of the signals.
func work(f func(ctx context.Context, args []string) error, signals ...os.Signal) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		ctx := cmd.Context()
		if len(signals) > 0 {
			var stop context.CancelFunc
			ctx, stop = signal.NotifyContext(ctx, signals...)
			defer stop()
		}
		switch err := f(ctx, args); {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		default:
			return failure{err}
		}
	}
}

// stopSignals returns the signals at which a command cleans up and ends.
func stopSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // under nohup
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

// lessons returns the folder of the built-in lessons.
func lessons(config native.Config) fs.FS {
	sub, _ := fs.Sub(config.Files, "notebooks") // fails only for a malformed name
	return sub
}

func warn(err error, consequence string) {
	fmt.Fprintf(os.Stderr, "Warning: %v\n%s\n", err, consequence)
}

// version returns the module's version, which the go command takes from the proxy or from git.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func versionLine() string {
	return fmt.Sprintf("takeaway %s %s %s/%s", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
