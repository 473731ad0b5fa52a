// Opens the table of contents where it has a margin to stand in, and marks the section being read.

/** @param {HTMLDetailsElement} box */
function startContents(box) {
  const links = [...box.querySelectorAll("a")];
  const wide = matchMedia("screen and (min-width: 78rem)"); // as in page.css

  const fit = () => (box.open = wide.matches);
  fit();
  wide.addEventListener("change", fit);

  function markCurrent() {
    const passed = links.filter((link) => {
      const heading = document.getElementById(decodeURIComponent(link.hash.slice(1)));
      return heading !== null && heading.offsetParent !== null && heading.getBoundingClientRect().top < innerHeight / 3;
    });
    for (const link of links) link.ariaCurrent = link === passed.at(-1) ? "location" : null;
  }
  addEventListener("scroll", markCurrent, { passive: true });
}

const contents = document.querySelector(".report-contents details");
if (contents instanceof HTMLDetailsElement) startContents(contents);
