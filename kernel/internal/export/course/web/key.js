// The key's page: it shows every box's answer, takes the class's files, and lays out their marks.

import { marksAsCSV } from "./csv.js";
import { Pile, wrongAnswers } from "./marks.js";
import { count, download, find, linkTo, make, sheet } from "./sheet.js";
/** @import { Mark, MarkedPaper, Refusal } from "./marks.js" */

/** @type {Record<string, [sign: string, word: string]>} */
const verdictSigns = { right: ["✓", "right"], wrong: ["✗", "wrong"], close: ["≈", "close"], unread: ["?", "not readable"], blank: ["–", "blank"] };

const shownWrongAnswers = 5; // to a question
const systemFile = /\/(\.[^/]*|desktop\.ini|Thumbs\.db)$/;

/**
 * Shortens what would swamp the page. The CSV file has it whole.
 * @param {string} text
 */
const clip = (text, most = 120) => (text.length > most ? text.slice(0, most) + "…" : text);

/** @param {MarkedPaper[]} papers */
function marksTable(papers) {
  /** @param {Mark} mark */
  const markCell = ({ verdict, text, message }) => {
    const [sign, word] = verdictSigns[verdict] ?? verdictSigns.unread;
    const cell = make("td", { title: message }, make("b", { role: "img", ariaLabel: word }, sign), " ", make("bdi", {}, clip(text)));
    cell.dataset.verdict = verdict;
    return cell;
  };
  /** @param {MarkedPaper} paper */
  const row = ({ name, file, score, marks }) => {
    const shared = papers.filter((other) => other.name === name).length > 1;
    const student = make("th", { scope: "row", title: file }, make("bdi", {}, clip(name)), shared ? make("small", {}, file) : "");
    return make("tr", {}, student, make("td", {}, `${score} / ${marks.length}`), ...marks.map(markCell));
  };
  const heads = ["Student", "Score", ...sheet.questions.map(linkTo)].map((head) => make("th", { scope: "col" }, head));
  const totals = sheet.questions.map((_, i) => `${papers.filter(({ marks }) => marks[i].verdict === "right").length} of ${papers.length}`);
  const table = make("table", { className: "course-marks" },
    make("thead", {}, make("tr", {}, ...heads)),
    make("tbody", {}, ...papers.map(row)),
    make("tfoot", {}, make("tr", {}, make("th", { scope: "row" }, "Right"), ...["", ...totals].map((total) => make("td", {}, total)))),
  );
  const legend = Object.values(verdictSigns).map((pair) => pair.join("\u00a0")).join(" · ") + ". Only ✓ scores.";
  return [make("div", { className: "report-scroll", tabIndex: 0 }, table), make("p", { className: "course-legend" }, legend)];
}

/** @param {MarkedPaper[]} papers */
function commonMistakes(papers) {
  const entries = sheet.questions.flatMap((question, i) => {
    const wrong = wrongAnswers(papers.map(({ marks }) => marks[i])).slice(0, shownWrongAnswers);
    if (wrong.length === 0) return [];
    // The box has set its question's formulas already.
    const asked = question.root.querySelector(".takeaway-body .takeaway-question")?.cloneNode(true).childNodes ?? [question.root.box?.question ?? ""];
    return [
      make("dt", {}, linkTo(question), ". ", ...asked),
      ...wrong.map(({ form, students, message }) => make("dd", {}, make("b", {}, count(students, "student")), make("code", {}, clip(form)), make("span", {}, clip(message, 300)))),
    ];
  });
  return entries.length === 0 ? [] : [make("p", { className: "course-title" }, "Commonest wrong answers"), make("dl", { className: "course-mistakes" }, ...entries)];
}

function startMarking() {
  let pile = new Pile();

  /** @param {Refusal} refusal */
  function refusalItem({ file, cause, paper }) {
    const overrule = () => {
      if (paper) pile.chosen.add(paper);
      show();
    };
    const button = paper ? make("button", { type: "button", className: "report-button", onclick: overrule }, "Mark this one") : "";
    return make("li", {}, make("bdi", {}, file), " ", clip(cause, 500), " ", button);
  }

  function show() {
    const { marked, refused } = pile.sort();
    find(".course-summary").hidden = marked.length + refused.length === 0;
    find(".course-download").hidden = marked.length === 0;
    find(".course-status").textContent = `${count(marked.length, "file")} marked` + (refused.length ? `, ${refused.length} not marked.` : ".");
    find(".course-results").replaceChildren(
      refused.length ? make("ul", { className: "course-refused", ariaLabel: "Not marked" }, ...refused.map(refusalItem)) : "",
      ...(marked.length ? [...marksTable(marked), ...commonMistakes(marked)] : []),
    );
  }

  /** @param {File[]} files */
  async function take(files) {
    await pile.add(files);
    show();
    find(".course-marking").scrollIntoView();
  }

  const filePicker = /** @type {HTMLInputElement} */ (find(".course-drop input"));
  const folderPicker = /** @type {HTMLInputElement} */ (filePicker.cloneNode());
  folderPicker.webkitdirectory = true;
  find(".course-files").addEventListener("click", () => filePicker.click());
  find(".course-folder").addEventListener("click", () => folderPicker.click());
  for (const picker of [filePicker, folderPicker]) {
    picker.addEventListener("change", () => {
      take([...(picker.files ?? [])].filter((file) => !systemFile.test(file.webkitRelativePath)));
      picker.value = ""; // so that the same files can be chosen again
    });
  }
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // Chromium does not let a page on disk look into a folder that is dropped.
    const folders = [...event.dataTransfer.items].flatMap((item) => (item.webkitGetAsEntry()?.isDirectory ? [item.getAsFile()?.name ?? ""] : []));
    for (const folder of folders) pile.refuse(folder, "is a folder. Open it with “Choose a folder”.");
    take([...event.dataTransfer.files].filter((file) => !folders.includes(file.name)));
  });
  find(".course-download").addEventListener("click", () => download(sheet.name + " marks", ".csv", "text/csv;charset=utf-8", marksAsCSV(pile.sort().marked)));
  find(".course-clear").addEventListener("click", () => {
    pile = new Pile();
    show();
  });
  document.addEventListener("takeaway-ready", show); // a box with packed data may be later than the files
}

document.addEventListener("takeaway-ready", (event) => /** @type {BoxRoot} */ (event.target).box?.reveal());
for (const root of /** @type {NodeListOf<BoxRoot>} */ (document.querySelectorAll(".takeaway[data-box]"))) root.box?.reveal();
if (sheet.questions.length > 0) startMarking();
