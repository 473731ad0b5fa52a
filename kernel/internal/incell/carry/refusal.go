package carry

import (
	"fmt"
	"strings"
)

// A Refusal says why a value cannot be carried. The zero value is none.
type Refusal struct {
	Cause Cause
	Text  string // a clause that follows the variable's name, with types spelled as in Report.Defined
}

// A Cause is a kind of refusal. The kernel chooses its advice by it.
type Cause int

const (
	Transient   Cause = iota + 1 // a timer, or anything else that means something only in its process
	Connection                   // or a pipe
	LostFile                     // an open file that is no longer where it was
	Table                        // a sync.Map or sync.Pool, whose contents reflection cannot reach
	UnknownFunc                  // a func whose code or captured variables cannot be told
	InUse                        // by a goroutine that ends with its cell
	TooLarge
	LocalType  // declared inside a function
	HiddenType // the variable's own type is one that no cell can name
	Outdated   // a type or func in it has been redefined or removed
	Unreadable // its file is lost or damaged
	Unwritable // its file could not be written
)

// refuse ends the work on a value, however deep it is. Attempt catches it.
func refuse(cause Cause, format string, args ...any) {
	panic(Refusal{cause, fmt.Sprintf(format, args...)})
}

// attempt runs f and returns its refusal, if any.
func attempt(f func()) (refusal Refusal) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case Refusal:
			refusal = r
		default:
			panic(r)
		}
	}()
	f()
	return Refusal{}
}

func requireIntact(ok bool) {
	if !ok {
		refuse(Unreadable, "could not be read back: its file is damaged")
	}
}

func requireRead(err error) {
	if err != nil {
		refuse(Unreadable, "could not be read back: %v", err)
	}
}

func requireUnchanged(ok bool) {
	if !ok {
		refuse(InUse, "was changed by a goroutine while it was being saved")
	}
}

// isLiteral reports whether a type is one that stands for a func literal.
func isLiteral(typ string) bool { return strings.HasPrefix(typ, "main._takeaway_") }

func refuseRedefined(typ string) {
	if isLiteral(typ) {
		refuse(Outdated, "holds a closure that uses something which was redefined after it was made")
	}
	refuse(Outdated, "holds a value of type %s, which was redefined after the value was made", typ)
}
