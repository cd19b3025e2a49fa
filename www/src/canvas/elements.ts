// Turns the engine's outline into React Flow's nodes and edges. A node's id is its step's index: ids can repeat.
import { type Edge, MarkerType, type Node, type XYPosition } from "@xyflow/react";
import type { Outline, OutlineStep } from "flowvet";
import { type Layout, pairKey } from "./layout";

export type StepNode = Node<{ step: OutlineStep }, "step">;

interface WireData extends Record<string, unknown> {
  /** The routes that choose this edge, and "on error" for a handler. */
  labels: string[];
  detour: XYPosition[] | undefined;
}

/** All that joins one step to another, drawn as one line. */
export type WireEdge = Edge<WireData, "wire"> & { data: WireData };

export function nodesOf({ steps }: Outline, { boxes }: Layout): StepNode[] {
  return steps.map((step, index) => {
    const { x = 0, y = 0, width, height } = boxes[index] ?? {};
    return {
      id: String(index),
      type: "step",
      data: { step },
      position: { x, y },
      width,
      height,
      deletable: false,
      ariaLabel: `Step ${step.path.join(" › ")}`,
      ...(step.parent !== null && { parentId: String(step.parent), extent: "parent" }),
    };
  });
}

export function wiresOf({ steps, edges }: Outline, { detours }: Layout): WireEdge[] {
  const wires = new Map<string, WireEdge>();
  for (const edge of edges) {
    const id = pairKey(edge);
    const wire = wires.get(id) ?? {
      id,
      type: "wire",
      source: String(edge.from),
      target: String(edge.to),
      data: { labels: [], detour: detours.get(id) },
      markerEnd: { type: MarkerType.ArrowClosed, width: 16, height: 16 },
      deletable: false,
      ariaLabel: `Edge from ${steps[edge.from]?.id} to ${steps[edge.to]?.id}`,
    };
    wires.set(id, wire);
    // A route that its target does not wait for is drawn, but there is no dependency to remove.
    if (edge.kind === "dependency") wire.deletable = true;
    const label = edge.label ?? (edge.kind === "error" ? "on error" : null);
    if (label !== null) wire.data.labels.push(label);
  }
  return [...wires.values()];
}
