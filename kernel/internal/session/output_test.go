package session

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/takeaway/takeaway/kernel/internal/incell/pipe"
	"github.com/takeaway/takeaway/kernel/internal/session/cell"
	"github.com/takeaway/takeaway/kernel/internal/session/output"
)

func (b *book) gives(source string, want ...string) {
	b.t.Helper()
	if b.must(source); !slices.Equal(b.events, want) {
		b.t.Errorf("%s\ngave %q\nwant %q", source, b.events, want)
	}
}

func needLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can do this")
	}
}

func TestStreamsAndDisplaysKeepTheirOrder(t *testing.T) {
	needLinux(t)
	t.Parallel()
	var want []string
	for i := range 200 {
		want = append(want, fmt.Sprint("stdout:", i), fmt.Sprint("stderr:", i), fmt.Sprint("stdout:", i), fmt.Sprint("display:", i))
	}
	newBook(t).gives("%%\nfor i := range 200 {\nfmt.Print(i)\nfmt.Fprint(os.Stderr, i)\nfmt.Print(i)\ndisplay.Show(i)\n}", want...)
}

func TestDisplaysFollowTextAfterAFlood(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	b.must("%%\nfor range 30000 { fmt.Print(\".\") }\nfor i := range 50 { fmt.Print(i); display.Show(i) }")
	for i := range 50 {
		if text, shown := b.events[2*i], b.events[2*i+1]; !strings.HasSuffix(text, fmt.Sprint(i)) || shown != fmt.Sprint("display:", i) {
			t.Fatalf("round %d gave %.20q and %q", i, text, shown)
		}
	}
}

func TestTextIsValidUTF8(t *testing.T) {
	t.Parallel()
	newBook(t).gives("%%\nfor _, b := range []byte(\"世\\xff🌱\\xe4\") {\nos.Stdout.Write([]byte{b})\ntime.Sleep(50 * time.Millisecond)\n}", "stdout:世\uFFFD🌱\uFFFD")
}

func TestAFloodIsCutAndEndsWithItsLastLines(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	b.must("%capture all\n%%\nfor range 5000 { fmt.Println(strings.Repeat(\"é\", 500)) }\nfmt.Println(\"the answer\")")
	text := b.text()
	if len(text) > output.MaxText+2*output.KeptTail || !utf8.ValidString(text) || !strings.Contains(text, "truncated") || !strings.HasSuffix(text, "é\nthe answer\n") {
		t.Errorf("got %d bytes that end with %q", len(text), text[len(text)-100:])
	}
	if info, err := os.Stat(filepath.Join(b.dir, "all")); err != nil || info.Size() != 5000*1001+11 {
		t.Errorf("%%capture did not get it all: %v, %v", info, err)
	}
}

func TestAPanicIsShownAfterAFlood(t *testing.T) {
	t.Parallel()
	newBook(t).fails("%%\nfor range 40000 { fmt.Println(strings.Repeat(\"x\", 99)) }\npanic(\"late\")", "panic: late\nat cell 1, line 3")
}

func TestOutletGathersAndLimits(t *testing.T) {
	b := &book{}
	o := output.New(b, strings.Clone, map[string]bool{})
	for range 50_000 {
		o.Print("stdout", []byte("o"))
		o.Print("stderr", []byte("e"))
	}
	for i := range 5_000 {
		o.Show(pipe.Record{DisplayID: "bar", Data: map[string]any{"text/plain": fmt.Sprint(i)}})
	}
	o.Flush()
	if last := b.displays[len(b.displays)-1]; len(b.events) > output.OrderedMessages+500 || !last.Update || last.Data["text/plain"] != "4999" || len(b.stdout()) != 50_000 {
		t.Errorf("%d messages, %d bytes, and last %v", len(b.events), len(b.stdout()), last)
	}
	b.displays = nil
	for range output.MaxDisplays + 10 {
		o.Show(pipe.Record{Data: map[string]any{"text/plain": "x"}})
	}
	if o.Close() != nil || len(b.displays) != output.MaxDisplays-1 || strings.Count(b.text(), "Displays are dropped") != 1 {
		t.Errorf("%d displays were shown", len(b.displays))
	}
}

func TestLimitOnCellSize(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	b.prints("const blob = \""+strings.Repeat("x", 2_000_000)+"\"\n%%\nfmt.Println(len(blob))", "2000000\n")
	b.fails("// "+strings.Repeat("x", cell.MaxSize), "the limit is 16 MiB")
}

