package kerneltest

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// widgetLibrary speaks the protocol of GoNB's widgets, with types of its own.
const widgetLibrary = `
type record struct{ Data map[string]any }
type value struct {
	Address string
	Request bool
	Value   any
}
type subscription struct {
	Address     string
	Unsubscribe bool
}
var out = sync.OnceValue(func() *gob.Encoder {
	gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.CommValue", value{})
	gob.RegisterName("github.com/janpfeifer/gonb/gonbui/protocol.CommSubscription", subscription{})
	gob.Register(map[string]string{})
	f, _ := os.OpenFile(os.Getenv("GONB_PIPE"), os.O_WRONLY, 0)
	return gob.NewEncoder(f)
})
var back = sync.OnceValue(func() *gob.Decoder {
	f, _ := os.Open(os.Getenv("GONB_PIPE_BACK"))
	return gob.NewDecoder(f)
})
func send(kind string, v any) { out().Encode(record{map[string]any{kind: v}}) }
func receive() any {
	var v value
	back().Decode(&v)
	return v.Value
}`

const widgetCell = `%%
send("gonb/comm_subscribe", subscription{Address: "/n"})
send("text/html", ` + "`" + `<button id="more">More</button><script>{
	const n = gonb_comm.newSyncedVariable("/n", 7);
	document.getElementById("more").onclick = () => n.set(n.get() + 1);
	gonb_comm.subscribe("/echo", (address, value) => {
		gonb_comm.send("/unheard", 1);
		for (const reply of [value, [1, 2], {a: "b"}, "x".repeat(300000)]) gonb_comm.send("/n", reply);
	});
}</script>` + "`" + `)
fmt.Println("first", receive())
send("gonb/comm_value", value{Address: "/n", Value: 0})
send("gonb/comm_value", value{Address: "/n", Request: true})
fmt.Println("read", receive())
fmt.Println("clicked", receive())
send("gonb/comm_value", value{Address: "/echo", Value: "é"})
fmt.Printf("%v %#v %#v %d\n", receive(), receive(), receive(), len(receive().(string)))`

func TestGoNBsWidgets(t *testing.T) {
	lab := rig.StartLab(t)
	path := filepath.Join(lab.Dir, "comms.ipynb")
	rig.WriteNotebook(t, path, strings.Replace(widgetCell, "%%", widgetLibrary+"\n%%", 1))
	n := lab.Open(t, "comms.ipynb")
	for _, next := range []func(){
		func() {},
		func() {}, // with the page connected
		n.Reload,
		func() { n.MustEval(`() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()`) },
	} {
		next()
		n.Do("notebook:clear-all-cell-outputs")
		n.MustEval(`() => { jupyterapp.commands.execute("notebook:run-all-cells") }`)
		notebookPage{n.Page, t}.shows("first 7\nread 0")
		n.MustElement("#more").MustClick()
		notebookPage{n.Page, t}.shows(`clicked 1` + "\n" + `é []float64{1, 2} map[string]string{"a":"b"} 300000`)
		n.AwaitKernel()
		n.Do("docmanager:save")
	}
	if saved := n.MustEval(`() => jupyterapp.shell.currentWidget.model.toString()`).Str(); strings.Contains(saved, "WebSocket") {
		t.Error("the page's script is in the notebook")
	}

	out, _ := rig.Command(t, "export", "--to", "notebook", path).CombinedOutput()
	if !strings.Contains(string(out), "wait for a page, and none answers") {
		t.Errorf("an export says:\n%s", out)
	}
}
