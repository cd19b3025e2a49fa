import { useEffect, useMemo, useState, useSyncExternalStore } from "react";
import type { CanvasEdge, CanvasNode } from "../canvas.js";
import { propertyOf } from "../plain-data.js";
import { NO_FINDINGS } from "./findings.js";
import { type Entry, FlowStore } from "./flow-store.js";
import type { Flowvet, FlowvetOptions } from "./types.js";

export function useFlowvetOf<Node extends CanvasNode, Edge extends CanvasEdge>(
  entry: Entry,
  nodes: readonly Node[],
  edges: readonly Edge[],
  options?: FlowvetOptions<Node>,
): Flowvet<Node, Edge> {
  const [store] = useState(
    () => new FlowStore<Node, Edge>(entry, propertyOf(options, "wasm") as FlowvetOptions["wasm"]),
  );
  // Only effects reach the wasm, so a render that React discards, or one on a server, leaves nothing to free.
  useEffect(() => store.open(), [store]);
  useEffect(() => store.update({ nodes, edges }, options));
  const findings = useSyncExternalStore(store.subscribe, store.findings, () => NO_FINDINGS);
  return useMemo(() => ({ ...findings, ...store.calls }), [findings, store]);
}
