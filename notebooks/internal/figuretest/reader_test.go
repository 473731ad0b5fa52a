package figuretest

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/takeaway/takeaway/charts/ask"
	"github.com/takeaway/takeaway/solvers/wythoff"
)

// An expression is a text, how tightly it binds, and its value at a = 7, b = −3.
type expression struct {
	text  string
	binds int
	value *big.Rat
}

const bindsSum, bindsProduct, bindsSign, bindsPower, bindsAtom = 0, 1, 2, 3, 4

// in writes e where it must bind at least so tightly, with brackets only if it needs them.
func (e expression) in(least int) string {
	if e.binds < least {
		return "(" + e.text + ")"
	}
	return e.text
}

func floorOf(x *big.Rat) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom()))
}

func randomExpression(random *rand.Rand, depth int) expression {
	spelt := func(forms string, parts ...any) string {
		all := strings.Split(forms, "  ")
		return fmt.Sprintf(all[random.IntN(len(all))], parts...)
	}
	value := new(big.Rat)
	if depth == 0 {
		n := random.Int64N(30)
		return []expression{
			{fmt.Sprint(n), bindsAtom, big.NewRat(n, 1)}, {fmt.Sprintf("%d.25", n), bindsAtom, big.NewRat(4*n+1, 4)},
			{spelt("a  A"), bindsAtom, big.NewRat(7, 1)}, {"b", bindsAtom, big.NewRat(-3, 1)}, {fmt.Sprint(n, "ab"), bindsProduct, big.NewRat(-21*n, 1)},
		}[random.IntN(5)]
	}
	x, y := randomExpression(random, depth-1), randomExpression(random, random.IntN(depth))
	switch op := random.IntN(13); {
	case op == 0:
		return expression{spelt("%s+%s  %s + %s", x.text, y.in(bindsProduct)), bindsSum, value.Add(x.value, y.value)}
	case op == 1:
		return expression{spelt("%s-%s  %s − %s", x.text, y.in(bindsProduct)), bindsSum, value.Sub(x.value, y.value)}
	case op == 2:
		return expression{spelt(`%s*%s  %s·%s  %s × %s  %s \cdot %s  %s(%s)`, x.in(bindsProduct), y.in(bindsSign)), bindsProduct, value.Mul(x.value, y.value)}
	case op == 3 && y.value.Sign() != 0:
		return expression{spelt(`%s/%s  %s ÷ %s`, x.in(bindsProduct), y.in(bindsSign)), bindsProduct, value.Quo(x.value, y.value)}
	case op == 4 && y.value.Sign() != 0:
		return expression{spelt(`\frac{%s}{%s}`, x.text, y.text), bindsAtom, value.Quo(x.value, y.value)}
	case op == 5 && y.value.Sign() != 0:
		value.Sub(x.value, value.Mul(y.value, floorOf(value.Quo(x.value, y.value))))
		return expression{spelt("(%s mod %s)  (%s %% %s)  mod(%s, %s)", x.in(bindsProduct), y.in(bindsPower)), bindsAtom, value}
	case op == 6:
		return expression{spelt("%s^2  %s**2  %s²  %s^{2}", x.in(bindsAtom)), bindsPower, value.Mul(x.value, x.value)}
	case op == 7 && x.value.Sign() != 0:
		return expression{spelt("%s^-1  %s⁻¹", x.in(bindsAtom)), bindsPower, value.Inv(x.value)}
	case op == 8:
		return expression{spelt("floor(%s)  ⌊%s⌋", x.text), bindsAtom, floorOf(x.value)}
	case op == 9:
		return expression{spelt("abs(%s)  sqrt((%s)²)", x.text), bindsAtom, value.Abs(x.value)}
	case op == 10 && x.value.Cmp(y.value) < 0:
		return expression{spelt("min(%s, %s)  MIN(%s,%s)", x.text, y.text), bindsAtom, x.value}
	case op == 11:
		value.Add(value.Mul(x.value, big.NewRat(11, 6)), new(big.Rat).Mul(y.value, big.NewRat(3, 1)))
		return expression{spelt("sum(k=1..3, %s/k + %s)  sum(%s/k + %s, k, 1, 3)", x.in(bindsProduct), y.in(bindsProduct)), bindsAtom, value}
	}
	return expression{spelt("-%s  −%s", x.in(bindsPower)), bindsSign, value.Neg(x.value)}
}

