// Package chrome drives the Chrome, or a browser of its family, on the machine, to print a page or to photograph its parts.
//
// It speaks the DevTools protocol over a pipe, so no port is opened, and the browser ends with this
// process. A client library would add its tables for the whole protocol to every kernel's start.
package chrome

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Find returns the paths of the browsers to try: $TAKEAWAY_BROWSER, or else the usual ones that are there.
func Find() (paths []string, err error) {
	names := strings.Fields("chromium chromium-browser google-chrome google-chrome-stable microsoft-edge microsoft-edge-stable brave-browser brave")
	for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"} {
		names = append(names, fmt.Sprintf("/Applications/%s.app/Contents/MacOS/%[1]s", app))
	}
	found := "found none"
	if name := os.Getenv("TAKEAWAY_BROWSER"); name != "" {
		names, found = []string{name}, "there is no program "+name
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			path, _ = filepath.Abs(path) // a relative one has just been found from the working folder
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf(`this needs Chrome, Chromium, Edge or Brave, and %s. Install one, as with "sudo apt install chromium" `+
			`or "brew install --cask google-chrome", or set TAKEAWAY_BROWSER to its path`, found)
	}
	return paths, nil
}

// A Tab is the one tab of a browser that has a new profile and can reach no host.
type Tab struct {
	cmd      *exec.Cmd
	profile  string
	commands *os.File
	replies  *os.File
	reader   *bufio.Reader
	stderr   bytes.Buffer
	session  string
	lastID   int
}

const (
	windowHeight = 1000
	density      = 1.5 // pixels of a photograph to a CSS pixel, each way
)

type object = map[string]any

// Open starts the browser, which runs until Close or the end of ctx, and shows it a page
// in the light theme, with nothing moving. Width is the window's, in CSS pixels.
func Open(ctx context.Context, page []byte, width int) (*Tab, error) {
	programs, failure := Find()
	for _, program := range programs { // on Ubuntu, chromium-browser may only say how to install it
		t, err := open(ctx, program, page, width)
		if err == nil || ctx.Err() != nil {
			return t, err
		}
		failure = errors.Join(failure, err)
	}
	return nil, failure
}

func open(ctx context.Context, program string, page []byte, width int) (t *Tab, err error) {
	t = new(Tab)
	if t.profile, err = os.MkdirTemp("", "takeaway-browser-"); err != nil {
		return nil, err
	}
	if err = t.start(ctx, program); err == nil {
		err = t.load(page, width)
	}
	if err != nil {
		t.Close()
		return nil, fmt.Errorf("%s: %w\n%s", program, err, bytes.TrimSpace(t.stderr.Bytes()[max(0, t.stderr.Len()-1000):]))
	}
	return t, nil
}

