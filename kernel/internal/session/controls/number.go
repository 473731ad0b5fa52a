package controls

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

var (
	// Spaces, underscores and apostrophes can only group digits.
	groups = regexp.MustCompile(`^[-+]?\d{1,3}([\pZ_'’]\d{3})+([.,]\d*)?$`)
	marks  = regexp.MustCompile(`[\pZ_'’]`)
	// Commas group digits in English, in threes or as in India, and points do in German.
	commaGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$`)
	pointGroups = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$`)

	decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?$`)
	power   = regexp.MustCompile(`^(\d{1,18}) ?(?:\^|\*\*) ?(-?\d{1,3})$`)
)

// readNumber reads a number as people type it: 1,000 or 1 000 or 1e3 or 10^3, and 2.5 or 2,5 or 5/2.
func (d Description) readNumber(typed string) (string, error) {
	text := strings.NewReplacer("−", "-", "–", "-").Replace(strings.TrimSpace(width.Fold.String(typed)))
	if groups.MatchString(text) {
		text = marks.ReplaceAllString(text, "")
	}
	oneMark := strings.Count(text, ",")+strings.Count(text, ".") == 1
	byCommas, byPoints := commaGroups.MatchString(text), pointGroups.MatchString(text)
	switch {
	case oneMark && (byCommas && d.Kind == Float || byPoints && d.Kind == Int):
		whole, rest, _ := strings.Cut(strings.ReplaceAll(text, ",", "."), ".")
		fraction := strings.TrimSuffix(strings.TrimRight(whole+"."+rest, "0"), ".")
		return "", Advice(fmt.Sprintf("%s could mean %s or %s. Type the one that you mean.", text, whole+rest, fraction))
	case byCommas:
		text = strings.ReplaceAll(text, ",", "")
	case byPoints && !oneMark:
		text = strings.ReplaceAll(text, ".", "")
	}

	least, most := d.Stops[0], d.Stops[len(d.Stops)-1]
	x := parse(strings.Replace(text, ",", ".", 1))
	switch within := x != nil && x.Cmp(exact(least)) >= 0 && x.Cmp(exact(most)) <= 0; {
	case d.Kind == Int && within && x.IsInt():
		return x.Num().String(), nil
	case d.Kind == Int:
		return "", Advice(fmt.Sprintf("Type a whole number from %s to %s.", grouped(least), grouped(most)))
	case within:
		value, _ := x.Float64()
		return strconv.FormatFloat(value, 'g', -1, 64), nil
	}
	return "", Advice(fmt.Sprintf("Type a number from %s to %s.", least, most))
}

// parse returns the value of a decimal, a power or a fraction, or nil.
func parse(text string) *big.Rat {
	if over, under, ok := strings.Cut(text, "/"); ok && !strings.Contains(under, "/") {
		x, y := parse(strings.TrimSpace(over)), parse(strings.TrimSpace(under))
		if x == nil || y == nil || y.Sign() == 0 {
			return nil
		}
		return x.Quo(x, y)
	}
	if m := power.FindStringSubmatch(text); m != nil {
		exponent, negative := strings.CutPrefix(m[2], "-")
		x := new(big.Int).Exp(exact(m[1]).Num(), exact(exponent).Num(), nil).String()
		if negative {
			return parse("1/" + x)
		}
		return exact(x)
	}
	if len(text) > maxText || !decimal.MatchString(text) {
		return nil
	}
	return exact(text)
}

// exact returns the value of a decimal.
func exact(text string) *big.Rat {
	if x, ok := new(big.Rat).SetString(text); ok {
		return x
	}
	return new(big.Rat)
}

// grouped sets a long whole number's digits in threes.
func grouped(number string) string {
	digits := strings.TrimPrefix(number, "-")
	for end := len(digits) - 3; len(digits) > 4 && end > 0; end -= 3 {
		digits = digits[:end] + "," + digits[end:]
	}
	if strings.HasPrefix(number, "-") {
		return "-" + digits
	}
	return digits
}
