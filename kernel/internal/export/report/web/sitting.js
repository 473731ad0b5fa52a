// The reader's work outlasts a sitting: the next one opens where this one ended, unless all is forgotten.

import { keepAnswers } from "../../../../../charts/internal/page/web/answers.js";
import { work } from "../../../../../charts/internal/page/web/store.js";
import { main, nameOf, reportBarButton } from "./page.js";

const blocks = () => [.../** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll(".report-block"))].filter(nameOf);

const hasWork = () => work.names().some((name) => name !== "place");

/** Notes the first cell in the window, and how far its top has scrolled out. */
function notePlace() {
  const block = blocks().reverse().find((block) => block.offsetHeight > 0 && block.getBoundingClientRect().top <= 0);
  work.set("place", block && hasWork() ? { cell: nameOf(block), scrolled: -Math.round(block.getBoundingClientRect().top) } : undefined);
}

/** A link leads where it says, and a browser keeps its own place over a reload. */
function returnToPlace() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const place = work.get("place");
  const block = place && blocks().find((block) => nameOf(block) === place.cell);
  if (!block || location.hash || arrival?.type !== "navigate") return;
  // Figures and formulas change the page's height as they are drawn, so the place is held until the reader stirs.
  const sizes = new ResizeObserver(() => scrollBy(0, block.getBoundingClientRect().top + place.scrolled));
  sizes.observe(main);
  for (const type of ["wheel", "pointerdown", "keydown", "focusin", "hashchange", "beforeprint"]) addEventListener(type, () => sizes.disconnect(), true);
}

if (work.edition !== "key") {
  const question = "Forget all that was entered on this page, on this computer? That cannot be undone.";
  const forget = reportBarButton("forget", "Forget my answers", () => confirm(question) && work.forget());
  work.follow(() => (forget.hidden = !hasWork()));
  keepAnswers();
  returnToPlace();
  document.addEventListener("visibilitychange", () => document.hidden && notePlace());
  document.addEventListener("takeaway-answer", ({ detail }) => detail.recalled || notePlace());
}
