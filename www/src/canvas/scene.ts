// Where everything is, as plain data.
import type { Rect } from "@xyflow/react";
import type { OutlineEdge } from "flowvet";
import { stepKey } from "../step-key";

/** A step, in the canvas's coordinates. */
export interface Box extends Rect {
  /** Its key in `Positions`: the `stepKey`, numbered if several steps share it. */
  key: string;
  /** For React Flow, which puts ids into CSS selectors unescaped. */
  id: string;
  /** In the outline's steps. */
  index: number;
  path: string[];
  home: Body;
  /** Relative to the origin of its body. */
  local: Rect;
  bodies: Body[];
}

/** The top level, a body, or one branch. */
export interface Body extends Rect {
  owner: Box | null;
  branch: string | null;
  origin: { x: number; y: number };
  boxes: Box[];
  links: Link[];
}

export interface Link extends Pick<OutlineEdge, "kind" | "label"> {
  from: Box;
  to: Box;
}

export interface Scene {
  /** Steps run in the order of their lists, and have no edges of their own. */
  isOrdered: boolean;
  top: Body;
  /** Each container comes before its steps. */
  boxes: Box[];
  bodies: Body[];
  byId: Map<string, Box>;
}

export function boxAt(scene: Scene, path: readonly string[] | null): Box | undefined {
  return path ? scene.byId.get(encodeURIComponent(stepKey(path))) : undefined;
}

/** Whether `box` is `container`, or anywhere inside it. */
export function isWithin(box: Box | null, container: Box): boolean {
  return box !== null && (box.id === container.id || isWithin(box.home.owner, container));
}
