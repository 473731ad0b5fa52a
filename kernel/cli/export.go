package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/takeaway/takeaway/kernel/internal/export"
	"github.com/takeaway/takeaway/kernel/internal/host/native"
)

func exportCommand(config native.Config) *cobra.Command {
	o := export.Options{Session: config, Log: os.Stderr}
	cmd := &cobra.Command{
		Use:   "export [NOTEBOOK...]",
		Short: "Run notebooks and write them as HTML reports that work offline",
		Long: `Run Go notebooks, or with none named the built-in lessons, and write each as one
HTML file that needs no network, with an index page. Python is not needed.`,
		Args: func(cmd *cobra.Command, _ []string) error {
			o.OutputNamed = cmd.Flags().Changed("output")
			switch {
			case o.Format != export.HTML && o.Format != export.Notebook && o.Format != export.PDF:
				return fmt.Errorf("--to is %q, and must be html, notebook or pdf", o.Format)
			case o.Format == export.Notebook && o.HideCode:
				return errors.New("--hide-code is for HTML and PDF; a notebook keeps its code")
			case o.Still && o.Format != export.Notebook:
				return errors.New("--still is for --to notebook; for a page with no scripts use --to pdf")
			case o.Student && o.Key:
				return errors.New("--student and --key write into different folders; to write both, use --student -o handout --key-to private")
			case cmd.Flags().Changed("key-to") && (!o.Student || o.KeyTo == ""):
				return errors.New("--key-to names the folder for the key of a worksheet, and goes with --student")
			case o.ExercisesOnly && !o.Student && !o.Key:
				return errors.New("--exercises-only is for --student and --key")
			case o.Key && o.Format == export.Notebook:
				return errors.New("--key writes a page; the notebook itself is its own key")
			case o.Live && o.Format != export.HTML:
				return errors.New("--live is for HTML")
			case len(o.Include) > 0 && !o.Live:
				return errors.New("--include is for --live; no other report runs its cells")
			case o.Live && o.HideCode:
				return errors.New("--live lets the reader edit the code that --hide-code leaves out; choose one")
			case o.Timeout < 0:
				return fmt.Errorf("--timeout is %v, and must not be negative", o.Timeout)
			case o.Output == "":
				return errors.New("-o needs the name of a folder")
			}
			return nil
		},
		RunE: work(func(ctx context.Context, paths []string) error {
			inputs, err := export.ReadFiles(paths)
			if len(paths) == 0 {
				inputs, err = export.ReadLessons(lessons(config))
			}
			if len(inputs) == 0 {
				return err
			}
			adoptLibraries(ctx)
			return errors.Join(err, export.Run(ctx, inputs, o))
		}, stopSignals()...),
	}
	flags := cmd.Flags()
	flags.StringVarP(&o.Output, "output", "o", "reports", "write into the folder `DIR`")
	flags.StringVar(&o.Format, "to", export.HTML, "write this `FORMAT`: html, notebook or pdf")
	flags.BoolVar(&o.Student, "student", false, "write the worksheet: exercises without their answers")
	flags.BoolVar(&o.Key, "key", false, "write the worksheet's key, which also marks the students' files")
	flags.StringVar(&o.KeyTo, "key-to", "", "with --student, write the key too, from the same run, into the folder `DIR`")
	flags.BoolVar(&o.ExercisesOnly, "exercises-only", false, "leave the lesson out of the worksheet or key")
	flags.BoolVar(&o.Live, "live", false, "let readers edit and run the cells, in the browser")
	flags.StringArrayVar(&o.Include, "include", nil, "with --live, give readers this data `FILE`, folder or pattern, from the notebook's folder")
	flags.BoolVar(&o.Still, "still", false, "with --to notebook, replace each figure by a picture of it")
	flags.BoolVar(&o.HideCode, "hide-code", false, "leave all code out of the reports")
	flags.BoolVar(&o.NoExecute, "no-execute", false, "run nothing, and use the saved outputs")
	flags.BoolVar(&o.AllowErrors, "allow-errors", false, "go on after a cell fails, and show its error")
	flags.DurationVar(&o.Timeout, "timeout", 10*time.Minute, "stop a cell after the time `D`, such as 90s; 0 for never")
	return cmd
}
