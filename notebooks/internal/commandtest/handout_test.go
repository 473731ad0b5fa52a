package commandtest

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func withMetadata(key string, value any, cell object) object {
	cell["metadata"].(object)[key] = value
	return cell
}

// plants lists the places that a solution can reach. Each gives the cells of an exercise, after its statement, that put
// a secret there. In them § is the secret, and ¶ is Go that computes it, so that only an output can hold it.
func plants() map[string][]object {
	solved := taggedProse("Solved.", "solution")
	box := func(question string) object {
		return code(`display.Show(charts.Answer("` + question + `", ¶, "Not §"))`)
	}
	raw := func(source string) object { return object{"cell_type": "raw", "source": source, "metadata": object{}} }
	return map[string][]object{
		"text":      {taggedProse("It is §.", "solution")},
		"fold":      {prose("<details><summary>Answer</summary>§</details>"), solved},
		"heading":   {taggedProse("### Solution", "solution"), prose("It is §."), code("fmt.Println(¶)")},
		"comments":  {solved, prose("## On\n<!-- § -->\n\n[//]: # (§)\n\n<p hidden>§</p>")},
		"notes":     {solved, withMetadata("slideshow", object{"slide_type": "notes"}, prose("Say §."))},
		"metadata":  {withMetadata("takeaway-answers", object{"text": "§"}, withMetadata("grader", "§", code("// Yours."))), solved},
		"boxes":     {box("First?"), solved, box("Second?")},
		"nbgrader":  {code("func marked() int {\n\t// BEGIN SOLUTION\n\treturn §\n\t// END SOLUTION\n}"), code("marked()")},
		"otter":     {raw("# BEGIN SOLUTION"), code("ottered := § // SOLUTION"), prose("So §."), raw("# END SOLUTION"), code("ottered")},
		"traceback": {code("func div(a, b int) int { return a / b /* § */ }", "solution"), code("div(1, 0)", "raises-exception")},
		"function":  {code("func inner() int { return 0 }\nfunc outer() int { return inner() }"), code("func inner() int { return ¶ }", "solution"), code("%%\nfmt.Println(outer())")},
		"variable":  {code("got := ¶", "solution"), code("copied := got"), code("copied")},
		"change":    {code("xs := []int{0}"), code("alias := xs"), code("xs[0] = ¶", "solution"), code("alias")},
		"method":    {code("type T struct{}"), code("func (T) String() string { return fmt.Sprint(¶) }", "solution"), code("fmt.Println(T{})")},
		"chart":     {code("func height(int) int { return ¶ }", "solution"), code(`display.Show(charts.Plot("Heights", "n", "h", charts.Line("h", charts.Each(1, 900, height))))`)},
		"practice":  {code("func best() int { return ¶ }", "solution"), prose("## Practice"), code(`display.Show(charts.Answer("Again?", best()))`)},
		"stream": {code("opened, _ := os.Create(\"open.txt\")"), code("writer := bufio.NewWriter(opened)"), code("fmt.Fprint(writer, ¶)", "solution"), code("writer.Flush()"),
			code("flushed, _ := os.ReadFile(\"open.txt\")\nstring(flushed)")},
		"hidden": {solved, prose("## Aside"), code("const hidden = §", "remove-cell")},
		"attachment": {solved, func() object {
			c := prose("## Pasted")
			c["attachments"] = object{"a.svg": object{"image/svg+xml": "§"}}
			return c
		}()},
	}
}

// lastPlant reaches every later cell.
var lastPlant = []object{code(`os.WriteFile("answer.txt", fmt.Append(nil, ¶), 0o600)`, "solution"), code("text, _ := os.ReadFile(\"answer.txt\")\nstring(text)"), code("!cat answer.txt")}

var base64Run = regexp.MustCompile(`[A-Za-z0-9+/]{24,}=*`)

// contents returns all that the files below a folder hold, with what is packed in them.
func contents(t *testing.T, dir string) string {
	t.Helper()
	var all strings.Builder
	fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case entry.Name() == "takeaway-live": // Go's compiler and packages
			return fs.SkipDir
		case filepath.Ext(name) == ".pdf":
			fmt.Fprint(&all, pdfWords(t, filepath.Join(dir, name)))
		case !entry.IsDir():
			all.WriteString(base64Run.ReplaceAllStringFunc(read(t, dir, name), func(run string) string {
				data, _ := base64.StdEncoding.DecodeString(run)
				if reader, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
					data, _ = io.ReadAll(reader)
				}
				return string(data)
			}))
		}
		return nil
	})
	return all.String()
}

