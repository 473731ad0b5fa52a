package cell

import "testing"

func TestFormat(t *testing.T) {
	for _, c := range [][2]string{
		{"%fmt\nx:=1+ 2", "x := 1 + 2"},
		{"%fmt\n// f doubles.\nfunc f(n int)int{\nreturn n*2}\n\n\n  y:=f( 2 ) // four\nimport (\"os\"\n\"fmt\")",
			"// f doubles.\nfunc f(n int) int {\n\treturn n * 2\n}\n\ny := f(2) // four\nimport (\n\t\"fmt\"\n\t\"os\"\n)"},
		{"!echo  a \\\n  b\n%fmt\nvar a=1\n\n%% -n  3\n    for i:=0;i<a;i++{\nvar s=`\n%x  y`\n}", "!echo  a \\\n  b\nvar a = 1\n\n%% -n  3\nfor i := 0; i < a; i++ {\n\tvar s = `\n%x  y`\n}"},
		{"func f() {\nx:=1\n%env A  b\n_=x}\n%fmt", "func f() {\n\tx := 1\n%env A  b\n\t_ = x\n}"},
		{"%fmt\na,b:=1,2\na, b\n", "a, b := 1, 2\na, b"},
		{"%fmt\n%%\n", "%%"},
		{"%fmt", ""},
	} {
		if got := Format(NewSource(c[0])); got != c[1] {
			t.Errorf("%s\ngave\n%s\nwant\n%s", c[0], got, c[1])
		}
	}
}

// Formatting loses no part of a cell.
func FuzzFormat(f *testing.F) {
	f.Add("import \"os\"\n!ls\nvar a=1;a++\nfunc f(){}\n%%\nf()")
	f.Add("x := 1 // one\n/* two */ x, x\n")
	f.Fuzz(func(t *testing.T, text string) {
		before, err := Parse(NewSource(text))
		if err != nil || commandMark.MatchString(text) {
			return
		}
		formatted := Format(before.Source)
		after, err := Parse(NewSource(formatted))
		if err != nil || len(after.Decls) != len(before.Decls) || (after.Body == nil) != (before.Body == nil) {
			t.Fatalf("%q became %q (%v)", text, formatted, err)
		}
	})
}
