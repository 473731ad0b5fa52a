package carry

import (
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
	Ending    Ending
	Detail    string
	Groups    []Group            // the images written
	Defined   map[string]string  // the types of the variables that the cell made, with packages as import paths
	Refused   map[string]Refusal // why a variable was not restored or not saved
	Previews  map[string]string  // the start of each saved value
	Unchanged []string           // the variables that are seen to be as they were restored or declared
	Unfit     []string           // the watched variables that would have been refused as soon as they were computed
	Writing   []string           // those that held a file open for writing

	Folder     string   // the working folder, if the cell changed it
	Env        []string // its changes to the environment, in order: NAME=VALUE, or NAME for one that it unset
	Goroutines []string // the places, as LABEL:LINE, of its goroutines that were still alive
}

// An Ending says how far a program got.
type Ending int

const (
	Unfinished Ending = iota // it did not get to saving
	Saved                    // Groups are complete
	Unsaved                  // the cell's code ended well, but the save did not; Detail says why
	FinalError               // the final call returned an error, whose text is Detail
	UsedEarly                // a function used the variable Detail before the line that makes it
)

// A Group is an image of variables that share memory.
type Group struct {
	File   string
	Chunks []string // the further files that the image needs
	Names  []string
	Links  []Link
	Opens  int // how many files it opens again
}

// A Link is something that the restoring program must mention in a field of its Program.
type Link struct {
	Field  string // Types, Funcs, Methods, Exported or Code
	Name   string // spelled as in Report.Defined; for a method, its receiver's type
	Method string
}

// WriteRequest tells the program that will run in dir which image holds each variable.
func WriteRequest(dir string, files map[string]string) error {
	return os.WriteFile(filepath.Join(dir, requestFile), encodePlain(files), 0o600)
}

func (r Report) write(dir string) {
	if err := os.WriteFile(filepath.Join(dir, reportFile), encodePlain(r), 0o600); err != nil {
		fmt.Fprintln(os.Stderr, "cannot save the kept variables:", err)
		os.Exit(1)
	}
}

// ReadReport returns the report of the program that ran in dir. One that is missing or cut short is Unfinished.
func ReadReport(dir string) (report Report) {
	attempt(func() { readFile(filepath.Join(dir, reportFile), &report) })
	return report
}
