// Shows the report a step at a time, for a projector. The cells stay where they are, so boards and boxes stay live.
//
// Slides and fragments follow Jupyter's slideshow metadata. Without it each heading starts a slide.
// Whatever does not fit is reached by the same key, a screen at a time.

import { reportBarButton, reportButton } from "./button.js";

(() => {
  const main = /** @type {HTMLElement} */ (document.querySelector(".report-main"));
  const page = document.documentElement;

  /** The screen is enlarged until it is about this many pixels wide or high. */
  const [stageWidth, stageHeight] = [1040, 680];

  /**
   * A slide is a list of steps, and a step a list of parts: paragraphs, code, outputs and the like.
   * @type {Element[][][]}
   */
  let slides = [];
  /** @type {Element[]} those of every slide, and those that no slide shows */
  let parts = [];
  let [slide, step] = [0, 0];
  let scale = 1;

  /**
   * @param {Element} element
   * @returns {Element[]}
   */
  function partsOf(element) {
    const holdsParts = element === main || element.matches(".report-block, .report-prose, .report-cell, .report-section");
    return holdsParts ? [...element.children].flatMap(partsOf) : element.matches(".report-gate") ? [] : [element];
  }

  function divide() {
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
  const goOn = () => /** @type {HTMLElement | null} */ (main.querySelector('.report-block:not(.report-offstage) [data-action="go-on"]'));

  /** The first thing on the slide that ends below the screen by more than a frame's padding. */
  const firstCutOff = () => [...shownParts(), goOn()].find((part) => part && edges(part).bottom > main.scrollTop + main.clientHeight + 12);

  /**
   * @param {number} toSlide
   * @param {number} toStep
   */
  function show(toSlide, toStep) {
    if (toSlide !== slide) main.scrollTop = 0;
    [slide, step] = [toSlide, toStep];
    const shown = new Set(slides[slide].slice(0, step + 1).flat());
    for (const part of parts) part.classList.toggle("report-offstage", !shown.has(part));
    for (const holder of main.querySelectorAll(".report-block, .report-section")) {
      holder.classList.toggle("report-offstage", !partsOf(holder).some((part) => shown.has(part)));
    }
    for (const part of shown) part.closest(".report-section")?.setAttribute("open", "");
    showPlace();
  }

  function showPlace() {
    place.textContent = `${slide + 1} / ${slides.length}`;
    controls.toggleAttribute("data-more", Boolean(firstCutOff()));
  }

  /** Brings the first part that is cut off to the top, or goes a screen further into it, but not past the slide's end. */
  function scrollOn() {
    const part = firstCutOff();
    if (!part) return false;
    const before = main.scrollTop;
    const top = edges(part).top - 12;
    main.scrollTop = top > before + main.clientHeight / 4 ? top : before + main.clientHeight * 0.8;
    return main.scrollTop > before;
  }

  function next() {
    divide(); // in a live report, cells get new outputs
    if (scrollOn()) return;
    const following = slides[slide][step + 1] ?? slides[slide + 1]?.[0];
    const wasShown = shownParts().length;
    if (goOn() || (following && isHeld(following[0]))) {
      /** @type {HTMLElement | null} */ (main.querySelector('[data-action="go-on"]'))?.click();
      if (shownParts().length > wasShown) return void scrollOn();
    }
    if (!following || isHeld(following[0])) return;
    if (step + 1 < slides[slide].length) {
      show(slide, step + 1);
      scrollOn();
    } else show(slide + 1, 0);
  }

  function previous() {
    divide();
    if (step > 0 && edges(slides[slide][step][0]).top >= main.scrollTop) show(slide, step - 1);
    else if (main.scrollTop > 0) main.scrollTop -= main.clientHeight * 0.8;
    else if (slide > 0) {
      show(slide - 1, slides[slide - 1].length - 1);
      main.scrollTop = main.scrollHeight;
    }
  }

  function fit() {
    scale = Math.max(1, Math.min(innerWidth / stageWidth, innerHeight / stageHeight));
    page.style.setProperty("--scale", String(scale));
  }

  const presenting = () => page.classList.contains("report-presenting");

  /** The slide that the page's address points into, or -1. */
  function linkedSlide() {
    const target = document.querySelector(":target");
    return slides.findIndex((steps) => steps.flat().some((part) => part.contains(target) || target?.contains(part)));
  }

  function start() {
    divide();
    if (slides.length === 0) return;
    page.classList.add("report-presenting");
    fit();
    const first = slide || Math.max(0, linkedSlide());
    show(isHeld(slides[first][0][0]) ? 0 : first, 0);
    main.tabIndex = -1;
    main.focus();
  }

  function stop() {
    page.classList.remove("report-presenting");
    for (const part of main.querySelectorAll(".report-offstage")) part.classList.remove("report-offstage");
    if (document.fullscreenElement) document.exitFullscreen();
    present.focus({ preventScroll: true });
    if (slide > 0) slides[slide][0][0].scrollIntoView();
  }

  const present = reportBarButton("present", "Present", start);
  const place = Object.assign(document.createElement("span"), { role: "status" });
  const controls = Object.assign(document.createElement("nav"), { className: "report-controls", ariaLabel: "Slides" });
  const fullScreen = reportButton("full-screen", "Full screen", () => (document.fullscreenElement ? document.exitFullscreen() : page.requestFullscreen()));
  controls.append(
    reportButton("leave", "Leave", stop),
    document.fullscreenEnabled ? fullScreen : "",
    place,
    Object.assign(reportButton("previous", "←", previous), { ariaLabel: "Previous" }),
    Object.assign(reportButton("next", "→", next), { ariaLabel: "Next" }),
  );
  document.body.append(controls);

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ArrowRight: next, ArrowDown: next, PageDown: next, " ": next,
    ArrowLeft: previous, ArrowUp: previous, PageUp: previous,
    Home: () => show(0, 0),
    End: () => show([...slides.keys()].filter((i) => !isHeld(slides[i][0][0])).at(-1) ?? 0, 0),
    Escape: stop,
  };

  // A figure or a text box keeps its keys, but for those that a presenter's clicker sends. Escape steps out of it.
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!presenting() || !keys[key] || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    const inside = target.closest(".takeaway, input, textarea, select, [contenteditable]");
    if ((inside && !/^(Page|Escape)/.test(key)) || (key === " " && target.closest("button, summary"))) return;
    event.preventDefault();
    if (inside) main.focus({ preventScroll: true });
    if (!inside || key !== "Escape") keys[key]();
  });

  addEventListener("hashchange", () => {
    const to = linkedSlide();
    if (!presenting()) slide = 0; // so that the next presentation starts there
    else if (to >= 0) show(to, slides[to].length - 1);
  });
  addEventListener("resize", () => presenting() && fit());
  main.addEventListener("scroll", () => presenting() && showPlace(), { passive: true });
  // A figure changes its height as it is drawn or answered, and a pause opens.
  const sizes = new ResizeObserver(() => presenting() && showPlace());
  for (const block of main.querySelectorAll(".report-block")) sizes.observe(block);
})();
