// Chooses the point that ECharts' tooltip is about. ECharts has no keys for that, and wants the pointer
// right on a dot, which a finger cannot do.

import { clamp, element } from "./dom.js";
/** @import { Stage } from "./stage.js" */

/** @type {(point: Point, box: Area) => boolean} */
export const inside = ({ x, y }, box) =>
  box.x - 1 <= x && x <= box.x + box.width + 1 && box.y - 1 <= y && y <= box.y + box.height + 1;

/** Whether a spot is read at the pointer's x, whatever its height. @param {Spot} spot */
export const readAtX = ({ series }) => series.role === "line" || series.role === "bars";

/** Sorts spots into rows, from the bottom up. @param {Spot[]} spots */
export function inRows(spots) {
  /** @type {Map<number, Spot[]>} */
  const rows = new Map();
  for (const spot of spots.sort((a, b) => b.y - a.y || a.x - b.x))
    rows.get(spot.y)?.push(spot) ?? rows.set(spot.y, [spot]);
  return [...rows.values()];
}

export class Inspector {
  /** @type {Survey & {box: Area, byPointer?: boolean}} */
  survey = { tracks: [], explain: () => [], box: new DOMRect() };
  /** @type {Spot | undefined} */
  spot;
  /** It holds the tooltip's words too, for screen readers. */
  ring = element("div", "cursor", [], { role: "status" });

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    const { surface } = stage;
    surface.append(this.ring);
    const point = (/** @type {PointerEvent} */ event) => {
      const { left, top, width } = surface.getBoundingClientRect();
      const scale = surface.offsetWidth / width; // a slide is enlarged
      const at = { x: (event.clientX - left) * scale, y: (event.clientY - top) * scale };
      const { box, byPointer } = this.survey;
      if (byPointer) this.show(at.y > box.y - 14 && !event.buttons ? this.nearest(at, 48) : undefined);
    };
    surface.addEventListener("pointermove", point);
    surface.addEventListener("pointerup", point);
    surface.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.show(undefined));
    surface.addEventListener("blur", () => this.show(undefined));
    surface.addEventListener("keydown", (event) => this.press(event));
  }

  /** Takes up a new picture, and goes on reading the same point if it is there. @param {Inspector["survey"]} survey */
  follow(survey) {
    const datum = this.spot?.datum;
    this.survey = survey;
    this.show(datum && survey.tracks.flat().find((spot) => spot.datum === datum));
  }

  /**
   * @param {Point} at
   * @param {number} least the distance to beat, of which a mark is forgiven a sixth
   */
  nearest({ x, y }, least) {
    const bonus = least / 6;
    let best;
    for (const spot of this.survey.tracks.flat()) {
      const away = readAtX(spot) ? Math.hypot(spot.x - x, (spot.y - y) / 10) + 6 : Math.hypot(spot.x - x, spot.y - y);
      const distance = away - (spot.series.role === "mark" ? bonus : 0);
      if (distance <= least) [best, least] = [spot, distance];
    }
    return best;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { spot } = this;
    const tracks = this.survey.tracks.filter((track) => track.length);
    const row = spot ? tracks.findIndex((track) => track.includes(spot)) : 0;
    const track = tracks[row] ?? [];
    const stride = Math.ceil(track.length / 10);
    const across = { ArrowLeft: -1, ArrowRight: 1, PageUp: -stride, PageDown: stride, Home: -Infinity, End: Infinity }[
      event.key
    ];
    const up = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === "Escape") this.show(undefined);
    if (!(across || up) || event.shiftKey || tracks.length === 0) return;
    event.preventDefault();
    if (up && spot) {
      const next = tracks[(row + up + tracks.length) % tracks.length];
      this.show(next.reduce((a, b) => (Math.abs(b.x - spot.x) < Math.abs(a.x - spot.x) ? b : a)));
    } else this.show(track[clamp((spot ? track.indexOf(spot) : -1) + (across ?? 1), 0, track.length - 1)]);
    this.ring.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** @param {Spot | undefined} spot */
  show(spot) {
    if (spot === this.spot) return;
    this.spot = spot;
    const { chart, theme, element: scroller } = this.stage;
    const lines = (spot ? this.survey.explain(spot) : []).filter(({ name, value }) => name || value);
    this.ring.textContent = lines.map(({ name, value }) => `${name} ${value ?? ""}`).join(" ");
    if (!spot) return chart?.dispatchAction({ type: "hideTip" });
    const [width, height] = this.survey.ring?.(spot) ?? [16, 16];
    this.ring.style.cssText = `left:${spot.x}px;top:${spot.y}px;width:${width}px;height:${height}px;border-radius:${this.survey.ring ? 4 : 8}px`;
    const rows = lines.map(({ name = "", value = "", color }) => {
      const swatch = color ? [element("i", "", [], { style: "background:" + theme?.color(color) })] : [];
      return element("div", "", [element("span", "", [...swatch, name]), " ", element("b", "", [value])]);
    });
    const formatter = () =>
      element("div", "values", rows, { style: `max-width:${Math.min(scroller.clientWidth - 24, 420)}px` });
    /** Above the point if there is room, and in the part that is scrolled into view. @type {(...call: any[]) => number[]} */
    const position = (_point, _values, _element, _box, { contentSize: [w, h] }) => [
      clamp(spot.x - w / 2, scroller.scrollLeft, scroller.scrollLeft + scroller.clientWidth - w),
      spot.y - height / 2 - 6 > h ? spot.y - height / 2 - 6 - h : spot.y + height / 2 + 6,
    ];
    chart?.dispatchAction({ type: "showTip", x: spot.x, y: spot.y, tooltip: { formatter, position } });
  }
}
