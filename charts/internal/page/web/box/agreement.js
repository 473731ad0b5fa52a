// The picture of where a rule agrees with the truth.

import { element } from "../dom.js";

const [widestGrid, mostChips] = [120, 40];

/**
 * @param {QuestionSpec} spec
 * @param {QuestionKey} key
 * @param {number[]} faults for each case 0 if the rule agrees, 1 if it wrongly holds, 2 if it wrongly fails, 3 if it has no value
 */
export function agreementPicture({ variables = [], words = [] }, { cases }, faults) {
  const legend = [
    "you agree",
    `you say ${words[0]}; it is ${words[1]}`,
    `you say ${words[1]}; it is ${words[0]}`,
    "yours has no value",
  ].flatMap((text, fault) => {
    const count = faults.filter((other) => other === fault).length;
    return count ? [element("div", "", [element("i", "", [], { "data-fault": fault }), `${text} (${count})`])] : [];
  });
  const pairs = variables.length === 2 && cases.flat().every((value) => typeof value === "number");
  const picture =
    (pairs && agreementGrid(variables, /** @type {number[][]} */ (cases), faults)) || agreementChips(cases, faults);
  return element("div", "agreement", [picture, element("div", "faults", legend)]);
}

/**
 * Some cases in a row, among them the first that fails.
 * @param {QuestionKey["cases"]} cases
 * @param {number[]} faults
 */
function agreementChips(cases, faults) {
  const first = faults.findIndex(Boolean);
  const from = first < mostChips ? 0 : first - mostChips / 2;
  const chips = cases.slice(from, from + mostChips).map((values, i) =>
    element("span", "", [values.join(", ")], {
      "data-fault": faults[from + i],
      "data-first": String(from + i === first),
    }),
  );
  return element("div", "chips", [from ? "…" : "", ...chips, from + mostChips < cases.length ? "…" : ""]);
}

/**
 * The cases of two variables as cells, unless they lie too far apart.
 * @param {string[]} variables
 * @param {number[][]} cases
 * @param {number[]} faults
 */
function agreementGrid(variables, cases, faults) {
  const [[left, right], [bottom, top]] = [0, 1].map((i) =>
    [Math.min, Math.max].map((end) => end(...cases.map((values) => values[i]))),
  );
  const side = Math.max(right - left, top - bottom) + 1;
  if (side > widestGrid) return;
  const [cell, margin] = [Math.min(220 / side, 20), 28];
  const [width, height] = [(right - left + 1) * cell, (top - bottom + 1) * cell];
  /** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
  const shape = (tag, attributes, ...children) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    made.append(...children);
    return made;
  };
  const corners = cases.map(([x, y]) => [(x - left) * cell, (top - y) * cell]);
  const inner = cell * 0.88;
  const cells = [0, 1, 2, 3].map((fault) =>
    shape("path", {
      "data-fault": fault,
      d: corners.map(([x, y], i) => (faults[i] === fault ? `M${x} ${y}h${inner}v${inner}h${-inner}z` : "")).join(""),
    }),
  );
  const [x, y] = corners[faults.findIndex(Boolean)];
  /** @type {[string | number, number, number, string][]} */
  const labels = [
    [left, 0, height + 13, "start"],
    [variables[0], width / 2, height + 13, "middle"],
    [right, width, height + 13, "end"],
    [bottom, -6, height - 1, "end"],
    [variables[1], -6, height / 2 + 4, "end"],
    [top, -6, 9, "end"],
  ];
  const [outerWidth, outerHeight] = [width + margin + 8, height + 24];
  return shape(
    "svg",
    {
      viewBox: `${-margin} -8 ${outerWidth} ${outerHeight}`,
      width: outerWidth,
      height: outerHeight,
      role: "img",
      "aria-label": "Where your rule agrees",
    },
    ...cells,
    shape("circle", { cx: x + inner / 2, cy: y + inner / 2, r: Math.max(cell * 0.85, 6) }),
    ...labels.map(([text, x, y, anchor]) => shape("text", { x, y, "text-anchor": anchor }, String(text))),
  );
}
