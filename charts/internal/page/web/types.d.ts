// What the Go side sends, and the little of ECharts that the scripts use. The scripts of one runtime
// are joined into one scope, so they call one another's top-level functions.

type Option = Record<string, any>;

/** Something that ECharts' drawing library draws. */
type Shape = object;

interface Chart {
  setOption(option: Option, replace?: boolean): void;
  clear(): void;
  getWidth(): number;
  getHeight(): number;
  resize(size: { width: number; height: number }): void;
  dispatchAction(action: Option): void;
  on(event: string, handler: (event: Option) => void): void;
  renderToCanvas(settings: Option): HTMLCanvasElement;
  dispose(): void;
  // ECharts does not promise these three, so check their uses when its version changes.
  getZr(): any;
  getModel(): any;
  getViewOfComponentModel(model: unknown): any;
}

interface ECharts {
  init(element: HTMLElement | null, theme?: Option | string | null, settings?: Option): Chart;
  format: { getTextRect(text: string, font: string): Area };
  helper: { createScale(extent: number[], axis: Option): any };
  graphic: Record<"Text" | "makePath" | "BoundingRect", any>;
}

interface Window {
  "takeaway-echarts-5.6.0"?: Promise<ECharts>;
  echarts?: ECharts;
  define?: unknown;
}

interface Theme {
  dark: boolean;
  font: string;
  /** The value of a colour that base.css defines, such as "ink" or "blue". */
  color(name: string): string;
}

/** x, y, and then what a series' role adds: exact texts, a value, a label. */
type Datum = any[];

interface Listener {
  EventName: string;
  Query: string;
  Handler: string;
}

interface Series {
  role:
    | "line"
    | "scatter"
    | "bars"
    | "polygon"
    | "region"
    | "arrow"
    | "mark"
    | "hline"
    | "vline"
    | "cells"
    | "nodes"
    | "edges"
    | "words";
  name?: string;
  color?: string;
  dots?: boolean;
  faint?: boolean;
  labelled?: boolean;
  /** Whether x rises along a line, and whether it does so in equal steps. */
  ordered?: boolean;
  even?: boolean;
  touching?: boolean;
  /** Ours, and then those of the user. */
  options: Option[];
  data: Datum[];
}

interface Frame {
  title: string;
  equal?: boolean;
  shade?: [number, number];
  zooms?: boolean;
  /** The height inside the axes, if it is not left to the layout. */
  height?: number;
  listeners?: Listener[];
  /** Ours, and then those of the user. */
  options: Option[];
}

interface DrawingSpec {
  frames: (Frame & { kind: "plot" | "heatmap" | "tree"; caption?: string; notes?: string[]; series: number[] })[];
  series: { values: (Series & { columns: number[] })[] };
  columns: { values: unknown[][] };
  slider?: { label: string; first: number; start: number; refit?: boolean };
}

/** What a stage draws. */
interface Scene {
  frame: Frame;
  series: Series[];
  layout: Layout;
}

/** A scene at one width, theme and zoom. */
interface View {
  echarts: ECharts;
  theme: Theme;
  frame: Frame;
  series: Series[];
  /** The frame's, with the user's over it and the axes zoomed. */
  option: Option;
  width: number;
  /** The room that the title and the legend take. */
  top: number;
  bottom: number;
}

type Layout = (view: View) => Picture;

/** What a layout adds to the options of the frame and of each series. */
interface Picture {
  option: Option;
  series: Option[];
  width: number;
  height: number;
  survey(locate: Locate, box: Area): Survey;
}

interface Point {
  x: number;
  y: number;
}

interface Area extends Point {
  width: number;
  height: number;
}

/** A place in a picture that the pointer or the arrow keys can inspect. */
interface Spot extends Point {
  datum: Datum;
  series: Series;
}

/** Where ECharts has drawn some data of the series with that index. */
type Locate = (index: number, data: Datum[]) => Spot[];

interface TipLine {
  name?: string;
  value?: string;
  color?: string;
}

/** What is known of a picture once it is drawn. */
interface Survey {
  /** Left and right move along a track; up moves to the next. */
  tracks: Spot[][];
  explain(spot: Spot): TipLine[];
  /** The size of the ring around an inspected spot, if it is not a small circle. */
  ring?(spot: Spot): number[];
  /** To draw on top. */
  shapes?: Shape[];
}

interface ChartSpec {
  id: string;
  title: string;
  option: Option;
  height: string;
  theme: string;
  renderer: string;
  listeners?: Listener[];
  functions?: string[];
  notes?: string[];
}

interface CustomSpec {
  charts: ChartSpec[];
  scripts?: string[];
  themes?: string[];
}
