// The line at the foot of the window: what is loading, running, out of date or wrong.

import { messageOf } from "./channel.js";
import { button, element } from "./editor.js";

/** @param {{runOutdated(): void, stop(): void}} on */
export function newNotice(on) {
  const text = element("span", "", { role: "status" });
  const progress = element("progress", "", { value: 0, ariaLabel: "Loading Go" });
  const again = button("", "live-run", on.runOutdated);
  const stop = button("Stop", "live-run", on.stop);
  const close = button("Close", "live-quiet", () => update({ problem: "" }));
  const root = element("div", "live-notice", { hidden: true }, text, progress, again, stop, close);
  document.body.append(root);

  const state = { loading: false, running: 0, outdated: 0, problem: "" };
  let toldUnsaved = false;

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
    /** @type {(running: number, outdated: number) => void} */
    show: (running, outdated) => update({ running, outdated }),
    /** @param {unknown} cause nothing, to take the last one away */
    problem: (cause) => update({ problem: messageOf(cause) }),
    /** @param {number} fraction */
    loading: (fraction) => void (progress.value = fraction),
    /** @param {Promise<unknown>} work */
    whileLoading(work) {
      update({ loading: true });
      return work.finally(() => update({ loading: false }));
    },
    unsaved() {
      if (!toldUnsaved) update({ problem: "This browser will not keep your edits when you leave the page. Use “Download notebook” to keep them." });
      toldUnsaved = true;
    },
  };
}
