// The line at the foot of the window: what is loading, running, out of date or wrong.

import { make } from "../../../../../charts/internal/page/web/dom.js";
import { button } from "./button.js";
import { messageOf } from "./channel.js";

/** @param {{runOutdated(): void, stop(): void}} on */
export function newNotice(on) {
  const text = make("span", { role: "status" });
  const progress = make("progress", { value: 0, ariaLabel: "Loading Go" });
  const again = button("", "run", on.runOutdated);
  const stop = button("Stop", "run", on.stop);
  const close = button("Close", "quiet", () => update({ problem: "" }));
  const root = make("div", { className: "live-notice", hidden: true }, text, progress, again, stop, close);
  document.body.append(root);

  const state = { loading: false, running: 0, outdated: 0, problem: "" };
  let toldUnkept = false;

  /** @param {Partial<typeof state>} change */
  function update(change) {
    const { loading, running, outdated, problem } = Object.assign(state, change);
    let says = "";
    if (problem) says = problem;
    else if (loading) says = "Loading Go";
    else if (running) says = `Running cell ${running}`;
    else if (outdated) says = outdated === 1 ? "1 output is out of date." : `${outdated} outputs are out of date.`;
    if (text.textContent !== says) text.textContent = says;
    root.hidden = !says;
    close.hidden = !problem;
    progress.hidden = Boolean(problem) || !loading;
    stop.hidden = Boolean(problem) || loading || !running;
    again.hidden = Boolean(problem || loading || running) || !outdated;
    again.textContent = outdated === 1 ? "Run it again" : "Run them again";
  }

  return {
    show: update,
    /** @param {unknown} cause nothing, to take the last one away */
    problem: (cause) => update({ problem: messageOf(cause) }),
    /** @param {number} fraction */
    loading: (fraction) => void (progress.value = fraction),
    unkept() {
      if (!toldUnkept) update({ problem: "This browser will not keep your edits when you leave the page. Use “Download notebook” to keep them." });
      toldUnkept = true;
    },
  };
}
