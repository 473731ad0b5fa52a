package wire

import (
	"errors"
	"io"

	"github.com/go-zeromq/zmq4"
)

// nullSecurity is ZMTP's NULL mechanism, which zmq4 has but does not export.
// Jupyter relies on signatures instead.
type nullSecurity struct{}

func (nullSecurity) Type() zmq4.SecurityType { return zmq4.NullSecurity }

// Handshake exchanges the READY commands that carry socket types and identities.
func (nullSecurity) Handshake(conn *zmq4.Conn, _ bool) error {
	ours, err := conn.Meta.MarshalZMTP()
	if err == nil {
		err = conn.SendCmd(zmq4.CmdReady, ours)
	}
	if err != nil {
		return err
	}
	theirs, err := conn.RecvCmd()
	if err != nil {
		return err
	}
	if theirs.Name != zmq4.CmdReady {
		return errors.New("the peer's first command is not READY")
	}
	return conn.Peer.Meta.UnmarshalZMTP(theirs.Body)
}

func (nullSecurity) Encrypt(w io.Writer, data []byte) (int, error) { return w.Write(data) }

func (nullSecurity) Decrypt(w io.Writer, data []byte) (int, error) { return w.Write(data) }
