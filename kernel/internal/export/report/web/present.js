// Shows the report a step at a time, for a projector. The cells stay where they are, so boards and boxes stay live.
//
// Slides and fragments follow Jupyter's slideshow metadata. Without it each heading starts a slide.
// Whatever does not fit is reached by the same key, a screen at a time.

import { make } from "../../../../../charts/internal/page/web/dom.js";
import { fitHeights, fitWidths, unfitWidths } from "./fit.js";
import { main, reportBarButton, reportButton } from "./page.js";

const page = document.documentElement;

/** The screen is enlarged until it is about this many pixels wide or high. */
const [stageWidth, stageHeight] = [1040, 680];
/** What is kept free above a part that is brought to the top, and where the text fades out if more follows, as in present.css. */
const [headroom, fade] = [12, 24];
/** A table that would have to be smaller than this is set in bands. */
const smallestTable = 0.7;

/**
 * A slide is a list of steps, and a step a list of parts: paragraphs, code, outputs and the like.
 * @type {Element[][][]}
 */
let slides = [];
/** @type {Element[]} those of every slide, and those that no slide shows */
let parts = [];
let [slide, step] = [0, 0];
let scale = 1;

/** The cells of a solution, which only a click unfolds, are one part. A collapsed section is opened for the lecture. */
const solution = '.report-section:not(:has(> .report-block:not([data-tags~="solution"])))';
const holders = `:is(.report-block, .report-section):not(${solution}, ${solution} *)`;

/** The height of the tallest thing that can be seen whole. */
const room = () => main.clientHeight - headroom - fade;

/**
 * @param {Element} element
 * @returns {Element[]}
 */
function partsOf(element) {
  const holdsParts = element === main || element.matches(`${holders}, .report-prose, .report-cell`);
  return holdsParts ? [...element.children].flatMap(partsOf) : element.matches(".report-gate") ? [] : [element];
}

/** Fits the parts to the screen and sorts them into slides. In a live report, cells get new outputs at any time. */
function divide() {
  fitWidths(smallestTable);
  fitHeights(room());
  const byMetadata = main.querySelector('[data-slide="slide"], [data-slide="subslide"]') !== null;
  parts = partsOf(main);
  slides = [];
  let lastBlock;
  for (const part of parts) {
    const block = part.closest(".report-block");
    const type = block?.getAttribute("data-slide") ?? "";
    if (type === "skip" || type === "notes" || part.matches(".report-aside")) continue;
    const begins = block !== lastBlock;
    const onlyHeadings = slides.at(-1)?.flat().every(isHeading);
    if (slides.length === 0 || (byMetadata ? begins && type.endsWith("slide") : isHeading(part) && !onlyHeadings)) slides.push([[]]);
    else if (begins && type === "fragment") slides.at(-1)?.push([]);
    slides.at(-1)?.at(-1)?.push(part);
    lastBlock = block;
  }
}

/** @param {Element} part */
const isHeading = (part) => part.matches("h1, h2, h3, h4, h5, h6, .report-section > summary");

/** @param {Element} part */
const isHeld = (part) => part.closest(".report-held") !== null;

const shownParts = () => slides[slide].slice(0, step + 1).flat().filter((part) => !isHeld(part));

/**
 * Where a part's top and bottom stand in the text, in the pixels that it scrolls by.
 * @param {Element} part
 */
function edges(part) {
  const { top, bottom } = part.getBoundingClientRect();
  return { top: top / scale + main.scrollTop, bottom: bottom / scale + main.scrollTop };
}

/** The pause's button, if it is on the slide. */
const goOn = () => [.../** @type {NodeListOf<HTMLElement>} */ (main.querySelectorAll('.report-block:not(.report-offstage) [data-action="go-on"]'))].find((button) => button.offsetParent);

/**
 * Takes what is taller than the screen apart into its paragraphs, items or rows.
 * @param {Element} part
 * @returns {Element[]}
 */
function piecesOf(part) {
  const { top, bottom } = edges(part);
  const divisible = bottom - top > room() && part.matches("div:not(.takeaway), details, blockquote, ul, ol, dl, li:has(> p), table, tbody");
  return divisible && part.children.length > 0 ? [...part.children].flatMap(piecesOf) : bottom > top ? [part] : [];
}

/** The first piece of the slide that is cut off or faded, unless the slide's end is on the screen. */
function firstCutOff() {
  const pieces = [...shownParts(), goOn() ?? []].flat().flatMap(piecesOf);
  /** @param {number} line */
  const firstBelow = (line) => pieces.find((piece) => edges(piece).bottom > main.scrollTop + line);
  return firstBelow(main.clientHeight) && firstBelow(main.clientHeight - fade);
}

/**
 * @param {number} toSlide
 * @param {number} toStep
 */
function show(toSlide, toStep) {
  if (toSlide !== slide) main.scrollTop = 0;
  [slide, step] = [toSlide, toStep];
  const shown = new Set(slides[slide].slice(0, step + 1).flat());
  for (const part of parts) part.classList.toggle("report-offstage", !shown.has(part));
  for (const holder of main.querySelectorAll(holders)) {
    holder.classList.toggle("report-offstage", !partsOf(holder).some((part) => shown.has(part)));
  }
  for (const part of shown) part.parentElement?.closest(".report-section")?.setAttribute("open", "");
  showPlace();
}

