package session

import (
	"context"
	"os"
	"testing"
)

func TestBuildOnlyRemembersAndRunsNothing(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	for _, source := range []string{
		"!touch shell\nfunc seven() int { return 7 }\n%%\nos.WriteFile(\"program\", nil, 0o644)",
		"%%writefile written\ntext",
		"%capture captured\nfunc seven() int { return 8 }\nx := 1",
	} {
		if err := b.Execute(t.Context(), Request{Source: source, BuildOnly: true}, b); err != nil {
			t.Fatal(err)
		}
	}
	if files, _ := os.ReadDir(b.settings.Dir); len(files) > 0 {
		t.Errorf("the cells have made %v", files)
	}
	b.prints("%%\nfmt.Print(seven())", "7")
	b.fails("x", "undefined: x")
}

func TestAnOutdatedRunForgetsNoVar(t *testing.T) {
	t.Parallel()
	b := newBook(t)
	b.must("func slow() int { fmt.Print(\"begun \"); for os.Getenv(\"HANG\") != \"\" { time.Sleep(time.Hour) }; return 7 }\nvar n = slow()\n%%\n")
	ctx, cancel := context.WithCancelCause(t.Context())
	b.printed = func() { cancel(ErrOutdated) }
	if b.Execute(ctx, Request{Source: "%%\nfmt.Print(n)", Env: []string{"HANG=1"}}, b) == nil {
		t.Error("the run has ended well")
	}
	b.prints("%%\nfmt.Print(n)", "begun 7")
}
