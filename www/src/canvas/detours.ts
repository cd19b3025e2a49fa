// An edge that ran behind a step would seem to end there, so edges go around the steps between their ends.
import type { XYPosition } from "@xyflow/react";
import { bottom, centre, right } from "./geometry";
import type { Body, Box, Link } from "./scene";

const CLEARANCE = 14;
const BETWEEN_EDGES = 8;
/** Past these, detours cost more time than they save the eye. */
const MOST = { stepsInBody: 2000, stepsPassed: 40 };

type Span = [from: number, to: number];

interface Row {
  top: number;
  bottom: number;
  blocked: Span[];
}

/** The corners of each edge that needs any and then its end, all relative to its start. */
export function detoursIn({ boxes, links }: Body): Map<Link, XYPosition[]> {
  const detours = new Map<Link, XYPosition[]>();
  if (boxes.length > MOST.stepsInBody) return detours;
  const topDown = [...boxes].sort((one, other) => one.y - other.y);
  const channels: { x: number; top: number; bottom: number }[] = [];

  for (const link of links) {
    const start = { x: centre(link.from).x, y: bottom(link.from) };
    const end = { x: centre(link.to).x, y: link.to.y };
    const passed = topDown.filter((box) => box.y < end.y && box.y + box.height > start.y);
    const [left, farRight] = [Math.min(start.x, end.x), Math.max(start.x, end.x)];
    const isBlocked = passed.some((box) => box.x - CLEARANCE < farRight && right(box) + CLEARANCE > left);
    if (end.y <= start.y || !isBlocked || passed.length > MOST.stepsPassed) continue;

    let x = start.x;
    const corners = rowsOf(passed).flatMap((row) => {
      const [top, low] = [Math.max(row.top, start.y + CLEARANCE), Math.min(row.bottom, end.y - CLEARANCE)];
      if (low <= top) return [];
      const others = channels.filter((channel) => channel.top < low && channel.bottom > top);
      const taken = others.map((other): Span => [other.x - BETWEEN_EDGES, other.x + BETWEEN_EDGES]);
      x = freeColumn([...row.blocked, ...taken], x, end.x);
      channels.push({ x, top, bottom: low });
      return [top, low].map((y) => ({ x, y }));
    });
    detours.set(
      link,
      [...corners, end].map((point) => ({ x: point.x - start.x, y: point.y - start.y })),
    );
  }
  return detours;
}

function rowsOf(topDown: Box[]): Row[] {
  const rows: Row[] = [];
  for (const box of topDown) {
    const span: Span = [box.x - CLEARANCE, right(box) + CLEARANCE];
    const row = rows.at(-1);
    if (row && box.y < row.bottom) {
      row.bottom = Math.max(row.bottom, bottom(box));
      row.blocked.push(span);
    } else rows.push({ top: box.y, bottom: bottom(box), blocked: [span] });
  }
  return rows;
}

/** The one that adds least to the way between two columns; of equals, the nearest to where the edge is. */
function freeColumn(blocked: Span[], from: number, to: number): number {
  const cost = (x: number) => 1.01 * Math.abs(x - from) + Math.abs(x - to);
  return [from, to, ...blocked.flat()]
    .filter((x) => blocked.every(([left, end]) => x <= left || x >= end))
    .reduce((best, x) => (cost(x) < cost(best) ? x : best));
}
