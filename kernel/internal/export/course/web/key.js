// The key's page: it shows every box's answer, takes the class's files, and lays out their marks.

/** @type {Record<string, [sign: string, word: string]>} */
const verdictSigns = { right: ["✓", "right"], wrong: ["✗", "wrong"], close: ["≈", "close"], unread: ["?", "not readable"], blank: ["–", "blank"] };

const shownWrongAnswers = 5; // to a question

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
  return make("table", { className: "course-marks" },
    make("caption", {}, Object.values(verdictSigns).map((pair) => pair.join("\u00a0")).join(" · ") + ". Only ✓ scores."),
    make("thead", {}, make("tr", {}, ...heads)),
    make("tbody", {}, ...papers.map(row)),
    make("tfoot", {}, make("tr", {}, make("th", { scope: "row" }, "Right"), ...["", ...totals].map((total) => make("td", {}, total)))),
  );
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

/**
 * Lists the files in something that was dropped, and in its folders, but for a system's hidden ones.
 * @param {FileSystemEntry} entry
 * @returns {Promise<{ path: string, file: File }[]>}
 */
async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const child of batch) if (!/^(\.|__MACOSX$|desktop\.ini$|Thumbs\.db$)/.test(child.name)) files.push(...(await filesIn(child)));
  }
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
      ...(marked.length ? [make("div", { className: "report-scroll", tabIndex: 0 }, marksTable(marked)), ...commonMistakes(marked)] : []),
    );
  }

  /** @param {{ path: string, file: File }[]} files */
  async function take(files) {
    await pile.add(files);
    show();
    find(".course-marking").scrollIntoView();
  }

  /** @param {File} file */
  const loose = (file) => ({ path: file.name, file });

  const picker = /** @type {HTMLInputElement} */ (find(".course-drop input"));
  picker.addEventListener("change", () => {
    take([...(picker.files ?? [])].map(loose));
    picker.value = ""; // so that the same files can be chosen again
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const dropped = [...event.dataTransfer.items].map(async (item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (!entry?.isDirectory) return file ? [loose(file)] : [];
      return filesIn(entry).catch(() => {
        pile.refuse(entry.name, "is a folder that this browser will not open. Drop the files in it.");
        return [];
      });
    });
    take((await Promise.all(dropped)).flat());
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
