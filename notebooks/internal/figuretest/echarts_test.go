package figuretest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	echarts "github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/components"
	"github.com/go-echarts/go-echarts/v2/event"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-rod/rod/lib/input"

	"github.com/takeaway/takeaway/charts"
	"github.com/takeaway/takeaway/kernel/display"
)

var inSVG = echarts.WithInitializationOpts(opts.Initialization{Renderer: "svg"})

func TestOwnChartKeepsItsTextNumbersAndScripts(t *testing.T) {
	const title = "</script> __f__x__f__"
	line := echarts.NewLine()
	line.SetGlobalOptions(inSVG,
		echarts.WithTitleOpts(opts.Title{Title: title}),
		echarts.WithYAxisOpts(opts.YAxis{Type: "log", AxisLabel: &opts.AxisLabel{Formatter: opts.FuncOpts(`v => "1e" + Math.round(Math.log10(v))`)}}),
		echarts.WithEventListeners(event.Listener{EventName: "showtip", Handler: opts.FuncOpts(`e => { document.title = "tip " + %MY_ECHARTS%.getWidth() }`)}))
	line.SetXAxis([]string{"none", "<img id=x>", "many"}).AddSeries("H", []opts.LineData{{Value: 0}, {Value: 2043}, {Value: 202642367520564145}})
	line.AddJSFuncs(`%MY_ECHARTS%.getDom().dataset.seen = typeof echarts.init;`)

	page := show(t, charts.ECharts(line))
	wantText(t, page, "svg text", title, "1e10", "<img id=x>")
	wantText(t, page, ".takeaway-notes", "1 point of “H” (zero or negative on a log axis)")
	keys(page, ".takeaway-chart[data-seen=function]", input.ArrowRight, input.ArrowRight, input.ArrowRight)
	page.Until(`() => document.body.innerText.includes("202642367520564145") && /^tip \d+/.test(document.title)`)
}

func TestOwnChartsOfOtherKinds(t *testing.T) {
	pie := echarts.NewPie().SetGlobalOptions(inSVG).AddSeries("s", []opts.PieData{{Name: "drawn", Value: 1}, {Name: "b", Value: 2}})
	graph := echarts.NewGraph().SetGlobalOptions(inSVG).AddSeries("s", []opts.GraphNode{{Name: "drawn"}, {Name: "b"}}, []opts.GraphLink{{Source: "drawn", Target: "b"}},
		echarts.WithLabelOpts(opts.Label{Show: opts.Bool(true)}))
	tree := echarts.NewTree().SetGlobalOptions(inSVG).AddSeries("s", []opts.TreeData{{Name: "drawn", Children: []*opts.TreeData{{Name: "b"}}}})
	radar := echarts.NewRadar().SetGlobalOptions(inSVG, echarts.WithRadarComponentOpts(opts.RadarComponent{Indicator: []*opts.Indicator{{Name: "drawn"}, {Name: "b"}, {Name: "c"}}})).
		AddSeries("s", []opts.RadarData{{Value: []int{1, 2, 3}}})
	gauge := echarts.NewGauge().SetGlobalOptions(inSVG).AddSeries("s", []opts.GaugeData{{Name: "drawn", Value: 40}})
	figures := []display.Figure{charts.ECharts(pie), charts.ECharts(graph), charts.ECharts(tree), charts.ECharts(radar), charts.ECharts(gauge)}
	page := show(t, figures...)
	for i := range figures {
		page.Until(`id => document.querySelector(id + " svg").textContent.includes("drawn")`, fmt.Sprint("#f", i))
	}
}

