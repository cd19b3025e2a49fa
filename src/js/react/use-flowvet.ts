import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import type { CanvasEdge, CanvasNode } from "../canvas.js";
import { propertyOf } from "../plain-data.js";
import { NO_FINDINGS } from "./findings.js";
import { FlowStore } from "./flow-store.js";
import type { Flowvet, FlowvetOptions } from "./types.js";

/** Keeps a report of React Flow's nodes and edges. What it gives stays the same object until the report changes. */
export function useFlowvet<Node extends CanvasNode>(
  nodes: readonly Node[],
  edges: readonly CanvasEdge[],
  options?: FlowvetOptions<Node>,
): Flowvet {
  const [store] = useState(() => new FlowStore(propertyOf(options, "wasm") as FlowvetOptions["wasm"]));
  // Only effects reach the wasm, so a render that React discards, or one on a server, leaves nothing to free.
  useEffect(() => store.open(), [store]);
  useEffect(() => store.update({ nodes, edges }, options));
  const findings = useSyncExternalStore(store.subscribe, store.findings, () => NO_FINDINGS);
  return useMemo(() => ({ ...findings, ...store.questions }), [findings, store]);
}
