package lessontest

import (
	"testing"

	"github.com/takeaway/takeaway/notebooks/internal/rig"
)

func TestLab(t *testing.T) {
	t.Parallel()
	rig.NeedBrowser(t)
	eachLesson(t, func(t *testing.T, l lesson) {
		n := rig.StartLab(t).Open(t, l.file()) // one each, since the rig limits how long a command may run
		n.RunAll()
		l.checkText(t, n.Outputs())
		l.answerBoxes(t, n.Page)
		l.checkFigures(t, n.Page)
		l.interact(t, n.Page)
		if outside := n.Outside(); len(outside) > 0 {
			t.Errorf("the page asked for %q", outside)
		}
		if l.name != "01-wythoff" {
			return // what follows is the same for every lesson
		}

		n.Do("docmanager:save")
		n.Reload()
		l.checkFigures(t, n.Page)

		// The first board and the first chart are the outputs that would load anything that the others share.
		before := n.Count(".takeaway")
		n.MustEval(`() => {
			const cells = jupyterapp.shell.currentWidget.content.widgets;
			for (const kind of ["board", "plot"]) {
				cells.find(cell => cell.node.querySelector("[data-kind=" + kind + "]")).model.clearExecution();
			}
		}`)
		n.Until(`n => document.querySelectorAll(".takeaway").length === n`, before-2)
		n.Do("docmanager:save")
		n.Reload()
		l.checkFigures(t, n.Page)
	})
}
