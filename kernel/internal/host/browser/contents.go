// Package browser is the host that builds and runs cells in a web worker. Go's own compiler and
// linker run there as WebAssembly, and package os has a file system in memory. The scripts in web/
// are its other half.
package browser

// Contents says what a page's shared folder holds for it. The folder's files are named as parts.
type Contents struct {
	Compiler, Linker string
	Zones            string              // Go's zoneinfo.zip
	Language         string              // such as "go1.26"
	Env              map[string]string   // the settings with which the archives were compiled
	Compiled         map[string]Package  // by import path, with all that they import
	Index            map[string][]string // the paths that a name may mean with no import
	Libraries        map[string]string   // the gzipped browser libraries, by file name
	Files            map[string]string   // the notebook's data files, by their paths from its folder
}

// A Package is one that cells can import in the browser.
type Package struct {
	Name, Archive string
	Imports       []string
	Foreign       bool
}
