// Marks what scrolls sideways with the sides on which it has more, since a phone shows no scroll bar.

import { main } from "./page.js";

const scrollers = ".report-scroll, .report-display, .report-long, .report-output, pre, .takeaway-scroll";

/** @param {Element} box */
function sides(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  if (hidden < 2 || getComputedStyle(box).overflowX === "visible") return "";
  return `${box.scrollLeft > 1 ? "left" : ""} ${box.scrollLeft < hidden - 1 ? "right" : ""}`.trim();
}

/** @param {Element[]} boxes */
function mark(boxes) {
  for (const [i, more] of boxes.map(sides).entries()) {
    if (more) boxes[i].setAttribute("data-more", more);
    else boxes[i].removeAttribute("data-more");
  }
}

// Whatever is drawn, typeset or unfolded changes the page's height.
new ResizeObserver(() => mark([...main.querySelectorAll(scrollers)])).observe(main);
main.addEventListener("scroll", ({ target }) => target instanceof Element && target.matches(scrollers) && mark([target]), true);
