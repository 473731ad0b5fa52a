package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"

	"github.com/takeaway/takeaway/kernel/internal/jupyter/wire"
	"github.com/takeaway/takeaway/kernel/internal/session"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

// content is the content of an outgoing message.
type content = map[string]any

// A handler returns a request's reply, whose status is "ok" unless it sets one,
// or nil for a message that has no reply.
type handler func(s *server, ctx context.Context, r request) (content, error)

var shellHandlers = map[string]handler{
	"kernel_info_request": (*server).info,
	"execute_request":     (*server).execute,
	"complete_request":    (*server).complete,
	"inspect_request":     (*server).inspect,
	"is_complete_request": (*server).isComplete,
	"history_request":     (*server).recall,
	"comm_msg":            (*server).runAgain,
	"shutdown_request":    (*server).shutdown,
}

var controlHandlers = map[string]handler{
	"kernel_info_request": (*server).info,
	"interrupt_request":   (*server).interruptRequest,
	"shutdown_request":    (*server).shutdown,
}

// read parses a request's content into fields, which hold the defaults.
func read(r request, fields any) error {
	if err := json.Unmarshal(r.Content, fields); err != nil {
		return fmt.Errorf("a bad %s: %w", r.Header.Type, err)
	}
	return nil
}

// failure is the content of an error, in a reply or on IOPub.
func failure(err error) content {
	e, ok := errors.AsType[*traceback.Error](err)
	if !ok {
		e = &traceback.Error{Name: "Error", Value: err.Error(), Traceback: []string{err.Error()}}
	}
	return content{"status": "error", "ename": e.Name, "evalue": e.Value, "traceback": e.Traceback}
}

func (s *server) info(context.Context, request) (content, error) {
	return content{
		"protocol_version":       wire.Version,
		"implementation":         "takeaway",
		"implementation_version": s.config.Version,
		"banner":                 "takeaway " + s.config.Version + ": Go in GoNB's dialect. Type %help for the commands.",
		"debugger":               false,
		"help_links":             []content{{"text": "Go's standard library", "url": "https://pkg.go.dev/std"}},
		"language_info": content{
			"name": "go", "version": strings.TrimPrefix(runtime.Version(), "go"), "mimetype": "text/x-go",
			"file_extension": ".go", "pygments_lexer": "go", "codemirror_mode": "go",
		},
	}, nil
}

// typed is a cell's text with a cursor, which Jupyter counts in code points.
type typed struct {
	Code   string `json:"code"`
	Cursor *int   `json:"cursor_pos"`
}

// offset returns the cursor in bytes.
func (t typed) offset() int {
	n := 0
	for offset := range t.Code {
		if t.Cursor != nil && n >= *t.Cursor {
			return offset
		}
		n++
	}
	return len(t.Code)
}

// labKinds holds JupyterLab's words for the kinds of completion that have its icons.
var labKinds = map[string]string{"func": "function", "type": "class", "package": "module", "var": "instance", "field": "property", "command": "magic"}

func (s *server) complete(ctx context.Context, r request) (content, error) {
	var t typed
	if err := read(r, &t); err != nil {
		return nil, err
	}
	cursor := t.offset()
	found := s.session.Complete(ctx, t.Code, cursor)
	start, end := utf8.RuneCountInString(t.Code[:found.Start]), utf8.RuneCountInString(t.Code[:cursor])
	matches, kinds := []string{}, []content{}
	for _, m := range found.Matches {
		kind, ok := labKinds[m.Kind]
		if !ok {
			kind = m.Kind
		}
		matches, kinds = append(matches, m.Text), append(kinds, content{"start": start, "end": end, "text": m.Text, "type": kind})
	}
	return content{"matches": matches, "cursor_start": start, "cursor_end": end, "metadata": content{"_jupyter_types_experimental": kinds}}, nil
}

func (s *server) inspect(ctx context.Context, r request) (content, error) {
	var t typed
	if err := read(r, &t); err != nil {
		return nil, err
	}
	data := content{}
	if text := s.session.Inspect(ctx, t.Code, t.offset()); text != "" {
		data["text/plain"] = text
	}
	return content{"found": len(data) > 0, "data": data, "metadata": content{}}, nil
}

func (s *server) isComplete(_ context.Context, r request) (content, error) {
	var t typed
	if err := read(r, &t); err != nil {
		return nil, err
	}
	reply := content{"status": session.Completeness(t.Code)}
	if reply["status"] == "incomplete" {
		last := t.Code[strings.LastIndex(t.Code, "\n")+1:]
		indent := last[:len(last)-len(strings.TrimLeft(last, " \t"))]
		if strings.HasSuffix(last, "{") || strings.HasSuffix(last, "(") {
			indent += "\t"
		}
		reply["indent"] = indent
	}
	return reply, nil
}

func (s *server) interruptRequest(context.Context, request) (content, error) {
	s.interrupt()
	return content{}, nil
}

func (s *server) shutdown(_ context.Context, r request) (content, error) {
	var fields struct{ Restart bool }
	_ = read(r, &fields) // even a bad one ends the kernel
	return content{"restart": fields.Restart}, nil
}
