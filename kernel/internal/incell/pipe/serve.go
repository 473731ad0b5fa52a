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

// ErrWidgets reports a program that tried to talk to GoNB's widgets.
var ErrWidgets = errors.New("GoNB's widgets (gonbui/widgets and gonbui/comms) are not supported by this kernel; the charts package has boards and sliders")

var errTooLarge = fmt.Errorf("a display is larger than the limit of %d MiB", MaxRecord>>20)

// Serve is the kernel's end. It reads records from in until that ends, hands
// them to show or ask, and acknowledges sync requests on back. After an error
// the program may be waiting for an answer, so the caller must stop it.
func Serve(in io.Reader, back io.Writer, show func(Record), ask func(InputRequest)) error {
	if err := register(); err != nil {
		return err
	}
	budget := &io.LimitedReader{R: in}
	decoder, encoder := gob.NewDecoder(budget), gob.NewEncoder(back)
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
		switch {
		case isValue && value.Address == syncAddress:
			// A program that does not read its acknowledgements does not need them.
			_ = encoder.Encode(commValue{Address: ackAddress, Value: value.Value})
		case isValue || r.Data[subscribeKey] != nil:
			return ErrWidgets
		case isRequest:
			ask(request)
		default:
			show(r)
		}
	}
}
