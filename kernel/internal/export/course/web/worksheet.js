// The form with which a student hands in a worksheet.

import { tidyName, writeAnswers } from "./file.js";
import { count, download, find, linkTo, sheet } from "./sheet.js";
/** @import { Question } from "./sheet.js" */

function startWorksheet() {
  const name = /** @type {HTMLInputElement} */ (find(".course-end input"));
  const status = find(".course-status");
  let downloaded = false;

  function showProgress() {
    const blank = sheet.questions.filter(({ root }) => !root.box?.text().trim());
    const unread = sheet.questions.filter((q) => !blank.includes(q) && q.root.box?.judge(q.root.box.text()).verdict === "unread");
    /** @type {(lead: string, questions: Question[]) => (Node | string)[]} */
    const list = (lead, questions) => questions.flatMap((q, i) => [i ? ", " : lead, linkTo(q), i === questions.length - 1 ? "." : ""]);
    const total = sheet.questions.length;
    find(".course-progress").replaceChildren(
      `You have answered ${total - blank.length} of ${count(total, "question")}.`,
      ...list(" Still blank: ", blank),
      ...list(" Not readable as typed: ", unread),
    );
  }

  function showChange() {
    showProgress();
    find(".course-signature").textContent = name.value;
    status.textContent = downloaded ? "You have made a change since you downloaded your answers. Download them again." : "";
  }

  function handIn() {
    const student = tidyName(name.value);
    if (!student) {
      status.textContent = "Type your name first.";
      name.focus();
      return;
    }
    const file = download(`${sheet.name} ${student}`, ".answers.json", "application/json", writeAnswers(student));
    status.textContent = `Hand in the file ${file}. It is among your downloads. On a shared computer, then press “Forget my answers” at the top.`;
    downloaded = true;
  }

  find(".course-end").hidden = false;
  const first = sheet.questions[0].root;
  const statement = document.querySelector('.report-block[data-tags~="exercise"]') ?? first;
  statement.id ||= "course-exercises";
  find(".course-first").setAttribute("href", "#" + statement.id);
  find(".course-download").addEventListener("click", handIn);
  name.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && handIn());
  name.addEventListener("input", () => {
    readerMemory.set("name", name.value);
    showChange();
  });
  document.addEventListener("takeaway-ready", showProgress);
  for (const { root } of sheet.questions) root.addEventListener("takeaway-answer", showChange);
  readerMemory.follow(() => {
    name.value = readerMemory.get("name");
    downloaded = false;
    showChange();
  });
}

if (sheet.questions.length > 0) startWorksheet();

// Paper cannot be unfolded, and an exercise keeps its hint.
addEventListener("beforeprint", () => {
  const folds = document.querySelectorAll(':is(.report-prose, [data-tags~="hint"]) details:not([open])');
  const toggle = () => folds.forEach((fold) => fold.toggleAttribute("open"));
  toggle();
  addEventListener("afterprint", toggle, { once: true });
});
