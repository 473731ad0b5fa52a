package server

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// maxHistory bounds the text of the cells that history keeps, in bytes.
const maxHistory = 16 << 20

// history holds the latest cells of this kernel, which is Jupyter's session 1.
type history struct {
	entries []entry
	size    int
}

type entry struct {
	number int
	code   string
}

func (h *history) add(number int, code string) {
	h.entries, h.size = append(h.entries, entry{number, code}), h.size+len(code)
	for h.size > maxHistory {
		h.size -= len(h.entries[0].code)
		h.entries[0], h.entries = entry{}, h.entries[1:]
	}
}

func (s *server) recall(_ context.Context, r request) (content, error) {
	var query struct {
		Type                    string `json:"hist_access_type"`
		Output, Unique          bool
		Session, Start, Stop, N int
		Pattern                 string
	}
	if err := read(r, &query); err != nil {
		return nil, err
	}
	found := slices.Clone(s.history.entries)
	switch query.Type {
	case "tail":
	case "range":
		query.N = 0
		found = slices.DeleteFunc(found, func(e entry) bool {
			return query.Session < 0 || query.Session > 1 || e.number < query.Start || query.Stop > 0 && e.number >= query.Stop
		})
	case "search":
		glob, err := regexp.Compile(`(?s)^` + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(query.Pattern)) + `$`)
		if err != nil {
			return nil, err
		}
		latest := make(map[string]int)
		for _, e := range found {
			latest[e.code] = e.number
		}
		found = slices.DeleteFunc(found, func(e entry) bool {
			return query.Pattern != "" && !glob.MatchString(e.code) || query.Unique && latest[e.code] != e.number
		})
	default:
		return nil, fmt.Errorf("unknown hist_access_type %q", query.Type)
	}
	if query.N > 0 {
		found = found[max(len(found)-query.N, 0):]
	}
	rows := [][]any{}
	for _, e := range found {
		var cell any = e.code
		if query.Output {
			cell = []any{e.code, nil} // outputs are not kept
		}
		rows = append(rows, []any{1, e.number, cell})
	}
	return content{"history": rows}, nil
}
