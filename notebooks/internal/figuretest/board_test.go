package figuretest

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/charts"
	"github.com/takeaway/takeaway/notebooks/internal/rig"
	"github.com/takeaway/takeaway/solvers/autonim"
	"github.com/takeaway/takeaway/solvers/bezout"
	"github.com/takeaway/takeaway/solvers/halving"
	"github.com/takeaway/takeaway/solvers/wythoff"
)

func awaitComputer(page *rig.Page) {
	page.Until(`() => !document.querySelector("[data-turn=computer]")`)
}

// playOut calls move at each of the reader's turns, and returns the winner.
func playOut(page *rig.Page, move func()) string {
	for awaitComputer(page); data(page, "turn") == "you"; awaitComputer(page) {
		move()
	}
	return data(page, "winner")
}

func followHint(page *rig.Page) func() {
	return func() {
		press(page, "hint")
		page.MustElement(".takeaway-move[data-hint]").MustClick()
	}
}

func wantPosition(t *testing.T, page *rig.Page, position, turn string) {
	t.Helper()
	if p, who := data(page, "position"), data(page, "turn"); p != position || who != turn {
		t.Fatalf("the board is at %s with turn %q, want %s and %q", p, who, position, turn)
	}
}

func TestGridBoard(t *testing.T) {
	start := wythoff.Position{A: 6, B: 8}
	page := show(t, charts.Board("Wythoff", start, wythoff.Moves, wythoff.Lost).Grid("a", "b"))

	var want []string
	for _, p := range wythoff.Moves(start) {
		want = append(want, p.String())
	}
	got := strings.Split(page.MustEval(`() => [...document.querySelectorAll(".takeaway-square")].map(e => e.ariaLabel).join(";")`).Str(), ";")
	if !slices.Equal(got, want) {
		t.Errorf("the squares are %v, want %v", got, want)
	}

	tap(t, page, `[data-to="(6, 7)"]`)
	awaitComputer(page)
	wantPosition(t, page, "(1, 2)", "you") // of the winning replies, this ends the game soonest
	press(page, "hint")
	wantText(t, page, ".takeaway-status", "no move wins", "Undo")
	press(page, "undo")
	wantPosition(t, page, "(6, 8)", "you")

	if winner := playOut(page, followHint(page)); winner != "you" {
		t.Errorf("following the hints from a won position, the winner is %q", winner)
	}
	wantText(t, page, ".takeaway-status", "You win!")
	press(page, "restart")
	wantPosition(t, page, "(6, 8)", "you")

	// The focus must stay on the board from move to move, or a notebook would take the keys as commands.
	press(page, "second")
	awaitComputer(page)
	page.MustElement(`.takeaway-move[tabindex="0"]`).MustFocus()
	winner := playOut(page, func() { page.Keyboard.MustType(input.ArrowLeft, input.ArrowDown, input.Enter) })
	if winner != "computer" || page.Count(".takeaway:focus-within") != 1 {
		t.Errorf("going second by keyboard, the winner is %q and the board has the focus %d times", winner, page.Count(".takeaway:focus-within"))
	}
}

func TestUndoAndRestartCancelTheComputersMove(t *testing.T) {
	page := open(t, watchTimers+htmlOf(t, charts.Board("Halving", 20, halving.Moves, halving.Lost).Number().Describe(halve)))
	wantText(t, page, ".takeaway-move", "subtract 1 → 19\nhalve → 10")
	for _, action := range []string{"undo", "restart"} {
		set := page.MustEval(`action => {
			document.querySelector(".takeaway-move").click();
			const set = timers.size;
			document.querySelector("[data-action=" + action + "]").click();
			return set;
		}`, action).Int()
		if set != 1 {
			t.Errorf("a move set %d timers", set)
		}
		page.Until(`() => timers.size === 0`)
		wantPosition(t, page, "20", "you")
	}
}

