// Turns a scene into React Flow's nodes and edges.
import { type Edge, MarkerType, type Node, type Rect, type XYPosition } from "@xyflow/react";
import type { Edit } from "flowvet";
import { useMemo, useRef } from "react";
import { shared } from "../draft/sharing";
import { detoursIn } from "./detours";
import { type Box, ownTitle, type Scene } from "./scene";
import { type Socket, socketFor, socketsOf } from "./sockets";

/** A body, relative to its container. */
export interface Lane extends Rect {
  branch: string | null;
  isEmpty: boolean;
}

export type StepNode = Node<{ index: number; lanes: Lane[]; sockets: Socket[] }, "step">;

type WireData = {
  label: string | null;
  detour: XYPosition[] | undefined;
  isSideways: boolean;
  /** The edit that takes it out. */
  removal: Edit;
};

export type WireEdge = Edge<WireData, "wire"> & { data: WireData };

/** As in the style sheet. */
const HANDLE = 12;

/** Nodes and edges stay the same objects for as long as they are equal, so that only changed ones are redrawn. */
export function useElements(scene: Scene): { nodes: StepNode[]; wires: WireEdge[] } {
  const last = useRef<{ nodes: StepNode[]; wires: WireEdge[] }>({ nodes: [], wires: [] });
  return useMemo(() => {
    const { nodes, wires } = last.current;
    const fresh = scene.boxes.map((box) => nodeOf(box, scene.isSideways));
    last.current = { nodes: reusing(nodes, fresh), wires: reusing(wires, wiresOf(scene, fresh)) };
    return last.current;
  }, [scene]);
}

function reusing<Element extends { id: string }>(old: Element[], next: Element[]): Element[] {
  const byId = new Map(old.map((element) => [element.id, element]));
  return next.map((element) => shared(byId.get(element.id), element));
}

function nodeOf(box: Box, isSideways: boolean): StepNode {
  const {
    id,
    index,
    title,
    card,
    x,
    y,
    width,
    height,
    bodies,
    home: { owner },
  } = box;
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
  const sockets = socketsOf(card, isSideways, width);
  const handles = sockets.map(({ id, type, side, offset }) => {
    const middle = { top: [offset, 0], bottom: [offset, height], left: [0, offset], right: [width, offset] } as const;
    const [x, y] = middle[side];
    return { id, type, position: side, x: x - HANDLE / 2, y: y - HANDLE / 2, width: HANDLE, height: HANDLE };
  });
  return {
    id,
    type: "step",
    data: { index, lanes, sockets },
    position: { x: x - (owner?.x ?? 0), y: y - (owner?.y ?? 0) },
    width,
    height,
    // Given these, React Flow need not draw every step once to measure it.
    measured: { width, height },
    handles,
    ariaLabel: `Step ${title}`,
    ...(owner && { parentId: owner.id }),
  };
}

function wiresOf({ bodies, isSideways }: Scene, nodes: StepNode[]): WireEdge[] {
  const socketsAt = ({ index }: Box) => nodes[index]?.data.sockets ?? [];
  const wires = bodies.flatMap((body) => {
    const detours = isSideways ? undefined : detoursIn(body);
    return body.links.map((link): WireEdge => {
      const { from, to, kind, label, ports: [sourceHandle, targetHandle] = [null, null] } = link;
      const removal: Edit = { op: "disconnectHandles", from: from.path, to: to.path, sourceHandle, targetHandle };
      const start = socketFor(socketsAt(from), "source", sourceHandle);
      // A named handle says it already.
      const words = start === "source" ? (kind === "error" ? "on error" : label) : null;
      return {
        id: [from.id, to.id, ...(link.ports ?? []).map((port) => encodeURIComponent(port ?? ""))].join("/"),
        type: "wire",
        source: from.id,
        target: to.id,
        sourceHandle: start,
        targetHandle: socketFor(socketsAt(to), "target", targetHandle),
        data: { label: words, detour: detours?.get(link), isSideways, removal },
        ...(kind !== "attachment" && { markerEnd: { type: MarkerType.ArrowClosed, width: 16, height: 16 } }),
        className: `${kind}-wire`,
        // A sequence is the order of the blocks in the file, so there is no edge in it to remove.
        focusable: kind !== "sequence",
        ariaLabel: `Edge from ${ownTitle(from)} to ${ownTitle(to)}`,
      };
    });
  });
  // A step may list another twice.
  return [...new Map(wires.map((wire) => [wire.id, wire])).values()];
}
