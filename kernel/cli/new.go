package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/takeaway/takeaway/kernel/internal/export/course"
)

func newCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "new NAME",
		Short: "Write a small lesson to start from",
		Long: `Write NAME.ipynb: a working lesson with a board, a plot, a question and an exercise.
A file of that name is never replaced.`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New(`new takes one name, such as week1 or "Week 1"`)
			}
			if _, name := filepath.Split(withoutIpynb(args[0])); strings.Trim(name, ". \t") == "" {
				return fmt.Errorf("%q does not end in a name for the lesson, such as week1", args[0])
			}
			return nil
		},
		RunE: work(func(_ context.Context, args []string) error {
			stem := withoutIpynb(args[0])
			lesson, err := course.Starter(filepath.Base(stem))
			if err != nil {
				return err
			}
			path := stem + ".ipynb"
			if err := create(path, lesson); err != nil {
				return err
			}
			fmt.Fprintf(os.Stderr, "Wrote %s. To edit it, run: takeaway lab %q\n", path, filepath.Dir(path))
			return nil
		}),
	}
}

func withoutIpynb(path string) string {
	if extension := filepath.Ext(path); strings.EqualFold(extension, ".ipynb") {
		return strings.TrimSuffix(path, extension)
	}
	return path
}

// create writes a file where there is none.
func create(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and is left as it is; choose another name", path)
	} else if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(path) // half a lesson would only block the next try
	}
	return err
}
