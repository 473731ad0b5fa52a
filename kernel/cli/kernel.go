package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/takeaway/takeaway/kernel/internal/cache/assets"
	"github.com/takeaway/takeaway/kernel/internal/export"
	"github.com/takeaway/takeaway/kernel/internal/host/native"
	"github.com/takeaway/takeaway/kernel/internal/jupyter/kernelspec"
	"github.com/takeaway/takeaway/kernel/internal/jupyter/server"
)

// carriedLibraries is the folder, beside an installed kernel, from which each of
// its users fills their own cache of browser libraries.
const carriedLibraries = "browser-libraries"

func installCommand(config native.Config) *cobra.Command {
	var prefix, name string
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Add the kernel to your own Jupyter, or to one that many share",
		Long: `Write a kernelspec, so that any Jupyter front end can run Go notebooks. It holds a copy
of this command, so install again after an upgrade.`,
		Args: cobra.NoArgs,
		RunE: work(func(ctx context.Context, _ []string) error { return install(ctx, config, prefix, name) }, stopSignals()...),
	}
	cmd.Flags().StringVar(&prefix, "prefix", "", "install for all users, under `DIR`/share/jupyter (default: for you alone)")
	cmd.Flags().StringVar(&name, "name", "takeaway", "give the kernel this `NAME`, replacing any that has it")
	return cmd
}

func install(ctx context.Context, config native.Config, prefix, name string) error {
	data, err := kernelspec.DataDir(prefix)
	if err != nil {
		return err
	}
	dir, err := kernelspec.Dir(data, name)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := kernelspec.Install(dir, self); err != nil {
		return fmt.Errorf("cannot install the kernel in %s: %w", dir, err)
	}
	if cache := fetchLibraries(ctx); cache != nil {
		for _, file := range cache.Names() {
			content, err := cache.ReadFile(file)
			if err != nil {
				return err
			}
			if err := kernelspec.Publish(filepath.Join(dir, carriedLibraries, file), content, 0o644); err != nil {
				return err
			}
		}
	}
	err = export.Warm(ctx, config, os.Stderr) // a prefix is often the installer's own environment
	if ctx.Err() != nil {
		return ctx.Err()
	}
	fmt.Printf("Installed the kernel %q in %s.\n", filepath.Base(dir), dir)
	if err != nil {
		warn(err, "The kernel compiles cells with the Go on its user's PATH.")
	}
	return nil
}

func kernelCommand(config native.Config) *cobra.Command {
	var connectionFile string
	cmd := &cobra.Command{
		Use:   "kernel -f CONNECTION_FILE",
		Short: "Be the kernel; Jupyter runs this for you",
		// Some clients, such as "jupyter run", add their own arguments.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: work(func(ctx context.Context, _ []string) (err error) {
			if config.Dir, err = os.Getwd(); err != nil {
				return err
			}
			adoptLibraries(ctx)
			return server.Run(ctx, connectionFile, config) // which handles signals itself
		}),
	}
	cmd.Flags().StringVarP(&connectionFile, "connection-file", "f", "", "Jupyter's `CONNECTION_FILE`, with the ports and the key")
	cmd.MarkFlagRequired("connection-file")
	return cmd
}

// adoptLibraries fills the user's cache from the libraries beside this command, if it is an installed kernel.
func adoptLibraries(ctx context.Context) {
	self, err := os.Executable()
	if err != nil {
		return
	}
	carried := filepath.Join(filepath.Dir(self), carriedLibraries)
	if _, err := os.Stat(carried); err != nil {
		return
	}
	cache, err := assets.Open()
	if err == nil {
		err = cache.Adopt(ctx, carried)
	}
	if err != nil {
		warn(err, "Without the browser libraries, charts need the network.")
	}
}
