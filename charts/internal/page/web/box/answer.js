// The box that checks an answer.

/**
 * @param {string} text "numerator/denominator"
 * @returns {Fraction}
 */
function fractionOf(text) {
  const [n, d] = text.split("/").map(BigInt);
  return { n, d };
}

/**
 * Whether a and b are at most tolerance apart.
 * @param {Fraction} a
 * @param {Fraction} b
 * @param {Fraction} tolerance
 */
function within(a, b, tolerance) {
  return magnitude(a.n * b.d - b.n * a.d) * tolerance.d <= tolerance.n * a.d * b.d;
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} body
 * @param {AnswerSpec} spec
 */
function mountAnswer(root, body, spec) {
  const [want, tolerance] = [spec.want, spec.tolerance].map(fractionOf);
  const exact = tolerance.n === 0n;
  const input = element("input", "input", [], {
    type: "text",
    "aria-label": spec.question,
    placeholder: "Your answer",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const status = element("div", "status", [], { role: "status" });
  let hintsGiven = 0;
  let lastWrong = "";

  /**
   * @param {string} typed
   * @returns {[verdict: string, headline: string, remark: string]}
   */
  const judge = (typed) => {
    const value = readNumber(typed, exact && want.d === 1n);
    const read = fractionText(value, !plainText(typed).includes("/"));
    // 12.367 is written back as typed, but its writer may have meant thousands.
    const plain = read === typed.trim().replace("-", "−");
    const echo = !plain
      ? `Read as ${read}. `
      : /^−?[1-9]\d{0,2}\.\d{3}$/.test(read)
        ? `Read as ${read}, with a decimal point. `
        : "";
    if (within(value, want, tolerance)) return ["right", "Right!", echo + spec.explanation];
    const slip = spec.slips.find((s) => within(value, fractionOf(s.value), tolerance));
    if (slip) return ["wrong", "Not yet.", echo + slip.remark];
    // A decimal that is right in all of its three or more digits is a rounding, not a mistake.
    const rounded =
      read.includes(".") && String(magnitude(value.n)).length >= 3 - Number(value.n < value.d) && want.d !== 1n;
    if (rounded && within(value, want, { n: 1n, d: 10n ** BigInt(read.split(".")[1].length) })) {
      return [
        "close",
        "Close.",
        echo +
          (exact ? "That is the answer rounded. Can you give it exactly, as a fraction?" : "Give it to more digits."),
      ];
    }
    if (read !== lastWrong) hintsGiven = Math.min(hintsGiven + 1, spec.hints.length);
    lastWrong = read;
    const count = spec.hints.length > 1 ? ` ${hintsGiven} of ${spec.hints.length}` : "";
    return ["wrong", "Not yet.", echo + (hintsGiven ? `Hint${count}: ${spec.hints[hintsGiven - 1]}` : "Try again.")];
  };

  const check = () => {
    let outcome;
    try {
      outcome = judge(input.value);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      outcome = ["unread", "", error.message];
    }
    const [verdict, headline, remark] = outcome;
    root.dataset.verdict = verdict;
    status.replaceChildren(element("b", "", [headline]), " " + remark);
  };
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && check());
  // A verdict is on what was typed then. Its hint stays in view.
  input.addEventListener("input", () => {
    if (root.dataset.verdict === "right") status.replaceChildren();
    root.dataset.verdict = "";
  });
  const submit = button("check", "Check", check);
  submit.classList.add("takeaway-primary");
  body.append(element("div", "title", [spec.question]), element("div", "row", [input, submit]), status);
  follow(root, () => {});
}
