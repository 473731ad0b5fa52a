// Takeaway opens Go notebooks on take-away games in JupyterLab, exports them as
// reports, and is the Jupyter kernel that runs them. docs/commands.md is its manual.
package main

import (
	"os"

	"github.com/takeaway/takeaway/kernel/cli"
)

// The variable files lets an installed binary work with no checkout: it holds the lessons, the
// source of every package that their cells import, and what live reports build for the browser.
//
//go:generate sh embed.sh

func main() { os.Exit(cli.Main(files)) }
