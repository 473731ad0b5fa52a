package figuretest

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/charts"
	"github.com/takeaway/takeaway/notebooks/internal/rig"
	"github.com/takeaway/takeaway/solvers/autonim"
)

// answer puts typed into the nth box and checks it.
func answer(page *rig.Page, n int, typed string) (verdict, message string) {
	got := page.MustEval(`(id, typed) => {
		const box = document.querySelector(id + " .takeaway");
		box.querySelector("input").value = typed;
		box.querySelector("[data-action=check]").click();
		return [box.dataset.verdict, box.querySelector(".takeaway-status").textContent];
	}`, fmt.Sprint("#f", n), typed).Arr()
	return got[0].Str(), got[1].Str()
}

func TestAnswersAsPeopleTypeThem(t *testing.T) {
	const whole, large, third, near, mixed, float, huge = 0, 1, 2, 3, 4, 5, 6
	longest := autonim.E(11_000)
	page := show(t,
		charts.Answer("?", 12367),
		charts.Answer("?", 202642367520564145),
		charts.Answer("?", big.NewRat(1, 3)),
		charts.Answer("?", 12366.968).Within(0.001),
		charts.Answer("?", big.NewRat(-3, 2)),
		charts.Answer("?", 1.0/3),
		charts.Answer("?", longest))
	for _, c := range []struct {
		box              int
		verdict, message string
		typed            []string
	}{
		{whole, "right", "Right!", []string{"12367", " 12367 "}},
		{whole, "right", "Read as 12367.", []string{"12 367", "12,367", "12.367", "12'367", "12’367", "12_367", "12\u202f367", "12\u00a0367", "１２３６７",
			"+12367", "12367.", "12367.0", "12,367.00", "12.367,0", "x = 12367", "H(10) = 12,367", "1.2367e4", "1,2367E+4", "1.2367 × 10^4", "1.2367·10⁴", "24734/2", "24,734 / 2", "012367"}},
		{whole, "wrong", "Read as 1000.", []string{"1,000", "10³", "10^3", "10**3", "1e3"}},
		{whole, "wrong", "Read as 100000.", []string{"1,00,000"}},
		{whole, "wrong", "Read as 123.67.", []string{"123,67"}},
		{whole, "wrong", "Try again", []string{"12366", "-12367", "12367.001"}},
		{whole, "unread", "could mean 162 or 162000", []string{"162.000"}},
		{whole, "unread", "does not read", []string{"1 2367", "12 36 7", "1,23,67", "12367 coins", "0x304f", "--1", "e5", ".", "NaN", "Infinity", "(100, 162)", "12367₁"}},
		{whole, "right", "which is 12367", []string{"12000+367", "12 000 + 367", "83 x 149", "(12368 − 1)", "x = 2^13 + 4175", "⌈e^(10 − γ)⌉"}},
		{whole, "wrong", "which is 1/6", []string{"1/2/3"}},
		{whole, "wrong", "which is 512", []string{"2^3^2"}},
		{whole, "wrong", "Read as (1/2)·10^3, which is 500", []string{"1/2×10^3"}},
		{whole, "unread", "could mean 12000 or 12", []string{"12,000+367"}},
		{whole, "unread", "still open", []string{"(1+2"}},
		{whole, "unread", "Type a number", []string{"", "  "}},
		{whole, "unread", "divides by zero", []string{"1/0", "0/0", "1/(2-2)", "0^-1", "1/0^-1"}},
		{whole, "unread", "more than 12000 digits", []string{"9^9^9^9", "1e999999999", "9^99999999999", "1^" + strings.Repeat("9", 400), strings.Repeat("1", 30000)}},
		{large, "right", "Right!", []string{"202642367520564145", "202,642,367,520,564,145", "202.642.367.520.564.145", "202 642 367 520 564 145"}},
		{large, "unread", "precisely enough", []string{"202642367520564145 + π - 3"}},
		{large, "wrong", "Not yet", []string{"202642367520564160", "202642367520564144", "2.0264236752056414e17"}},
		{third, "right", "Right!", []string{"1/3", "1 / 3", "2/6", "⅓", "1⁄3", "¹⁄₃", "1÷3", "3^-1", "3⁻¹", "1,000/3,000", "33 1/3%", "33⅓ %", "1/2 - 1/6", "½ − ⅙", "0,5 - 1/6", "φ²/(3φ + 3)"}},
		{third, "close", "as a fraction", []string{"0.33", "0,333", ".3333333333333333333", "33.3%"}},
		{third, "wrong", "Not yet", []string{"0.3", "0.35", "3/1", "334/1000"}},
		{third, "unread", "The dots", []string{"0.333…", "0.333..."}},
		{third, "unread", "could mean 1833 or 1.833", []string{"1,833"}},
		{third, "unread", "could mean 11/2 or 3/2", []string{"1 100/200"}},
		{near, "right", "Right!", []string{"12366.968", "12 366,968", "12,366.9681", "12366.967", "12366.968 1"}},
		{near, "close", "more digits", []string{"12366.97"}},
		{near, "wrong", "Read as 12.367, with a decimal point", []string{"12.367"}},
		{mixed, "right", "Right!", []string{"-3/2", "−1.5", "- 1,5", "-1 1/2", "-1½", "-150%"}},
		{mixed, "wrong", "Not yet", []string{"3/2", "-11/2"}},
		{float, "right", "Right!", []string{"1/3", "0.333333333"}},
		{huge, "right", "Right!", []string{longest.String(), "1 + 1/2 + … + 1/11000"}},
	} {
		for _, typed := range c.typed {
			if verdict, message := answer(page, c.box, typed); verdict != c.verdict || !strings.Contains(message, c.message) {
				t.Errorf("box %d, typed %.40q: %s, %.200q; want %s, %q", c.box, typed, verdict, message, c.verdict, c.message)
			}
		}
	}
}

