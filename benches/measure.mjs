// Timing and printing, shared by the benchmarks.
import { cpus } from "node:os";

const WARM_UP_MS = 500;
const MEASURE_MS = 1000;
const TURNS = 20;
const TURN_MS = 30;
const LEAST_RUNS = 5;

/**
 * The fastest run, as for neurosurfer: a busy machine can only make a run slower.
 * @param {() => unknown} work
 */
export function fastestMs(work) {
  // V8 first runs wasm through its baseline compiler, and optimises what stays hot.
  timeRuns(work, WARM_UP_MS);
  return timeRuns(work, MEASURE_MS).reduce((fastest, ms) => Math.min(fastest, ms));
}

/**
 * The same for several tasks, which take turns so that a busy spell of the machine slows them all alike.
 * @template {(() => unknown)[] | []} Tasks
 * @param {Tasks} tasks
 */
export function fastestOfEach(tasks) {
  for (const task of tasks) timeRuns(task, WARM_UP_MS);
  const turns = times(TURNS, () => tasks.map((task) => Math.min(...timeRuns(task, TURN_MS))));
  const fastest = tasks.map((_, place) => Math.min(...turns.map((turn) => turn[place] ?? Infinity)));
  return /** @type {{ [Place in keyof Tasks]: number }} */ (fastest);
}

/**
 * @param {() => unknown} work
 * @param {number} durationMs
 */
function timeRuns(work, durationMs) {
  const runs = [];
  const end = performance.now() + durationMs;
  while (runs.length < LEAST_RUNS || performance.now() < end) {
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
