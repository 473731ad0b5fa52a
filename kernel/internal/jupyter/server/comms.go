package server

import (
	"context"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/jupyter/gonbpage"
	"github.com/takeaway/takeaway/kernel/internal/jupyter/widgets"
)

// commHandlers serve their messages at once: the running cell may be waiting for one, or be outdated by it.
var commHandlers = map[string]handler{
	"comm_info_request": (*server).commInfo,
	"comm_open":         (*server).commOpen,
	"comm_msg":          (*server).commMessage,
	"comm_close":        func(*server, context.Context, request) (content, error) { return nil, nil }, // one window's, of perhaps several
}

// A comm is the content of a message about one.
type comm struct {
	ID     string         `json:"comm_id"`
	Target string         `json:"target_name"`
	Data   map[string]any `json:"data"`
}

// answering returns the way to publish messages that r has caused.
func (s *server) answering(r request) func(string, map[string]any) {
	return func(msgType string, c map[string]any) { s.iopub.publish(r.Message, msgType, c) }
}

func (s *server) commInfo(_ context.Context, r request) (content, error) {
	var c comm
	if err := read(r, &c); err != nil {
		return nil, err
	}
	comms := content{}
	if c.Target == "" || c.Target == widgets.Target {
		for _, id := range s.widgets.Comms() {
			comms[id] = content{"target_name": widgets.Target}
		}
	}
	return content{"comms": comms}, nil
}

// commOpen closes a comm at once if its target is unknown, as the protocol asks.
func (s *server) commOpen(_ context.Context, r request) (content, error) {
	var c comm
	switch err := read(r, &c); {
	case err != nil:
	case c.Target == gonbpage.Target:
		s.page.Open(c.ID, s.answering(r))
	default:
		s.iopub.publish(r.Message, "comm_close", content{"comm_id": c.ID, "data": content{}})
	}
	return nil, nil
}

// commMessage queues a cell whose control has changed behind those that wait, as Shift+Enter does.
func (s *server) commMessage(_ context.Context, r request) (content, error) {
	var c comm
	if read(r, &c) != nil {
		return nil, nil
	}
	s.page.Receive(c.ID, c.Data, s.answering(r))
	if cell := s.widgets.Receive(c.ID, c.Data, s.answering(r)); cell != nil {
		s.queue.push(request{Message: r.Message, from: r.from, received: time.Now(), again: cell})
	}
	return nil, nil
}
