package rig

import (
	"slices"
	"strings"
	"testing"
)

func TestMain(m *testing.M) { Main(m) }

func TestPageRecordsRequestsAndExceptions(t *testing.T) {
	page := OpenHTML(t, `<img src="`+noCDN+`/a.png"><img src="data:,"><script>throw new Error("oops")</script>`)
	Eventually(t, "both events", func() bool { return len(page.Requests()) > 0 && len(page.Exceptions()) > 0 })
	if got := page.Requests(); !slices.Equal(got, []string{noCDN + "/a.png"}) {
		t.Errorf("Requests = %q", got)
	}
	if got := page.Exceptions(); !strings.Contains(got[0], "oops") {
		t.Errorf("Exceptions = %q", got)
	}
}

func TestOutside(t *testing.T) {
	page := &Page{requests: []string{"http://127.0.0.1:8888/api", "file:///a.png", "https://cdn.invalid/a.js"}}
	if got := page.Outside(); !slices.Equal(got, []string{"https://cdn.invalid/a.js"}) {
		t.Errorf("Outside = %q", got)
	}
}
