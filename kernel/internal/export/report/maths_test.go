package report

import (
	"slices"
	"strings"
	"testing"
)

// typesetIn returns the formulas that a Markdown text ends up with, displayed ones in brackets.
func typesetIn(t *testing.T, source string) (formulas []string, text string) {
	t.Helper()
	doc, err := markdownTree(source)
	if err != nil {
		t.Fatal(err)
	}
	root := doc.root
	for node := range root.Descendants() {
		switch {
		case hasClass(node, "report-display"):
			formulas = append(formulas, "["+textOf(node)+"]")
		case hasClass(node, formulaClass):
			formulas = append(formulas, textOf(node))
		}
	}
	return formulas, strings.TrimSpace(textOf(root))
}

var withFormulas = map[string][]string{
	`$a_1 * b_2 * c$ and $$x_*^*$$`:                     {"a_1 * b_2 * c", "[x_*^*]"},
	`$ x $, $2$, $2 + 2 = 4 $ and $10^9$th`:             {" x ", "2", "2 + 2 = 4 ", "10^9"},
	`$1$, $2$ or $3$-$4$; 2$^{10}$`:                     {"1", "2", "3", "4", "^{10}"},
	`$a$$b$`:                                            {"a", "b"},
	`$a<b$ and $c>d$ & $\{e\}\\f$`:                      {"a<b", "c>d", `\{e\}\\f`},
	`$\text{if $x$}$ and $\$5$`:                         {`\text{if $x$}`, `\$5`},
	"- $a_1$\n  - **$b_1$**\n":                          {"a_1", "b_1"},
	"|$|x|$|b|\n|-|-|\n|$a|b$|$5|":                      {"|x|", "a|b"},
	"$$\na\n+ b\n=\n- c\n    d\n$$":                     {"[\na\n+ b\n=\n- c\n    d\n]"},
	"> $$\n> a > b\n> $$":                               {"[\n a > b\n ]"},
	"$a\nb$":                                            {"a\nb"},
	"\\begin{align*}\na &= b \\\\\nc\n\\end{align*}":    {"[\\begin{align*}\na &= b \\\\\nc\n\\end{align*}]"},
	`\begin{a}\begin{a}x\end{a}\end{a}`:                 {`[\begin{a}\begin{a}x\end{a}\end{a}]`},
	`\\(a_1\\) \\[b_1\\]`:                               {"a_1", "[b_1]"},
	"<details><summary>$a$</summary>$b&lt;c$</details>": {"a", "b<c"},
	"# $x$\n[$y$](u)":                                   {"x", "y"},
	"`$` then $x$ then `$`":                             {"x"},
	"```\n$\n```\n$x$":                                  {"x"},
	"It costs $5 for each $x$.":                         {"x"},
	`$$$$ then $x$`:                                     {"[]", "x"},
	`By \eqref{eq:a_1_b} and \ref{c}`:                   {`\eqref{eq:a_1_b}`, `\ref{c}`},
	`$\frac{a_1$ and $x$ and $y_1$`:                     {"x", "y_1"},
	`$$\frac{a$$ and $x$`:                               {"x"},
	`$a + b and $x$ and $y$`:                            {"x", "y"},
	`$$a$ and $x$`:                                      {"x"},
	`<div>\(a\) \[b\]</div>`:                            {"a", "[b]"},
	"Pay $5 when $$x$$":                                 {"[x]"},
}

func TestFormulas(t *testing.T) {
	for source, want := range withFormulas {
		if got, _ := typesetIn(t, source); !slices.Equal(got, want) {
			t.Errorf("%q has the formulas %q, want %q", source, got, want)
		}
	}
}

var withoutFormulas = map[string]string{
	"It costs $5 and then $10.":  "",
	"From $5-$10, or $1,000/$2k": "",
	"US$5 or US$6":               "",
	"$ 5 or maybe $ 10":          "",
	"5$ or 10$":                  "",
	"Just $5.":                   "",
	`\$x\$ and \\$y\\$`:          "$x$ and $y$",
	`\(a\)`:                      "(a)",
	"$a\n\nb$":                   "$a\nb$",
	"`$x$` and ``$`y$``":         "$x$ and $`y$",
	"~~~sh\necho $a $b \\$\n~~~": `echo $a $b \$`,
	"    echo $a $b":             "echo $a $b",
	"<code>$a_1$</code>":         "$a_1$",
	"\ufdd00\ufdd1":              "\ufffd0\ufdd1",
	`$*{*$`:                      "",
	`\begin{a} x \end{b}`:        "",
}

func TestNotFormulas(t *testing.T) {
	for source, want := range withoutFormulas {
		if want == "" {
			want = source
		}
		if formulas, text := typesetIn(t, source); len(formulas) > 0 || text != want {
			t.Errorf("%q gives %q with the formulas %q, want %q", source, text, formulas, want)
		}
	}
}

func TestDollarsInAddressesStay(t *testing.T) {
	doc, err := markdownTree(`[a](https://example.invalid/$x$ "$y$")`)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := innerHTML(doc.root); !strings.Contains(got, `href="https://example.invalid/$x$" title="$y$"`) {
		t.Error(got)
	}
}

// FuzzFormulas checks that formulas lie in order within the text and outside
// code, and that prose of any kind comes out with nothing that could run.
func FuzzFormulas(f *testing.F) {
	for source := range withFormulas {
		f.Add(source)
	}
	for source := range withoutFormulas {
		f.Add(source)
	}
	for source := range unsafeProse {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if len(source) > 2000 {
			return
		}
		code := codeSpans([]byte(source))
		for _, d := range []dialect{inMarkdown, inText} {
			from := 0
			for _, found := range d.formulas(source, code) {
				if found.start < from || found.end <= found.start || !strings.Contains(source[found.start:found.end], found.tex) {
					t.Fatalf("%+v is out of place", found)
				}
				if slices.ContainsFunc(code, func(s span) bool { return s.start < found.end && found.start < s.end }) {
					t.Fatalf("%+v overlaps code", found)
				}
				from = found.end
			}
		}
		doc, err := markdownTree(source)
		if err != nil {
			return // past a limit
		}
		written, err := innerHTML(doc.root)
		if err != nil {
			t.Fatal(err)
		}
		root, err := parseFragment(written)
		if err != nil {
			return
		}
		for node := range root.Descendants() {
			if is(node, "script", "style", "iframe", "svg", "object") || attribute(node, "onerror") != "" || schemeOf(attribute(node, "href")) == "javascript" {
				t.Fatalf("%q survives in %q", node.Data, written)
			}
		}
	})
}
