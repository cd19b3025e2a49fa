// Turns a scene into React Flow's nodes and edges.
import { type Edge, MarkerType, type Node, Position, type Rect, type XYPosition } from "@xyflow/react";
import { useMemo, useRef } from "react";
import { shared } from "../draft/sharing";
import { detoursIn } from "./detours";
import type { Box, Link, Scene } from "./scene";

/** A body, relative to its container. */
export interface Lane extends Rect {
  branch: string | null;
  isEmpty: boolean;
}

export type StepNode = Node<{ index: number; lanes: Lane[] }, "step">;

type WireData = { label: string | null; detour: XYPosition[] | undefined; ends: { from: string[]; to: string[] } };

export type WireEdge = Edge<WireData, "wire"> & { data: WireData };

/** As in the style sheet. */
const HANDLE = 12;

/** Nodes and edges stay the same objects for as long as they are equal, so that only changed ones are redrawn. */
export function useElements(scene: Scene): { nodes: StepNode[]; wires: WireEdge[] } {
  const last = useRef<{ nodes: StepNode[]; wires: WireEdge[] }>({ nodes: [], wires: [] });
  return useMemo(() => {
    const { nodes, wires } = last.current;
    last.current = { nodes: reusing(nodes, scene.boxes.map(nodeOf)), wires: reusing(wires, wiresOf(scene)) };
    return last.current;
  }, [scene]);
}

function reusing<Element extends { id: string }>(old: Element[], next: Element[]): Element[] {
  const byId = new Map(old.map((element) => [element.id, element]));
  return next.map((element) => shared(byId.get(element.id), element));
}

function nodeOf({ id, index, path, x, y, width, height, bodies, home: { owner } }: Box): StepNode {
  const lanes = bodies.map(({ branch, boxes, ...body }) => {
    return {
      branch,
      isEmpty: boxes.length === 0,
      x: body.x - x,
      y: body.y - y,
      width: body.width,
      height: body.height,
    };
  });
  const handle = { x: (width - HANDLE) / 2, width: HANDLE, height: HANDLE };
  return {
    id,
    type: "step",
    data: { index, lanes },
    position: { x: x - (owner?.x ?? 0), y: y - (owner?.y ?? 0) },
    width,
    height,
    // Given these, React Flow need not draw every step once to measure it.
    measured: { width, height },
    handles: [
      { ...handle, type: "target", position: Position.Top, y: -HANDLE / 2 },
      { ...handle, type: "source", position: Position.Bottom, y: height - HANDLE / 2 },
    ],
    ariaLabel: `Step ${path.join(" › ")}`,
    ...(owner && { parentId: owner.id }),
  };
}

function wiresOf({ bodies }: Scene): WireEdge[] {
  const wires = bodies.flatMap((body) => {
    const detours = detoursIn(body);
    return body.links.map((link) => wireOf(link, detours.get(link)));
  });
  // A step may list another twice.
  return [...new Map(wires.map((wire) => [wire.id, wire])).values()];
}

function wireOf({ from, to, kind, label }: Link, detour: XYPosition[] | undefined): WireEdge {
  return {
    id: `${from.id}/${to.id}`,
    type: "wire",
    source: from.id,
    target: to.id,
    data: { label: kind === "error" ? "on error" : label, detour, ends: { from: from.path, to: to.path } },
    markerEnd: { type: MarkerType.ArrowClosed, width: 16, height: 16 },
    className: `${kind}-wire`,
    // A sequence is the order of the blocks in the file, so there is no edge in it to remove.
    focusable: kind !== "sequence",
    ariaLabel: `Edge from ${from.path.at(-1)} to ${to.path.at(-1)}`,
  };
}
