import type { CanvasEdge, CanvasNode, Describe } from "../canvas.js";
import type {
  Completion,
  Config,
  Cursor,
  Environment,
  Fix,
  Issue,
  Usages,
  Symbol as WorkflowSymbol,
} from "../generated/types.js";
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
  /** By the edge's id: why an edge that was allowed before there was a report would have been refused. */
  readonly refusedEdges: ReadonlyMap<string, string>;
  /** Why nothing is checked: the wasm did not load, an option is malformed, or `describe` threw. */
  readonly error: Error | null;
}

/** For `setNodes` and `setEdges`. Each node, edge and list that the edit left alone is the same object as before. */
export interface EditedFlow<Node extends CanvasNode = CanvasNode, Edge extends CanvasEdge = CanvasEdge> {
  nodes: Node[];
  edges: Edge[];
}

/** These never change their identity, and answer for the flow of the last render. */
export interface Calls<Node extends CanvasNode, Edge extends CanvasEdge> {
  /** For React Flow's prop of this name. Without a report it says yes, and `refusedEdges` gives the verdict later. */
  readonly isValidConnection: (connection: CanvasEdge) => boolean;
  /** Why `isValidConnection` says no, in one sentence. Null if it says yes. */
  readonly whyRefused: (connection: CanvasEdge) => string | null;
  /** What can be written at a place such as `{ step: node.id, field: "data/prompt", offset }`. */
  readonly completions: (cursor: Cursor) => Completion[];
  /** Where a node, given by its id, or an input or a variable is defined, and every place that reads it. */
  readonly usages: (name: string | WorkflowSymbol) => Usages;
  /** The flow with that name and every reference to it changed. A refusal is an `EditError`. */
  readonly rename: (name: string | WorkflowSymbol, to: string) => EditedFlow<Node, Edge>;
  /** The flow after one of the `fixes` of an issue in the present report. A refusal is an `EditError`. */
  readonly applyFix: (fix: Fix) => EditedFlow<Node, Edge>;
}

export interface Flowvet<Node extends CanvasNode = CanvasNode, Edge extends CanvasEdge = CanvasEdge>
  extends Findings,
    Calls<Node, Edge> {}

export type UseFlowvet = <Node extends CanvasNode, Edge extends CanvasEdge = CanvasEdge>(
  nodes: readonly Node[],
  edges: readonly Edge[],
  options?: FlowvetOptions<Node>,
) => Flowvet<Node, Edge>;
