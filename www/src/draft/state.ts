import type { Environment, Outline, Report, Symbol as WorkflowSymbol } from "flowvet";

/** Where the author has put steps, by `stepKey`. A step in a body is placed within its container. */
export type Positions = Readonly<Record<string, { x: number; y: number }>>;

export interface NamedEnvironment {
  name: string;
  environment: Environment;
}

export interface Selection {
  /** The path of the selected step. */
  step: readonly string[] | null;
  /** Words to show, as an issue gives them. A new object asks for them to be shown again. */
  words: Pick<Report["issues"][number], "path" | "range" | "location"> | null;
  /** A name whose writers and readers are marked on the canvas. */
  symbol: WorkflowSymbol | null;
}

export const NO_SELECTION: Selection = { step: null, words: null, symbol: null };

export interface DraftState {
  fileName: string;
  /** Counts the files opened, so that each gets a fresh canvas. */
  opening: number;
  text: string;
  /** While this is false, `outline` is that of the last text that could be read. */
  readable: boolean;
  /** A step, and the list of edges, stay the same objects for as long as they are equal. */
  outline: Outline;
  report: Report;
  environment: NamedEnvironment | null;
  positions: Positions;
  selection: Selection;
  unsaved: boolean;
  canUndo: boolean;
  canRedo: boolean;
  /** Why the last action did nothing. */
  refusal: string | null;
}