func TestInput(t *testing.T) {
	needLinux(t)
	t.Parallel()
	b := newBook(t)
	const scan = "%%\nfmt.Print(\"two? \")\nvar a, b int\n_, err := fmt.Scan(&a, &b)\nfmt.Print(a+b, err)"
	b.gives(scan, "stdout:two? 0 EOF")
	b.answers = []string{"3", "4"}
	b.gives(scan, "stdout:two? ", "prompt:", "prompt:", "stdout:7 <nil>")
	b.answers = []string{"3", "\x04"}
	b.gives(scan, "stdout:two? ", "prompt:", "prompt:", "stdout:3 EOF")
	b.answers = []string{"3", "^D", "unused"}
	b.gives(scan, "stdout:two? ", "prompt:", "prompt:", "stdout:3 EOF")
	b.answers = []string{"unused"}
	b.gives("%%\ntime.Sleep(200 * time.Millisecond)")
	b.gives("!cat")
	b.answers = []string{"plum", "secret"}
	b.gives("%with_inputs\n!read a; echo $a\n%with_password\n!head -n 1 | wc -c | tr -d ' '", "prompt:", "stdout:plum\n", "password:", "stdout:7\n")
}

// foreignClient speaks GoNB's protocol with types of its own, and never waits
// for an acknowledgement unless it is told to, as GoNB's library does.
const foreignClient = `
type mime string
type record struct {
	Data      map[mime]any
	DisplayID string
}
type value struct {
	Address string
	Value   any
}
type request struct {
	Prompt   string
	Password bool
}
var encoder = sync.OnceValue(func() *gob.Encoder {
	f, _ := os.OpenFile(os.Getenv("GONB_PIPE"), os.O_WRONLY, 0)
	return gob.NewEncoder(f)
})
func send(kind mime, v any, id string) { encoder().Encode(&record{map[mime]any{kind: v}, id}) }
func init() {
	gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.CommValue", value{})
	gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.InputRequest", request{})
}`

func TestGoNBsDisplayProtocol(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	b.must(foreignClient)

	b.must("%%\nsend(\"image/png\", []byte{1, 2, 3}, \"\")\nsend(\"text/html\", strings.Repeat(\"x\", 300000), \"id\")")
	if d := b.displays; len(d) != 2 || d[0].Data["image/png"] != "AQID" || len(d[1].Data["text/html"].(string)) != 300000 || d[1].Update {
		t.Errorf("displays in flight at the exit: %.200v", d)
	}
	b.must("%%\nsend(\"text/markdown\", \"new\", \"id\")")
	if d := b.displays; len(d) != 1 || !d[0].Update || d[0].ID != "id" {
		t.Errorf("an update from a later cell: %v", d)
	}
	b.answers = []string{"pear"}
	b.gives("%%\nsend(\"gonb/jupyter_input\", &request{\"Fruit?\", true}, \"\")\nvar s string\nfmt.Scan(&s)\nfmt.Print(s)", "password:Fruit?", "stdout:pear")

	// As gonbui/dom does: a script, a sync, and then a blank in the script's place.
	b.must(`%%
replies, _ := os.Open(os.Getenv("GONB_PIPE_BACK"))
acknowledgements := gob.NewDecoder(replies)
for i := range 20 {
	send("text/plain", fmt.Sprint("call ", i, ";"), "id")
	send("gonb/comm_value", &value{"#gonbui/sync", i}, "")
	acknowledgements.Decode(new(value))
	send("text/plain", "", "id")
}`)
	if n := strings.Count(b.all("display"), "call"); n != 20 {
		t.Errorf("%d of 20 acknowledged updates were published", n)
	}

	b.prints("%%\nfor i := range 10_000 { send(\"gonb/comm_value\", &value{\"#gonbui/sync\", i}, \"\") }\nfmt.Print(\"no acknowledgement was read\")", "no acknowledgement was read")

	const hang = "\ntime.Sleep(time.Hour)"
	b.fails("%%\nsend(\"gonb/comm_value\", &value{\"#comms/start\", 1}, \"\")"+hang, "widgets")
	b.fails("%%\nsend(\"text/html\", strings.Repeat(\"x\", 33<<20), \"\")"+hang, "limit of 32 MiB")
	b.fails("%%\nos.WriteFile(os.Getenv(\"GONB_PIPE\"), []byte(\"\\x03abc\"), 0)"+hang, "cannot read what the program wrote")
	if b.run("%%\ndisplay.Show(1)"); !strings.Contains(b.text(), "both takeaway's display and GoNB's gonbui") {
		t.Errorf("a clash of libraries gave %q", b.text())
	}
}

func TestAnUnfinishedBarStopsWithItsCell(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	b.printed = interrupt
	b.runUntil(ctx, "%%\ndisplay.NewProgress(\"whole\", 1).Done()\ndisplay.NewProgress(\"endless\", 0)\nfmt.Println()\ntime.Sleep(time.Hour)")
	last := b.displays[len(b.displays)-1]
	if html := fmt.Sprint(last.Data["text/html"]); !last.Update || !strings.Contains(html, "endless: stopped") || !strings.Contains(html, "value=") ||
		strings.Contains(b.text(), "whole: stopped") {
		t.Errorf("after an interrupt the bars are %v", b.displays)
	}
}
