import { useDeferredValue, useEffect, useRef } from "react";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import { stepKey } from "../step-key";
import { CategoryIcon } from "./CategoryIcon";
import { CATEGORIES, plural } from "./categories";
import { ProblemSection } from "./ProblemSection";
import { SuppressedList } from "./SuppressedList";

/** Each opened file gets a fresh list, which never shows the problems of the file before. */
export function ProblemPanel({ draft }: { draft: Draft }) {
  return <ProblemList key={useDraft(draft, "opening")} draft={draft} />;
}

function ProblemList({ draft }: { draft: Draft }) {
  // Deferred, so that a keystroke is drawn before the list is.
  const report = useDeferredValue(useDraft(draft, "report"));
  const { step, words } = useDraft(draft, "selection");
  const selectedStep = step ? stepKey(step) : undefined;
  const panel = useRef<HTMLElement>(null);

  useEffect(() => {
    // A step that was chosen in this list is already in view.
    if (!selectedStep || words) return;
    panel.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  }, [selectedStep, words]);

  return (
    <aside ref={panel} id="problems" className="problem-panel" aria-label="Problems" tabIndex={-1}>
      {report.issues.length === 0 && (
        <p className="no-problems">
          <CategoryIcon category={report.unchecked.length > 0 ? "info" : "ready"} />
          No problems found{report.unchecked.length > 0 && " in what was checked"}
        </p>
      )}
      {CATEGORIES.map((category) => {
        const issues = report[category];
        return issues.length > 0 && <ProblemSection key={category} {...{ draft, category, issues, selectedStep }} />;
      })}
      {report.omitted > 0 && (
        <p className="panel-note">{plural(report.omitted, "more problem")} left out, past the limit on one report.</p>
      )}
      {report.suppressed.length > 0 && <SuppressedList suppressed={report.suppressed} />}
      {report.unchecked.length > 0 && (
        <section className="panel-note" aria-label="Not checked">
          <h2>Not checked</h2>
          {report.blindSpots.map(({ name, message }) => (
            <p key={name}>{message}</p>
          ))}
        </section>
      )}
    </aside>
  );
}
