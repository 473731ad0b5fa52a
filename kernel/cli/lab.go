package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/takeaway/takeaway/kernel/internal/cache/assets"
	"github.com/takeaway/takeaway/kernel/internal/export"
	"github.com/takeaway/takeaway/kernel/internal/host/native"
	"github.com/takeaway/takeaway/kernel/internal/lab"
)

func labCommand(config native.Config) *cobra.Command {
	o := lab.Options{Dir: "lessons", Out: os.Stdout, Log: os.Stderr}
	var onlyBuild bool
	cmd := &cobra.Command{
		Use:   "lab [DIR] [flags] [-- JUPYTERLAB FLAGS]",
		Short: "Open the lessons in JupyterLab",
		Long: `Copy the lessons into DIR (default "lessons") and open JupyterLab on them.
A folder that holds your own work is opened as it is.
Files that you changed are never overwritten. Ctrl-C stops it.`,
		Args: func(cmd *cobra.Command, args []string) error {
			if dash := cmd.ArgsLenAtDash(); dash >= 0 {
				args, o.Flags = args[:dash], args[dash:]
			}
			switch {
			case len(args) > 1:
				return errors.New("lab takes one folder; put JupyterLab's own flags after --")
			case len(args) == 1 && strings.HasSuffix(args[0], ".ipynb"):
				return fmt.Errorf("lab takes a folder, and %s names a notebook", args[0])
			case len(args) == 1:
				o.Dir = args[0]
			}
			if o.Port < 0 || o.Port > 65535 {
				return fmt.Errorf("--port is %d, and must be from 0 to 65535", o.Port)
			}
			if !cmd.Flags().Changed("port") {
				o.Port = lab.UsualPort
			}
			return nil
		},
		RunE: work(func(ctx context.Context, _ []string) error {
			if config.Dir = o.Dir; onlyBuild {
				return prebuildLessons(ctx, config)
			}
			return runLab(ctx, config, o)
		}, stopSignals()...),
	}
	cmd.Flags().BoolVar(&o.NoBrowser, "no-browser", false, "print the address, and open no browser")
	cmd.Flags().IntVar(&o.Port, "port", 0, "listen on port `N`, or on any for 0 (default: the first free one from 8888)")
	cmd.Flags().BoolVar(&onlyBuild, "prebuild", false, "only build the lessons' programs; lab runs this beside JupyterLab")
	cmd.Flags().MarkHidden("prebuild")
	return cmd
}

// runLab takes its steps in order of cost, so that a mistake is told before a long wait.
func runLab(ctx context.Context, config native.Config, o lab.Options) error {
	port, release, err := lab.ReservePort(o.Port)
	if err != nil {
		return err
	}
	defer release()
	o.Port = port
	if o.Open, err = lab.CopyLessons(ctx, lessons(config), o.Dir, o.Log); err != nil {
		return err
	}
	if err := export.Warm(ctx, config, o.Log); err != nil {
		return err
	}
	fetchLibraries(ctx)
	if o.Kernel, err = os.Executable(); err != nil {
		return err
	}
	if o.Dir, err = filepath.Abs(o.Dir); err != nil {
		return err
	}
	defer lab.Background(ctx, o.Kernel, "lab", "--prebuild", o.Dir)()
	jupyter, err := lab.FindJupyter(ctx, o.Log)
	if err != nil {
		return err
	}
	return jupyter.Serve(ctx, o)
}

// fetchLibraries fills the cache of browser libraries. Notebooks run without them, so a failure only warns and gives nil.
func fetchLibraries(ctx context.Context) *assets.Cache {
	cache, err := assets.Open()
	if err == nil {
		err = cache.Ensure(ctx, os.Stderr)
	}
	if err == nil {
		return cache
	}
	if ctx.Err() == nil {
		warn(err, "Until this command can fetch it, charts are drawn only where the browser is online.")
	}
	return nil
}