func TestOtherStartsAndSides(t *testing.T) {
	page := show(t, charts.Board("Bézout", bezout.Position{A: 3, B: 2}, bezout.Moves, bezout.Lost, bezout.Position{A: 8, B: 13}, bezout.Position{A: 0, B: 1}).Grid("a", "b"))
	page.MustElement("[data-action=start]").MustSelect("(8, 13)")
	press(page, "hint")
	wantText(t, page, ".takeaway-status", "letting the computer go first")
	press(page, "second")
	if winner := playOut(page, followHint(page)); winner != "you" {
		t.Errorf("going second from a lost position, the winner is %q", winner)
	}
	page.MustElement("[data-action=start]").MustSelect("(0, 1)")
	wantText(t, page, ".takeaway-status", "There is no move from here. You win!")
}

func TestMisereEndings(t *testing.T) {
	page := show(t, charts.Board("Misère", wythoff.Position{A: 0, B: 3}, wythoff.Moves, wythoff.MisereLost).Piles("a", "b"))
	page.MustElement(`[data-to="(0, 0)"]`).MustClick()
	wantText(t, page, ".takeaway-status", "the last move loses. The computer wins.")
	press(page, "undo")
	if winner := playOut(page, followHint(page)); winner != "you" {
		t.Errorf("the winner is %q", winner)
	}
	wantText(t, page, ".takeaway-status", "The computer moved to (0, 0)", "You win!")
}

func TestTwoPlayers(t *testing.T) {
	for winner, lost := range map[string]func(wythoff.Position) bool{"Player 2": wythoff.Lost, "Player 1": wythoff.MisereLost} {
		page := show(t, charts.Board("Wythoff", wythoff.Position{A: 2, B: 3}, wythoff.Moves, lost).Grid("a", "b"))
		press(page, "two")
		page.MustElement(`[data-to="(2, 1)"]`).MustClick()
		wantText(t, page, ".takeaway-status", "Player 1 moved to (2, 1). Player 2 to move.")
		press(page, "undo")
		wantPosition(t, page, "(2, 3)", "a")
		page.MustElement(`[data-to="(2, 2)"]`).MustClick()
		wantPosition(t, page, "(2, 2)", "b")
		page.MustElement(`[data-to="(0, 0)"]`).MustClick()
		wantText(t, page, ".takeaway-status", winner+" wins.")
		page.Snap("board-two")
	}
}

// enter types numbers into the fields that are showing, and presses Enter.
func enter(page *rig.Page, numbers ...string) {
	for i, field := range page.MustElements(".takeaway-typed:not([hidden]) input") {
		field.MustSelectAllText().MustInput(numbers[i])
	}
	page.Keyboard.MustType(input.Enter)
}

func TestBobsChoice(t *testing.T) {
	var bowls []wythoff.Position
	for b := range 201 {
		bowls = append(bowls, wythoff.Position{A: 100, B: b})
	}
	page := show(t, charts.Board("Bob", bowls[0], wythoff.Moves, wythoff.Lost, bowls...).Grid("Alice's bowl", "Bob's bowl").Choose("Fill your bowl."))
	wantText(t, page, ".takeaway-status", "Fill your bowl.")
	for typed, reply := range map[string]string{"-3": "below zero", "1.5": "whole number", "201": "0 to 200"} {
		enter(page, typed)
		wantText(t, page, ".takeaway-status", reply)
		wantPosition(t, page, "(100, 0)", "choosing")
	}
	page.Snap("board-choosing")
	enter(page, "161")
	awaitComputer(page)
	wantPosition(t, page, "(98, 159)", "you") // Alice's only winning move
	press(page, "hint")
	wantText(t, page, ".takeaway-status", "choose another start")

	press(page, "restart")
	enter(page, "162")
	awaitComputer(page)
	here := data(page, "position")
	enter(page, "101", "5")
	wantText(t, page, ".takeaway-status", "No move from "+here+" leaves 101 and 5.")
	var p wythoff.Position
	fmt.Sscanf(here, "(%d, %d)", &p.A, &p.B)
	p, _ = wythoff.WinningMove(p)
	enter(page, strconv.Itoa(p.A), strconv.Itoa(p.B))
	page.Until(`p => document.querySelector(".takeaway-trail").textContent.includes(p)`, p.String())
	awaitComputer(page)

	// Wherever the grid is scrolled to, numbers of both axes are on top.
	for _, width := range []int{900, 360} {
		page.Resize(width, 1300)
		settle(page)
		page.Snap(fmt.Sprint("board-large-", width))
		seen := page.MustEval(`() => {
			document.querySelector(".takeaway-scroll").scrollTo(500, 900);
			return [".takeaway-ranks", ".takeaway-files"].map(axis => [...document.querySelector(axis).children].filter(number => {
				const { x, y, width, height } = number.getBoundingClientRect();
				return document.elementFromPoint(x + width / 2, y + height / 2) === number;
			}).length);
		}`).Arr()
		if seen[0].Int() < 3 || seen[1].Int() < 3 {
			t.Errorf("%d wide: the axes show %v numbers", width, seen)
		}
	}
}

