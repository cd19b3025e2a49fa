import type { Report } from "flowvet";
import { stepKey } from "../step-key";
import { CATEGORIES, type Category } from "./categories";

export type Tally = Partial<Record<Category, number>>;

const counted = new WeakMap<Report, Map<string, Tally>>();

/** The issues of a step and of all the steps inside it. Every card asks, but a report is counted once. */
export function tallyOf(report: Report, path: readonly string[]): Tally {
  const tallies = counted.get(report) ?? tallyBySteps(report);
  counted.set(report, tallies);
  return tallies.get(stepKey(path)) ?? {};
}

function tallyBySteps(report: Report): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const category of CATEGORIES) {
    for (const { stepPath } of report[category]) {
      for (let depth = 1; depth <= stepPath.length; depth += 1) {
        const key = stepKey(stepPath.slice(0, depth));
        const tally = tallies.get(key) ?? {};
        tallies.set(key, { ...tally, [category]: (tally[category] ?? 0) + 1 });
      }
    }
  }
  return tallies;
}
