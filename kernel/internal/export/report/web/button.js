// A report's buttons.

/**
 * @param {string} action by which styles and other scripts know it
 * @param {string} text
 * @param {() => void} press
 */
export function reportButton(action, text, press) {
  const made = Object.assign(document.createElement("button"), { type: "button", className: "report-button", textContent: text });
  made.dataset.action = action;
  made.addEventListener("click", press);
  return made;
}

/** @type {typeof reportButton} the same, in the bar at the top */
export const reportBarButton = (action, text, press) => {
  const made = reportButton(action, text, press);
  document.querySelector(".report-theme")?.before(made);
  return made;
};
