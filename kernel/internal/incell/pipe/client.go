package pipe

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"
)

// client is the program's end of the two FIFOs.
var client struct {
	sync.Mutex
	out   *gob.Encoder
	back  *gob.Decoder
	syncs int
	err   error // once the stream is broken it stays broken
}

// Connected reports whether the program runs in a notebook.
func Connected() bool { return os.Getenv(Env) != "" }

// Takeaway reports whether the kernel is this project's, and not GoNB.
func Takeaway() bool { return os.Getenv("TAKEAWAY_KERNEL") != "" }

// Send shows r, and returns when the kernel has published it. Without that
// wait GoNB drops what is in flight when the program ends.
func Send(r Record) error {
	client.Lock()
	defer client.Unlock()
	if client.err == nil && client.out == nil {
		client.err = connect()
	}
	if client.err != nil {
		return client.err
	}
	if !Takeaway() {
		// GoNB reads printed text and displays side by side: let the text win.
		time.Sleep(2 * time.Millisecond)
	}
	if err := client.out.Encode(r); err != nil {
		return fmt.Errorf("cannot send a display to the kernel: %w", err)
	}
	if err := awaitKernel(); err != nil {
		client.err = fmt.Errorf("the kernel did not acknowledge a display: %w", err)
	}
	return client.err
}

// Ask prompts the reader and returns the line typed. The error is io.EOF where
// nobody can answer, as in an export.
func Ask(prompt string, password bool) (string, error) {
	if err := Send(Record{Data: map[string]any{inputKey: InputRequest{prompt, password}}}); err != nil {
		return "", err
	}
	// A byte at a time, so that what follows the line is left for other readers.
	var line []byte
	for b := make([]byte, 1); ; line = append(line, b[0]) {
		_, err := io.ReadFull(os.Stdin, b)
		if err != nil && len(line) == 0 {
			return "", err
		}
		if err != nil || b[0] == '\n' {
			return strings.TrimSuffix(string(line), "\r"), nil
		}
	}
}

func connect() error {
	if !Connected() {
		return errors.New("this program does not run in a notebook: $" + Env + " is not set")
	}
	if err := register(); err != nil {
		return err
	}
	out, err := os.OpenFile(os.Getenv(Env), os.O_WRONLY, 0)
	if err != nil {
		return fmt.Errorf("cannot open the kernel's display pipe: %w", err)
	}
	back, err := os.Open(os.Getenv(BackEnv))
	if err != nil {
		out.Close()
		return fmt.Errorf("cannot open the kernel's reply pipe: %w", err)
	}
	client.out, client.back = gob.NewEncoder(out), gob.NewDecoder(back)
	return nil
}

func awaitKernel() error {
	client.syncs++
	request := commValue{Address: syncAddress, Value: client.syncs}
	if err := client.out.Encode(Record{Data: map[string]any{valueKey: request}}); err != nil {
		return err
	}
	for {
		var reply commValue
		if err := client.back.Decode(&reply); err != nil {
			return err
		}
		if reply.Address == ackAddress && reply.Value == client.syncs {
			return nil
		}
	}
}
