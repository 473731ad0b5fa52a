package report

import (
	"regexp"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
)

// prosePolicy removes from prose whatever could run a script or restyle the page. It follows what
// JupyterLab lets through in a Markdown cell, so that a report shows what the author saw.
var prosePolicy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowNoAttrs().OnElements(strings.Fields(`a abbr acronym address article aside audio b bdi bdo big blockquote br
		caption center cite code col colgroup dd del details dfn div dl dt em fieldset figcaption figure font footer
		h1 h2 h3 h4 h5 h6 header hr i img ins kbd label legend li mark meter nav nobr ol p pre progress q rp rt ruby
		s samp section small source span strike strong sub summary sup table tbody td tfoot th thead time tr tt
		u ul var video wbr`)...)
	p.AllowElementsContent("frame", "frameset", "object", "title") // in prose, these are more often a word in angle brackets
	p.AllowAttrs(strings.Fields(`align alt bgcolor border cellpadding cellspacing checked class color colspan
		controls datetime dir disabled face headers height hidden id lang loop max min muted name open
		reversed rowspan scope size span src start title type valign value width`)...).Globally()
	p.AllowElements("input") // as in a list of tasks

	// Not AllowURLSchemes, which would also refuse a file's name for a space in it.
	p.AllowAttrs("href").Matching(regexp.MustCompile(`^\s*(?i:https?|ftp|mailto|tel):|^[^:]*(?:[/?#]|$)`)).OnElements("a")

	properties := strings.Fields(`align-items background background-color border border-collapse border-color border-radius border-spacing
		border-style border-width box-shadow box-sizing clear color column-count column-gap columns direction display flex flex-direction
		flex-wrap float font font-family font-size font-style font-variant font-weight gap grid-template-columns height justify-content
		letter-spacing line-height list-style list-style-type margin max-height max-width min-height min-width opacity overflow overflow-x
		overflow-y padding text-align text-decoration text-indent text-shadow text-transform vertical-align visibility white-space width
		break-after break-before break-inside page-break-after page-break-before page-break-inside`)
	for _, side := range []string{"top", "right", "bottom", "left"} {
		properties = append(properties, "margin-"+side, "padding-"+side, "border-"+side, "border-"+side+"-color", "border-"+side+"-style", "border-"+side+"-width")
	}
	fetches := regexp.MustCompile(`(?i)url\s*\(|image-set`)
	p.AllowStyles(properties...).MatchingHandler(func(value string) bool { return !fetches.MatchString(value) }).Globally()
	return p
})
