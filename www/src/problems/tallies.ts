import type { OutlineStep, Report } from "flowvet";
import { isBesideGraph, type OpenPackage } from "../package/open-package";
import { stepKey } from "../step-key";
import { CATEGORIES, type Category } from "./categories";

export type Tally = Partial<Record<Category, number>>;

const counted = new WeakMap<Report, Map<string, Tally>>();

/** The issues of a step and of all the steps inside it. Every card asks, but a report is counted once. */
export function tallyOf(report: Report, open: OpenPackage | null, step: Pick<OutlineStep, "pointer" | "path">): Tally {
  const tallies = counted.get(report) ?? tallyBySteps(report, open);
  counted.set(report, tallies);
  const tally = { ...tallies.get(step.pointer) };
  const overridden = tallies.get(stepKey(step.path));
  for (const category of CATEGORIES) {
    if (overridden?.[category]) tally[category] = (tally[category] ?? 0) + overridden[category];
  }
  return tally;
}

/** By JSON Pointer, since an id may be missing or repeated; but by `stepKey` in an override, which has its own pointers. */
function tallyBySteps(report: Report, open: OpenPackage | null): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const category of CATEGORIES) {
    for (const issue of report[category]) {
      const isBeside = isBesideGraph(open, issue);
      const keys = isBeside ? issue.stepPath : issue.path.split("/");
      for (let depth = 1; depth <= keys.length; depth += 1) {
        const key = isBeside ? stepKey(keys.slice(0, depth)) : keys.slice(0, depth).join("/");
        const tally = tallies.get(key) ?? {};
        tallies.set(key, { ...tally, [category]: (tally[category] ?? 0) + 1 });
      }
    }
  }
  return tallies;
}
