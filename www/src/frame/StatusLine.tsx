import type { Report } from "flowvet";
import { CategoryIcon } from "../problems/CategoryIcon";
import { type Category, countOf, plural } from "../problems/categories";

export function StatusLine({ report, stepCount }: { report: Report; stepCount: number }) {
  const counts = (...categories: Category[]) =>
    categories
      .filter((category) => report[category].length > 0)
      .map((category) => countOf(category, report[category].length))
      .join(" and ");
  const blockers = counts("errors", "gaps");
  const remarks = counts("warnings", "info");

  return (
    <footer className="status-line">
      <p role="status">
        <strong className={report.ok ? "ready" : "errors"}>
          <CategoryIcon category={report.ok ? "ready" : "errors"} />
          {report.ok ? verdictWhenOk(report) : `Will not run${blockers && `: ${blockers}`}`}
        </strong>
        {remarks && <span>{remarks}</span>}
        {report.unchecked.length > 0 && <span>Not checked: {report.unchecked.join(", ")}</span>}
      </p>
      <p>{plural(stepCount, "step")} · checked in this browser, nothing is uploaded</p>
    </footer>
  );
}

/** Clean is not the same as unchecked, so only a complete check says "ready". */
function verdictWhenOk(report: Report): string {
  return report.unchecked.length === 0 ? "Ready to run" : "No errors found";
}
