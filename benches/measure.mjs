// Timing and printing, shared by the benchmarks.
import { cpus } from "node:os";

const WARM_UP_MS = 500;
const MEASURE_MS = 1000;
const TURNS = 21;
const TURN_MS = 30;
const LEAST_RUNS = 5;
/** Work that takes seconds is not repeated past this. */
const LONGEST_MS = 3000;

/**
 * The fastest run: a busy machine can only make a run slower.
 * @param {() => unknown} work
 */
export function fastestMs(work) {
  // V8 first runs wasm through its baseline compiler, and optimises what stays hot.
  timeRuns(work, WARM_UP_MS);
  return timeRuns(work, MEASURE_MS).reduce((fastest, ms) => Math.min(fastest, ms));
}

/**
 * Times of several tasks that can be compared. A shared machine changes its speed from one moment to the next, so the
 * tasks take turns, and each time is scaled from the median of its ratios to the first task in the same turn.
 * @template {(() => unknown)[] | []} Tasks
 * @param {Tasks} tasks
 * @param {() => void} [tidy] Runs before each turn, and is not timed.
 */
export function timesInTurns(tasks, tidy) {
  for (const task of tasks) timeRuns(task, WARM_UP_MS);
  const turns = times(TURNS, () => {
    tidy?.();
    return tasks.map((task) => median(turnOf(task)));
  });
  const unit = median(turns.map(([first = 0]) => first));
  const scaled = tasks.map((_, place) => unit * median(turns.map((turn) => (turn[place] ?? 0) / (turn[0] ?? 1))));
  return /** @type {{ [Place in keyof Tasks]: number }} */ (scaled);
}

/**
 * The times of the runs in one short turn.
 * @param {() => unknown} work
 */
export function turnOf(work) {
  return timeRuns(work, TURN_MS);
}

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((one, other) => one - other)[values.length >> 1] ?? Number.NaN;
}

/**
 * @param {() => unknown} work
 * @param {number} durationMs
 */
function timeRuns(work, durationMs) {
  const runs = [];
  const began = performance.now();
  while (performance.now() - began < (runs.length < LEAST_RUNS ? LONGEST_MS : durationMs)) {
    const start = performance.now();
    work();
    runs.push(performance.now() - start);
  }
  return runs;
}

/** @type {<Item>(count: number, item: (i: number) => Item) => Item[]} */
export const times = (count, item) => Array.from({ length: count }, (_, i) => item(i));

export function describeMachine() {
  return `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model ?? "an unknown processor"}`;
}

/**
 * Prints Markdown, ready for docs/performance.md.
 * @param {Record<string, string>[]} rows
 */
export function printTable(rows) {
  const headings = Object.keys(rows[0] ?? {});
  const widths = headings.map((heading) => Math.max(heading.length, ...rows.map((row) => row[heading]?.length ?? 0)));
  /** @param {string[]} cells */
  const print = (cells) => console.log(`| ${cells.map((cell, i) => cell.padStart(widths[i] ?? 0)).join(" | ")} |`);

  print(headings);
  print(widths.map((width) => `${"-".repeat(width - 1)}:`));
  for (const row of rows) print(Object.values(row));
}
