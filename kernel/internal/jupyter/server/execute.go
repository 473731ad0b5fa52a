package server

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
	"github.com/takeaway/takeaway/kernel/internal/jupyter/widgets"
	"github.com/takeaway/takeaway/kernel/internal/session"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
)

func (s *server) execute(ctx context.Context, r request) (content, error) {
	fields := struct {
		Code         string         `json:"code"`
		Silent       bool           `json:"silent"`
		StoreHistory bool           `json:"store_history"`
		AllowStdin   bool           `json:"allow_stdin"`
		StopOnError  bool           `json:"stop_on_error"`
		Expressions  map[string]any `json:"user_expressions"`
	}{StoreHistory: true, StopOnError: true}
	if err := read(r, &fields); err != nil {
		reply := failure(err)
		reply["execution_count"] = s.count
		return reply, nil
	}
	if s.queue.doomed(r) {
		return content{"status": "aborted"}, nil
	}
	if fields.StoreHistory && !fields.Silent {
		s.count++
		s.history.add(s.count, fields.Code)
	}
	out := &sink{server: s, request: r, number: s.count, silent: fields.Silent, payload: []content{}}
	if !fields.Silent {
		s.iopub.publish(r.Message, "execute_input", content{"code": fields.Code, "execution_count": s.count})
	}
	if s.asksToExit(ctx, r, fields.Code) {
		return content{"execution_count": s.count, "payload": []content{{"source": "ask_exit", "keepkernel": false}}, "user_expressions": content{}}, nil
	}
	out.cell = s.widgets.NewCell(r.CellID, s.answering(r), func(ctx context.Context, env []string) error {
		// A control's runs come after the reply, when the client takes no input.
		return out.run(ctx, session.Request{Source: fields.Code, Number: out.number, AllowInput: fields.AllowStdin && env == nil, Env: env})
	})
	err := out.cell.Run(ctx)
	if err == nil {
		expressions := content{}
		for name := range fields.Expressions {
			expressions[name] = failure(errors.New("user_expressions are not supported by this kernel"))
		}
		return content{"execution_count": s.count, "payload": out.payload, "user_expressions": expressions}, nil
	}
	if fields.StopOnError && !fields.Silent {
		s.queue.fail(r)
	}
	reply := failure(err)
	reply["execution_count"] = s.count
	return reply, nil
}

// asksToExit reports whether the code is a console's word for leaving, and no name of the notebook's.
func (s *server) asksToExit(ctx context.Context, r request, code string) bool {
	word := strings.TrimSuffix(strings.TrimSpace(code), "()")
	return r.CellID == "" && (word == "exit" || word == "quit") && s.session.Inspect(ctx, word, len(word)) == ""
}

// runAgain runs a cell whose control has changed. A failure is among the cell's outputs.
func (s *server) runAgain(ctx context.Context, r request) (content, error) {
	_ = r.again.Run(ctx)
	return nil, nil
}

// sink is the session.Sink of one execute request, and of the runs that its controls cause.
type sink struct {
	*server
	request request
	number  int
	silent  bool
	cell    *widgets.Cell
	payload []content
	ctx     context.Context // of the present run
}

func (o *sink) run(ctx context.Context, r session.Request) error {
	o.ctx = ctx
	err := o.session.Execute(ctx, r, o)
	if err != nil && context.Cause(ctx) != session.ErrOutdated {
		c := failure(err)
		delete(c, "status")
		o.publish("error", c)
	}
	return err
}

func (o *sink) publish(msgType string, c content) {
	if !o.silent {
		o.cell.Output(msgType, c)
	}
}

// Rewrite replaces the cell's text in the front end.
func (o *sink) Rewrite(text string) {
	o.payload = []content{{"source": "set_next_input", "text": text, "replace": true}}
}

// Connect makes the sink a pipe.Page.
func (o *sink) Connect(receive func(address string, value any)) (func(pipe.Message) error, error) {
	return o.page.Connect(o.ctx, o.request.Header.Session, o.answering(o.request), receive)
}

func (o *sink) Stream(name, text string) { o.publish("stream", content{"name": name, "text": text}) }

func (o *sink) Display(d output.Display) {
	c := content{"data": d.Data, "metadata": d.Metadata}
	if d.Metadata == nil {
		c["metadata"] = content{}
	}
	if d.Result {
		c["execution_count"] = o.number
		o.publish("execute_result", c)
		return
	}
	c["transient"] = content{}
	if d.ID != "" {
		c["transient"] = content{"display_id": d.ID}
	}
	if d.Update {
		o.publish("update_display_data", c)
	} else {
		o.publish("display_data", c)
	}
}

// Input prompts the client that sent the cell, whose stdin socket has the same
// identity as its shell socket.
func (o *sink) Input(ctx context.Context, prompt string, password bool) (string, error) {
	for len(o.answers) > 0 { // to prompts that were withdrawn
		<-o.answers
	}
	identity := o.request.from.Identity
	frames, id := o.codec.Reply(o.request.Message, "input_request", content{"prompt": prompt, "password": password})
	asked := o.stdin.Peer(identity)
	for waited := time.Duration(0); asked == nil || !asked.Send(frames); waited += lull {
		if waited > startTime || ctx.Err() != nil {
			return "", errors.New("the client takes no input requests")
		}
		time.Sleep(lull)
		asked = o.stdin.Peer(identity)
	}
	for {
		select {
		case <-ctx.Done():
			return "", context.Cause(ctx)
		case answer := <-o.answers:
			var fields struct{ Value string }
			if answer.from.Identity == identity && (answer.ParentID == "" || answer.ParentID == id || answer.ParentID == o.request.Header.ID) {
				err := read(answer, &fields)
				return fields.Value, err
			}
		}
	}
}

func (s *server) takeAnswer(r request) {
	if r.Header.Type == "input_reply" {
		select {
		case s.answers <- r:
		default: // nobody has asked
		}
	}
}