// The script is that of go-echarts' gauge example, with a shorter wait.
func TestOwnScriptsShareOneScope(t *testing.T) {
	gauge := echarts.NewGauge().SetGlobalOptions(inSVG).AddSeries("s", []opts.GaugeData{{Name: "work", Value: 43}})
	gauge.AddJSFuncs(fmt.Sprintf(`setInterval(function () {
		option_%s.series[0].data[0].value = 77;
		goecharts_%[1]s.setOption(option_%[1]s, true);
	}, 20);`, gauge.ChartID))
	bar := ownBar()
	bar.SetGlobalOptions(inSVG, echarts.WithYAxisOpts(opts.YAxis{AxisLabel: &opts.AxisLabel{Formatter: opts.FuncOpts(`v => coins(v)`)}}))
	bar.AddJSFuncs(`function coins(v) { return v + ' coins' }`, `const greeting = 'hello'`,
		fmt.Sprintf(`document.getElementById('%s').dataset.said = greeting + option_%s.series[0].data[0].name`, bar.ChartID, gauge.ChartID))

	page := open(t, watchTimers+htmlOf(t, charts.EChartsPage(components.NewPage().AddCharts(gauge, bar))))
	drawnText(page, "77")
	wantText(t, page, "[data-said=hellowork] svg text", "Games won", "4 coins")
	page.Until(`() => timers.size > 0`)
	page.MustEval(`() => document.querySelector("#f0").remove()`)
	page.Until(`() => timers.size === 0`)
}

func TestLabelsAreWhole(t *testing.T) {
	bar := echarts.NewBar()
	bar.SetGlobalOptions(inSVG, echarts.WithAnimation(false), echarts.WithYAxisOpts(opts.YAxis{Name: "stones left on the table"}))
	bar.SetXAxis([]string{"a", "b", "c"}).AddSeries("s", []opts.BarData{{Value: 100}, {Value: 200}, {Value: 230}},
		echarts.WithMarkLineNameTypeItemOpts(opts.MarkLineNameTypeItem{Type: "average"}))
	long := strings.Repeat("a long name ", 6) + "ends"
	page := show(t, charts.ECharts(bar), charts.Plot("T", "x", "the share of all starts that are lost",
		charts.Line(long, charts.Indexed([]int{1, 2})), charts.HLine("176.67", 176.67), charts.Mark(long, 1, 2)))
	page.Resize(340, 900)
	page.MustReload()
	drawnText(page, "176.67")
	settle(page)
	page.Snap("whole-labels")
	cut := page.MustEval(`() => [...document.querySelectorAll("svg text")].filter(text => {
		const own = text.getBoundingClientRect(), room = text.closest("svg").getBoundingClientRect();
		return own.left < room.left - 1 || own.right > room.right + 1 || text.textContent.includes("...");
	}).map(text => text.textContent).join()`).Str()
	if cut != "" || strings.Count(text(page, "#f1 svg text"), "ends") != 2 {
		t.Errorf("%q are cut, of %q", cut, text(page, "svg text"))
	}
}

func TestOwnChartIsDrawnWithOrWithoutItsTheme(t *testing.T) {
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/themes/chalk.js" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, `echarts.registerTheme("chalk", {color: ["#123456"]})`) // like most hosts, with no CORS header
	}))
	defer host.Close()
	themed := func(theme string) display.Figure {
		bar := ownBar()
		bar.SetGlobalOptions(echarts.WithInitializationOpts(opts.Initialization{Theme: theme, AssetsHost: host.URL + "/", Renderer: "svg"}))
		return charts.ECharts(bar)
	}
	mapped := ownBar()
	mapped.AddCustomizedJSAssets(host.URL + "/maps/world.js")
	page := open(t, `<script>define = Object.assign(() => {}, {amd: true})</script>`+htmlOf(t, themed("chalk"), themed("absent"), charts.ECharts(mapped)))
	page.MustElement(`#f0 svg path[fill="#123456"]`)
	page.MustElementR("#f1 .takeaway-notes", "The theme “absent” could not be fetched")
	wantText(t, page, "#f1 svg text", "Games won")
	page.MustElement(`#f1 [data-takeaway-needs$="themes/absent.js"]`)
	page.MustElementR("#f2 .takeaway-problem", "maps/world.js, which could not be fetched")
	if !page.MustEval(`() => define.amd && !window.echarts`).Bool() {
		t.Error("loading a theme changed the page's globals")
	}
}
