// Where everything is, as plain data.
import type { Rect } from "@xyflow/react";
import type { DrawnCard, OutlineEdge } from "flowvet";
import type { StoredLayout } from "../draft/stored-layout";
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
  /** What its author calls it, with the containers around it. */
  title: string;
  /** Where the file holds its own picture. */
  card: DrawnCard | undefined;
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
  /** The handles of its two ends, where the file names them. */
  ports?: [string | null, string | null];
}

export interface Scene extends Pick<StoredLayout, "isSideways" | "notes"> {
  /** Steps that the author has not moved are where the file has them. */
  isStored: boolean;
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

/** Without the containers around it. */
export function ownTitle({ title, home: { owner } }: Box): string {
  return owner ? title.slice(`${owner.title} › `.length) : title;
}
