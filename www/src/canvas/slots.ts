// The places that a step can be dropped in.
import type { Rect, XYPosition } from "@xyflow/react";
import type { Place } from "flowvet";
import { bottom, CARD, centre, holds } from "./geometry";
import { type Body, type Box, isWithin, ownTitle, type Scene } from "./scene";

export interface Slot {
  body: Body;
  /** In a sequence, how many of the other steps come before it. */
  index: number | null;
}

/** At either end of a list there is less room than between two blocks. */
const MARK_OFFSET = { between: 20, atEnd: 9 };

export function slotAt(scene: Scene, point: XYPosition, moving: Box | undefined, body = scene.top): Slot {
  const others = without(moving, body);
  const inner = others.flatMap((box) => box.bodies).find((one) => holds(catchment(scene, one), point));
  if (inner) return slotAt(scene, point, moving, inner);
  return { body, index: scene.isOrdered ? others.filter((box) => centre(box).y < point.y).length : null };
}

/** In a sequence, a container's heading stands for the place before it. */
function catchment(scene: Scene, body: Body): Rect {
  return scene.isOrdered ? body : (body.owner ?? body);
}

/** Every slot for a step, in reading order. */
export function slotsFor(scene: Scene, moving: Box, body = scene.top): Slot[] {
  const others = without(moving, body);
  const inside = (box: Box) => box.bodies.flatMap((inner) => slotsFor(scene, moving, inner));
  if (!scene.isOrdered) return [{ body, index: null }, ...others.flatMap(inside)];
  return [...others.flatMap((box, index) => [{ body, index }, ...inside(box)]), { body, index: others.length }];
}

export function slotOf(scene: Scene, box: Box): Slot {
  return { body: box.home, index: scene.isOrdered ? box.home.boxes.findIndex(({ id }) => id === box.id) : null };
}

export function isSameSlot(one: Slot, other: Slot): boolean {
  const { owner, branch } = one.body;
  return owner?.id === other.body.owner?.id && branch === other.body.branch && one.index === other.index;
}

export function placeOf({ body: { owner, branch }, index }: Slot): Place {
  return { parent: owner?.path ?? null, branch, index };
}

/** Such as "in route (else), before draft". */
export function describeSlot({ body, index }: Slot, moving: Box | undefined): string {
  const branch = body.branch ? ` (${body.branch})` : "";
  const where = body.owner ? `in ${ownTitle(body.owner)}${branch}` : "at the top level";
  const others = without(moving, body);
  if (index === null || others.length === 0) return where;
  const next = others[index];
  return `${where}, ${next ? `before ${next.path.at(-1)}` : `after ${others.at(-1)?.path.at(-1)}`}`;
}

/** A line between two blocks, or else the whole body. The top level of a graph has no bounds to mark. */
export function markOf({ body, index }: Slot, moving: Box | undefined): Rect | undefined {
  const others = without(moving, body);
  const neighbour = index === null ? undefined : (others[index] ?? others.at(-1));
  if (index === null || !neighbour) return body.owner ? body : undefined;
  const above = neighbour.y - (index === 0 ? MARK_OFFSET.atEnd : MARK_OFFSET.between);
  const y = index < others.length ? above : bottom(neighbour) + MARK_OFFSET.atEnd;
  return { x: centre(neighbour).x - CARD.width / 2, y, width: CARD.width, height: 0 };
}

function without(moving: Box | undefined, { boxes }: Body): Box[] {
  return moving ? boxes.filter((box) => !isWithin(box, moving)) : boxes;
}