function showPlace() {
  place.textContent = `${slide + 1} / ${slides.length}`;
  controls.toggleAttribute("data-more", Boolean(firstCutOff()));
}

/** Brings the first piece that is cut off to the top, or goes a screen further into one that cannot be seen whole. */
function scrollOn() {
  const piece = firstCutOff();
  if (!piece) return false;
  const { top, bottom } = edges(piece);
  const before = main.scrollTop;
  const distance = top - headroom - before;
  main.scrollTop += distance > (bottom - top < main.clientHeight - headroom ? 1 : room() / 4) ? distance : room() * 0.8;
  return main.scrollTop > before;
}

/**
 * Scrolls to what has just been added to the slide, unless it begins on the screen. Reports whether anything was added.
 * @param {Element[]} before the parts that were shown until now
 */
function showAdded(before) {
  const [first] = shownParts().filter((part) => !before.includes(part)).flatMap(piecesOf);
  if (first && first === firstCutOff()) scrollOn();
  return Boolean(first);
}

function next() {
  divide();
  if (scrollOn()) return;
  const following = slides[slide][step + 1] ?? slides[slide + 1]?.[0];
  const before = shownParts();
  if (goOn() || (following && isHeld(following[0]))) {
    /** @type {HTMLElement | null} */ (main.querySelector('[data-action="go-on"]'))?.click();
    if (showAdded(before)) return;
  }
  if (!following || isHeld(following[0])) return;
  if (step + 1 < slides[slide].length) {
    show(slide, step + 1);
    showAdded(before);
  } else show(slide + 1, 0);
}

function previous() {
  divide();
  if (step > 0 && edges(slides[slide][step][0]).top >= main.scrollTop) show(slide, step - 1);
  else if (main.scrollTop > 0) main.scrollTop -= room() * 0.8;
  else if (slide > 0) {
    show(slide - 1, slides[slide - 1].length - 1);
    main.scrollTop = main.scrollHeight;
  }
}

function enlarge() {
  scale = Math.max(1, Math.min(innerWidth / stageWidth, innerHeight / stageHeight));
  page.style.setProperty("--scale", String(scale));
  unfitWidths();
  divide();
}

const presenting = () => page.classList.contains("report-presenting");

/** The slide that the page's address points into, or -1. */
function linkedSlide() {
  const target = document.querySelector(":target");
  return slides.findIndex((steps) => steps.flat().some((part) => part.contains(target) || target?.contains(part)));
}

function start() {
  page.classList.add("report-presenting");
  enlarge();
  if (slides.length === 0) return stop();
  const first = slide || Math.max(0, linkedSlide());
  show(isHeld(slides[first][0][0]) ? 0 : first, 0);
  main.tabIndex = -1;
  main.focus();
}

function stop() {
  page.classList.remove("report-presenting");
  unfitWidths();
  for (const part of main.querySelectorAll(".report-offstage")) part.classList.remove("report-offstage");
  if (document.fullscreenElement) document.exitFullscreen();
  present.focus({ preventScroll: true });
  if (slide > 0) slides[slide]?.[0][0].scrollIntoView();
}

const present = reportBarButton("present", "Present", start);
const place = make("span", { role: "status" });
const fullScreen = reportButton("full-screen", "Full screen", () => (document.fullscreenElement ? document.exitFullscreen() : page.requestFullscreen()));
const controls = make("nav", { className: "report-controls", ariaLabel: "Slides" },
  reportButton("leave", "Leave", stop),
  document.fullscreenEnabled ? fullScreen : "",
  make("strong", {}, "To go on from here, press Esc and then →"),
  place,
  Object.assign(reportButton("previous", "←", previous), { ariaLabel: "Previous" }),
  Object.assign(reportButton("next", "→", next), { ariaLabel: "Next" }),
);
document.body.append(controls);

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  ArrowRight: next, ArrowDown: next, PageDown: next, " ": next,
  ArrowLeft: previous, ArrowUp: previous, PageUp: previous,
  Home: () => (show(0, 0), main.scrollTo(0, 0)),
  End: () => show([...slides.keys()].filter((i) => !isHeld(slides[i][0][0])).at(-1) ?? 0, 0),
  Escape: stop,
};

// A figure or a text box keeps its keys, but for those that a presenter's clicker sends, and → once it is finished.
// Escape steps out of it, as the controls say meanwhile.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!presenting() || !keys[key] || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  const inside = target.closest(".takeaway, input, textarea, select, [contenteditable]");
  const leaves = /^(Page|Escape)/.test(key) || (key === "ArrowRight" && target.closest("[data-finished]"));
  if ((inside && !leaves) || (key === " " && target.closest("button, summary"))) return;
  event.preventDefault();
  if (inside) main.focus({ preventScroll: true });
  if (!inside || key !== "Escape") keys[key]();
});

addEventListener("hashchange", () => {
  const to = linkedSlide();
  if (!presenting()) slide = 0; // so that the next presentation starts there
  else if (to >= 0) show(to, slides[to].length - 1);
});
addEventListener("resize", () => presenting() && (enlarge(), show(slide, step)));
main.addEventListener("scroll", () => presenting() && showPlace(), { passive: true });
// A figure changes its height as it is drawn or answered, and a pause opens.
const sizes = new ResizeObserver(() => requestAnimationFrame(() => presenting() && (divide(), show(slide, step))));
for (const block of main.querySelectorAll(".report-block")) sizes.observe(block);
