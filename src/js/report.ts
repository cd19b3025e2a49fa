import type { Issue, Report as ReportData } from "./generated/types.js";

export type { ReportData };

/** A report, with its issues sorted into four views. Each issue is in exactly one. */
export interface Report extends ReportData {
  /** The errors that are not gaps. */
  readonly errors: readonly Issue[];
  /** The errors that supplying a tool would fix. */
  readonly gaps: readonly Issue[];
  readonly warnings: readonly Issue[];
  readonly info: readonly Issue[];
}

export function parseReport(json: string): Report {
  return withViews(JSON.parse(json));
}

export function withViews(report: ReportData): Report {
  // Not enumerable, so that a report still serialises and compares equal to the command line's JSON.
  const view = (belongs: (issue: Issue) => boolean) => ({ value: report.issues.filter(belongs), enumerable: false });
  return Object.defineProperties(report, {
    errors: view((issue) => issue.severity === "error" && !issue.gap),
    gaps: view((issue) => issue.severity === "error" && issue.gap),
    warnings: view((issue) => issue.severity === "warning"),
    info: view((issue) => issue.severity === "info"),
  }) as Report;
}