func bites(bar [3]int) (next [][3]int) {
	for row := range bar {
		for keep := range bar[row] {
			left := bar
			for r := row; r < len(bar); r++ {
				left[r] = min(left[r], keep)
			}
			if left[0] > 0 {
				next = append(next, left)
			}
		}
	}
	return next
}

func TestChomp(t *testing.T) {
	page := show(t, charts.Board("Chomp", [3]int{4, 4, 4}, bites, nil).Chomp())
	if squares, poisoned := page.Count("button.takeaway-piece"), page.Count("div.takeaway-piece:first-child svg"); squares != 11 || poisoned != 1 {
		t.Errorf("%d squares can be bitten and %d is poisoned", squares, poisoned)
	}
	press(page, "two")
	page.MustElement(".takeaway-piece:nth-child(7)").MustHover()
	if n := page.Count("[data-leaving]"); n != 4 {
		t.Errorf("a bite of 2 by 2 fades %d squares", n)
	}
	page.MustElement(".takeaway-piece:nth-child(7)").MustClick()
	wantText(t, page, ".takeaway-status", "rows of 4, 2, 2 (bite row 2, square 3)")
	page.MustElement(".takeaway-piece:nth-child(10)").MustClick()
	page.MustElement(".takeaway-piece:nth-child(3)").MustHover()
	page.Snap("board-chomp")
	press(page, "first")
	if winner := playOut(page, followHint(page)); winner != "you" || data(page, "position") != "rows of 1, 0, 0" {
		t.Errorf("the winner is %q, at %s", winner, data(page, "position"))
	}
}

// Running a cell is the notebook's business, and must not make a move anywhere.
func TestShiftEnterMakesNoMove(t *testing.T) {
	page := show(t, charts.Board("Halving", 20, halving.Moves, halving.Lost).Number())
	page.MustElement(".takeaway-move").MustFocus()
	page.KeyActions().Press(input.ShiftLeft).Type(input.Enter).MustDo()
	wantPosition(t, page, "20", "you")
}

func TestRobots(t *testing.T) {
	page := show(t, charts.Robots("Auto-Nim", 30, autonim.Moves))
	wantText(t, page, ".takeaway-status", "0, 1, 2, …, 28, 29, each with chance 1/30")
	turns := 0
	for ; data(page, "games") == "0"; turns++ {
		press(page, "turn")
	}
	if got := data(page, "average"); got != strconv.Itoa(turns)+".000" || data(page, "position") != "0" {
		t.Errorf("after one game of %d turns the average is %s", turns, got)
	}
	for range 10 {
		press(page, "thousand")
	}
	// The standard error of 10,000 games is 0.016, so chance alone never strays this far.
	if average, _ := strconv.ParseFloat(data(page, "average"), 64); math.Abs(average-autonim.EFloat(30)) > 0.15 {
		t.Errorf("the average is %v, want about %v", average, autonim.EFloat(30))
	}
	press(page, "hint")
	wantText(t, page, ".takeaway", strconv.FormatFloat(autonim.EFloat(30), 'f', 6, 64), "probability 0.5.")
	press(page, "undo")
	wantText(t, page, ".takeaway-scores", "9001 games")
	press(page, "restart")
	if data(page, "games") != "0" || data(page, "position") != "30" {
		t.Error("Restart left games or a position behind")
	}
}
