package keep

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"math"
	"regexp"
	"strings"

	"github.com/takeaway/takeaway/kernel/internal/session/draft"
)

// show makes the cell's last statement show its value, if it is an expression that has one.
// An expression with an error stays as the user wrote it, so that the compiler's message does too.
func (p *Plan) show(last ast.Stmt) {
	f := p.Draft
	statement, ok := last.(*ast.ExprStmt)
	if !ok {
		return
	}
	p.final = f.At(statement.Pos())
	// Package show is heavy to link, so a cell that ends by printing does without it.
	packages := strings.NewReplacer("show.", draft.Alias(ShowPackage)+".", "Failed", carryAlias+".Failed")
	wrap := func(before, after string) {
		f.Insert(statement.Pos(), "{"+before)
		f.Insert(statement.End(), "; "+packages.Replace(after)+"}")
	}
	call, isCall := ast.Unparen(statement.X).(*ast.CallExpr)
	result, known := f.Info.Types[statement.X]
	switch {
	case !known || result.Type == types.Typ[types.Invalid]:
		// Only the compiler knows the types that come from C. A call of a Go function may give nothing.
		if !isCall || f.Info.Types[call.Fun].IsType() || f.PackageOf(call.Fun) == "C" {
			wrap(prefix+"0 := ", "Failed(show.Values("+prefix+"0))")
		}
	case result.IsNil():
		wrap("var _ *int = ", `Failed(show.Text("nil"))`)
	case result.Value != nil && !fits(result):
		wrap("const _ = ", fmt.Sprintf("Failed(show.Text(%q))", constantText(result.Value)))
	case result.IsValue() && !isGeneric(result.Type):
		values := []types.Type{result.Type}
		if tuple, ok := result.Type.(*types.Tuple); ok {
			values = nil
			for v := range tuple.Variables() {
				values = append(values, v.Type())
			}
		}
		wrap(showValues(f, call, values))
	}
}

// showValues returns the code to put before and after an expression, which is call if that is not nil.
func showValues(f *draft.Draft, call *ast.CallExpr, values []types.Type) (before, after string) {
	names := make([]string, len(values))
	for i := range names {
		names[i] = fmt.Sprint(prefix, i)
	}
	shown := names
	if last := len(values) - 1; call != nil && types.Identical(values[last], errorType) && (last > 0 || !makesError(f, call)) {
		shown, after = names[:last], "if Failed("+names[last]+") { return }; "
		if last == 1 && isCount(values[0]) && printsOrWrites.MatchString(calleeName(call)) {
			shown, names[0] = nil, "_"
		}
	}
	if len(shown) > 0 {
		after += "Failed(show.Values(" + strings.Join(shown, ", ") + "))"
	}
	return strings.Join(names, ", ") + " := ", after
}

var errorType = types.Universe.Lookup("error").Type()

// printsOrWrites matches the functions whose count of bytes or items nobody wants to see.
var printsOrWrites = regexp.MustCompile(`^((?i:(f?print|[fs]?scan)(f|ln)?)|[Ww]rite(\p{Lu}.*)?|Copy(N|Buffer)?|ReadFrom)$`)

func isCount(t types.Type) bool { return t == types.Typ[types.Int] || t == types.Typ[types.Int64] }

func calleeName(call *ast.CallExpr) string {
	switch callee := ast.Unparen(call.Fun).(type) {
	case *ast.Ident:
		return callee.Name
	case *ast.SelectorExpr:
		return callee.Sel.Name
	}
	return ""
}

// makesError reports whether a call's error is its product, not its outcome.
func makesError(f *draft.Draft, call *ast.CallExpr) bool {
	name := calleeName(call)
	return f.Info.Types[call.Fun].IsType() || name == "Errorf" || name == "Unwrap" || f.PackageOf(call.Fun) == "errors"
}

func isGeneric(t types.Type) bool {
	signature, ok := t.(*types.Signature)
	return ok && signature.TypeParams() != nil
}

// fits reports whether a variable can hold a constant without overflowing or becoming zero.
func fits(c types.TypeAndValue) bool {
	switch c.Type {
	case types.Typ[types.UntypedInt]:
		n, exact := constant.Int64Val(c.Value)
		return exact && int64(int(n)) == n
	case types.Typ[types.UntypedRune]:
		n, exact := constant.Int64Val(c.Value)
		return exact && int64(rune(n)) == n
	case types.Typ[types.UntypedFloat], types.Typ[types.UntypedComplex]:
		for _, part := range []constant.Value{constant.Real(c.Value), constant.Imag(c.Value)} {
			if x, _ := constant.Float64Val(part); math.IsInf(x, 0) || x == 0 && constant.Sign(part) != 0 {
				return false
			}
		}
	}
	return true
}

func constantText(c constant.Value) string {
	if c.Kind() == constant.Int {
		return c.ExactString()
	}
	return c.String()
}
