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
	Saved       bool              // the program reached its end, and Groups are complete
	Provisional bool              // the program had only a check left to make, so how it ended after that does not matter
	Groups      []Group           // the images written
	Defined     map[string]string // the types of the variables that the cell made, with packages as import paths
	Refused     map[string]string // why a variable was not restored or not saved: a clause that follows its name
	Notices     []string          // losses to tell the user of
	Early       string            // a variable that a function used before its := ran
	Failed      bool              // the final call returned an error
	Failure     string            // that error's text
}

// A Group is an image of variables that share memory.
type Group struct {
	File    string
	Chunks  []string // the further files that the image needs
	Names   []string
	Types   []string // what the restoring program must link, spelled as in Report.Defined
	Anchors []string // the package-level variables that the image points into
}

// WriteRequest tells the program that will run in dir which image holds each variable.
func WriteRequest(dir string, files map[string]string) error {
	var w writer
	w.table(files)
	return os.WriteFile(filepath.Join(dir, requestFile), w.data, 0o600)
}

func readRequest(dir string) map[string]string {
	data, err := os.ReadFile(filepath.Join(dir, requestFile))
	if err != nil {
		refuse("could not be read back: %v", err)
	}
	return (&reader{data}).table()
}

func (r Report) write(dir string) {
	var w writer
	w.flag(r.Saved)
	w.flag(r.Provisional)
	w.number(len(r.Groups))
	for _, group := range r.Groups {
		w.text(group.File)
		w.list(group.Chunks)
		w.list(group.Names)
		w.list(group.Types)
		w.list(group.Anchors)
	}
	w.table(r.Defined)
	w.table(r.Refused)
	w.list(r.Notices)
	w.text(r.Early)
	w.flag(r.Failed)
	w.text(r.Failure)
	if err := os.WriteFile(filepath.Join(dir, reportFile), w.data, 0o600); err != nil {
		fmt.Fprintln(os.Stderr, "cannot save the kept variables:", err)
		os.Exit(1)
	}
}

// ReadReport returns the report of the program that ran in dir.
func ReadReport(dir string) (Report, error) {
	var report Report
	data, err := os.ReadFile(filepath.Join(dir, reportFile))
	if err != nil {
		return report, err
	}
	r := &reader{data}
	if attempt(func() {
		report.Saved, report.Provisional = r.flag(), r.flag()
		for range r.length() {
			report.Groups = append(report.Groups, Group{r.text(), r.list(), r.list(), r.list(), r.list()})
		}
		report.Defined, report.Refused = r.table(), r.table()
		report.Notices, report.Early = r.list(), r.text()
		report.Failed, report.Failure = r.flag(), r.text()
	}) != "" {
		return Report{}, errors.New("the report on the kept variables is damaged")
	}
	return report, nil
}
