// From an outline to a scene. A graph's steps are where the author put them; blocks are stacked in running order.
import type { Outline } from "flowvet";
import type { Positions } from "../draft/state";
import { stepKey } from "../step-key";
import { bottom, CARD, right } from "./geometry";
import { placeSteps, stack } from "./placing";
import type { Body, Box, Scene } from "./scene";

/** The top holds the container's own heading. */
const FRAME = { top: 58, side: 10, betweenBodies: 10 };
/** Between a body's border and its steps. A branch's name needs more at the top. */
const PADDING = { top: 20, namedTop: 32, side: 20, bottom: 20 };
const EMPTY_BODY = { width: 180, height: 36 };

/** `before` tells which containers have grown, so that their neighbours can make room. */
export function buildScene(outline: Outline, positions: Positions, before?: Scene): Scene {
  const scene = unplacedScene(outline);
  const arrange = (body: Body) => (scene.isOrdered ? stack(body) : placeSteps(body, positions, before));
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

function unplacedScene({ format, steps, edges }: Outline): Scene {
  const top = emptyBody(null, null);
  const boxes: Box[] = [];
  const seen = new Map<string, number>();
  for (const [index, { path, parent, branch, container, branches }] of steps.entries()) {
    const name = stepKey(path);
    const twins = seen.get(name) ?? 0;
    seen.set(name, twins + 1);
    const key = twins === 0 ? name : `${name}${twins}`;
    const home = (parent !== null && boxes[parent]?.bodies.find((body) => body.branch === branch)) || top;
    const local = { x: 0, y: 0, ...CARD };
    const box: Box = { ...local, key, id: encodeURIComponent(key), index, path, home, local, bodies: [] };
    if (container) box.bodies = (branches.length > 0 ? branches : [null]).map((named) => emptyBody(box, named));
    home.boxes.push(box);
    boxes.push(box);
  }
  for (const { kind, label, ...ends } of edges) {
    const [from, to] = [boxes[ends.from], boxes[ends.to]];
    if (from && to) to.home.links.push({ from, to, kind, label });
  }
  const bodies = [top, ...boxes.flatMap((box) => box.bodies)];
  return { isOrdered: format === "blocks", top, boxes, bodies, byId: new Map(boxes.map((box) => [box.id, box])) };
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
