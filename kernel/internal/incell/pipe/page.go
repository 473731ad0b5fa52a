package pipe

import (
	"encoding/gob"
	"errors"
	"sync"
)

// ErrNoPage reports a program that tried to talk to the notebook's page where none listens.
var ErrNoPage = errors.New("this cell was ended, since GoNB's widgets, comms and dom wait for a page, and none answers. " +
	"They need the cell to be in view in JupyterLab or Notebook; package control also works elsewhere")

// A Message is what a program sends to an address in the page: a value, or a request for one.
type Message struct {
	Address string `json:"address"`
	Value   any    `json:"value"`
	Read    bool   `json:"read_request,omitempty"`
}

// A Page is the notebook's page in the reader's browser.
type Page interface {
	// Connect waits until the page listens, and returns the way to it. From then on receive is
	// called, on any goroutine, with each value that the page sends.
	Connect(receive func(address string, value any)) (send func(Message) error, err error)
}

// A relay passes values between one program and the page.
type relay struct {
	page Page                // or nil
	send func(Message) error // nil until the program first needs the page

	mu         sync.Mutex
	back       *gob.Encoder
	subscribed map[string]bool
}

// reply writes to the program. One that does not read its replies does not need them.
func (r *relay) reply(address string, value any) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if address == ackAddress || r.subscribed[address] {
		_ = r.back.Encode(commValue{Address: address, Value: value})
	}
}

func (r *relay) subscribe(s commSubscription) error {
	r.mu.Lock()
	r.subscribed[s.Address] = !s.Unsubscribe
	r.mu.Unlock()
	return r.open()
}

func (r *relay) forward(v commValue) error {
	if err := r.open(); err != nil || v.Address == startAddress {
		return err
	}
	return r.send(Message{v.Address, v.Value, v.Request})
}

func (r *relay) open() (err error) {
	if r.page == nil {
		return ErrNoPage
	}
	if r.send == nil {
		r.send, err = r.page.Connect(r.reply)
	}
	return err
}

func (r *relay) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	clear(r.subscribed)
}
