package commandtest

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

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

// mark hands files to a key, and returns what it then says.
func mark(key *rig.Page, status string, files ...string) string {
	key.MustElement("input[type=file]").MustSetFiles(files...)
	key.Until(`status => document.querySelector(".course-status").textContent === status`, status)
	return key.MustElement(".course-marking").MustText()
}

// loadAnswers hands a file to a worksheet, and waits for it to say what came of that.
func loadAnswers(worksheet *rig.Page, file, outcome string) {
	worksheet.MustEval(`() => document.querySelector(".course-status").replaceChildren()`)
	worksheet.MustElement("input[type=file]").MustSetFiles(file)
	worksheet.Until(`outcome => document.querySelector(".course-status").textContent.includes(outcome)`, outcome)
}

// versionOne is what the first release's worksheet for the notebook of TestAWeekOfTeaching saved.
func versionOne(t *testing.T) string {
	return filepath.Join(rig.Root(t), "notebooks", "internal", "commandtest", "testdata", "version-1.answers.json")
}

func marksCSV(t *testing.T, key *rig.Page, separator rune) [][]string {
	t.Helper()
	text, hasMark := strings.CutPrefix(read(t, key.Download("Download CSV")), "\ufeff")
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	rows, err := reader.ReadAll()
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
		page.Press("Download my answers")
		wantText(t, page.Text(), "Type your name first")
		page.MustElement("input[name=name]").MustInput(name)
		page.Reload() // which loses nothing
		page.Boxes()
		return page.Download("Download my answers")
	}
	const formula, markup = `=HYPERLINK("x","y")`, `<img src=x onerror="document.title='ran'">`
	ada, zoe, odd := handIn("Ada", "2/6", "(n² + n)/2", "2"), handIn(" Zoë  O'Neil, Jr. ", "1/2", "n^2", ""), handIn(formula, "2/4", markup, "2")
	if name := filepath.Base(zoe); name != "a-Zoë-O-Neil-Jr.answers.json" {
		t.Errorf("the file is named %q", name)
	}

	t.Run("two tabs, and another copy", func(t *testing.T) {
		older := rig.Open(t, worksheet)
		older.Box("What share").Answer("1/4")
		newer := older.SecondTab()
		newer.Box("What share").Answer("1/5")
		newer.MustElement("input[name=name]").MustInput("Bo")
		older.MustActivate()
		older.Until(`() => document.querySelector("input[name=name]").value === "Bo"`)
		bo := older.Download("Download my answers")
		wantText(t, read(t, bo), `"1": "1/5"`, `"name": "Bo"`)

		copied := rig.Open(t, write(t, t.TempDir(), "a (1).html", read(t, worksheet)))
		copied.Boxes()
		loadAnswers(copied, ada, "is loaded.")
		copied.MustEval(`() => { window.confirm = () => false }`)
		loadAnswers(copied, bo, "was not loaded.")
		loadAnswers(copied, worksheet, "is not an answers file")
		copied.Reload()
		copied.Boxes()
		wantText(t, read(t, copied.Download("Download my answers")), `"1": "2/6"`, `"2a": "(n² + n)/2"`, `"2b": "2"`, `"name": "Ada"`)
		copied.MustEval(`() => { window.confirm = () => true }`)
		loadAnswers(copied, versionOne(t), "is loaded.")
		wantText(t, read(t, copied.Download("Download my answers")), `"1": "1/3"`, `"name": "Early Bird"`)
	})

	key := rig.Open(t, keyPath)
	key.Boxes()
	wantText(t, key.Text(), "It is a third.", "Count them.", "Pair them off.", "One in three.", "42")

	t.Run("three students", func(t *testing.T) {
		wantText(t, mark(key, "3 files marked.", zoe, ada, odd), "3 / 3", "2 students", markup, "At n = 2")
		want := [][]string{
			{"Name", "Score", "Out of", "Q1 mark", "Q1 verdict", "Q1 answer", "Q2a mark", "Q2a verdict", "Q2a answer", "Q2b mark", "Q2b verdict", "Q2b answer", "File", "Waiting", "Q1 comment", "Q2a comment", "Q2b comment"},
			{"'" + formula, "1", "3", "0", "wrong", "'2/4", "0", "unread", "'" + markup, "1", "right", "2", filepath.Base(odd), "1", "", "", ""},
			{"Ada", "3", "3", "1", "right", "'2/6", "1", "right", "'(n² + n)/2", "1", "right", "2", filepath.Base(ada), "0", "", "", ""},
			{"Zoë O'Neil, Jr.", "0", "3", "0", "wrong", "'1/2", "0", "wrong", "'n^2", "0", "blank", "", filepath.Base(zoe), "0", "", "", ""},
		}
		if got := marksCSV(t, key, ','); !reflect.DeepEqual(got, want) {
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
		key.PressAndReload("Clear")
		mark(key, "1 file marked.", ada)
		refused := 0
		for name, c := range map[string]struct{ content, cause string }{
			"other.json":   {changed(object{"worksheet": "Week 2"}), "another worksheet, “Week 2”"},
			"older.json":   {changed(object{"questions": "0123456789ab"}), "older or newer version"},
			"newer.json":   {changed(object{"version": 3}), "newer takeaway"},
			"cut.json":     {clean[:len(clean)/2], "damaged"},
			"short.json":   {changed(object{"answers": object{"1": "1/3"}}), "answer to question 2a is missing"},
			"list.json":    {changed(object{"name": []string{"Ada"}}), "damaged"},
			"code.json":    {changed(object{"code": object{"1": []any{nil}}}), "field “code”"},
			"latin.json":   {strings.Replace(clean, "Ada", "Ad\xe9", 1), "not as UTF-8"},
			"unnamed.json": {changed(object{"name": " \u200b"}), "no name"},
			"empty.json":   {"", "is empty"},
			"null.json":    {"null", "not an answers file"},
			"photo.png":    {"\x89PNG\x00", "not an answers file"},
			"huge.json":    {strings.Repeat("[", 11<<20), "limit of 10 MB"},
			"a.html":       {"<!doctype html>", "Download my answers"},
			"all.zip":      {"PK", "Unpack it"},
			"copy.json":    {clean, "same name and answers"},
		} {
			refused++
			mark(key, fmt.Sprintf("1 file marked, %d not marked.", refused), write(t, t.TempDir(), name, c.content))
			wantText(t, key.MustElement(".course-remarks li:last-child").MustText(), name, c.cause)
		}
	})

	t.Run("a file of version 1", func(t *testing.T) {
		key.PressAndReload("Clear")
		wantText(t, mark(key, "1 file marked.", versionOne(t)), "Early Bird", "2 / 3")
	})

	t.Run("two files with one name", func(t *testing.T) {
		key.PressAndReload("Clear")
		second := write(t, t.TempDir(), "second.json", changed(object{"name": "ADÀ ", "saved": "2099-01-01", "answers": object{"1": "", "2a": "", "2b": "1"}}))
		wantText(t, mark(key, "1 file marked, 2 not marked.", ada, second, zoe), "has the same name as")
		mark(key, "2 files marked, 2 not marked.", ada, second, zoe, odd) // the folder again, with a late one
		for _, step := range [][2]string{
			{"Mark this one", "Ada 3"}, {"Mark this one", "ADÀ 0"}, {"Undo", ""}, {"It is another student", "ADÀ 0, Ada (2) 3"}, {"Undo", ""},
		} {
			key.Press(step[0])
			key.Reload()
			key.Boxes()
			var counted []string
			for _, row := range marksCSV(t, key, ',') {
				if name := strings.TrimPrefix(row[0], "'"); name[0] == 'A' {
					counted = append(counted, name+" "+row[1])
				}
			}
			if got := strings.Join(counted, ", "); got != step[1] {
				t.Errorf("after %q the file has %q, want %q", step[0], got, step[1])
			}
		}
	})

	t.Run("marks by hand, in German", func(t *testing.T) {
		key := rig.Open(t, keyPath)
		key.MustSetUserAgent(&proto.NetworkSetUserAgentOverride{UserAgent: "Chrome", AcceptLanguage: "de-DE"})
		key.Reload()
		key.Boxes()
		first := changed(object{"answers": object{"1": "0.3333", "2a": "n,=A1", "2b": "2"}})
		wantText(t, mark(key, "1 file marked.", write(t, t.TempDir(), "first.json", first)), "2 answers to mark by hand", "≈")
		points := key.MustElement(".course-hand [name=mark]")
		points.MustInput("5")
		wantText(t, key.Text(), "Not counted", "2 answers to mark by hand")
		points.MustSelectAllText().MustInput("0,5")
		key.MustElement(".course-hand [name=comment]").MustInput("-Rounded; see me")
		key.MustElement(".course-marks tbody td:last-child button").MustClick()
		key.MustInsertText("0")
		key.Reload()
		key.Boxes()
		want := []string{"Ada", "0,5", "3", "0,5", "by hand", "'0.3333", "0", "unread", "'n,'=A1", "0", "by hand", "2", "first.json", "1", "'-Rounded; see me", "", ""}
		if got := marksCSV(t, key, ';')[1]; !reflect.DeepEqual(got, want) {
			t.Errorf("the CSV file has\n%q, want\n%q", got, want)
		}
		// A mark by hand is for the answer that the teacher saw.
		second := changed(object{"saved": "2001-01-01", "answers": object{"1": "1/3", "2a": "", "2b": "2"}})
		mark(key, "0 files marked, 2 not marked.", write(t, t.TempDir(), "second.json", second))
		key.Press("Mark this one")
		if got := marksCSV(t, key, ';')[1]; got[3] != "1" || got[9] != "0" || got[14] != "" {
			t.Errorf("with a second file the row is %q", got)
		}
	})

	t.Run("a class of thirty, as editors save files", func(t *testing.T) {
		key.PressAndReload("Clear")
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
		for i, row := range marksCSV(t, key, ',')[1:] {
			if row[0] != fmt.Sprint("'Élève ", i) || row[1] != "1" || row[5] != typed[i%len(typed)][1] {
				t.Errorf("row %d is %q", i, row)
			}
		}
	})
	if requests, exceptions := key.Requests(), key.Exceptions(); len(requests)+len(exceptions) > 0 {
		t.Errorf("the key requested %q and threw %q", requests, exceptions)
	}
}

