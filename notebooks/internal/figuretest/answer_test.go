package figuretest

import (
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/charts"
)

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
