// Takeaway opens Go notebooks on take-away games in JupyterLab, exports them as
// reports, and is the Jupyter kernel that runs them. docs/commands.md is its manual.
package main

import (
	"embed"
	"os"

	"github.com/takeaway/takeaway/kernel/cli"
)

// files lets an installed binary work with no checkout: it holds the lessons, the
// source of every package that their cells import, and what live reports build for the browser.
//
//go:embed go.mod go.sum notebooks/0*.ipynb
//go:embed solvers charts kernel
var files embed.FS

func main() { os.Exit(cli.Main(files)) }
