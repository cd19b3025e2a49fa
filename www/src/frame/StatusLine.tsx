import type { Report, Requirement } from "flowvet";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import { useRequirements } from "../environment/useRequirements";
import { CategoryIcon } from "../problems/CategoryIcon";
import { type Category, countOf, plural } from "../problems/categories";

export function StatusLine({ draft, onShowEnvironment }: { draft: Draft; onShowEnvironment: () => void }) {
  const report = useDraft(draft, "report");
  const stepCount = useDraft(draft, "outline").steps.length;
  const requirements = useRequirements(draft);
  // Whether a model or a plugin is there, only the host knows.
  const hosted = requirements.filter(({ kind }) => kind);
  const unmet = requirements.filter(({ kind, required, satisfied }) => !kind && required && !satisfied);
  const { tone, words } = verdict(report, unmet, hosted.length > 0);
  const remarks = counts(report, "warnings", "info");

  return (
    <footer className="status-line">
      <p role="status">
        <strong className={tone}>
          <CategoryIcon category={tone} />
          {words}
        </strong>
        {remarks && <span>{remarks}</span>}
        {report.unchecked.length > 0 && <span>Not checked: {report.unchecked.join(", ")}</span>}
      </p>
      {unmet.length > 0 && (
        <button type="button" aria-haspopup="dialog" onClick={onShowEnvironment}>
          Show {plural(unmet.length, "unmet requirement")}
        </button>
      )}
      {unmet.length === 0 && hosted.length > 0 && (
        <button type="button" aria-haspopup="dialog" onClick={onShowEnvironment}>
          Show {plural(hosted.length, "requirement")}
        </button>
      )}
      <p className="aside">{plural(stepCount, "step")} · checked in this browser, nothing is uploaded</p>
    </footer>
  );
}

function verdict(
  report: Report,
  unmet: readonly Requirement[],
  needsHost: boolean,
): { tone: Category | "ready"; words: string } {
  if (!report.ok) {
    const blockers = counts(report, "errors", "gaps");
    return { tone: "errors", words: `Will not run${blockers && `: ${blockers}`}` };
  }
  if (unmet.length > 0) return { tone: "warnings", words: `Needs ${plural(unmet.length, "value")} before a run` };
  // Clean is not the same as unchecked.
  if (report.unchecked.includes("canvas")) {
    return { tone: "warnings", words: "Mostly not checked: describe its node types in the environment" };
  }
  if (report.unchecked.length > 0 || needsHost) return { tone: "info", words: "Ready to run, as far as checked" };
  return { tone: "ready", words: "Ready to run" };
}

function counts(report: Report, ...categories: Category[]): string {
  return categories
    .filter((category) => report[category].length > 0)
    .map((category) => countOf(category, report[category].length))
    .join(" and ");
}
