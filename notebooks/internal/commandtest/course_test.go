package commandtest

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func taggedProse(source string, tags ...string) object {
	cell := prose(source)
	cell["metadata"] = object{"tags": tags}
	return cell
}

// exportOnce runs a notebook, and returns a function that makes a page of the result with the given flags.
func exportOnce(t *testing.T, content string) func(flags ...string) string {
	t.Helper()
	rig.NeedBrowser(t)
	rig.NeedLibraries(t)
	cmd := export(t, content, "--to", "notebook", "-o", "ran")
	rig.Run(t, cmd)
	return func(flags ...string) string {
		t.Helper()
		again := export(t, read(t, cmd.Dir, "ran", "a.ipynb"), append(flags, "--no-execute")...)
		rig.Run(t, again)
		return filepath.Join(again.Dir, "reports", "a.html")
	}
}

func wantNoText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in\n%.4000s", part, text)
		}
	}
}

// press clicks the first button with that text that the reader can see.
func press(page *rig.Page, label string) {
	page.MustElementByJS(`label => [...document.querySelectorAll("button")].find(b => b.textContent === label && b.checkVisibility({visibilityProperty: true})) ?? null`, label).MustClick()
}

// downloaded presses a button, and returns the path of the file that it saves.
func downloaded(t *testing.T, page *rig.Page, label string) string {
	t.Helper()
	dir := t.TempDir()
	wait := page.Browser().WaitDownload(dir)
	press(page, label)
	download := wait()
	return write(t, dir, download.SuggestedFilename, read(t, dir, download.GUID))
}

// mark hands files to a key, and returns what it then says.
func mark(key *rig.Page, status string, files ...string) string {
	key.MustElement("input[type=file]").MustSetFiles(files...)
	key.Until(`status => document.querySelector(".course-status").textContent === status`, status)
	return key.MustElement(".course-marking").MustText()
}

