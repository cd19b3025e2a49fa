// Turns the engine's outline into React Flow's nodes and edges. A node's id is its step's index: ids can repeat.
import { type Edge, MarkerType, type Node, type XYPosition } from "@xyflow/react";
import type { Outline, OutlineStep } from "flowvet";
import { type Lane, type Layout, pairKey } from "./layout";

export type StepNode = Node<{ step: OutlineStep; lanes: Lane[] }, "step">;

type WireData = { label: string | null; detour: XYPosition[] | undefined };

export type WireEdge = Edge<WireData, "wire"> & { data: WireData };

/** A sequence is the order of the blocks in the file, so there is no edge in it to remove. */
const FIXED = { selectable: false, focusable: false, deletable: false };

export function nodesOf({ steps }: Outline, { boxes, lanes }: Layout): StepNode[] {
  return steps.map((step, index) => {
    const { x = 0, y = 0, width, height } = boxes[index] ?? {};
    return {
      id: String(index),
      type: "step",
      data: { step, lanes: lanes.get(index) ?? [] },
      position: { x, y },
      width,
      height,
      deletable: false,
      ariaLabel: `Step ${step.path.join(" › ")}`,
      ...(step.parent !== null && { parentId: String(step.parent), extent: roomOf(step, lanes.get(step.parent)) }),
    };
  });
}

/** A step that could be dragged out of its lane would seem to be in the other branch. */
function roomOf({ branch }: OutlineStep, lanes: Lane[] = []): StepNode["extent"] {
  const lane = lanes.find((candidate) => candidate.branch === branch);
  if (!lane) return "parent";
  return [
    [lane.x, lane.y],
    [lane.x + lane.width, lane.y + lane.height],
  ];
}

export function wiresOf({ steps, edges }: Outline, { detours }: Layout): WireEdge[] {
  return edges.map((edge) => ({
    id: pairKey(edge),
    type: "wire",
    source: String(edge.from),
    target: String(edge.to),
    data: { label: edge.kind === "error" ? "on error" : edge.label, detour: detours.get(pairKey(edge)) },
    markerEnd: { type: MarkerType.ArrowClosed, width: 16, height: 16 },
    className: `${edge.kind}-wire`,
    ...(edge.kind === "sequence" && FIXED),
    ariaLabel: `Edge from ${steps[edge.from]?.id} to ${steps[edge.to]?.id}`,
  }));
}
