package pipe

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
)

// MaxRecord is the size of the largest display, in bytes.
const MaxRecord = 32 << 20

// envelope is room for what goes with a display's content: its abbreviated text, and gob's own bytes.
const envelope = 128 << 10

var errTooLarge = fmt.Errorf("a display is larger than the limit of %d MiB", MaxRecord>>20)

// Serve is the kernel's end. It reads records from in until that ends, hands
// them to show or ask, and acknowledges sync requests on back. If back is
// also a [Page], the program can talk to that. After an error the program may be
// waiting for an answer, so the caller must stop it.
func Serve(in io.Reader, back io.Writer, show func(Record), ask func(InputRequest)) error {
	if err := register(); err != nil {
		return err
	}
	budget := &io.LimitedReader{R: in}
	decoder := gob.NewDecoder(budget)
	page, _ := back.(Page)
	relay := &relay{page: page, back: gob.NewEncoder(back), subscribed: make(map[string]bool)}
	defer relay.close()
	for {
		budget.N = MaxRecord + envelope
		var r Record
		switch err := decoder.Decode(&r); {
		case err == nil:
		case budget.N == 0:
			return errTooLarge
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return nil // the program ended, perhaps in the middle of a record
		default:
			return fmt.Errorf("cannot read what the program wrote to $%s (only one library in one process may use it): %w", Env, err)
		}
		value, isValue := r.Data[valueKey].(commValue)
		request, isRequest := r.Data[inputKey].(InputRequest)
		subscription, isSubscription := r.Data[subscribeKey].(commSubscription)
		var err error
		switch {
		case isValue && value.Address == syncAddress:
			relay.reply(ackAddress, value.Value)
		case isValue:
			err = relay.forward(value)
		case isSubscription:
			err = relay.subscribe(subscription)
		case isRequest:
			ask(request)
		default:
			show(r)
		}
		if err != nil {
			return err
		}
	}
}
