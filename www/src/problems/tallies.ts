import type { Report } from "flowvet";
import { createContext } from "react";
import { stepKey } from "../step-key";
import { CATEGORIES, type Category } from "./categories";

export type Tally = Partial<Record<Category, number>>;

/** By `stepKey`. A context, so that a new report repaints badges without rebuilding the canvas's nodes. */
export const TalliesContext = createContext<ReadonlyMap<string, Tally>>(new Map());

/** Counts each issue on its step, and on every container around that step. */
export function tallyBySteps(report: Report): Map<string, Tally> {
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
