// Sets the `local` position of each step of one body.
import type { Rect, XYPosition } from "@xyflow/react";
import type { Positions } from "../draft/state";
import { bottom, boundsOf, centre, GAP, overlap, right } from "./geometry";
import { arrangeInLayers } from "./layers";
import type { Body, Box, Scene } from "./scene";

const GAP_IN_SEQUENCE = 36;
const CLEARANCE = 16;

export function stack({ boxes, owner }: Body): void {
  // The top level is centred on zero, so that it stays put when a block grows wider.
  const axis = owner ? boxes.reduce((widest, box) => Math.max(widest, box.local.width), 0) / 2 : 0;
  let y = 0;
  for (const { local } of boxes) {
    Object.assign(local, { x: axis - local.width / 2, y });
    y += local.height + GAP_IN_SEQUENCE;
  }
}

/** Steps that have a position keep it. The others go below what they wait for. */
export function placeSteps(body: Body, positions: Positions, before: Scene | undefined): void {
  const placed = new Set(body.boxes.filter((box) => positions[box.key]));
  if (placed.size === 0) {
    arrangeInLayers(body);
    return;
  }
  for (const box of placed) Object.assign(box.local, positions[box.key]);
  for (const box of placed) {
    const old = box.bodies.length > 0 ? before?.byId.get(box.id) : undefined;
    if (old) makeRoom(box, old, placed);
  }
  for (const box of body.boxes.filter((one) => !placed.has(one))) {
    const taken = [...placed].map(({ local }) => local);
    const sources = body.links.filter(({ from, to }) => to === box && placed.has(from)).map(({ from }) => from.local);
    Object.assign(box.local, spotBelow(boundsOf(sources.length > 0 ? sources : taken), box.local, taken));
    if (body.owner) box.local.x = Math.max(0, box.local.x);
    placed.add(box);
  }
}

/** The file's positions, but that a card which would cover another goes just below it. */
export function settled({ boxes }: Body, stored: Positions): Positions {
  const placed = boxes.filter(({ key }) => stored[key]).map(({ key, local }) => ({ key, ...local, ...stored[key] }));
  placed.sort((one, other) => one.y - other.y);
  let above: Rect[] = [];
  for (const rect of placed) {
    above = above.filter((other) => bottom(other) + CLEARANCE > rect.y).sort((one, other) => one.y - other.y);
    for (const other of above) if (overlap(rect, other, CLEARANCE / 2)) rect.y = bottom(other) + CLEARANCE;
    above.push(rect);
  }
  return Object.fromEntries(placed.map(({ key, x, y }) => [key, { x, y }]));
}

/** The first free spot in the row below `above`. */
export function spotBelow(above: Rect, size: Pick<Rect, "width" | "height">, taken: readonly Rect[]): XYPosition {
  const spot = { ...size, x: centre(above).x - size.width / 2, y: bottom(above) + GAP.below };
  for (const rect of [...taken].sort((one, other) => one.x - other.x)) {
    if (overlap(spot, rect, CLEARANCE)) spot.x = right(rect) + GAP.beside;
  }
  return { x: spot.x, y: spot.y };
}

/** If a container has grown over a neighbour, all on that side move together, and so keep their arrangement. */
function makeRoom({ local: grown }: Box, old: Box, boxes: ReadonlySet<Box>): void {
  const [wider, taller] = [grown.width - old.width, grown.height - old.height];
  if (wider <= 0 && taller <= 0) return;
  const was = { ...grown, width: old.width, height: old.height };
  const others = [...boxes].map(({ local }) => local).filter((rect) => rect !== grown);
  const isInTheWay = (rect: Rect) => overlap(rect, grown, CLEARANCE);

  const below = others.filter((rect) => rect.y >= bottom(was));
  if (taller > 0 && below.some(isInTheWay)) for (const rect of below) rect.y += taller;
  const beside = others.filter((rect) => rect.x >= right(was) && rect.y < bottom(grown) && bottom(rect) > grown.y);
  if (wider > 0 && beside.some(isInTheWay)) for (const rect of beside) rect.x += wider;
}