// Whatever is typed gets a verdict and throws nothing. Where math/big reads it too, the two agree.
func TestRandomTyping(t *testing.T) {
	page := show(t, charts.Answer("?", big.NewRat(22, 7)))
	random := rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("1234567890123456789000.,/ -+e^%'_x²½")
	var typed []string
	for range 5000 {
		text := make([]rune, 1+random.IntN(7))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		typed = append(typed, string(text))
	}
	messages := page.MustEval(`all => all.map(typed => {
		document.querySelector("input").value = typed;
		document.querySelector(".takeaway-status").textContent = "";
		document.querySelector("[data-action=check]").click();
		return document.querySelector(".takeaway-status").textContent;
	})`, typed).Arr()
	compared := 0
	for i, message := range messages {
		if message.Str() == "" {
			t.Errorf("%q got no verdict", typed[i])
		}
		_, read, echoed := strings.Cut(message.Str(), "Read as ")
		// math/big takes 0x, underscores and, in a fraction, a leading 0 in Go's own ways.
		if !echoed || strings.ContainsAny(typed[i], "x_") || strings.Contains(typed[i], "/") && strings.Contains(typed[i], "0") {
			continue
		}
		if want, ok := new(big.Rat).SetString(typed[i]); ok {
			read = strings.TrimRight(strings.Fields(strings.Replace(read, "−", "-", 1))[0], ".,")
			if got, ok := new(big.Rat).SetString(read); !ok || got.Cmp(want) != 0 {
				t.Errorf("%q was read as %.40s", typed[i], read)
			}
			compared++
		}
	}
	if compared < 100 {
		t.Errorf("only %d readings were compared", compared)
	}
}

func TestHintsSlipsAndExplanation(t *testing.T) {
	page := show(t, charts.Answer("H(100)?", 2043, "Count pairs.", "The smaller pile is odd.").Slip(3043, "Those are all the positions.").Explain("Two thirds of them."))
	for _, step := range [][2]string{
		{"1", "Hint 1 of 2: Count pairs."}, {"1", "Hint 1 of 2"}, {"3,043", "Those are all"}, {"2", "Hint 2 of 2"}, {"3", "Hint 2 of 2"}, {"2 043", "Right! Read as 2043. Two thirds of them."},
	} {
		page.MustElement(".takeaway-input").MustSelectAllText().MustInput(step[0])
		page.Keyboard.MustType(input.Enter)
		wantText(t, page, ".takeaway-status", step[1])
	}
	page.Keyboard.MustType(input.Digit1)
	if data(page, "verdict") != "" || text(page, ".takeaway-status") != "" {
		t.Error("the box still says that a changed answer is right")
	}
}
