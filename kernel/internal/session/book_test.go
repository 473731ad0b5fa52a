package session

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/takeaway/takeaway/kernel/internal/host/native"
	"github.com/takeaway/takeaway/kernel/internal/host/native/toolchain"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
	"github.com/takeaway/takeaway/kernel/internal/session/traceback"
)

// A book is a session under test, and the Sink of its latest cell.
type book struct {
	*Session
	t      testing.TB
	dir    string
	number int

	mu       sync.Mutex // Input runs beside the other methods
	events   []string   // "stdout:text", "display:text", "prompt:text" and so on
	displays []output.Display
	answers  []string // for prompts; nil means that input is not allowed
	err      *traceback.Error
	printed  func() // called at each piece of standard output
}

func newBook(t testing.TB, env ...string) *book {
	t.Helper()
	h, err := native.New(native.Config{Files: os.DirFS("../../.."), Dir: t.TempDir(), Version: "test", Env: append([]string{"GOPROXY=off"}, env...)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := h.Close(); err != nil {
			t.Error(err)
		}
	})
	return &book{Session: New(h), t: t, dir: h.Settings().Dir}
}

func (b *book) toolchain() *toolchain.Toolchain {
	tools, err := b.Tools(b.t.Context())
	if err != nil {
		b.t.Fatal(err)
	}
	return tools.(native.Tools).Toolchain
}

func (b *book) Stream(name, text string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if n := len(b.events) - 1; n >= 0 && strings.HasPrefix(b.events[n], name+":") {
		b.events[n] += text
	} else {
		b.events = append(b.events, name+":"+text)
	}
	if b.printed != nil && name == "stdout" {
		b.printed()
	}
}

func (b *book) Display(d output.Display) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.displays, b.events = append(b.displays, d), append(b.events, fmt.Sprint("display:", d.Data["text/plain"]))
}

func (b *book) Input(_ context.Context, prompt string, password bool) (string, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.events = append(b.events, map[bool]string{false: "prompt:", true: "password:"}[password]+prompt)
	if len(b.answers) == 0 {
		return "", io.EOF
	}
	answer := b.answers[0]
	b.answers = b.answers[1:]
	return answer, nil
}

func (b *book) run(source string) { b.runUntil(b.t.Context(), source) }

// runUntil runs a cell that ctx may interrupt.
func (b *book) runUntil(ctx context.Context, source string) {
	b.events, b.displays, b.err = nil, nil, nil
	b.number++
	if err := b.Execute(ctx, Request{Source: source, Number: b.number, AllowInput: b.answers != nil}, b); err != nil {
		b.err = err.(*traceback.Error)
	}
}

// must runs a cell that must succeed, and returns what it printed.
func (b *book) must(source string) string {
	b.t.Helper()
	if b.run(source); b.err != nil {
		b.t.Fatalf("%.300s\nfailed:\n%s", source, b.text())
	}
	return b.stdout()
}

func (b *book) prints(source, want string) {
	b.t.Helper()
	if got := b.must(source); got != want {
		b.t.Errorf("%s\nprinted %q, want %q", source, got, want)
	}
}

func (b *book) fails(source, want string) {
	b.t.Helper()
	if b.run(source); b.err == nil || !strings.Contains(b.text(), want) {
		b.t.Errorf("%.300s\ngave %.1000q, want an error with %q", source, b.text(), want)
	}
}

func (b *book) stdout() string { return b.all("stdout") }

// all joins the events of one kind.
func (b *book) all(kind string) string {
	var out strings.Builder
	for _, event := range b.events {
		if text, ok := strings.CutPrefix(event, kind+":"); ok {
			out.WriteString(text)
		}
	}
	return out.String()
}

// text is all that a user can read under the latest cell.
func (b *book) text() string {
	var out strings.Builder
	for _, event := range b.events {
		_, text, _ := strings.Cut(event, ":")
		out.WriteString(text)
	}
	for _, d := range b.displays {
		html, _ := d.Data["text/html"].(string)
		out.WriteString(html)
	}
	return out.String() + b.failure()
}

func (b *book) failure() string {
	if b.err == nil {
		return ""
	}
	return strings.Join(b.err.Traceback, "\n")
}

// result returns the value of the final expression as text, and its MIME types.
func (b *book) result() (text string, types []string) {
	for _, d := range b.displays {
		if d.Result {
			text, types = fmt.Sprint(d.Data["text/plain"]), slices.Collect(maps.Keys(d.Data))
		}
	}
	return text, types
}

// write puts a file in the notebook's folder and returns its path.
func (b *book) write(name, content string) string {
	b.t.Helper()
	path := filepath.Join(b.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		b.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
		b.t.Fatal(err)
	}
	return path
}

func needCgo(t *testing.T) {
	if out, _ := exec.Command("go", "env", "CGO_ENABLED").Output(); string(out) != "1\n" {
		if os.Getenv("CI") == "true" {
			t.Fatal("needs a C compiler")
		}
		t.Skip("needs a C compiler")
	}
}
