package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/export/figure"
	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
	"github.com/takeaway/takeaway/kernel/internal/session"
)

// An Input is a notebook to export.
type Input struct {
	Name     string // its path, as the user gave it
	Notebook *ipynb.Notebook
}

// ReadFiles reads notebooks, each once. It returns those that it could read, and an error that tells of the others.
func ReadFiles(paths []string) ([]Input, error) {
	var inputs []Input
	var failures []error
	for _, path := range paths {
		if slices.ContainsFunc(inputs, func(in Input) bool { return filepath.Clean(in.Name) == filepath.Clean(path) }) {
			continue
		}
		notebook, readErr := ipynb.ReadFile(path)
		dir, dirErr := filepath.Abs(filepath.Dir(path))
		if err := errors.Join(readErr, dirErr); err != nil {
			failures = append(failures, err)
			continue
		}
		notebook.Dir = dir
		inputs = append(inputs, Input{Name: path, Notebook: notebook})
	}
	return inputs, errors.Join(failures...)
}

// ReadLessons reads the notebooks at the top of a file system, without the outputs that they were committed with.
func ReadLessons(lessons fs.FS) ([]Input, error) {
	names, err := fs.Glob(lessons, "*.ipynb")
	if err != nil {
		return nil, err
	}
	var inputs []Input
	for _, name := range names {
		data, err := fs.ReadFile(lessons, name)
		if err != nil {
			return nil, err
		}
		notebook, err := ipynb.Parse(data)
		if err != nil {
			return nil, fmt.Errorf("the built-in lesson %s: %w", name, err)
		}
		notebook.ClearOutputs()
		inputs = append(inputs, Input{Name: name, Notebook: notebook})
	}
	return inputs, nil
}

// adopt brings the outputs that a notebook was saved with up to date, and takes out what no export carries.
// It reports whether that included its author's answers.
func (in Input) adopt() (answered bool) {
	for _, cell := range in.Notebook.Cells {
		cell.Outputs = slices.DeleteFunc(cell.Outputs, isAside)
		answered = answered || cell.Metadata()[figure.AnswersKey] != nil
	}
	figure.Migrate(in.Notebook)
	figure.RemoveAnswers(in.Notebook)
	return answered
}

// isAside reports whether an output only served the running kernel: its news of a download, or a widget.
func isAside(output *ipynb.Output) bool {
	text, _ := output.Data.Text("text/plain") // all that marks the news of an earlier takeaway
	return output.Metadata[session.NewsKey] == true || output.Metadata["takeaway/widget"] == true || strings.HasPrefix(text, "Fetching: go get ")
}

func (in Input) stem() string {
	name := filepath.Base(in.Name)
	if extension := filepath.Ext(name); strings.EqualFold(extension, ".ipynb") {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// isFile reports whether the input is the file at path, under whatever name.
func (in Input) isFile(path string) bool {
	mine, err := os.Stat(in.Name)
	other, otherErr := os.Stat(path)
	return in.Notebook.Dir != "" && err == nil && otherErr == nil && os.SameFile(mine, other)
}
