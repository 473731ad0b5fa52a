import { make } from "../../../../../charts/internal/page/web/dom.js";

/** @type {(label: string, look: "run" | "quiet" | "link", press: () => void) => HTMLButtonElement} */
export const button = (label, look, press) => make("button", { type: "button", className: `live-${look}`, onclick: press }, label);
