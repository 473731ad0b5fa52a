package server

import (
	"fmt"
	"strings"
	"testing"
)

// A panel is the widgets that a client has heard of.
type panel struct {
	*client
	states map[string]map[string]any // by comm
}

// until follows the widgets' messages until done says so.
func (p panel) until(done func(message) bool) {
	p.t.Helper()
	for {
		m := p.next(p.iopub, "")
		comm, _ := m.content["comm_id"].(string)
		data, _ := m.content["data"].(map[string]any)
		state, _ := data["state"].(map[string]any)
		switch m.kind {
		case "comm_open":
			p.states[comm] = state
		case "comm_close":
			delete(p.states, comm)
		case "comm_msg":
			for field, value := range state {
				p.states[comm][field] = value
			}
		}
		if done(m) {
			return
		}
	}
}

// shows waits for a message that holds the text.
func (p panel) shows(text string) {
	p.t.Helper()
	p.until(func(m message) bool {
		return m.kind != "execute_input" && strings.Contains(fmt.Sprint(m.content), text)
	})
}

// field returns the comm of the widget with this label, or "".
func (p panel) field(label string) string {
	for comm, state := range p.states {
		if strings.Contains(fmt.Sprint(state["description"]), ">"+label+"<") {
			return comm
		}
	}
	return ""
}

func (p panel) set(label string, value any) {
	p.send(p.shell, "comm_msg", content{"comm_id": p.field(label), "data": content{"method": "update", "state": content{"value": value}}})
}

func TestControls(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	p := panel{k.client, map[string]map[string]any{}}

	// A change stops the run that it outdates, even the first, which Run All must not take for a failure.
	first := p.execute(`n := control.Int("n", 0, 0, 100)
k := control.Int("k", 5, 0, n)
if n == 0 {
	fmt.Println("stuck")
	time.Sleep(time.Hour)
}
if n > 50 {
	control.Check("extra", true)
}
fmt.Println("sum", n+k)`)
	later := p.execute(`fmt.Println("kept", n, k)`)
	p.shows("stuck")
	p.set("n", "60")
	p.shows("sum 65")
	p.shows("kept 60 5")
	for _, id := range []string{first, later} {
		if reply := p.next(p.shell, id).content; reply["status"] != "ok" {
			t.Errorf("the reply is %v", reply)
		}
	}
	if p.field("extra") == "" {
		t.Error("a control has not come")
	}

	p.set("n", "0")
	p.shows("stuck")
	for _, bad := range []any{"101", nil, []any{1}} {
		p.set("n", bad)
		p.shows("Type a whole number from 0 to 100.")
		p.set("n", "0")
		p.shows("value:]") // the advice is taken away
	}
	p.set("k", "0")
	p.set("n", "9")
	p.shows("sum 9")
	p.set("k", "8")
	p.set("n", "3")
	p.shows("sum 6")
	if value := p.states[p.field("k")]["value"]; value != "3" || p.field("extra") != "" {
		t.Errorf("k, whose range has shrunk, shows %v, or a control has not gone", value)
	}
	if o := p.finish(p.execute(`fmt.Print(n, k)`)); o.text != "3 3" || o.reply["execution_count"] != 3.0 {
		t.Errorf("a later cell gave %v", o)
	}

	// Comms do not wait for a running cell.
	p.begin("!echo $$; exec sleep 1000")
	if comms := p.ask("comm_info_request", content{})["comms"].(map[string]any); len(comms) != len(p.states) {
		t.Errorf("of %d comms, %d are listed", len(p.states), len(comms))
	}
	p.set("n", "4")
	p.shows("Waiting for another cell")
	p.send(p.control, "interrupt_request", content{})
	p.shows("sum 8")
}

func TestExitLeavesAConsole(t *testing.T) {
	t.Parallel()
	k := startKernel(t)
	if reply := k.finish(k.execute("exit")).reply; !strings.Contains(fmt.Sprint(reply["payload"]), "ask_exit") {
		t.Errorf("the reply is %v", reply)
	}
	if k.run(`func exit() { fmt.Print("mine") }`); k.run("exit()") != "mine" {
		t.Error("the notebook's own exit was not called")
	}
}

// BenchmarkControl reports the wait for a control's result as a ratio to that for an edited cell. The two take turns.
func BenchmarkControl(b *testing.B) {
	warm(b)
	p, watch := panel{startKernel(b).client, map[string]map[string]any{}}, stopwatch{}
	const cell = "%%%%\nn := control.Int(%q, 1, 1, 1_000_000)\nfmt.Println(n, wythoff.Partner(n), %s)"
	p.execute(fmt.Sprintf(cell, "pile", "0"))
	p.shows("1 2 0")
	for pile := 2; b.Loop(); pile++ {
		watch.time("edited", func() { p.run(fmt.Sprintf(cell, "other", nonce())) })
		watch.time("change", func() {
			p.set("pile", fmt.Sprint(pile))
			p.shows(fmt.Sprint("text:", pile, " "))
		})
	}
	b.ReportMetric(watch.median("change")/watch.median("edited"), "change/edited")
	b.ReportMetric(1000*watch.median("change"), "change-ms")
}
