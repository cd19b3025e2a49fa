import type { Json, NodeKind } from "./generated/types.js";
import { expectObject, fieldsOf, type JsonObject, whileReading } from "./json.js";
import { mapFields, plainData, propertyOf } from "./plain-data.js";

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
  id?: string | undefined;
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

/** Returns nothing for a node that does not differ from its kind. */
export type Describe<Node extends CanvasNode = CanvasNode> = (node: Node) => NodeDescription | null | undefined;

export type DescribedFlow = JsonObject & { nodes: JsonObject[]; edges: JsonObject[] };

/**
 * A flow as plain JSON, with what `describe` says of each node under that node's `flowvet` key. It gets the same report
 * from `validate`, the command line and the server.
 */
export function describeFlow<Node extends CanvasNode>(
  flow: CanvasFlow<Node>,
  describe?: Describe<Node>,
): DescribedFlow {
  const { nodes, edges } = checkedFlow(flow, describe);
  const described = nodes.map((node) => {
    const flowvet = descriptionOf(node, describe);
    return { ...plainFields(node), ...(flowvet !== undefined && { flowvet }) };
  });
  const rest = mapFields(flow, (field) => (field === nodes || field === edges ? [] : plainData(field)));
  return { ...rest, nodes: described, edges: edges.map(plainFields) };
}

export function checkedFlow<Node extends CanvasNode>(
  flow: CanvasFlow<Node>,
  describe: Describe<Node> | undefined,
): CanvasFlow<Node> {
  const { nodes, edges } = fieldsOf(flow, ["nodes", "edges"], "The flow");
  if (!Array.isArray(nodes) || !Array.isArray(edges)) {
    throw new TypeError("The flow must be { nodes, edges }, with a list in each.");
  }
  if (describe != null && typeof describe !== "function")
    throw new TypeError("The option describe must be a function.");
  for (const item of whileReading("The flow", () => [...nodes, ...edges])) expectObject(item, "Each node and edge");
  return { nodes, edges };
}

/** What `describe` says of a node, or else what stands under its `flowvet` key. */
export function descriptionOf<Node extends CanvasNode>(
  node: Node,
  describe: Describe<Node> | undefined,
): Json | undefined {
  const description = describe?.(node);
  // The promise of an async function would become `{}` in JSON, and so be silently ignored.
  if (description) expectObject(description, "What describe gives");
  return plainData(description ?? propertyOf(node, "flowvet"));
}

/** Each field is copied on its own, so that `data` comes out as it does in the hook. */
function plainFields(object: object): JsonObject {
  return mapFields(object, plainData);
}