// The reader's values are math/big's, and for multiples of φ the solver's, where floats are far off.
func TestReaderAgreesWithGo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var equal, unequal []string
	for i := range 2000 {
		e := randomExpression(random, 1+i%5)
		if i%10 == 0 {
			d := random.IntN(1e17)
			e = expression{text: fmt.Sprintf("⌊%dφ⌋", d), value: big.NewRat(int64(wythoff.Pair(d).A), 1)}
		}
		equal = append(equal, fmt.Sprintf("%s - (%s)", e.text, e.value))
		unequal = append(unequal, fmt.Sprintf("%s - (%s) + 10^-40", e.text, e.value))
	}
	zero := ask.FormulaOver("Zero?", "a b", [][2]int{{7, -3}}, func([2]int) int { return 0 })
	wantReplies(t, show(t, zero).Box("Zero"),
		reply{"right", "agrees on", strings.Join(equal, " ¦ ")}, reply{"wrong", "yours gives about 1e−40", strings.Join(unequal, " ¦ ")})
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

// Whatever is typed gets a verdict and throws nothing, and a text as the box writes it back means the same.
func TestFuzzReader(t *testing.T) {
	texts := soup(4000, 7, strings.Fields(`a b a b 0 1 2 3 10 0.5 1e3 1,5 + - * / ^ ( ) ( ) [ ] { } | || ⌊ ⌋ ⌈ ⌉ ! % & , . .. ... = ≠ < ≤ ≡ _ ² ½ ₁ √ φ π e $ \ \frac
		mod xor div (mod and or not is odd even prime square in divides multiple of power true sum prod k k= for to min gcd binom ln exp round abs E __proto__ 😀`),
		[]string{"min(a, b) is odd", "a ≡ 1 or 3 (mod 4) and not b | a", "sum(k=1..a, k is odd, E(k)/b)", "1 + 1/2 + ... + 1/a", "2^a + 2^(a-1) + … + 2 + 1", `\sum_{k=1}^{b} \frac{a}{k}`,
			"⌊aφ⌋ - |a - b|^2!", "a + b mod 2 = 0 or 1 < a < b", "-a/2b mod 3", "a is a power of 2", "a&1 = 1"})
	cases := ask.Pairs(0, 2)
	page := show(t,
		ask.FormulaOver("?", "a b", cases, func(p [2]int) int { return p[0] }).Using(harmonic).Without("E(a)"),
		ask.Rule("?", "a b", cases, func(p [2]int) bool { return p[0] < p[1] }).Using(harmonic),
		ask.StepsOver("?", "a b", cases, "a + b - b", "a").Using(harmonic))
	for _, box := range page.Boxes() {
		got := box.MustEval(`texts => {
			const faults = [];
			let read = 0;
			for (const [i, text] of texts.entries()) {
				try {
					const first = this.box.judge(text), again = first.read && this.box.judge(first.read);
					const reply = ({ message }) => message.replace(" To divide by a product, put it in brackets.", "");
					if (!first.message || /undefined|NaN|object/.test(first.message)) faults.push([text, first.message]);
					if (again && (again.read !== first.read || reply(again) !== reply(first))) faults.push([text, first.message, again.message]);
					if (again && read++ % 5 === 0) this.box.restore(text); // which typesets it
				} catch (error) {
					faults.push([text, error.stack]);
				}
			}
			return { faults: faults.slice(0, 12), read };
		}`, texts)
		for _, fault := range got.Get("faults").Arr() {
			t.Errorf("%s: %.400q", box.Kind(), fault.Arr())
		}
		if read := got.Get("read").Int(); read < 50 {
			t.Errorf("the %s read only %d texts", box.Kind(), read)
		}
	}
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