func marksCSV(t *testing.T, key *rig.Page) [][]string {
	t.Helper()
	text, hasMark := strings.CutPrefix(read(t, downloaded(t, key, "Download CSV")), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !hasMark {
		t.Fatalf("%v in %q", err, text)
	}
	return rows
}

func TestAWeekOfTeaching(t *testing.T) {
	edition := exportOnce(t, notebook(prose("# Week 1"),
		code(`import "github.com/takeaway/takeaway/charts/ask"`+"\n%%\n"+`display.Show(charts.Answer("Practice: 6 × 7?", 42))`),
		taggedProse("**1.** Find the share.", "exercise"),
		code("%%\n"+`display.Show(charts.Answer("What share?", big.NewRat(1, 3)).Explain("One in three."))`),
		taggedProse("<details><summary>Hint</summary>Count them.</details>", "hint"),
		taggedProse("<details><summary>Solution</summary>It is a third.</details>", "solution"),
		taggedProse("**2.** Add up the numbers.", "exercise"),
		code("%%\n"+`display.Show(ask.Formula("What is 1 + … + n?", "n", 1, 30, func(n int) int { return n * (n + 1) / 2 }).Model("n(n+1)/2"))`+"\n"+
			`display.Show(ask.Choice("Why?", ask.Wrong("By luck.", "It is no luck."), ask.Right("By pairing.", "Each pair makes n + 1.")))`),
		taggedProse("Pair them off.", "solution")))
	worksheet, keyPath := edition("--student"), edition("--key")
	wantNoText(t, read(t, worksheet), "One in three", "It is a third", "NewRat", "Pair them off", "no luck")

	handIn := func(name string, answers ...string) string {
		page := rig.Open(t, worksheet)
		if verdict, _ := page.Box("Practice").Answer("41"); verdict != "wrong" {
			t.Errorf("the practice box says %q", verdict)
		}
		for i, box := range page.Boxes()[1:] {
			if verdict, _ := box.Answer(answers[i]); verdict == "right" || verdict == "wrong" {
				t.Errorf("the worksheet finds %q %s", answers[i], verdict)
			}
		}
		press(page, "Download my answers")
		wantText(t, page.Text(), "Type your name first")
		page.MustElement("input[name=name]").MustInput(name)
		page.Reload() // which loses nothing
		page.Boxes()
		return downloaded(t, page, "Download my answers")
	}
	const formula, markup = `=HYPERLINK("x","y")`, `<img src=x onerror="document.title='ran'">`
	ada, zoe, odd := handIn("Ada", "2/6", "(n² + n)/2", "2"), handIn(" Zoë  O'Neil, Jr. ", "1/2", "n^2", ""), handIn(formula, "2/4", markup, "2")
	if name := filepath.Base(zoe); name != "a-Zoë-O-Neil-Jr.answers.json" {
		t.Errorf("the file is named %q", name)
	}

	paper := rig.Open(t, worksheet)
	paper.MustEval(`() => addEventListener("beforeprint", () => window.printed = document.body.innerText)`)
	paper.MustPDF()
	wantText(t, paper.MustEval(`() => window.printed`).Str(), "Count them.")
	wantNoText(t, paper.Text(), "Count them.")

	key := rig.Open(t, keyPath)
	key.Boxes()
	wantText(t, key.Text(), "It is a third.", "Count them.", "Pair them off.", "One in three.", "42")

	t.Run("three students", func(t *testing.T) {
		wantText(t, mark(key, "3 files marked.", zoe, ada, odd), "3 / 3", "2 students", markup, "At n = 2")
		want := [][]string{
			{"Name", "Score", "Out of", "Q1 mark", "Q1 verdict", "Q1 answer", "Q2a mark", "Q2a verdict", "Q2a answer", "Q2b mark", "Q2b verdict", "Q2b answer", "File"},
			{"'" + formula, "1", "3", "0", "wrong", "'2/4", "0", "unread", "'" + markup, "1", "right", "2", filepath.Base(odd)},
			{"Ada", "3", "3", "1", "right", "'2/6", "1", "right", "'(n² + n)/2", "1", "right", "2", filepath.Base(ada)},
			{"Zoë O'Neil, Jr.", "0", "3", "0", "wrong", "'1/2", "0", "wrong", "'n^2", "0", "blank", "", filepath.Base(zoe)},
		}
		if got := marksCSV(t, key); !reflect.DeepEqual(got, want) {
			t.Errorf("the CSV file has\n%q, want\n%q", got, want)
		}
		if key.MustInfo().Title != "Week 1" || key.Count(".course-marking img") > 0 {
			t.Error("what a student typed became markup")
		}
	})

	clean := read(t, ada)
	changed := func(fields object) string {
		var file object
		json.Unmarshal([]byte(clean), &file)
		for field, value := range fields {
			file[field] = value
		}
		data, _ := json.Marshal(file)
		return string(data)
	}

	t.Run("files that cannot be marked", func(t *testing.T) {
		for name, c := range map[string]struct{ content, cause string }{
			"other.json":   {changed(object{"worksheet": "Week 2"}), "another worksheet, “Week 2”"},
			"older.json":   {changed(object{"questions": "0123456789ab"}), "older or newer version"},
			"newer.json":   {changed(object{"version": 2}), "newer takeaway"},
			"cut.json":     {clean[:len(clean)/2], "damaged"},
			"short.json":   {changed(object{"answers": object{"1": "1/3"}}), "answer to question 2a is missing"},
			"list.json":    {changed(object{"name": []string{"Ada"}}), "damaged"},
			"latin.json":   {strings.Replace(clean, "Ada", "Ad\xe9", 1), "not as UTF-8"},
			"unnamed.json": {changed(object{"name": " \u200b"}), "no name"},
			"empty.json":   {"", "is empty"},
			"null.json":    {"null", "not an answers file"},
			"photo.png":    {"\x89PNG\x00", "not an answers file"},
			"huge.json":    {strings.Repeat("[", 2<<20), "limit of 1 MB"},
			"a.html":       {"<!doctype html>", "Download my answers"},
			"all.zip":      {"PK", "Unpack it"},
			"copy.json":    {clean, "same name and answers"},
		} {
			press(key, "Clear")
			wantText(t, mark(key, "1 file marked, 1 not marked.", ada, write(t, t.TempDir(), name, c.content)), name, c.cause)
		}
	})

	t.Run("two files with one name", func(t *testing.T) {
		press(key, "Clear")
		second := write(t, t.TempDir(), filepath.Base(zoe), changed(object{"name": "ADA ", "answers": object{"1": "", "2a": "", "2b": "1"}}))
		wantText(t, mark(key, "1 file marked, 2 not marked.", ada, second, zoe), "has the same name as")
		mark(key, "2 files marked, 2 not marked.", ada, second, zoe, odd) // the folder again, with a late one
		press(key, "Mark this one")
		wantText(t, key.Text(), "3 files marked, 1 not marked.")
	})

	t.Run("a class of thirty, as editors save files", func(t *testing.T) {
		press(key, "Clear")
		typed := [][2]string{{"162", "162"}, {"-3", "'-3"}, {"007", "'007"}, {"202642367520564145", "'202642367520564145"}, {"1e9", "'1e9"}, {"TRUE", "'TRUE"},
			{"May 3", "'May 3"}, {"\t@SUM(A:A)", "'@SUM(A:A)"}, {"x;=y", "x;'=y"}, {"x\r\n+y", "x ⏎ +y"}, {`"n", odd`, `'"n", odd`}, {"9^9^9^9", "'9^9^9^9"}}
		dir := t.TempDir()
		var files []string
		for i := range 30 {
			text := changed(object{"name": fmt.Sprint("Élève ", i), "answers": object{"1": typed[i%len(typed)][0], "2a": "n(n+1)/2", "2b": "1"}})
			switch i % 3 {
			case 1:
				text = "\ufeff" + strings.ReplaceAll(text, ",\"name\"", ",\r\n\"name\"")
			case 2:
				var wide []byte
				for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
					wide = append(wide, byte(unit), byte(unit>>8))
				}
				text = string(wide)
			}
			files = append(files, write(t, dir, fmt.Sprint(i, ".txt"), text))
		}
		for _, kind := range []proto.InputDispatchDragEventType{"dragEnter", "dragOver", "drop"} {
			data := &proto.InputDragData{Items: []*proto.InputDragDataItem{}, Files: files, DragOperationsMask: 1}
			if err := (proto.InputDispatchDragEvent{Type: kind, X: 600, Y: 600, Data: data}).Call(key); err != nil {
				t.Fatal(err)
			}
		}
		key.Until(`() => document.body.innerText.includes("30 files marked.")`)
		for i, row := range marksCSV(t, key)[1:] {
			if row[0] != fmt.Sprint("'Élève ", i) || row[1] != "1" || row[5] != typed[i%len(typed)][1] {
				t.Errorf("row %d is %q", i, row)
			}
		}
	})
	if requests, exceptions := key.Requests(), key.Exceptions(); len(requests)+len(exceptions) > 0 {
		t.Errorf("the key requested %q and threw %q", requests, exceptions)
	}
}

