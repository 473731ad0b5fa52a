package figure

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/takeaway/takeaway/kernel/internal/export/ipynb"
)

// Migrate gives their data to the figures that were saved before figures had any. They draw as before.
func Migrate(notebook *ipynb.Notebook) {
	for _, cell := range notebook.Cells {
		for _, output := range cell.Outputs {
			if d := parse(output); d.migrated {
				output.Data["text/html"] = d.source()
			}
		}
	}
}

// migrate gathers a figure's data from its root's attributes and from the text that stands in for it.
func migrate(root *html.Node) {
	f := Figure{Version: version, Kind: attribute(root, "data-kind"), ID: attribute(root, "data-box")}
	var notice *html.Node // says that scripts are needed
	for _, fallback := range withClass(root, "takeaway-fallback") {
		for node := range fallback.Descendants() {
			if node.DataAtom == atom.Em {
				notice = node
			} else if node.Type == html.TextNode && node.Parent != notice {
				f.Description += node.Data
			}
		}
	}
	f.Description = strings.TrimSpace(f.Description)
	switch {
	case f.ID != "":
		f.Box, f.Question = true, f.Description
	case f.Kind == "answer":
		f.Box, f.Question = true, firstBoxNote.ReplaceAllString(f.Description, "")
		keyAllButQuestion(root, f.Question, notice)
	default:
		f.ID = fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(f.Kind+f.Description)))
	}
	data, _ := json.Marshal(f) // of strings and numbers
	setAttribute(root, dataAttribute, string(data))
}

var firstBoxNote = regexp.MustCompile(`\s*\(A box that [^()]*\)$`)

// keyAllButQuestion migrates one of the earliest boxes, whose one element of data holds both its
// question and its answer. That, and the script that reads it, are its key.
func keyAllButQuestion(root *html.Node, question string, notice *html.Node) {
	for _, node := range slices.Collect(root.Descendants()) {
		switch {
		case node == notice, node.DataAtom == atom.Script && attribute(node, "data-takeaway-once") == "":
			setAttribute(node, "class", strings.TrimSpace(attribute(node, "class")+" "+keyClass))
		case notice != nil && node == notice.PrevSibling:
			node.Data = question + " "
		}
	}
}