func TestAnswersFollowTheirExercisesIntoANewVersion(t *testing.T) {
	exercise := func(statement string) []object {
		return []object{taggedProse(statement, "exercise"), code("%%\n" + `display.Show(charts.Answer("How many?", 7))`), taggedProse("Seven.", "solution")}
	}
	worksheet := func(statements ...string) *rig.Page {
		cells := []object{prose("# Week 2")}
		for _, statement := range statements {
			cells = append(cells, exercise(statement)...)
		}
		page := rig.Open(t, exportOnce(t, notebook(cells...))("--student"))
		page.Boxes()
		return page
	}
	old := worksheet("**1.** Count the sheep.", "**2.** Count the goats.")
	old.Boxes()[0].Answer("11")
	old.Boxes()[1].Answer("22")
	old.MustElement("input[name=name]").MustInput("Ada")
	mended := worksheet("**1.** Count the cows.", "**2.** Count the sheep.")
	loadAnswers(mended, old.Download("Download my answers"), "but for 1 answer")
	loadAnswers(mended, versionOne(t), "another worksheet")
	wantText(t, read(t, mended.Download("Download my answers")), `"1": ""`, `"2": "11"`)
}

func TestAWorksheetOnPaper(t *testing.T) {
	page := rig.Open(t, exportOnce(t, notebook(prose("# Week 3"), code("%%\n"+`display.Show(charts.Answer("What is 6 × 7?", 42))`, "pause"),
		prose("<details><summary>The product</summary>Forty-two.</details>"), taggedProse("Think.", "pause"), prose("Bare answer."),
		taggedProse("Count the sheep.", "exercise"), taggedProse("<details><summary>Hint</summary>Use your fingers.</details>", "hint"), taggedProse("Seven.", "solution")))("--student"))
	page.Press("Open everything")
	before := page.Text()
	page.MustEval(`() => addEventListener("beforeprint", () => window.printed = document.body.innerText)`)
	if pages := regexp.MustCompile(`/Type\s*/Page\b`).FindAll(page.MustPDF(), -1); len(pages) != 3 {
		t.Errorf("it has %d pages, want one up to the bare answer, one from there, and one of notes", len(pages))
	}
	if printed := page.MustEval(`() => window.printed`).Str(); !regexp.MustCompile(`(?s)6 × 7.*The product: see note 1.*Use your fingers.*Answers and notes.*Forty-two`).MatchString(printed) ||
		strings.Count(printed, "Forty-two") != 1 {
		t.Errorf("the paper says\n%s", printed)
	}
	if after := page.Text(); after != before {
		t.Errorf("after printing the page says\n%s\nand before\n%s", after, before)
	}
	page.AsPrinted()
	if overleaf := page.MustEval(`() => [...document.querySelectorAll(".report-block")].filter(b => getComputedStyle(b).breakBefore === "page").map(b => b.textContent).join()`).Str(); overleaf != "Bare answer.\n" {
		t.Errorf("%q starts a new page", overleaf)
	}
}

