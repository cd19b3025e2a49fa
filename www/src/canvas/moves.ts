// What dropping a step does to the draft.
import type { XYPosition } from "@xyflow/react";
import { type Changes, type Edit, EditError } from "flowvet";
import type { Draft } from "../draft/draft";
import type { Positions } from "../draft/state";
import type { NewStep } from "../palette/new-step";
import { stepKey } from "../step-key";
import { CARD, overlap } from "./geometry";
import { spotBelow } from "./placing";
import { type Body, type Box, isWithin, type Scene } from "./scene";
import { isSameSlot, placeOf, type Slot, slotOf } from "./slots";

/** A step of the workflow, or one from the palette. */
export type Cargo = { box: Box; step?: undefined } | { box?: undefined; step: NewStep };

/** What a drop would do to the report, or why it cannot be made. */
export type Forecast = Changes | { refusal: string };

/** True where a drop changes no step's body or order, so that the engine has nothing to say about it. */
export function isPlain(scene: Scene, { box }: Cargo, slot: Slot): boolean {
  return box ? isSameSlot(slot, slotOf(scene, box)) : !scene.isOrdered && !slot.body.owner;
}

export function forecastOf(draft: Draft, cargo: Cargo, slot: Slot): Forecast | undefined {
  return draft.ask((engine) => {
    try {
      return engine.preview(editOf(cargo, slot));
    } catch (error) {
      if (error instanceof EditError) return { refusal: error.message };
      throw error;
    }
  });
}

/** `corner` is where its top left corner was let go. Without one, it goes wherever there is room. Gives its new path. */
export function drop(draft: Draft, scene: Scene, cargo: Cargo, slot: Slot, corner?: XYPosition): string[] | undefined {
  const { box, step } = cargo;
  if (box && isPlain(scene, cargo, slot)) {
    if (corner && !scene.isOrdered) draft.place({ [box.key]: within(slot.body, corner) });
    return undefined;
  }
  const path = [...(slot.body.owner?.path ?? []), ...(box ? box.path.slice(-1) : [step.id])];
  const positions: Record<string, XYPosition> = {};
  if (!scene.isOrdered) {
    if (corner) positions[stepKey(path)] = landing(slot.body, corner, box);
    if (box) Object.assign(positions, carried(scene, box, path));
  }
  if (!draft.edit(editOf(cargo, slot), { positions })) return undefined;
  draft.select({ step: path });
  return path;
}

/** Where a new step goes: after `anchor`, or else at the end of the top level. */
export function spotAfter(scene: Scene, anchor: Box | undefined): [Slot, XYPosition | undefined] {
  const body = anchor?.home ?? scene.top;
  const index = anchor ? body.boxes.indexOf(anchor) + 1 : body.boxes.length;
  const corner = anchor && spotBelow(anchor, CARD, body.boxes);
  return [{ body, index: scene.isOrdered ? index : null }, corner];
}

function editOf({ box, step }: Cargo, slot: Slot): Edit {
  return box ? { op: "moveStep", step: box.path, place: placeOf(slot) } : { op: "addStep", step, place: placeOf(slot) };
}

/** A body grows only to the right and downwards. */
function within({ origin, owner }: Body, corner: XYPosition): XYPosition {
  const least = owner ? 0 : Number.NEGATIVE_INFINITY;
  return { x: Math.max(least, Math.round(corner.x - origin.x)), y: Math.max(least, Math.round(corner.y - origin.y)) };
}

/** A body is seldom roomy, so a step that enters one is put below the step that it would hide. */
function landing(body: Body, corner: XYPosition, box: Box | undefined): XYPosition {
  if (body.owner && body.boxes.length === 0) return { x: 0, y: 0 };
  const size = { width: (box ?? CARD).width, height: (box ?? CARD).height };
  const wanted = within(body, corner);
  const taken = body.boxes.map(({ local }) => local);
  const hidden = taken.findLast((rect) => overlap(rect, { ...wanted, ...size }));
  if (!hidden) return wanted;
  const spot = spotBelow(hidden, size, taken);
  return within(body, { x: body.origin.x + spot.x, y: body.origin.y + spot.y });
}

/** The steps inside a moved container keep their arrangement under their new paths. */
function carried(scene: Scene, container: Box, path: string[]): Positions {
  const inside = scene.boxes.filter((box) => isWithin(box.home.owner, container));
  const keyOf = (box: Box) => stepKey([...path, ...box.path.slice(container.path.length)]);
  return Object.fromEntries(inside.map((box) => [keyOf(box), { x: box.local.x, y: box.local.y }]));
}
