package ipynb

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
)

// Limits on what the reader takes.
const (
	MaxSize  = 256 << 20 // bytes in a file
	MaxDepth = 200       // levels of JSON nesting
	MaxCells = 20_000
)

var errTooLarge = fmt.Errorf("the file is larger than the limit of %d MB", MaxSize>>20)

// ReadFile reads a Go notebook. Its errors name the file and the cause.
func ReadFile(path string) (*Notebook, error) {
	notebook, err := readFile(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return notebook, nil
}

func readFile(path string) (*Notebook, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	switch info, err := file.Stat(); {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("this is a folder; name the notebooks in it")
	case info.Size() > MaxSize:
		return nil, errTooLarge
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1)) // a pipe has no size
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Parse reads a Go notebook. One that names no language is taken for Go.
func Parse(data []byte) (*Notebook, error) {
	if len(data) > MaxSize {
		return nil, errTooLarge
	}
	fields, err := decode(data)
	if err != nil {
		return nil, err
	}
	switch major, ok := natural(fields["nbformat"]); {
	case !ok:
		return nil, errors.New(`this JSON file is not a notebook: it has no "nbformat" number`)
	case major < 4:
		return nil, fmt.Errorf(`the notebook has format %d, and only format 4 is read; "jupyter nbconvert --to notebook" converts it`, major)
	case major > 4:
		return nil, fmt.Errorf("the notebook has format %d, and only format 4 is read", major)
	}
	if name := language(fields["metadata"]); name != "go" && name != "golang" {
		return nil, fmt.Errorf("the notebook's language is %q, not Go", name)
	}
	cells, ok := fields["cells"].([]any)
	if !ok {
		return nil, errors.New(`the notebook has no list of "cells"`)
	}
	if len(cells) > MaxCells {
		return nil, fmt.Errorf("the notebook has %d cells, and the limit is %d", len(cells), MaxCells)
	}
	notebook := &Notebook{Sum: sha256.Sum256(data), fields: fields}
	notebook.minor, _ = natural(fields["nbformat_minor"])
	for i, value := range cells {
		cell, err := parseCell(value)
		if err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
		cell.Number = i + 1
		notebook.Cells = append(notebook.Cells, cell)
	}
	return notebook, nil
}

// language returns the language that a notebook's metadata names or implies, in lower case.
func language(metadata any) string {
	kernel, implied := strings.ToLower(lookup[string](metadata, "kernelspec", "name")), ""
	switch {
	case kernel == "gonb" || kernel == "takeaway":
		implied = "go" // even if language_info is left over from another kernel
	case strings.HasPrefix(kernel, "python"):
		implied = "python"
	case strings.HasPrefix(kernel, "julia"):
		implied = "julia"
	case kernel == "ir":
		implied = "r"
	}
	return strings.ToLower(cmp.Or(
		lookup[string](metadata, "kernelspec", "language"), implied, lookup[string](metadata, "language_info", "name"), "go"))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func parseCell(value any) (*Cell, error) {
	fields, _ := value.(object)
	cell := &Cell{Type: lookup[string](fields, "cell_type"), fields: fields}
	if cell.Type == "" {
		return nil, errors.New(`it has no "cell_type"`)
	}
	source, ok := multiline(fields["source"])
	if !ok && fields["source"] != nil {
		return nil, errors.New(`its "source" is neither a string nor a list of strings`)
	}
	cell.Source = lineEnds.Replace(source)
	if cell.Type != Code {
		return cell, nil
	}
	cell.Count, _ = natural(fields["execution_count"])
	outputs, ok := fields["outputs"].([]any)
	if !ok && fields["outputs"] != nil {
		return nil, errors.New(`its "outputs" are not a list`)
	}
	for i, value := range outputs {
		output, err := parseOutput(value)
		if err != nil {
			return nil, fmt.Errorf("output %d: %w", i+1, err)
		}
		cell.Outputs = append(cell.Outputs, output)
	}
	return cell, nil
}

func parseOutput(value any) (*Output, error) {
	fields, _ := value.(object)
	output := &Output{Type: lookup[string](fields, "output_type"), fields: fields}
	switch output.Type {
	case "":
		return nil, errors.New(`it has no "output_type"`)
	case Stream:
		text, ok := multiline(fields["text"])
		if !ok {
			return nil, errors.New(`its "text" is neither a string nor a list of strings`)
		}
		output.Name, output.Text = cmp.Or(lookup[string](fields, "name"), "stdout"), text
	case Display, Result:
		output.Data, output.Metadata = lookup[object](fields, "data"), lookup[object](fields, "metadata")
	case Error:
		output.Name, output.Text = lookup[string](fields, "ename"), lookup[string](fields, "evalue")
		output.Traceback, _ = stringList(fields["traceback"])
	}
	return output, nil
}
