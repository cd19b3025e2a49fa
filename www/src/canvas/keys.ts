// What the keys do on the canvas.
import type { XYPosition } from "@xyflow/react";
import type { Draft } from "../draft/draft";
import { CARD, centre } from "./geometry";
import { drop } from "./moves";
import type { Box, Scene } from "./scene";
import { isSameSlot, markOf, slotOf, slotsFor } from "./slots";
import type { Carrying, Hover } from "./useCarrying";
import type { Connecting } from "./useConnecting";
import type { View } from "./useView";

const ARROWS: Record<string, XYPosition> = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};
const NUDGE = 20;

const KEYS = [
  { keys: "Arrows", does: "go to a neighbour" },
  { keys: "Enter", does: "select" },
  { keys: "C", does: "connect to another step; again for the next branch", isForGraphs: true },
  { keys: "M", does: "move to another place" },
  { keys: "Shift+arrows", does: "shift the card", isForGraphs: true },
  { keys: "Delete", does: "remove the step or edge" },
];

export const keysFor = (isOrdered: boolean) => KEYS.filter(({ isForGraphs }) => !(isForGraphs && isOrdered));

export interface Controls {
  draft: Draft;
  scene: Scene;
  view: View;
  carrying: Carrying;
  connecting: Connecting;
  /** As a click on it does. */
  choose: (box: Box) => void;
  focus: (box: Box) => void;
}

/** Says whether the key meant anything on that step. */
export function pressOnStep(controls: Controls, box: Box, key: string, isShifted: boolean): boolean {
  const { draft, scene, carrying, connecting } = controls;
  if (carrying.hover) return pressWhileMoving(controls, carrying.hover, box, key);
  const arrow = ARROWS[key];
  const isEditable = draft.state().readable && !connecting.reach;

  if (arrow && isShifted && isEditable) {
    const corner = { x: box.x + arrow.x * NUDGE, y: box.y + arrow.y * NUDGE };
    drop(draft, scene, { box }, slotOf(scene, box), corner);
  } else if (arrow) controls.focus(neighbour(scene, box, arrow) ?? box);
  else if (key === "Enter" || key === " ") controls.choose(box);
  else if (key.toLowerCase() === "c" && isEditable && !scene.isOrdered) connecting.start(box, nextBranch(box, null));
  else if (key.toLowerCase() === "c" && connecting.reach?.from === box)
    connecting.start(box, nextBranch(box, connecting.reach.port));
  else if (key.toLowerCase() === "m" && isEditable) carrying.over({ box }, slotOf(scene, box));
  else return false;
  return true;
}

function nextBranch({ card }: Box, port: string | null): string | null {
  const outputs = card?.outputs.filter(({ minor }) => !minor) ?? [];
  return outputs[(outputs.findIndex(({ id }) => id === port) + 1) % outputs.length]?.id ?? null;
}

function pressWhileMoving({ scene, view, carrying }: Controls, hover: Hover, box: Box, key: string): boolean {
  const arrow = ARROWS[key];
  if (key === "Enter") carrying.drop(hover.cargo, hover.slot);
  if (!arrow) return key === "Enter";
  const slots = slotsFor(scene, box);
  const next = slots[slots.findIndex((slot) => isSameSlot(slot, hover.slot)) + arrow.x + arrow.y];
  if (next) {
    carrying.over(hover.cargo, next);
    view.reveal(markOf(next, box) ?? box);
  }
  return true;
}

/** The nearest step that way, going by headings, so that a container is met before its steps. */
function neighbour({ boxes }: Scene, from: Box, arrow: XYPosition): Box | undefined {
  const heading = (box: Box) => centre({ ...box, height: CARD.height });
  const start = heading(from);
  let best: { box: Box; cost: number } | undefined;
  for (const box of boxes) {
    const [x, y] = [heading(box).x - start.x, heading(box).y - start.y];
    const [ahead, aside] = [x * arrow.x + y * arrow.y, Math.abs(x * arrow.y + y * arrow.x)];
    const cost = ahead + aside * (arrow.y === 0 ? 3 : 0.3);
    if (ahead > 0 && (!best || cost < best.cost)) best = { box, cost };
  }
  return best?.box;
}
