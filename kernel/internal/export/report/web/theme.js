// Follows the system's theme until the reader picks one, and prints in the light one.
// Figures watch the attribute that JupyterLab sets on the body, so the page sets it too.

const system = matchMedia("(prefers-color-scheme: dark)");
const storageKey = "takeaway-theme";
/** @type {string | null} */
let chosen = null;
let printing = false;
try {
  chosen = localStorage.getItem(storageKey);
} catch {
  // Some browsers give local files no storage.
}

const isDark = () => !printing && (chosen ? chosen === "dark" : system.matches);

function apply() {
  const light = String(!isDark());
  if (document.body.dataset.jpThemeLight !== light) document.body.dataset.jpThemeLight = light;
  const button = document.querySelector(".report-theme");
  if (button) button.textContent = isDark() ? "Light theme" : "Dark theme";
}

function toggle() {
  chosen = isDark() ? "light" : "dark";
  apply();
  try {
    localStorage.setItem(storageKey, chosen);
  } catch {
    // The choice then lasts for this page only.
  }
}

apply();
system.addEventListener("change", apply);
for (const event of ["beforeprint", "afterprint"]) {
  addEventListener(event, () => {
    printing = event === "beforeprint";
    apply();
  });
}
addEventListener("DOMContentLoaded", () => {
  const button = document.querySelector(".report-theme");
  button?.addEventListener("click", toggle);
  button?.removeAttribute("hidden");
  apply();
});
