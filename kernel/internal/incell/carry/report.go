package carry

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// The kernel and the program talk through two files in the run's folder.
const (
	requestFile = "request"
	reportFile  = "report"
)

// A Report is what a program tells the kernel about its kept variables.
type Report struct {
	Ending  Ending
	Detail  string
	Groups  []Group            // the images written
	Defined map[string]string  // the types of the variables that the cell made, with packages as import paths
	Refused map[string]Refusal // why a variable was not restored or not saved
	Unfit   []string           // the declared variables that would have been refused as soon as they were computed
	Changed []string           // the watched variables that the cell changed
}

// An Ending says how far a program got.
type Ending int

const (
	Unfinished Ending = iota // it did not get to saving
	Saved                    // Groups are complete
	Unsaved                  // the cell's code ended well, but the save did not; Detail says why
	Failed                   // the final call returned an error, whose text is Detail
	UsedEarly                // a function used the variable Detail before the line that makes it
)

// A Group is an image of variables that share memory.
type Group struct {
	File   string
	Chunks []string // the further files that the image needs
	Names  []string
	// What the restoring program must link, spelled as in Report.Defined. A method is Type.Name.
	Types, Funcs, Methods, Exported []string
}

// WriteRequest tells the program that will run in dir which image holds each variable.
func WriteRequest(dir string, files map[string]string) error {
	var w writer
	w.table(files)
	return os.WriteFile(filepath.Join(dir, requestFile), w.data, 0o600)
}

func readRequest(dir string) map[string]string {
	data, err := os.ReadFile(filepath.Join(dir, requestFile))
	requireRead(err)
	return (&reader{data}).table()
}

func (r Report) write(dir string) {
	var w writer
	w.number(int(r.Ending))
	w.text(r.Detail)
	w.number(len(r.Groups))
	for _, g := range r.Groups {
		w.text(g.File)
		for _, list := range [][]string{g.Chunks, g.Names, g.Types, g.Funcs, g.Methods, g.Exported} {
			w.list(list)
		}
	}
	w.table(r.Defined)
	w.number(len(r.Refused))
	for name, refusal := range r.Refused {
		w.text(name)
		w.number(int(refusal.Cause))
		w.text(refusal.Text)
	}
	w.list(r.Unfit)
	w.list(r.Changed)
	if err := os.WriteFile(filepath.Join(dir, reportFile), w.data, 0o600); err != nil {
		fmt.Fprintln(os.Stderr, "cannot save the kept variables:", err)
		os.Exit(1)
	}
}

// ReadReport returns the report of the program that ran in dir.
func ReadReport(dir string) (Report, error) {
	data, err := os.ReadFile(filepath.Join(dir, reportFile))
	if err != nil {
		return Report{}, err
	}
	r, report := &reader{data}, Report{Refused: map[string]Refusal{}}
	if attempt(func() {
		report.Ending, report.Detail = Ending(r.number()), r.text()
		for range r.length() {
			report.Groups = append(report.Groups, Group{r.text(), r.list(), r.list(), r.list(), r.list(), r.list(), r.list()})
		}
		report.Defined = r.table()
		for range r.length() {
			name := r.text()
			report.Refused[name] = Refusal{Cause(r.number()), r.text()}
		}
		report.Unfit, report.Changed = r.list(), r.list()
	}).Cause != 0 {
		return Report{}, errors.New("the report on the kept variables is damaged")
	}
	return report, nil
}
