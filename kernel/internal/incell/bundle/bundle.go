// Package bundle turns a Go value into the MIME bundle that a notebook shows for it.
package bundle

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strings"
)

// adapters turn values of kinds that this package cannot name into ones that it can show.
var adapters []func(any) (any, bool)

// Adapt makes [Of] show each value that is a T as the result of convert. The kernel
// calls it from a variable's initialiser, which needs a result.
func Adapt[T, R any](convert func(T) R) bool {
	adapters = append(adapters, func(value any) (any, bool) {
		if v, ok := value.(T); ok {
			return convert(v), true
		}
		return nil, false
	})
	return true
}

// echart matches every go-echarts chart and page, without linking go-echarts into the cell.
type echart interface {
	RenderContent() []byte
	Validate()
}

var errBareChart = errors.New(`here a go-echarts chart needs a wrapper: display.Show(charts.ECharts(chart)), or EChartsPage for a page. ` +
	`Both packages are named charts, so import go-echarts' under another name: import echarts "github.com/go-echarts/go-echarts/v2/charts"`)

// Of returns the MIME bundle of value. It always holds text/plain (see [Text]). A method named
// HTML, SVG, PNG or JPEG adds that form, a fraction adds text/latex, and data is a table. The error is that of
// a figure that cannot be drawn.
func Of(value any) (map[string]any, error) {
	v := reflect.ValueOf(value)
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return map[string]any{"text/plain": Text(value)}, nil
	}
	rich := addressed(v)
	mime, content, err := ownForm(rich)
	for _, adapt := range adapters {
		if mime != "" {
			break
		}
		if adapted, ok := adapt(rich); ok {
			value = adapted
			mime, content, err = ownForm(adapted)
		}
	}
	if mime == "" && v.IsValid() {
		if adapted := asData(reflect.ValueOf(rich)); adapted != nil {
			value = adapted
			mime, content, err = ownForm(adapted)
		}
	}
	if _, bare := rich.(echart); bare && mime == "" {
		err = errBareChart
	}
	if err != nil {
		return nil, err
	}
	data := map[string]any{"text/plain": Text(value)}
	if mime != "" {
		data[mime] = content
	}
	return data, nil
}

// ownForm returns the richest form that value can give of itself. Its MIME type is "" if there is none.
func ownForm(value any) (mime string, content any, err error) {
	switch v := value.(type) {
	case interface{ HTML() (string, error) }:
		content, err = v.HTML()
		return "text/html", content, err
	case interface{ HTML() string }:
		return "text/html", v.HTML(), nil
	case gonumPlot:
		content, err = v.svg()
		return "image/svg+xml", content, err
	case interface{ SVG() string }:
		return "image/svg+xml", v.SVG(), nil
	case interface{ PNG() ([]byte, error) }:
		content, err = v.PNG()
		return "image/png", content, err
	case interface{ PNG() []byte }:
		return "image/png", v.PNG(), nil
	case interface{ JPEG() []byte }:
		return "image/jpeg", v.JPEG(), nil
	case *big.Rat:
		if Typesets(v) {
			return "text/latex", latex(v), nil
		}
	}
	return "", nil, nil
}

// addressed returns a pointer to a copy of a struct, which has the methods of both receivers.
// It returns any other value as it is.
func addressed(v reflect.Value) any {
	if !v.IsValid() {
		return nil
	}
	if v.Kind() == reflect.Struct {
		return addressable(v).Addr().Interface()
	}
	return v.Interface()
}

// typesetBits is the size of about 60 digits: a longer typeset number cannot wrap and leaves the page.
const typesetBits = 200

// Typesets reports whether r is best shown as a numerator over a denominator.
func Typesets(r *big.Rat) bool {
	return !r.IsInt() && r.Num().BitLen() <= typesetBits && r.Denom().BitLen() <= typesetBits
}

// latex writes r as a fraction, followed by its decimal value.
func latex(r *big.Rat) string {
	sign := ""
	if r.Sign() < 0 {
		sign = "-"
	}
	decimal := new(big.Float).SetPrec(128).SetRat(r).Text('g', 10)
	relation := `\approx`
	if back, ok := new(big.Rat).SetString(decimal); ok && back.Cmp(r) == 0 {
		relation = "="
	}
	if mantissa, exponent, ok := strings.Cut(decimal, "e"); ok {
		power, _ := new(big.Int).SetString(exponent, 10)
		decimal = fmt.Sprintf(`%s \times 10^{%s}`, mantissa, power)
	}
	return fmt.Sprintf(`$\displaystyle %s\frac{%s}{%s} %s %s$`, sign, new(big.Int).Abs(r.Num()), r.Denom(), relation, decimal)
}
