package figuretest

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/charts/ask"
	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

// The reader of mathematics needs no page, so its tests are scripts beside it, which Node runs.
func TestReader(t *testing.T) {
	rig.NeedProgram(t, "node")
	dir := filepath.Join(rig.Root(t), "charts/internal/page/web/box")
	for _, pattern := range []string{"*.js", "testdata/*"} {
		files, _ := filepath.Glob(filepath.Join(dir, pattern)) // the patterns are sound
		for _, file := range files {
			os.Stat(file) // so that go test does not cache the result past a change
		}
	}
	cmd := rig.Program(t, "node", "--test")
	cmd.Dir = dir
	rig.Run(t, cmd)
}

// soup returns texts of up to most pieces: half of them random, and half a seed with pieces put in or cut out.
func soup(count, most int, pieces, seeds []string) []string {
	random := rand.New(rand.NewPCG(5, 6))
	texts := seeds
	for i := range count {
		var text []rune
		changes := 1 + random.IntN(most)
		if i%2 == 0 {
			text, changes = []rune(seeds[random.IntN(len(seeds))]), 1+random.IntN(2)
		}
		for range changes {
			at := random.IntN(len(text) + 1)
			piece := pieces[random.IntN(len(pieces))] + strings.Repeat(" ", random.IntN(2))
			text = []rune(string(text[:at]) + piece + string(text[min(at+random.IntN(3)/2, len(text)):]))
		}
		texts = append(texts, string(text))
	}
	return texts
}

func TestFormulasInTexts(t *testing.T) {
	page := show(t, ask.Choice(`Is $a_d = \lfloor d\varphi \rfloor$, or $\frac12 \le \sqrt[3]{x^{2k}}$? It costs $1 or $2, or \$3$.`,
		ask.Wrong(`$f(k) \not= 0 \pmod{4} \text{ if } \nosuch$`, `As $\binom{n}{2}$ shows.`), ask.Right("<b>Yes</b>", "")))
	page.Box("Is").Answer("1")
	for selector, want := range map[string]string{
		".takeaway-body > .takeaway-question": "Is ad=⌊dφ⌋, or 12≤x2k3? It costs $1 or $2, or $3$.",
		"msub":                                "ad", ".takeaway-question mfrac > :last-child": "2", "mroot msup": "x2k", ".takeaway-status mfrac": "n2",
		"[data-label='1']": "1f(k)≠0 (mod 4) if nosuch", "[data-label='2']": "2<b>Yes</b>",
	} {
		if got := page.MustEval(`s => document.querySelector(s).textContent.replaceAll("\u00a0", " ")`, selector).Str(); got != want {
			t.Errorf("%s reads %q, want %q", selector, got, want)
		}
	}

	// No TeX, however broken, keeps a box from showing.
	texts := soup(1500, 8, strings.Fields(`x 12 { } ^ _ [ ] \ \\ \frac \sqrt \left \right \not \text{ \text{a} \pmod \mathbb \big \, - ( ) \sum`), []string{`\left(\frac{1}{x_2^3}\right)`})
	broken := ask.Choice("$"+strings.Join(texts, "x$ $")+"x$", ask.Right("a", ""), ask.Wrong("b", ""))
	if n := show(t, broken).Count(".takeaway-formula"); n < 1400 {
		t.Errorf("%d formulas are set", n)
	}
}
