// The picture that a file holds, at the size of the studio's cards.
import type { Rect, XYPosition } from "@xyflow/react";
import type { Edit, Outline } from "flowvet";
import { stepKey } from "../step-key";
import type { Positions } from "./state";

/** What a card takes, with the gap to the next. */
const ROOM = { x: 244, y: 112 };

export interface StoredLayout {
  /** Empty if the file's positions say nothing, as when a program wrote zeros. */
  positions: Positions;
  /** Its edges run from left to right. */
  isSideways: boolean;
  notes: (Rect & { text: string })[];
  /** A position of the step with that index, as the file would have it. */
  inFile(index: number, position: XYPosition): [number, number];
}

export function storedLayout({ drawing, steps, edges }: Outline): StoredLayout | undefined {
  if (!drawing) return undefined;
  const scale = { x: ROOM.x / drawing.footprint[0], y: ROOM.y / drawing.footprint[1] };
  const scaled = ([x, y]: readonly [number, number]) => ({ x: Math.round(x * scale.x), y: Math.round(y * scale.y) });
  const points = drawing.cards.map(({ position }) => position && scaled(position));
  const places = steps.flatMap(({ parent }, index) => (points[index] ? [JSON.stringify([parent, points[index]])] : []));
  const isTelling = new Set(places).size * 2 > steps.length;

  // A body starts at its first step, whatever margin the file's own editor leaves.
  const corners = new Map<number | null, XYPosition>();
  for (const [index, { parent }] of steps.entries()) {
    const [point, corner] = [points[index], corners.get(parent)];
    if (parent === null || !point) continue;
    corners.set(parent, { x: Math.min(point.x, (corner ?? point).x), y: Math.min(point.y, (corner ?? point).y) });
  }
  const cornerOf = (index: number) => corners.get(steps[index]?.parent ?? null) ?? { x: 0, y: 0 };
  const placed = steps.flatMap(({ path }, index) => {
    const [point, corner] = [points[index], cornerOf(index)];
    return point && isTelling ? [[stepKey(path), { x: point.x - corner.x, y: point.y - corner.y }] as const] : [];
  });

  const onwards = edges.filter(({ kind }) => kind !== "attachment" && kind !== "back");
  const progress = (axis: 0 | 1) =>
    onwards.reduce((sum, { from, to }) => {
      const [start, end] = [drawing.cards[from]?.position, drawing.cards[to]?.position];
      return start && end ? sum + end[axis] - start[axis] : sum;
    }, 0);
  const notes = drawing.notes.map(({ text, position, size }) => {
    const { x: width, y: height } = scaled(size);
    return { text, ...scaled(position), width, height };
  });
  return {
    positions: Object.fromEntries(placed),
    // A long workflow is often drawn in rows, one below the other.
    isSideways: isTelling && progress(1) <= 4 * Math.abs(progress(0)),
    notes: isTelling ? notes : [],
    inFile(index, { x, y }) {
      const corner = cornerOf(index);
      return [Math.round((x + corner.x) / scale.x), Math.round((y + corner.y) / scale.y)];
    },
  };
}

/** The edits that write the author's moves into the file. */
export function movesOf(outline: Outline, positions: Positions): Edit[] {
  const stored = storedLayout(outline);
  return outline.steps.flatMap(({ path }, index): Edit[] => {
    const position = positions[stepKey(path)];
    return stored && position ? [{ op: "placeStep", step: path, position: stored.inFile(index, position) }] : [];
  });
}
