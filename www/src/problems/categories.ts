import type { Issue } from "flowvet";

/** The report's four views, gravest first. */
export const CATEGORIES = ["errors", "gaps", "warnings", "info"] as const;

export type Category = (typeof CATEGORIES)[number];

export const CATEGORY_WORDS: Record<Category, { title: string; noun: string; meaning: string }> = {
  errors: { title: "Errors", noun: "error", meaning: "stop it from running" },
  gaps: { title: "Gaps", noun: "gap", meaning: "need a tool to be supplied" },
  warnings: { title: "Warnings", noun: "warning", meaning: "may be mistakes" },
  info: { title: "Info", noun: "note", meaning: "good to know" },
};

export function categoryOf({ severity, gap }: Issue): Category {
  if (severity === "error") return gap ? "gaps" : "errors";
  return severity === "warning" ? "warnings" : "info";
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function countOf(category: Category, count: number): string {
  return plural(count, CATEGORY_WORDS[category].noun);
}

export function placeOf({ stepPath }: { stepPath: readonly string[] }): string {
  return stepPath.length > 0 ? stepPath.join(" › ") : "Workflow";
}
