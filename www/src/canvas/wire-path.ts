import { type GetBezierPathParams, getBezierPath, getSmoothStepPath, Position, type XYPosition } from "@xyflow/react";

interface WirePath {
  path: string;
  /** Where the label goes. */
  middle: XYPosition;
}

/** An edge's ends are at the rims of its handles, a little off the corners that the detour was planned for. */
const HANDLE_SLACK = 16;
/** How far to the side an edge goes that must climb past its own steps: more than half a card. */
const SWING = 150;

export function wirePath(start: XYPosition, end: XYPosition, detour: XYPosition[] | undefined): WirePath {
  if (end.y < start.y) return climbingPath(start, end);
  const stops = [...bendsOf(start, end, detour), end];
  const curves = stops.map((to, i) => {
    const from = stops[i - 1] ?? start;
    const halfway = (from.y + to.y) / 2;
    return `C${from.x},${halfway} ${to.x},${halfway} ${to.x},${to.y}`;
  });
  const central = Math.floor(stops.length / 2);
  return {
    path: `M${start.x},${start.y} ${curves.join(" ")}`,
    middle: midpoint(stops[central - 1] ?? start, stops[central] ?? end),
  };
}

/** An edge that leads back goes round below its two steps. */
export function sidewaysPath(ends: GetBezierPathParams): WirePath {
  const { sourceX, sourceY, targetX, targetY, sourcePosition } = ends;
  const isBack = sourcePosition === Position.Right && targetX < sourceX - SWING;
  const isLevel = Math.abs(sourceY - targetY) < SWING;
  const centerY = isLevel ? Math.max(sourceY, targetY) + SWING : (sourceY + targetY) / 2;
  const [path, x, y] = isBack ? getSmoothStepPath({ ...ends, centerY, borderRadius: 14 }) : getBezierPath(ends);
  return { path, middle: { x, y } };
}

/** A detour holds only while its two steps are where they were when it was planned. */
function bendsOf(start: XYPosition, end: XYPosition, detour: XYPosition[] = []): XYPosition[] {
  const points = detour.map(({ x, y }) => ({ x: start.x + x, y: start.y + y - HANDLE_SLACK / 2.5 }));
  const plannedEnd = points.pop();
  return plannedEnd && Math.hypot(plannedEnd.x - end.x, plannedEnd.y - end.y) < HANDLE_SLACK ? points : [];
}

function climbingPath(start: XYPosition, end: XYPosition): WirePath {
  const hasRoomBetween = Math.abs(start.x - end.x) > 2 * SWING;
  const side = hasRoomBetween ? (start.x + end.x) / 2 : Math.max(start.x, end.x) + SWING;
  const [below, above] = [start.y + 36, end.y - 36];
  return {
    path:
      `M${start.x},${start.y} C${start.x},${below} ${side},${below} ${side},${start.y - 16} ` +
      `L${side},${end.y + 16} C${side},${above} ${end.x},${above} ${end.x},${end.y}`,
    middle: { x: side, y: (start.y + end.y) / 2 },
  };
}

function midpoint(a: XYPosition, b: XYPosition): XYPosition {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}
