/** What page.go writes into a page, beside what the machine needs. */
interface PageData extends MachineData {
  file: string; // the name under which the notebook is downloaded
  notebook: { nbformat_minor: number; cells: NotebookCell[] };
  cells: CellFacts[]; // about each of the notebook's
}

/** cellData in page.go. */
interface CellFacts {
  block: number;
  key: string;
  was?: string;
  exercise?: string;
  heavy?: boolean;
  ignored?: boolean;
  controls?: import("./controls.js").Description[];
  questions?: string;
}

interface NotebookCell {
  cell_type: string;
  id?: string;
  source: string[];
  metadata: object;
  [field: string]: unknown;
}
