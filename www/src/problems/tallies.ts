import type { Report } from "flowvet";
import { CATEGORIES, type Category } from "./categories";

export type Tally = Partial<Record<Category, number>>;

const counted = new WeakMap<Report, Map<string, Tally>>();

/** The issues of a step and of all the steps inside it. Every card asks, but a report is counted once. */
export function tallyOf(report: Report, pointer: string): Tally {
  const tallies = counted.get(report) ?? tallyBySteps(report);
  counted.set(report, tallies);
  return tallies.get(pointer) ?? {};
}

/** By JSON Pointer, since an id may be missing or repeated. */
function tallyBySteps(report: Report): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const category of CATEGORIES) {
    for (const { path } of report[category]) {
      const keys = path.split("/");
      for (let depth = 1; depth <= keys.length; depth += 1) {
        const key = keys.slice(0, depth).join("/");
        const tally = tallies.get(key) ?? {};
        tallies.set(key, { ...tally, [category]: (tally[category] ?? 0) + 1 });
      }
    }
  }
  return tallies;
}
