package rig

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/net/websocket"
)

// A Firefox is one tab of Firefox, driven through WebDriver BiDi. It can look up no host's name.
type Firefox struct {
	t      testing.TB
	socket *websocket.Conn
	tab    string
}

const firefoxSettings = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// OpenFirefox starts Debian's firefox-esr for the test, and loads a URL or the file with that absolute path.
func OpenFirefox(t testing.TB, address string) *Firefox {
	t.Helper()
	if filepath.IsAbs(address) {
		address = (&url.URL{Scheme: "file", Path: address}).String()
	}
	program, profile := NeedProgram(t, "firefox-esr"), t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o644); err != nil {
		t.Fatal(err)
	}
	const origin = "http://127.0.0.1"
	cmd := Program(t, program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "--remote-allow-origins", origin)
	cmd.Env = append(cmd.Env, "HOME="+cmd.Dir)
	listening := Start(t, cmd).Await(`ws://127\.0\.0\.1:\d+\n`)
	socket, err := websocket.Dial(listening[:len(listening)-1]+"/session", "", origin)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.Close() })

	f := &Firefox{t: t, socket: socket}
	f.call("session.new", map[string]any{"capabilities": struct{}{}})
	f.tab = f.call("browsingContext.create", map[string]any{"type": "tab"}).Context
	f.call("browsingContext.navigate", map[string]any{"context": f.tab, "url": address, "wait": "complete"})
	return f
}

// A reply holds those parts of the commands' results that we read.
type reply struct {
	Context          string
	Result           struct{ Value string }
	ExceptionDetails *struct{ Text string }
}

// call sends a command and waits for its result. We subscribe to no event, so that is the next message.
func (f *Firefox) call(method string, parameters map[string]any) reply {
	f.t.Helper()
	var answer struct {
		Error, Message string
		Result         reply
	}
	err := websocket.JSON.Send(f.socket, map[string]any{"id": 1, "method": method, "params": parameters})
	if err == nil {
		err = websocket.JSON.Receive(f.socket, &answer)
	}
	if err != nil || answer.Error != "" {
		f.t.Fatalf("in Firefox, %s: %v %s %s", method, err, answer.Error, answer.Message)
	}
	return answer.Result
}

// Eval calls a JavaScript function, such as `id => document.getElementById(id).value`, and returns its result as JSON.
func (f *Firefox) Eval(function string, args ...any) string {
	f.t.Helper()
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		f.t.Fatal(err)
	}
	result := f.call("script.evaluate", map[string]any{
		"expression":   fmt.Sprintf(`(async () => JSON.stringify(await (%s)(...%s) ?? null))()`, function, list),
		"target":       map[string]any{"context": f.tab},
		"awaitPromise": true,
	})
	if result.ExceptionDetails != nil {
		f.t.Fatalf("in Firefox: %s", result.ExceptionDetails.Text)
	}
	return result.Result.Value
}

// Until waits for a JavaScript function to return a true value.
func (f *Firefox) Until(function string, args ...any) {
	f.t.Helper()
	Eventually(f.t, function, func() bool {
		f.t.Helper()
		return f.Eval(fmt.Sprintf(`async (...args) => Boolean(await (%s)(...args))`, function), args...) == "true"
	})
}
