export const WIDTH = 250;
export const HEIGHT = 78;
/** The drawing, without the labels to its left. */
export const AREA = { left: 46, right: WIDTH - 8, top: 8, bottom: HEIGHT - 8 };

export interface Scale {
  least: number;
  greatest: number;
  at: (value: number) => number;
}

/** A series is drawn on a range of at least this share of its size, so that a steady one looks steady. */
const LEAST_SERIES_RANGE = 0.35;

/** Spreads the values between two coordinates, around the middle if their range is below `leastShare` of their size. */
export function scaleOf(values: readonly number[], from: number, to: number, leastShare = 0): Scale {
  const [least, greatest] = [Math.min(...values), Math.max(...values)];
  // In halves, since the difference of two large numbers may be infinite.
  const middle = least / 2 + greatest / 2;
  const reach = Math.max(greatest / 2 - least / 2, (Math.abs(middle) * leastShare) / 2) || 1;
  return { least, greatest, at: (value) => (from + to) / 2 + ((value - middle) / reach) * ((to - from) / 2) };
}

export function seriesScaleOf(values: readonly number[]): Scale {
  return scaleOf(values, AREA.bottom, AREA.top, LEAST_SERIES_RANGE);
}

const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });
const compact = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, notation: "compact" });

/** Short enough for an axis. */
export function figure(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 0.001)) return value.toExponential(0);
  return (size >= 10_000 || size < 1 ? compact : plain).format(value).replace("-", "−");
}