func TestNoSecretReachesAWorksheet(t *testing.T) {
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	random, places := rand.New(rand.NewPCG(23, 1)), plants()
	var names []string
	for name := range places {
		names = append(names, name)
	}
	slices.Sort(names)
	random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	names, places["file"] = append(names, "file"), lastPlant

	cells, secrets := []object{prose("# Week"), code("shared := []int{4000, 321}")}, map[string]string{}
	for _, name := range names {
		secret := 1e11 + random.Int64N(8e11)
		secrets[name] = fmt.Sprint(secret)
		if name == "file" { // a solution has read this variable, and has not changed it
			cells = append(cells, taggedProse("## Reading", "exercise"), code("len(shared)", "solution"), code("shared[0] + shared[1]"))
		}
		data, _ := json.Marshal(append([]object{taggedProse("## Asked-"+name, "exercise")}, places[name]...))
		var planted []object
		json.Unmarshal([]byte(strings.NewReplacer("§", secrets[name], "¶", fmt.Sprint("(", secret+7, " - 7)")).Replace(string(data))), &planted)
		cells = append(cells, planted...)
	}
	source := write(t, t.TempDir(), "a.ipynb", notebook(cells...))
	edition := func(t *testing.T, source string, flags ...string) (dir, said string) {
		dir = t.TempDir()
		return dir, rig.Run(t, rig.Command(t, append([]string{"export", source, "-o", dir}, flags...)...))
	}

	whole, _ := edition(t, source, "--to", "notebook")
	teachers := contents(t, whole)
	for name, secret := range secrets {
		if !strings.Contains(teachers, secret) {
			t.Errorf("the secret of %q is not even in the teacher's notebook", name)
		}
	}
	if strings.Contains(teachers, "takeaway-answers\": {") {
		t.Error("the notebook carries its author's answers")
	}
	saved := filepath.Join(whole, "a.ipynb")
	for form, c := range map[string]struct {
		source string
		flags  []string
	}{
		"live page":      {source, []string{"--live"}},
		"saved page":     {saved, []string{"--no-execute"}},
		"saved notebook": {saved, []string{"--no-execute", "--to", "notebook"}},
		"saved PDF":      {saved, []string{"--no-execute", "--to", "pdf"}},
	} {
		t.Run(form, func(t *testing.T) {
			dir, said := edition(t, c.source, append(c.flags, "--student")...)
			students := contents(t, dir)
			for name, secret := range secrets {
				if strings.Contains(students, secret) || !strings.Contains(students, "Asked-"+name) {
					t.Errorf("the secret of %q is in it, or its question is not", name)
				}
			}
			if wantText(t, said, "Left out of the worksheet", "computed with a solution"); c.source == source && !strings.Contains(students, "4321") {
				t.Errorf("an output that owes nothing to a solution is left out:\n%s", said)
			}
		})
	}
}

var week = notebook(taggedProse("How many?", "exercise"), taggedProse("Seven.", "solution"))

func TestAWorksheetsFolderHoldsNoSolution(t *testing.T) {
	// Each case is commands that succeed, and a last one that is refused unless it ends in "!".
	for _, c := range []string{
		"a --key -o out; a --student -o out!",
		"a --student -o out; a --key -o out",
		"a --student -o out; a -o out",
		"a --student -o out; a --to notebook -o out/more",
		"a --to notebook -o out; a --student -o out",
		"a --key -o out/private; a --student -o out",
		"copy -o out; a --student -o out",
		"a --student -o out; copy --to notebook -o out",
		"other --key -o out; a --student -o out",
		"a --key -o out; forget; a --student -o out",
		"a -o out; edit; a --student -o out",
		"a -o out; edit; a -o out; a --student -o out",
		"a --student -o out --key-to out/private",
		"a --student -o out --key-to ./out/",
		"a -o out; a --student -o out!",
		"other -o out; a --student -o out!",
		"a --student -o out; edit; a --student -o out; a --student --to notebook -o out!",
		"a --student -o out/handout --key-to out!",
	} {
		t.Run(c, func(t *testing.T) {
			dir := t.TempDir()
			write(t, dir, "a.ipynb", week)
			write(t, dir, "copy.ipynb", week)
			write(t, dir, "other.ipynb", strings.Replace(week, "many", "few", 1))
			steps := strings.Split(strings.TrimSuffix(c, "!"), "; ")
			for i, step := range steps {
				words := strings.Fields(step)
				cmd := rig.Command(t, append([]string{"export", words[0] + ".ipynb"}, words[1:]...)...)
				switch cmd.Dir = dir; {
				case step == "forget":
					write(t, dir, "out/.takeaway-export.json", "")
				case step == "edit":
					write(t, dir, "out/a.html", read(t, dir, "out/a.html")+"\n")
				case i < len(steps)-1 || strings.HasSuffix(c, "!"):
					rig.Run(t, cmd)
				default:
					before := contents(t, dir)
					if wantFailure(t, cmd, 1, "worksheet", " -"); contents(t, dir) != before {
						t.Error("it has written something")
					}
				}
			}
		})
	}
}

