package commandtest

import (
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// lecture presses → to the end of a presentation, and lists what was never whole on the screen.
const lecture = `async () => {
	const main = document.querySelector("main"), unseen = new Set(), seen = new Set()
	const things = ".report-prose :is(p, li, h1, h2, h3, summary, .report-display, .report-long), tr:not(.takeaway *), .report-output > :is(.takeaway, svg)"
	let last
	for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame) // figures are drawn anew, and then fitted
	for (;;) {
		main.dispatchEvent(new Event("scroll")) // as the next frame would, which is costly to paint
		const stage = main.getBoundingClientRect(), fade = getComputedStyle(document.querySelector(".report-controls"), "::before").height
		for (const thing of main.querySelectorAll(things)) {
			if (seen.has(thing) || thing.closest("details:not([open]) > :not(summary)") || !thing.checkVisibility()) continue
			const { top, bottom, right } = thing.getBoundingClientRect(), scroller = thing.closest(".report-scroll, .report-display, .report-long")
			const whole = thing.checkVisibility({ visibilityProperty: true }) && top >= -1 && bottom <= stage.bottom - (parseFloat(fade) || 0) + 1 &&
				right <= stage.right && !(scroller?.scrollWidth > scroller?.clientWidth + 1)
			if (whole) seen.add(thing), unseen.delete(thing)
			else unseen.add(thing)
		}
		const place = [document.querySelector(".report-controls [role=status]").textContent, main.scrollTop, main.querySelectorAll(".report-held, .report-offstage").length].join()
		if (place === last) return { seen: seen.size, unseen: [...unseen].filter(thing => thing.isConnected).map(thing => thing.tagName + " " + thing.textContent.slice(0, 70)) }
		last = place
		main.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }))
	}
}`

// wantWholeLecture presents a report on two projectors. Each paragraph, row and figure that is not folded must be seen whole.
func wantWholeLecture(t *testing.T, page *rig.Page) {
	t.Helper()
	page.Until(allTypeset)
	page.Until(`() => !document.querySelector('.takeaway[data-state="loading"]')`)
	for _, size := range [][2]int{{1920, 1080}, {1280, 720}} {
		page.MustEval(`() => { localStorage.clear(); dispatchEvent(new StorageEvent("storage")) }`) // so that the pauses hold again
		page.Resize(size[0], size[1])
		page.Press("Present")
		page.Keyboard.MustType(input.Home)
		if result := page.MustEval(lecture); result.Get("seen").Int() == 0 || len(result.Get("unseen").Arr()) > 0 {
			t.Errorf("at %v: %s", size, result.JSON("", "  "))
		}
		page.Keyboard.MustType(input.Escape)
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
		page.Press("Present")
		if height := page.MustEval(`() => document.querySelector("main p").getBoundingClientRect().height`).Num(); height < 45 {
			t.Errorf("a line is %v pixels high", height)
		}
		walk(t, page, input.ArrowLeft, "A1 A2")
		walk(t, page, input.ArrowRight, "B1 B2 B3 B4")
		page.MustElement(".takeaway input").MustClick().MustInput("42")
		walk(t, page, input.ArrowLeft, "B1 B2 B3 B4") // which the box keeps
		wantText(t, page.Text(), "press Esc")
		walk(t, page, input.Enter, "B1 B2 B3 B4 B5")
		wantNoText(t, page.Text(), "press Esc")
		walk(t, page, input.ArrowRight, "C1")
		walk(t, page, input.PageUp, "B1 B2 B3 B4 B5")
		walk(t, page, input.PageDown, "C1")
		for page.MustElementR("p", "The last line").MustEval(`() => this.getBoundingClientRect().bottom > innerHeight`).Bool() {
			walk(t, page, input.ArrowRight, "C1")
		}
		walk(t, page, input.ArrowRight, "D1", "D1")
		walk(t, page, input.Home, "A1 A2")
		page.Keyboard.MustType(input.Escape)
		wantText(t, page.Text(), "A2", "B3", "Long.", "Present")
	})

	t.Run("what is too large", func(t *testing.T) {
		row := func(cell string, n int) string { return strings.Repeat("|"+cell, n) + "|\n" }
		table := func(columns, rows int) object {
			return prose(row("heading", columns) + row("-", columns) + strings.Repeat(row("1234567", columns), rows))
		}
		page := rig.Open(t, exportOnce(t, notebook(prose("# Large"), table(12, 2), table(40, 3), table(2, 40), prose("$$"+strings.Repeat("x + ", 40)+"x$$"),
			code("%%\ndisplay.HTML(`<svg width=400 height=900></svg>`)"), taggedProse(strings.Repeat("Before.\n\n", 12), "pause"),
			prose("<details><summary>The proof</summary>\n\n"+strings.Repeat(strings.Repeat("A step. ", 70)+"\n\n", 9)+"</details>"),
			prose(`<div class="alert alert-danger">Beware.</div>`), taggedProse("The solution.", "solution"), taggedProse("Its second cell.", "solution")))())
		wantWholeLecture(t, page)
		page.Press("Present")
		wantNoText(t, page.Text(), "The solution.", "Its second cell.")
		page.MustElement(".report-section > summary").MustClick()
		wantText(t, page.Text(), "The solution.", "Its second cell.")
		if page.MustEval(`() => getComputedStyle(document.querySelector(".alert")).color === getComputedStyle(document.body).color`).Bool() {
			t.Error("an alert has no colour")
		}
	})

	t.Run("by metadata", func(t *testing.T) {
		var cells []object
		for _, c := range [][2]string{{"slide", "# A1"}, {"-", "## A2"}, {"notes", "N1"}, {"fragment", "A3"}, {"", "A4"}, {"skip", "S1"}, {"subslide", "B1"}, {"slide", "C1"}} {
			cells = append(cells, object{"cell_type": "markdown", "source": c[1], "metadata": object{"slideshow": object{"slide_type": c[0]}}})
		}
		cells[6]["metadata"].(object)["tags"] = []string{"pause"}
		page := rig.Open(t, exportOnce(t, notebook(cells...))())
		page.Press("Present")
		walk(t, page, input.ArrowRight, "A1 A2 A3 A4", "B1", "C1")
		walk(t, page, input.ArrowLeft, "B1", "A1 A2 A3 A4", "A1 A2")
	})
}
