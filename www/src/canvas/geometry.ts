import type { Dimensions, Rect, XYPosition } from "@xyflow/react";

export const CARD: Dimensions = { width: 220, height: 72 };
export const GAP = { beside: 32, below: 48 };

export const right = (rect: Rect): number => rect.x + rect.width;
export const bottom = (rect: Rect): number => rect.y + rect.height;

export function centre({ x, y, width, height }: Rect): XYPosition {
  return { x: x + width / 2, y: y + height / 2 };
}

export function holds(rect: Rect, { x, y }: XYPosition): boolean {
  return x >= rect.x && x <= right(rect) && y >= rect.y && y <= bottom(rect);
}

/** Also true if they are less than `margin` apart. */
export function overlap(one: Rect, other: Rect, margin = 0): boolean {
  const sharesColumns = one.x < right(other) + margin && other.x < right(one) + margin;
  return sharesColumns && one.y < bottom(other) + margin && other.y < bottom(one) + margin;
}

export function boundsOf(rects: readonly Rect[]): Rect {
  const [first = { x: 0, y: 0, width: 0, height: 0 }] = rects;
  return rects.reduce((all, rect) => {
    const [x, y] = [Math.min(all.x, rect.x), Math.min(all.y, rect.y)];
    return { x, y, width: Math.max(right(all), right(rect)) - x, height: Math.max(bottom(all), bottom(rect)) - y };
  }, first);
}
