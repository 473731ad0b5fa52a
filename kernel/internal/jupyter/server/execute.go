package server

import (
	"context"
	"errors"
	"time"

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
	out := &sink{server: s, request: r, silent: fields.Silent}
	out.publish("execute_input", content{"code": fields.Code, "execution_count": s.count})

	err := s.session.Execute(ctx, session.Request{Source: fields.Code, Number: s.count, AllowInput: fields.AllowStdin}, out)
	if err == nil {
		expressions := content{}
		for name := range fields.Expressions {
			expressions[name] = failure(errors.New("user_expressions are not supported by this kernel"))
		}
		return content{"execution_count": s.count, "payload": []any{}, "user_expressions": expressions}, nil
	}
	reply := failure(err)
	out.publish("error", content{"ename": reply["ename"], "evalue": reply["evalue"], "traceback": reply["traceback"]})
	if fields.StopOnError && !fields.Silent {
		s.queue.fail(r)
	}
	reply["execution_count"] = s.count
	return reply, nil
}

// sink is the session.Sink of one execute request.
type sink struct {
	*server
	request request
	silent  bool
}

func (o *sink) publish(msgType string, c content) {
	if !o.silent {
		o.iopub.publish(o.request.Message, msgType, c)
	}
}

func (o *sink) Stream(name, text string) { o.publish("stream", content{"name": name, "text": text}) }

func (o *sink) Display(d output.Display) {
	c := content{"data": d.Data, "metadata": d.Metadata}
	if d.Metadata == nil {
		c["metadata"] = content{}
	}
	if d.Result {
		c["execution_count"] = o.count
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
