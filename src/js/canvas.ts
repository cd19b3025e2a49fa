import type { Json, NodeKind } from "./generated/types.js";
import { plainData } from "./plain-data.js";

/** What flowvet reads of a node. React Flow's `Node` fits it. */
export interface CanvasNode {
  id: string;
  type?: string | undefined;
  data?: unknown;
  parentId?: string | undefined;
  /** React Flow 11's name for `parentId`. */
  parentNode?: string | undefined;
  flowvet?: NodeDescription | undefined;
}

/** What flowvet reads of an edge. React Flow's `Edge` and `Connection` fit it. */
export interface CanvasEdge {
  source: string;
  target: string;
  sourceHandle?: string | null | undefined;
  targetHandle?: string | null | undefined;
}

export interface CanvasFlow<Node extends CanvasNode = CanvasNode> {
  nodes: readonly Node[];
  edges: readonly CanvasEdge[];
}

/** What is true of one node alone. Each key replaces that of its kind, and `kind` replaces its `type`. */
export type NodeDescription = { [Key in keyof NodeKind]?: NodeKind[Key] | undefined };

/** Gives nothing for a node of which its kind says all. */
export type Describe<Node extends CanvasNode = CanvasNode> = (node: Node) => NodeDescription | null | undefined;

type JsonObject = { [key: string]: Json };

export type DescribedFlow = JsonObject & { nodes: JsonObject[]; edges: JsonObject[] };

/**
 * A flow as plain JSON, with what `describe` says of each node under that node's `flowvet` key. It gets the same report
 * from `validate`, the command line and the server.
 */
export function describeFlow<Node extends CanvasNode>(
  flow: CanvasFlow<Node>,
  describe?: Describe<Node>,
): DescribedFlow {
  if (!Array.isArray(flow?.nodes) || !Array.isArray(flow.edges)) {
    throw new TypeError("The flow must be { nodes, edges }, with a list in each.");
  }
  const nodes = flow.nodes.map((node) => plainFields({ ...node, flowvet: describe?.(node) ?? node.flowvet }));
  return { ...plainFields({ ...flow, nodes: [], edges: [] }), nodes, edges: flow.edges.map(plainFields) };
}

/** Each field is copied on its own, so that `data` comes out as it does in the hook. */
function plainFields(object: object): JsonObject {
  const fields = Object.entries(object).map(([key, value]) => [key, plainData(value)]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}