func TestPauses(t *testing.T) {
	edition := exportOnce(t, notebook(prose("# Title\n## First\nSee [the end](#Third)."), taggedProse("Press Shift+Enter.", "notebook-only"),
		code("%%\n"+`display.Show(charts.Answer("What is 6 × 7?", 42))`, "pause"),
		prose("<details><summary>The rule</summary>Sixes and sevens.</details>\n\n## Second"), taggedProse("Think.", "pause"), prose("## Third"), chart("Squares")))
	path := edition()
	wantNoText(t, read(t, path), "Press Shift")
	open := func(t *testing.T, hash string) *rig.Page {
		page := rig.Open(t, "file://"+path+hash)
		page.Boxes()
		return page
	}
	reload := func(page *rig.Page) {
		page.Reload()
		page.Boxes()
	}

	t.Run("answered, remembered and forgotten", func(t *testing.T) {
		page := open(t, "")
		page.Box("6 × 7").Answer("41")
		reload(page)
		if verdict, _ := page.Box("6 × 7").Reply(); verdict != "wrong" {
			t.Errorf("after a reload the verdict is %q", verdict)
		}
		wantNoText(t, page.Text(), "Sixes", "Second", "Third") // nor in the contents
		page.Box("6 × 7").Answer("42")
		for _, step := range []func(){func() {}, func() { reload(page) }, func() { press(page, "Forget my answers"); press(page, "Bring my answers back") }} {
			step()
			wantText(t, page.Text(), "Sixes", "Second")
			wantNoText(t, page.Text(), "Third")
		}
		press(page, "Go on")
		wantText(t, page.Text(), "Third")
		press(page, "Forget my answers")
		reload(page)
		wantNoText(t, page.Text(), "Sixes", "Forget")
		if text := page.MustElement(".takeaway input").MustText(); text == "42" {
			t.Error("the answer is not forgotten")
		}
	})

	for name, openAll := range map[string]func(*testing.T) *rig.Page{
		"a button":         func(t *testing.T) *rig.Page { page := open(t, ""); press(page, "Open everything"); return page },
		"a link from afar": func(t *testing.T) *rig.Page { return open(t, "#Third") },
		"a link in the page": func(t *testing.T) *rig.Page {
			page := open(t, "")
			page.MustElementR("p a", "the end").MustClick()
			return page
		},
		"the key": func(t *testing.T) *rig.Page { return rig.Open(t, edition("--key")) },
		"paper": func(t *testing.T) *rig.Page {
			page := open(t, "")
			page.Until(`selector => document.querySelector(selector)`, drawnChart) // while it is held back
			page.AsPrinted()
			return page
		},
		"no scripts": func(t *testing.T) *rig.Page {
			page := open(t, "")
			proto.EmulationSetScriptExecutionDisabled{Value: true}.Call(page)
			page.MustWaitNavigation()
			page.MustReload()
			return page
		},
	} {
		t.Run("all is shown by "+name, func(t *testing.T) {
			openAll(t).Until(`() => /Sixes[^]*Third/.test(document.querySelector("main")?.innerText)`)
		})
	}
}

