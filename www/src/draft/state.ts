import type { Cause, Environment, Outline, Report, Symbol as WorkflowSymbol } from "flowvet";
import type { OpenPackage } from "../package/open-package";
import type { Encoding } from "../text-files";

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
  /** The steps behind the chosen problem. */
  cause: Cause | null;
}

export const NO_SELECTION: Selection = { step: null, words: null, symbol: null, cause: null };

export interface DraftState {
  fileName: string;
  /** That of the file, which saving keeps. */
  encoding: Encoding;
  /** Counts the files opened, so that each gets a fresh canvas. */
  opening: number;
  /** The workflow, or a package's graph. */
  text: string;
  /** Its graph is always `text`. */
  package: OpenPackage | null;
  /** The package's file in the source view. Null without a package. */
  shownFile: string | null;
  /** While this is false, `outline` is that of the last text that could be read. */
  readable: boolean;
  /** A step, and the list of edges, stay the same objects for as long as they are equal. */
  outline: Outline;
  /** Of the whole package, if there is one. */
  report: Report;
  environment: NamedEnvironment | null;
  positions: Positions;
  /** The author has moved steps, and no file holds that. */
  isArranged: boolean;
  selection: Selection;
  unsaved: boolean;
  canUndo: boolean;
  canRedo: boolean;
  /** Why the last action did nothing. */
  refusal: string | null;
}