func (t *Tab) start(ctx context.Context, program string) (err error) {
	t.cmd = exec.CommandContext(ctx, program, "--headless", "--remote-debugging-pipe", "--user-data-dir=profile",
		"--no-first-run", "--use-mock-keychain", "--password-store=basic", "--disable-gpu", "--disable-lcd-text", "--hide-scrollbars",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND")
	if os.Geteuid() == 0 {
		t.cmd.Args = append(t.cmd.Args, "--no-sandbox") // as root it starts no other way
	}
	// It makes a socket in TMPDIR, and a socket's path has room for only about 100 bytes.
	t.cmd.Dir, t.cmd.Env = t.profile, append(os.Environ(), "TMPDIR=.")
	t.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	t.cmd.Cancel = func() error { return syscall.Kill(-t.cmd.Process.Pid, syscall.SIGKILL) }
	t.cmd.Stderr, t.cmd.WaitDelay = &t.stderr, 5*time.Second

	theirs := make([]*os.File, 2) // the browser reads its file 3, and writes its file 4
	if theirs[0], t.commands, err = os.Pipe(); err != nil {
		return err
	}
	defer theirs[0].Close()
	if t.replies, theirs[1], err = os.Pipe(); err != nil {
		return err
	}
	defer theirs[1].Close()
	t.cmd.ExtraFiles, t.reader = theirs, bufio.NewReader(t.replies)
	return t.cmd.Start()
}

func (t *Tab) load(page []byte, width int) error {
	var tab struct{ TargetID, SessionID string }
	if err := t.call("Target.createTarget", object{"url": "about:blank"}, &tab); err != nil {
		return err
	}
	if err := t.call("Target.attachToTarget", object{"targetId": tab.TargetID, "flatten": true}, &tab); err != nil {
		return err
	}
	t.session = tab.SessionID
	return errors.Join(
		t.call("Inspector.enable", object{}, nil), // to hear of a crash
		t.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": windowHeight, "deviceScaleFactor": density, "mobile": false}, nil),
		t.Imitate(""),
		t.Eval("void (alert = confirm = prompt = () => null)", nil), // nobody is there to close them
		// Not a file, since a browser that was installed as a snap cannot read ours.
		t.call("Page.setDocumentContent", object{"frameId": tab.TargetID, "html": string(page)}, nil))
}

// Imitate styles the page for a medium of CSS: "screen" or "print". With "", each is used where it belongs.
func (t *Tab) Imitate(medium string) error {
	return t.call("Emulation.setEmulatedMedia", object{"media": medium, "features": []object{
		{"name": "prefers-color-scheme", "value": "light"}, {"name": "prefers-reduced-motion", "value": "reduce"}}}, nil)
}

// Close ends the browser and removes its profile.
func (t *Tab) Close() {
	t.commands.Close() // at which it ends
	if t.cmd.Process != nil {
		stuck := time.AfterFunc(5*time.Second, func() { t.cmd.Cancel() })
		t.cmd.Wait()
		stuck.Stop()
	}
	t.replies.Close()
	os.RemoveAll(t.profile)
}

var errEnded = errors.New("the browser ended before its work was done")

// call sends a command, and reads its result into result unless that is nil. Each message ends with a zero byte.
func (t *Tab) call(method string, parameters object, result any) error {
	t.lastID++
	command, err := json.Marshal(struct {
		ID         int    `json:"id"`
		Session    string `json:"sessionId,omitempty"`
		Method     string `json:"method"`
		Parameters object `json:"params"`
	}{t.lastID, t.session, method, parameters})
	if err != nil {
		return err
	}
	if _, err := t.commands.Write(append(command, 0)); err != nil {
		return errEnded
	}
	for {
		message, err := t.reader.ReadBytes(0)
		if err != nil {
			return errEnded
		}
		var reply struct {
			ID     int
			Method string // of an event
			Result json.RawMessage
			Error  *struct{ Message string }
		}
		switch err := json.Unmarshal(message[:len(message)-1], &reply); {
		case err != nil:
			return err
		case reply.Method == "Inspector.targetCrashed":
			t.cmd.Cancel()
			return errors.New("the page crashed the browser")
		case reply.ID != t.lastID:
		case reply.Error != nil:
			return fmt.Errorf("%s: %s", method, reply.Error.Message)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(reply.Result, result)
		}
	}
}

// Eval runs a script, waits for its value if that is a promise, and reads the value into result as JSON.
func (t *Tab) Eval(script string, result any) error {
	var reply struct {
		Result           struct{ Value any }
		ExceptionDetails *struct{ Exception struct{ Description string } }
	}
	reply.Result.Value = result
	err := t.call("Runtime.evaluate", object{"expression": script, "awaitPromise": true, "returnByValue": true}, &reply)
	if reply.ExceptionDetails != nil {
		return errors.New(reply.ExceptionDetails.Exception.Description)
	}
	return err
}

// Print returns the page as a PDF on A4 paper, with its headings as bookmarks.
func (t *Tab) Print() ([]byte, error) {
	const inch = 25.4 // mm
	var pdf struct{ Data []byte }
	err := t.call("Page.printToPDF", object{"paperWidth": 210 / inch, "paperHeight": 297 / inch, "printBackground": true,
		"generateTaggedPDF": true, "generateDocumentOutline": true}, &pdf)
	return pdf.Data, err
}

// A Rectangle is a part of the page, in CSS pixels.
type Rectangle struct{ X, Y, Width, Height float64 }

// Photograph returns a part of the page as a PNG.
func (t *Tab) Photograph(r Rectangle) ([]byte, error) {
	var png struct{ Data []byte }
	if err := t.Eval(fmt.Sprintf(`scrollTo({top: %d, behavior: "instant"})`, int(r.Y)), nil); err != nil {
		return nil, err
	}
	// To look beyond the window, the browser draws the whole page.
	err := t.call("Page.captureScreenshot", object{"captureBeyondViewport": r.Height >= windowHeight, "optimizeForSpeed": true,
		"clip": object{"x": r.X, "y": r.Y, "width": r.Width, "height": r.Height, "scale": 1}}, &png)
	return png.Data, err
}