func TestExportsAtOnceShareTheRecord(t *testing.T) {
	out := t.TempDir()
	var running []*exec.Cmd
	for i := range 8 {
		cmd := rig.Command(t, "export", "-o", out, write(t, t.TempDir(), fmt.Sprint("week", i, ".ipynb"), week))
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		running = append(running, cmd)
	}
	for _, cmd := range running {
		if err := cmd.Wait(); err != nil {
			t.Fatal(err)
		}
	}
	for i := range running {
		wantText(t, read(t, out, ".takeaway-export.json"), fmt.Sprint("week", i))
		wantText(t, read(t, out, "index.html"), fmt.Sprint("week", i))
	}
}

func TestAKeyFitsItsWorksheet(t *testing.T) {
	rig.NeedLibraries(t)
	doubling := func(number string) string {
		return notebook(code("n := "+number+"\nfmt.Println(\"Drawn\", n)"), taggedProse("Double it.", "exercise"), code(`display.Show(charts.Answer("Twice that?", 2*n))`), taggedProse("Add.", "solution"))
	}
	const counted = "func() int { old, _ := os.ReadFile(`runs`); os.WriteFile(`runs`, append(old, 0), 0o600); return len(old) }()"
	wantFailure(t, export(t, doubling(counted), "--student"), 1, "cell 3", "--key-to")
	wantFailure(t, export(t, doubling("rand.Intn(2)"), "--key"), 1, "cell 3", "--key-to")
	rig.Run(t, export(t, doubling("rand.New(rand.NewSource(1)).Intn(100)"), "--student"))

	found := func(pattern, text string) string {
		match := regexp.MustCompile(pattern).FindStringSubmatch(text)
		if match == nil {
			t.Fatalf("%s is not in the page", pattern)
		}
		return match[1]
	}
	var versions []string
	for range 2 {
		cmd := export(t, doubling("rand.Intn(1e9)"), "--student", "-o", "handout", "--key-to", "private")
		rig.Run(t, cmd)
		sheet, key := read(t, cmd.Dir, "handout/a.html"), read(t, cmd.Dir, "private/a.html")
		var drawn int
		fmt.Sscan(found(`Drawn (\d+)`, sheet), &drawn)
		version := found(`data-version="(\w+)"`, sheet)
		if wantText(t, key, fmt.Sprint(2*drawn), version); strings.Contains(sheet, fmt.Sprint(2*drawn)) {
			t.Error("the worksheet has the answer")
		}
		versions = append(versions, version)
	}
	if versions[0] == versions[1] {
		t.Error("the key of one run would mark the worksheet of another")
	}
}

func TestAnExportInPlaceKeepsTheAnswersAside(t *testing.T) {
	cmd := export(t, notebook(withMetadata("takeaway-answers", object{"version": 1}, code(""))), "--to", "notebook", "-o", ".")
	rig.Run(t, cmd)
	if wantText(t, read(t, cmd.Dir, "previous/a.ipynb"), "takeaway-answers"); strings.Contains(read(t, cmd.Dir, "a.ipynb"), "takeaway-answers") {
		t.Error("the result has its author's answers")
	}
}

func TestAQuestionThatFailsItsOwnAnswerFailsTheExport(t *testing.T) {
	cmd := export(t, notebook(taggedProse("Sum them.", "exercise"),
		code(`display.Show(ask.Formula("The sum?", "n", 1, 9, func(n int) int { return n * (n + 1) / 2 }).Model("n^2/2"))`),
		code(`display.Show(ask.Steps("Expand.", "n", 1, 9, "(n+1)^2", "n^2 + 1"))`)), "--student", "--key-to", "private")
	wantFailure(t, cmd, 1, "cell 2: the question", "cell 3: the question")
	wantFiles(t, cmd.Dir, "a.ipynb")
}
