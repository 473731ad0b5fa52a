package livetest

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

var (
	declaring = []string{
		"const title = \"t\"\nfunc moves() int { return 1 }\nvar mine = moves()\n%%\nfmt.Println(moves())",
		"%%\nfmt.Println(mine)",
		"%%\nfmt.Println(title)",
		"%%\nfmt.Println(\"a question\")",
	}
	keeping = []string{
		"a := []int{1}\nlen(a)",
		"secret := rand.Int()\nsecret > -1",
		"b := a\nlen(b)",
		"b[0]++\nb[0]",
		"a[0]",
		"secret",
		"%%\nos.WriteFile(\"made.txt\", []byte(\"made\"), 0o644)",
		"%%\nmade, _ := os.ReadFile(\"made.txt\")\ngiven, _ := os.ReadFile(\"data/given.txt\")\n_, err := os.Stat(\"private.txt\")\nfmt.Println(string(made), string(given), err != nil)",
	}
)

func TestTheCellsAbove(t *testing.T) {
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	dir, out := t.TempDir(), t.TempDir()
	args := []string{"export", "--live", "--include", "data", "-o", out}
	for name, sources := range map[string][]string{"declaring": declaring, "keeping": keeping} {
		var cells []object
		for _, source := range sources {
			cells = append(cells, code(source))
		}
		args = append(args, filepath.Join(dir, name+".ipynb"))
		if err := os.Rename(notebook(t, name, cells...), args[len(args)-1]); err != nil {
			t.Fatal(err)
		}
	}
	os.Mkdir(filepath.Join(dir, "data"), 0o755)
	for _, name := range []string{"data/given.txt", "data/.hidden", "data/key.ipynb", "private.txt"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("given"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if said := rig.Run(t, rig.Command(t, args...)); strings.Count(said, "the live page lacks") != 1 || !strings.Contains(said, `--include "private.txt"`) {
		t.Errorf("export says\n%s", said)
	}
	for name, test := range map[string]func(*testing.T, string){"declarations": testDeclarations, "values": testValues, "redirected": testRedirected} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, out)
		})
	}
}

// awaitStates waits until the cells' states have the given initials.
func awaitStates(page *rig.Page, initials string) {
	page.Until(`want => [...document.querySelectorAll(".report-cell:has(textarea)")].map(c => c.dataset.state === "running" ? "?" : c.dataset.state[0]).join("") === want`, initials)
}

func testDeclarations(t *testing.T, out string) {
	page := rig.Open(t, filepath.Join(out, "declaring.html"))
	cells := cellsOf(page)
	cells[0].edit(strings.Replace(declaring[0], "return 1", "return 2", 1))
	awaitStates(page, "ooss")
	cells[0].edit(strings.Replace(declaring[0], "Println(moves())", "Println(7)", 1))
	awaitStates(page, "osss")

	// A mistake harms only the cells that use it, whether or not it has been run.
	cells[0].edit(declaring[0])
	scratch := cells[0].addBelow().edit("var oops int = fmt.Sprint(1)")
	wantText(t, cells[3].run(), "a question")
	wantText(t, scratch.edit("var mine int = fmt.Sprint(1)").run(), "cannot use")
	if got := cells[1].run(); got != "1" {
		t.Errorf("below a cell that failed to declare mine again, it is %s", got)
	}
	scratch.edit("")
	cells[0].edit(strings.Replace(declaring[0], "return 1", "return one", 1))
	wantText(t, cells[1].run(), "undefined: mine", "Cell 1 has an error")
	wantText(t, cells[0].outputs(), "undefined: one")
	wantQuiet(t, page)
}

func testValues(t *testing.T, out string) {
	page := rig.Open(t, filepath.Join(out, "keeping.html"))
	cells := cellsOf(page)
	gives := func(i int, want string) {
		t.Helper()
		if got := cells[i].run(); got != want {
			t.Errorf("%s gives %s, want %s", cells[i].source(), got, want)
		}
	}
	gives(4, "2") // through b, which shares a's memory
	awaitStates(page, "rsrrrsss")
	gives(3, "2") // it starts from what the cells above leave
	awaitStates(page, "rsrrrsss")

	secret := cells[5].run()
	cells[0].edit("a := []int{10}\nlen(a)")
	awaitStates(page, "orooorss")
	gives(4, "11")
	gives(5, secret) // it is not made again

	gives(7, "made given true")
	wantText(t, cells[7].edit("os.ReadDir(\"data\")").run(), "given.txt")
	if got := cells[7].outputs(); slices.ContainsFunc([]string{"hidden", "key"}, func(name string) bool { return strings.Contains(got, name) }) {
		t.Errorf("the folder holds %s", got)
	}
	wantQuiet(t, page)
}

func testRedirected(t *testing.T, out string) {
	files := http.FileServer(http.Dir(out))
	store := httptest.NewServer(files)
	t.Cleanup(store.Close)
	platform := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, folder) {
			http.Redirect(w, r, store.URL+r.URL.Path, http.StatusFound)
		} else {
			files.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(platform.Close)
	page := rig.Open(t, platform.URL+"/declaring.html")
	cellsOf(page)[3].run()
	wantText(t, notice(page), "from another address")
}
