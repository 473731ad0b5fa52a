package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"strconv"
)

// A Connection is the content of a Jupyter connection file.
type Connection struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Key       string `json:"key"`
	Scheme    string `json:"signature_scheme"`
	Shell     int    `json:"shell_port"`
	Control   int    `json:"control_port"`
	Stdin     int    `json:"stdin_port"`
	IOPub     int    `json:"iopub_port"`
	Heartbeat int    `json:"hb_port"`
}

// ReadConnection reads and checks a connection file.
func ReadConnection(path string) (Connection, error) {
	var c Connection
	data, err := os.ReadFile(path)
	if err != nil {
		return c, fmt.Errorf("cannot read the connection file: %w", err)
	}
	if err := json.Unmarshal(data, &c); err != nil {
		return c, fmt.Errorf("%s is not a Jupyter connection file: %w", path, err)
	}
	c.Transport, c.IP = cmp.Or(c.Transport, "tcp"), cmp.Or(c.IP, "127.0.0.1")
	switch {
	case c.Transport != "tcp" && c.Transport != "ipc":
		return c, fmt.Errorf("%s asks for the transport %q, and only tcp and ipc are supported", path, c.Transport)
	case c.Key != "" && c.Scheme != "" && c.Scheme != "hmac-sha256":
		return c, fmt.Errorf("%s asks for the signature scheme %q, and only hmac-sha256 is supported", path, c.Scheme)
	case min(c.Shell, c.Control, c.Stdin, c.IOPub, c.Heartbeat) <= 0:
		return c, fmt.Errorf("%s is not a Jupyter connection file: it must name all five ports", path)
	}
	return c, nil
}

// Listen opens one of the connection's ports.
func (c Connection) Listen(port int) (net.Listener, error) {
	if c.Transport == "ipc" {
		path := fmt.Sprintf("%s-%d", c.IP, port)
		if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSocket != 0 {
			os.Remove(path) // left by the kernel that this one restarts
		}
		return net.Listen("unix", path)
	}
	host := c.IP
	if host == "*" {
		host = ""
	}
	return net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
}
