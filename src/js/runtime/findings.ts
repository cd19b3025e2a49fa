// What an analysis computed. Every key is optional.

/** One of the known words. Any string is let through, since data from a file or a variable is typed as `string`. */
type Word<Known extends string> = Known | (string & {});
type Optional<Fields> = { readonly [Key in keyof Fields]?: Fields[Key] | null | undefined };

/** With those of a table, which may stand for the findings. */
export const FINDINGS_KEYS = [
  ...(["tables", "temporal", "pattern", "correlation", "series", "aliases"] satisfies (keyof Findings)[]),
  ...(["rows", "csv", "columns", "title", "description", "unit"] satisfies (keyof Table)[]),
];

export type Findings = Optional<{
  tables: readonly Table[];
  temporal: TemporalFindings;
  pattern: PatternFindings;
  correlation: CorrelationFindings;
  /** Raw values, from which missing figures are derived. */
  series: readonly RawSeries[];
  /** Other names for each series. */
  aliases: { readonly [series: string]: readonly string[] };
}>;

/** An object for each row, as a database driver gives it, or a list under `columns`. */
export type Rows = readonly object[];

/** A query's result, with either `rows` or `csv`. */
export type Table = Optional<{
  rows: Rows;
  /** Text with a header: commas, semicolons or tabs, or a Markdown table. */
  csv: string;
  columns: readonly (string | { readonly name: string })[];
  title: string;
  description: string;
  /** It may give a scale, as "thousand tonnes" does. */
  unit: string;
  /** Other names for each column or label, or for what the whole table measures. */
  aliases: { readonly [name: string]: readonly string[] } | readonly string[];
}>;

export type TemporalFindings = Optional<{
  summary: string;
  insights: readonly string[];
  period: Period;
  /** By series name, or a list in which each has its `name`. */
  stats: { readonly [series: string]: SeriesStats } | readonly SeriesStats[];
}>;

/** A length and its unit, or ISO dates that are both included. */
export type Period = Optional<{
  length: number;
  unit: Word<"minute" | "hour" | "day" | "week" | "month" | "quarter" | "year">;
  start: string;
  end: string;
}>;

export type SeriesStats = Optional<{
  name: string;
  count: number;
  mean: number;
  median: number;
  min: number;
  max: number;
  sum: number;
  first: number;
  last: number;
  /** `last` − `first`. */
  change: number;
  /** `change` in percent of the size of `first`. */
  percentChange: number;
  /** By least squares, per point. */
  slope: number;
  trend: Word<"increasing" | "decreasing" | "stable" | "up" | "down" | "flat">;
  unit: string;
  /** Gives "improved" and "worsened" a direction. */
  higherIsBetter: boolean;
  aliases: readonly string[];
  period: Period;
}>;

export type PatternFindings = Optional<{
  /** From 0 to 1. It stands in for an entry that has none. */
  confidence: number;
  /** An empty list means that there are none. An entry may be just its type. */
  detectedPatterns: readonly (DetectedPattern | string)[];
  /** Hits from the host's own library, which count as detected. */
  matches: readonly Optional<{ pattern: string; confidence: number }>[];
}>;

type Cycle = "daily-cycle" | "weekly-cycle" | "monthly-cycle" | "seasonal";

export type DetectedPattern = Optional<{
  type: Word<Cycle | "spike" | "dip" | "outlier" | "level-shift" | "plateau">;
  /** Without one, it fits any series. */
  series: string;
  confidence: number;
  /** A weekday or a month. */
  peak: string;
  count: number;
}>;

export type CorrelationFindings = Optional<{
  summary: string;
  insights: readonly string[];
  pairs: readonly CorrelatedPair[];
}>;

export type CorrelatedPair = Optional<{
  a: string;
  b: string;
  r: number;
  n: number;
  p: number;
  /** An experiment backs it. */
  causal: boolean;
}>;

export type RawSeries = Optional<{
  name: string;
  /** A figure may be text, as drivers give decimals. */
  values: ArrayLike<number | string | null | undefined>;
  points: readonly Optional<{ timestamp: string | number | Date; value: number | string }>[];
  unit: string;
  aliases: readonly string[];
}>;
