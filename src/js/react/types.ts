import type { CanvasEdge, CanvasNode, Describe } from "../canvas.js";
import type { Completion, Config, Cursor, Environment, Issue } from "../generated/types.js";
import type { WasmSource } from "../loading/compile.js";
import type { Report } from "../report.js";

/** Each may be written inline: it counts as changed only when its content does. */
export interface FlowvetOptions<Node extends CanvasNode = CanvasNode> {
  /** What the host has. Its `canvas` declares the node types. */
  environment?: Environment | undefined;
  /** Severities, suppressions and custom rules. */
  config?: Config | undefined;
  /** Called for a node when it is new or has changed, and for all when the environment or `describeDeps` has. */
  describe?: Describe<Node> | undefined;
  /** What `describe` reads beside its node, compared as the dependencies of `useMemo` are. */
  describeDeps?: readonly unknown[] | undefined;
  /** Where the wasm is, if not beside the package's files. It is read once. */
  wasm?: WasmSource | undefined;
}

export interface Findings {
  /** Null on a server, until the wasm has loaded, and while there is an `error`. */
  readonly report: Report | null;
  /** By the node's id, for the nodes that have any. A list stays the same object while its issues do. */
  readonly issuesByNode: ReadonlyMap<string, readonly Issue[]>;
  /** Why nothing is checked: the wasm did not load, an option is malformed, or `describe` threw. */
  readonly error: Error | null;
}

/** These never change their identity. Without a report they allow every edge and complete nothing. */
export interface Questions {
  /** For React Flow's prop of this name. */
  readonly isValidConnection: (connection: CanvasEdge) => boolean;
  /** Why `isValidConnection` says no, in one sentence. Null if it says yes. */
  readonly whyRefused: (connection: CanvasEdge) => string | null;
  /** What can be written at a place such as `{ step: node.id, field: "data/prompt", offset }`. */
  readonly completions: (cursor: Cursor) => Completion[];
}

export interface Flowvet extends Findings, Questions {}
