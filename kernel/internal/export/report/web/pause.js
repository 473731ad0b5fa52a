// Holds back what follows a cell tagged "pause", until its boxes are answered or the reader goes on.
// It is the style sheet that hides, and only on a screen, so paper and a page without scripts show all.

import { make } from "../../../../../charts/internal/page/web/dom.js";
import { work } from "../../../../../charts/internal/page/web/store.js";
import { main, nameOf, reportBarButton, reportButton } from "./page.js";

/**
 * Lists the elements after one, up to the end of the text, without their descendants.
 * @param {Element} start
 */
function after(start) {
  const found = [];
  for (let at = start; at !== main; at = at.parentElement ?? main) {
    for (let next = at.nextElementSibling; next; next = next.nextElementSibling) found.push(next);
  }
  return found;
}

const pauses = [.../** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll('.report-block[data-tags~="pause"]'))].filter(
  (pause) => after(pause).length > 0,
);

/** @param {HTMLElement} pause */
const itemOf = (pause) => "pause " + nameOf(pause);

/** @param {HTMLElement} pause */
const boxesOf = (pause) => [...pause.querySelectorAll('.takeaway:is([data-box], [data-kind="answer"])')];

/** @param {string} hash */
function targetOf(hash) {
  try {
    return document.getElementById(decodeURIComponent(hash.slice(1)));
  } catch {
    return document.getElementById(hash.slice(1)); // it has a bare %
  }
}

/** @type {HTMLElement | undefined} the first pause that has not been passed */
let current;
let linked = false; // a link has led past it, which opens all for this visit only

/** @param {string} name of what the reader has opened */
function pass(name) {
  const next = current && /** @type {HTMLElement} */ (after(current)[0]);
  const hadFocus = gate.contains(document.activeElement);
  work.set(name, "passed");
  if (next && hadFocus) {
    next.tabIndex = -1; // the button is gone, and the keyboard goes on from here
    next.focus({ preventScroll: true });
  }
}

const note = make("span", {});
const gate = make("div", { className: "report-gate" },
  note,
  reportButton("go-on", "Go on", () => current && pass(itemOf(current))),
  reportButton("open-all", "Open everything", () => pass("pauses")),
);
const openAll = reportBarButton("open-all", "Open everything", () => pass("pauses"));

function hold() {
  current = linked || work.get("pauses") ? undefined : pauses.find((pause) => !work.get(itemOf(pause)));
  for (const held of main.querySelectorAll(".report-held")) held.classList.remove("report-held");
  openAll.hidden = !current;
  gate.remove();
  if (current) {
    note.textContent = boxesOf(current).length > 0 ? "The rest opens when you have answered." : "Think before you go on.";
    current.append(gate);
    for (const later of after(current)) later.classList.add("report-held");
  }
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll(".report-contents li > a"))) {
    link.parentElement?.toggleAttribute("hidden", Boolean(targetOf(link.hash)?.closest(".report-held")));
  }
}

/** @param {string} hash */
function openFor(hash) {
  const target = targetOf(hash);
  if (!target?.closest(".report-held")) return;
  linked = true;
  hold();
  target.scrollIntoView();
}

// Every box shows its verdict in this attribute, also one saved by an older takeaway. A worksheet's can only record.
const verdicts = new MutationObserver(() => {
  for (const pause of pauses) {
    const boxes = boxesOf(pause);
    const answered = boxes.length > 0 && boxes.every((box) => ["right", "recorded"].includes(box.getAttribute("data-verdict") ?? ""));
    if (answered && !work.get(itemOf(pause))) pass(itemOf(pause));
  }
});
verdicts.observe(main, { subtree: true, attributeFilter: ["data-verdict"] });

work.follow((name) => (name === undefined || name.startsWith("pause")) && hold());
openFor(location.hash);
addEventListener("hashchange", () => openFor(location.hash));
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a") : null;
  if (link?.href === location.href) openFor(link.hash); // which sends no hashchange
});
