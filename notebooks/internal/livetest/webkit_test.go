package livetest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// A webKit is one window of Safari's engine, driven through WebDriver.
type webKit struct {
	t       *testing.T
	address string
}

func openWebKit(t *testing.T, file string) *webKit {
	driver, display := rig.NeedProgram(t, "WebKitWebDriver"), rig.NeedProgram(t, "xvfb-run")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	free.Close()
	cmd := rig.Program(t, display, "--auto-servernum", driver, fmt.Sprint("--port=", free.Addr().(*net.TCPAddr).Port))
	cmd.Env = append(cmd.Env, "HOME="+cmd.Dir, "WEBKIT_DISABLE_COMPOSITING_MODE=1")
	rig.Start(t, cmd)
	w := &webKit{t, "http://" + free.Addr().String()}
	rig.Eventually(t, "WebKit's driver", func() bool {
		response, err := http.Get(w.address + "/status")
		return err == nil && response.Body.Close() == nil
	})
	var session struct{ SessionID string }
	json.Unmarshal(w.post("/session", object{"capabilities": object{}}), &session)
	w.address += "/session/" + session.SessionID
	w.post("/timeouts", object{"script": rig.Patience.Milliseconds()})
	w.post("/url", object{"url": "file://" + file})
	return w
}

func (w *webKit) post(path string, body object) json.RawMessage {
	w.t.Helper()
	encoded, _ := json.Marshal(body)
	response, err := http.Post(w.address+path, "application/json", bytes.NewReader(encoded))
	if err != nil {
		w.t.Fatal(err)
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || response.StatusCode != http.StatusOK {
		w.t.Fatalf("in WebKit, %s: %v %s", path, err, reply.Value)
	}
	return reply.Value
}

// eval runs the body of a function, and returns its result as JSON.
func (w *webKit) eval(script string, args ...any) string {
	w.t.Helper()
	return string(w.post("/execute/sync", object{"script": script, "args": append([]any{}, args...)}))
}

func (w *webKit) until(condition string) {
	w.t.Helper()
	rig.Eventually(w.t, condition, func() bool { return w.eval("return Boolean("+condition+")") == "true" })
}

func TestWebKitFromDisk(t *testing.T) {
	rig.NeedProgram(t, "WebKitWebDriver")
	page := openWebKit(t, filepath.Join(export(t, "--no-execute", notebook(t, "safari", code("n := 21"), code(
		"fmt.Println(2 * n)\n"+
			"display.Show(charts.Plot(\"Doubles\", \"n\", \"2n\", charts.Line(\"2n\", charts.Each(1, n, func(n int) int { return 2 * n }))))\n"+
			"display.Show(charts.Answer(\"What is twice n?\", 2*n))"))), "safari.html"))
	page.eval(`window.cell = document.querySelectorAll(".report-cell")[1]; cell.querySelector(".live-run").click()`)
	page.until(`cell.dataset.state !== "running"`)
	if got := page.eval(`return cell.querySelector(".report-output pre")?.textContent ?? document.querySelector(".live-notice").textContent`); got != `"42"` {
		t.Fatalf("the cell gives %s", got)
	}
	page.until(`(cell.querySelector(".takeaway").scrollIntoView(), cell.querySelector(".takeaway[data-state=ready] :is(canvas, svg)"))`)
	page.until(`(cell.querySelector("[data-box]").scrollIntoView(), cell.querySelector("[data-box]").box)`)
	for answer, want := range map[string]string{"6*7": `"right"`, "41": `"wrong"`} {
		if got := page.eval(`const root = cell.querySelector("[data-box]");
			root.box.restore(arguments[0], false);
			root.querySelector("[data-action=check]").click();
			return root.dataset.verdict`, answer); got != want {
			t.Errorf("the answer %s is %s", answer, got)
		}
	}
}