func TestPresent(t *testing.T) {
	// walk presses a key, and after each press wants just those words of the notebook on the screen.
	walk := func(t *testing.T, page *rig.Page, key input.Key, screens ...string) {
		t.Helper()
		for _, want := range screens {
			page.Keyboard.MustType(key)
			if got := page.MustEval(`() => document.body.innerText.match(/\b[A-Z]\d\b/g).join(" ")`).Str(); got != want {
				t.Fatalf("the screen shows %q, want %q", got, want)
			}
		}
	}

	t.Run("by headings", func(t *testing.T) {
		page := rig.Open(t, exportOnce(t, notebook(prose("# A1\nA2\n## B1\n### B2\nB3"), code("%%\n"+`display.Show(charts.Answer("B4?", 42))`, "pause", "remove-input"),
			prose("B5\n## C1\n"+strings.Repeat("Long.\n\n", 25)+"The last line."), prose("## D1")))())
		page.Resize(1920, 1080)
		page.Boxes()
		press(page, "Present")
		if height := page.MustEval(`() => document.querySelector("main p").getBoundingClientRect().height`).Num(); height < 45 {
			t.Errorf("a line is %v pixels high", height)
		}
		walk(t, page, input.ArrowLeft, "A1 A2")
		walk(t, page, input.ArrowRight, "B1 B2 B3 B4")
		page.MustElement(".takeaway input").MustClick().MustInput("42")
		walk(t, page, input.ArrowLeft, "B1 B2 B3 B4") // which the box keeps
		walk(t, page, input.Enter, "B1 B2 B3 B4 B5")
		walk(t, page, input.PageDown, "C1")
		for page.MustElementR("p", "The last line").MustEval(`() => this.getBoundingClientRect().bottom > innerHeight`).Bool() {
			walk(t, page, input.ArrowRight, "C1")
		}
		walk(t, page, input.ArrowRight, "D1", "D1")
		walk(t, page, input.Home, "A1 A2")
		page.Keyboard.MustType(input.Escape)
		wantText(t, page.Text(), "A2", "B3", "Long.", "Present")
	})

	t.Run("by metadata", func(t *testing.T) {
		var cells []object
		for _, c := range [][2]string{{"slide", "# A1"}, {"-", "## A2"}, {"notes", "N1"}, {"fragment", "A3"}, {"", "A4"}, {"skip", "S1"}, {"subslide", "B1"}, {"slide", "C1"}} {
			cells = append(cells, object{"cell_type": "markdown", "source": c[1], "metadata": object{"slideshow": object{"slide_type": c[0]}}})
		}
		cells[6]["metadata"].(object)["tags"] = []string{"pause"}
		page := rig.Open(t, exportOnce(t, notebook(cells...))())
		press(page, "Present")
		walk(t, page, input.ArrowRight, "A1 A2 A3 A4", "B1", "C1")
		walk(t, page, input.ArrowLeft, "B1", "A1 A2 A3 A4", "A1 A2")
	})
}

func TestNew(t *testing.T) {
	const name = "cours/Leçon *1*"
	cmd := rig.Command(t, "new", name)
	wantText(t, rig.Run(t, cmd), name+".ipynb")
	lesson := read(t, cmd.Dir, name+".ipynb")

	for line, status := range map[string]int{"mine": 1, "mine.IPYNB": 1, "link": 1, "folder/": 2, ".ipynb": 2, "": 2, "two words": 2} {
		again := rig.Command(t, append([]string{"new"}, strings.Fields(line)...)...)
		write(t, again.Dir, "mine.ipynb", "my work")
		if err := os.Symlink("nowhere", filepath.Join(again.Dir, "link.ipynb")); err != nil {
			t.Fatal(err)
		}
		wantFailure(t, again, status, "name")
		wantFiles(t, again.Dir, "link.ipynb", "mine.ipynb")
		wantText(t, read(t, again.Dir, "mine.ipynb"), "my work")
	}

	edition := exportOnce(t, lesson)
	page := openReport(t, edition())
	if title := page.MustInfo().Title; title != "Leçon *1*" || page.Count(".takeaway[data-kind=board]") != 1 || page.Count(".takeaway[data-kind=plot]") != 1 {
		t.Errorf("the page %q lacks its board or its plot", title)
	}
	for question, answer := range map[string]string{"lost?": "3 divides n", "leave?": "498"} {
		if verdict, message := page.Box(question).Answer(answer); verdict != "right" {
			t.Errorf("%s is %s: %s", answer, verdict, message)
		}
	}
	wantNoText(t, rig.Open(t, edition("--student")).MustElement("main").MustProperty("textContent").Str(), "498", "BestMove")
}
