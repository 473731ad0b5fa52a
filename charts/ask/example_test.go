package ask_test

import (
	"fmt"
	"math/big"

	"github.com/takeaway/takeaway/charts/ask"
)

// In a notebook, display.Show(question) shows the box.

func ExampleFormula() {
	fmt.Println(ask.Formula("What does the x-th coin add?", "x", 1, 40, func(x int) *big.Rat { return big.NewRat(1, int64(x)) }).
		Model("1/x").Hints("Subtract neighbours in the table."))
	// Output: What does the x-th coin add? (A box that checks your answer.)
}

func ExampleSteps() {
	triangle := ask.Table("T", 0, 40, func(n int) int { return n * (n + 1) / 2 })
	fmt.Println(ask.Steps("Simplify until no T is left.", "n", 1, 20, "T(n) + T(n-1)", "n^2").Using(triangle))
	// Output:
	// Simplify until no T is left.
	// Start from T(n) + T(n-1) (A box that checks your answer.)
}

func ExampleChoice() {
	fmt.Println(ask.Choice("Why is 8 lost, if you may take 1, 2 or 3?",
		ask.Wrong("It is even.", "So is 6, which is won."),
		ask.Right("Each move can be made up to 4.", "And 4 is lost for the same reason.")))
	// Output:
	// Why is 8 lost, if you may take 1, 2 or 3?
	// 1. It is even.
	// 2. Each move can be made up to 4. (A box that checks your answer.)
}

func ExampleCheck() {
	square := func(n int) int { return n * n }
	ask.Check("n² by its neighbours", ask.Range(0, 100), square, func(n int) int { return (n-1)*(n+1) + 1 })
	ask.Check("n² = 2ⁿ", ask.Range(2, 100), square, func(n int) int { return 1 << n })
	ask.Holds("a + b ≤ ab", ask.Pairs(1, 9), func(p [2]int) bool { return p[0]+p[1] <= p[0]*p[1] })
	ask.Holds("nothing", ask.Range(1, 0), func(int) bool { return true })
	// Output:
	// ✓ n² by its neighbours (101 cases, 0 to 100)
	// ✗ n² = 2ⁿ: fails at 3, where one side is 9 and the other 8
	// ✗ a + b ≤ ab: fails at (1, 1)
	// ✗ nothing: there is no case to try
}

func ExampleTry() {
	take := func(coins int) int { return coins % 4 }
	ask.Try("myTake", ask.Range(1, 50), func(coins int) int { return min(coins, 3) }, take)
	ask.Try("myTake", ask.Range(1, 50), func(coins int) int { return []int{0, 1, 2, 3}[coins] }, take)
	// Output:
	// ✗ myTake(4) gives 3, and it should be 0
	// ✗ myTake(4) panics (runtime error: index out of range [4] with length 4), and it should give 0
}
