// From an outline to a scene. A graph's steps are where the author put them; blocks are stacked in running order.
import type { Outline } from "flowvet";
import type { Positions } from "../draft/state";
import { type StoredLayout, storedLayout } from "../draft/stored-layout";
import { stepKey } from "../step-key";
import { bottom, right } from "./geometry";
import { placeSteps, settled, stack } from "./placing";
import type { Body, Box, Scene } from "./scene";
import { sizeOf } from "./sockets";

/** The top holds the container's own heading. */
const FRAME = { top: 58, side: 10, betweenBodies: 10 };
/** Between a body's border and its steps. A branch's name needs more at the top. */
const PADDING = { top: 20, namedTop: 32, side: 20, bottom: 20 };
const EMPTY_BODY = { width: 180, height: 36 };

/** `before` tells which containers have grown, so that their neighbours can make room. */
export function buildScene(outline: Outline, positions: Positions, before?: Scene): Scene {
  const stored = storedLayout(outline);
  const scene = unplacedScene(outline, stored);
  const arrange = (body: Body) => {
    if (scene.isOrdered) stack(body);
    else if (stored && scene.isStored)
      placeSteps(body, { ...settled(body, stored.positions), ...positions }, undefined);
    else placeSteps(body, positions, before);
  };
  for (const box of scene.boxes.filter(({ bodies }) => bodies.length > 0).reverse()) {
    box.bodies.forEach(arrange);
    wrap(box);
  }
  arrange(scene.top);

  for (const box of scene.boxes) {
    Object.assign(box, box.local, { x: box.home.origin.x + box.local.x, y: box.home.origin.y + box.local.y });
    for (const point of box.bodies.flatMap((body) => [body, body.origin])) {
      point.x += box.x;
      point.y += box.y;
    }
  }
  return scene;
}

function unplacedScene({ format, steps, edges, drawing }: Outline, stored: StoredLayout | undefined): Scene {
  const { isSideways = false, notes = [], positions = {} } = stored ?? {};
  const top = emptyBody(null, null);
  const boxes: Box[] = [];
  const seen = new Map<string, number>();
  for (const [index, { id, name: label, path, parent, branch, container, branches }] of steps.entries()) {
    const name = stepKey(path);
    const twins = seen.get(name) ?? 0;
    seen.set(name, twins + 1);
    const key = twins === 0 ? name : `${name}${twins}`;
    const home = (parent !== null && boxes[parent]?.bodies.find((body) => body.branch === branch)) || top;
    const card = drawing?.cards[index];
    const local = { x: 0, y: 0, ...sizeOf(card, isSideways) };
    const title = [home.owner?.title ?? [], (card && label) ?? id].flat().join(" › ");
    const box: Box = { ...local, key, id: encodeURIComponent(key), index, path, title, card, home, local, bodies: [] };
    if (container) box.bodies = (branches.length > 0 ? branches : [null]).map((named) => emptyBody(box, named));
    home.boxes.push(box);
    boxes.push(box);
  }
  for (const [index, { kind, label, ...ends }] of edges.entries()) {
    const [from, to] = [boxes[ends.from], boxes[ends.to]];
    if (!from || !to) continue;
    const link = { from, to, kind, label };
    to.home.links.push(...(drawing?.handles[index]?.map((ports) => ({ ...link, ports })) ?? [link]));
  }
  const bodies = [top, ...boxes.flatMap((box) => box.bodies)];
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const isStored = Object.keys(positions).length > 0;
  return { isOrdered: format === "blocks", isSideways, isStored, notes, top, boxes, bodies, byId };
}

function emptyBody(owner: Box | null, branch: string | null): Body {
  return { x: 0, y: 0, width: 0, height: 0, owner, branch, origin: { x: 0, y: 0 }, boxes: [], links: [] };
}

/** Puts the bodies side by side, relative to their container, and sizes the container to fit. */
function wrap(container: Box): void {
  let [x, height] = [FRAME.side, 0];
  for (const body of container.bodies) {
    const top = body.branch === null ? PADDING.top : PADDING.namedTop;
    const width = body.boxes.reduce((most, box) => Math.max(most, right(box.local)), EMPTY_BODY.width);
    const depth = body.boxes.reduce((most, box) => Math.max(most, bottom(box.local)), EMPTY_BODY.height);
    Object.assign(body, { x, y: FRAME.top, width: width + 2 * PADDING.side });
    body.origin = { x: x + PADDING.side, y: FRAME.top + top };
    height = Math.max(height, top + depth + PADDING.bottom);
    x += body.width + FRAME.betweenBodies;
  }
  for (const body of container.bodies) body.height = height;
  container.local.width = x - FRAME.betweenBodies + FRAME.side;
  container.local.height = FRAME.top + height + FRAME.side;
}
