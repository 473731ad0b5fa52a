package report

import (
	"io"

	"golang.org/x/net/html"
)

// IndexFile is the name of the page that lists a folder's reports.
const IndexFile = "index.html"

// An Entry is what the index says of one page.
type Entry struct {
	File           string
	Title, Summary string
	Edition        string // "worksheet", "key", or "" for a plain report
	IsIndex        bool
}

// URL returns the page's address from the index.
func (e Entry) URL() string { return localURL(e.File) }

// Describe reads the head of a page, and reports whether this package made it.
func Describe(file string, page io.Reader) (entry Entry, ours bool) {
	entry.File = file
	tokens := html.NewTokenizer(io.LimitReader(page, 1<<20))
	for tokens.Next() != html.ErrorToken {
		tag := tokens.Token()
		if tag.Type != html.StartTagToken {
			continue
		}
		switch node := (&html.Node{Attr: tag.Attr}); {
		case tag.Data == "title" && tokens.Next() == html.TextToken:
			entry.Title = tokens.Token().Data
		case attribute(node, "name") == "description":
			entry.Summary = attribute(node, "content")
		case attribute(node, "name") == "generator":
			generator := attribute(node, "content")
			entry.IsIndex = generator == "takeaway index"
			ours = entry.IsIndex || generator == "takeaway report"
		case attribute(node, "name") == "takeaway-edition":
			entry.Edition = attribute(node, "content")
		case tag.Data == "body":
			return entry, ours
		}
	}
	return entry, ours
}

// Index returns the page that lists the entries.
func Index(entries []Entry) ([]byte, error) {
	return execute("index.html", page{Title: "Notebooks", Entries: entries})
}
