// The key's page: it shows every box's answer, takes the class's files, and lays out their marks.

import { download, make, plural } from "../../../../../charts/internal/page/web/dom.js";
import { work } from "../../../../../charts/internal/page/web/store.js";
import { reportButton } from "../../report/web/page.js";
import { marksAsCSV } from "./csv.js";
import { handMarking } from "./hand.js";
import { markAll } from "./marks.js";
import { Pile } from "./pile.js";
import { fileStem, find, pickFiles, sheet } from "./sheet.js";
import { clip, commonMistakes, legend, marksTable } from "./tables.js";

const systemFile = /\/(\.[^/]*|desktop\.ini|Thumbs\.db)$/;

/** @param {import("./pile.js").Remark} remark */
function remarkItem({ file, text, counts, choices = {} }) {
  const buttons = Object.entries(choices).flatMap(([label, choose]) => [" ", reportButton("choose", label, choose)]);
  return make("li", { className: counts ? "course-counts" : "" }, make("bdi", {}, file), " ", clip(text, 500), ...buttons);
}

function startMarking() {
  const pile = new Pile();
  const hand = handMarking(() => (find(".course-marks-unkept").hidden = false));

  function show() {
    const { students, remarks } = pile.sort();
    const results = markAll(students);
    const refused = remarks.filter(({ counts }) => !counts).length;
    const waiting = results.students.flatMap(({ marks }) => marks).filter(({ waits }) => waits).length;
    find(".course-summary").hidden = remarks.length === 0 && students.length === 0 && work.names("mark ").length === 0;
    find(".course-download").hidden = find(".course-results").hidden = students.length === 0;
    find(".course-papers-unkept").hidden = pile.kept;
    find(".course-status").textContent = `${plural(students.length, "file")} marked` + (refused ? `, ${refused} not marked.` : ".");
    find(".course-waiting").textContent = waiting ? `${plural(waiting, "answer")} to mark by hand.` : "";
    find(".course-remarks").replaceChildren(...remarks.map(remarkItem));
    find(".course-results .report-scroll").replaceChildren(marksTable(results, hand.pick));
    find(".course-common").replaceChildren(...commonMistakes(results));
    hand.show(results);
  }

  let due = false;
  /** Shows a burst of changes once. */
  function showSoon() {
    if (!due) queueMicrotask(() => ((due = false), show()));
    due = true;
  }

  /** @param {File[]} files */
  async function take(files) {
    await pile.add(files.filter((file) => !systemFile.test(file.webkitRelativePath)));
    showSoon();
    find(".course-marking").scrollIntoView();
  }

  pickFiles(".course-files", /** @type {HTMLInputElement} */ (find(".course-drop input")), take);
  pickFiles(".course-folder", make("input", { type: "file", webkitdirectory: true }), take);
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // Chromium does not let a page on disk look into a folder that is dropped.
    const folders = [...event.dataTransfer.items].flatMap((item) => (item.webkitGetAsEntry()?.isDirectory ? [item.getAsFile()?.name ?? ""] : []));
    for (const folder of folders) pile.refuse(folder, "is a folder. Open it with “Choose a folder”.");
    take([...event.dataTransfer.files].filter((file) => !folders.includes(file.name)));
  });
  find(".course-download").addEventListener("click", () => {
    download(fileStem(sheet.name + " marks") + ".csv", "text/csv;charset=utf-8", marksAsCSV(markAll(pile.sort().students)));
  });
  find(".course-clear").addEventListener("click", () => confirm("Clear the files, your marks and all else that you entered here? That cannot be undone.") && work.forget());
  find(".course-legend").prepend(legend);
  document.addEventListener("takeaway-ready", showSoon); // a box with packed data may be later than the files
  work.follow(showSoon);
}

document.addEventListener("takeaway-ready", (event) => /** @type {BoxRoot} */ (event.target).box?.reveal());
for (const root of /** @type {NodeListOf<BoxRoot>} */ (document.querySelectorAll(".takeaway[data-box]"))) root.box?.reveal();
if (sheet.questions.length > 0) startMarking();
else find(".course-drop").hidden = true;