func TestASecondSitting(t *testing.T) {
	long := prose(strings.Repeat("Much to read, and $\\frac{x^2}{y_1}$.\n\n", 60))
	page := rig.Open(t, exportOnce(t, notebook(prose("# Title"), chart("Squares"), long, code("%%\n"+`display.Show(charts.Answer("What is 6 × 7?", 42))`), long))())
	const top = `() => Math.round(document.querySelector("[data-box]").getBoundingClientRect().top / 10)`
	page.Until(allTypeset)
	page.Box("6 × 7").MustElement("input").MustClick().MustInput("4")
	left := page.MustEval(top).Int()
	again := page.SecondTab()
	page.MustClose()
	again.Until(allTypeset)
	again.Until(`left => Math.abs((`+top+`)() - left) <= 1`, left)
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
		for _, step := range []func(){func() {}, func() { reload(page) }} {
			step()
			wantText(t, page.Text(), "Sixes", "Second")
			wantNoText(t, page.Text(), "Third")
		}
		page.Press("Go on")
		wantText(t, page.Text(), "Third")
		page.PressAndReload("Forget my answers")
		page.Boxes()
		wantNoText(t, page.Text(), "Sixes", "Forget", "back")
		if text := page.MustElement(".takeaway input").MustText(); text == "42" {
			t.Error("the answer is not forgotten")
		}
	})

	for name, openAll := range map[string]func(*testing.T) *rig.Page{
		"a button":         func(t *testing.T) *rig.Page { page := open(t, ""); page.Press("Open everything"); return page },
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
