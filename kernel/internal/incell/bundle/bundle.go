// Package bundle turns a Go value into the MIME bundle that a notebook shows for it.
package bundle

import (
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"strings"
)

// figure is a value that can give its own HTML.
type figure interface {
	HTML() (string, error)
}

// echart matches every go-echarts chart, without linking go-echarts into the cell.
type echart interface {
	JSON() map[string]any
	RenderContent() []byte
}

var errBareChart = errors.New(`a go-echarts chart is shown through one call: display.Show(charts.ECharts(chart)). ` +
	`Both packages are named charts, so import go-echarts' under another name: import echarts "github.com/go-echarts/go-echarts/v2/charts"`)

// Of returns the MIME bundle of value. It always holds text/plain (see [Text]); a figure adds
// text/html and a fraction adds text/latex. The error is that of a figure that cannot be drawn.
func Of(value any) (map[string]any, error) {
	data := map[string]any{}
	if v := reflect.ValueOf(value); v.Kind() != reflect.Pointer || !v.IsNil() {
		switch v := addressed(v).(type) {
		case figure:
			html, err := v.HTML()
			if err != nil {
				return nil, err
			}
			data["text/html"] = html
		case echart:
			return nil, errBareChart
		case *big.Rat:
			if Typesets(v) {
				data["text/latex"] = latex(v)
			}
		}
	}
	data["text/plain"] = Text(value)
	return data, nil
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
