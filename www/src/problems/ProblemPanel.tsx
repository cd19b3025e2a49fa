import type { Report } from "flowvet";
import { memo, useEffect, useRef } from "react";
import { stepKey } from "../step-key";
import { CategoryIcon } from "./CategoryIcon";
import { CATEGORIES, CATEGORY_WORDS, plural } from "./categories";
import { Problem } from "./Problem";

interface Props {
  report: Report;
  /** The `stepKey` of the step that is selected on the canvas. */
  selectedStep: string | undefined;
  onSelectStep: (path: string[]) => void;
}

// Memoised, because its parent renders on every frame of a drag.
export const ProblemPanel = memo(function ProblemPanel({ report, selectedStep, onSelectStep }: Props) {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    // A step that was chosen in this list is already in view.
    if (!selectedStep || panel.current?.contains(document.activeElement)) return;
    panel.current?.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  }, [selectedStep]);

  return (
    <aside ref={panel} className="problem-panel" aria-label="Problems">
      {report.issues.length === 0 && (
        <p className="no-problems">
          <CategoryIcon category="ready" />
          No problems found
        </p>
      )}
      {CATEGORIES.filter((category) => report[category].length > 0).map((category) => (
        <section key={category} className={category} aria-label={CATEGORY_WORDS[category].title}>
          <h2>
            <CategoryIcon category={category} />
            {CATEGORY_WORDS[category].title}
            <span className="count">{report[category].length}</span>
            <span className="meaning">{CATEGORY_WORDS[category].meaning}</span>
          </h2>
          <ul>
            {report[category].map((issue) => (
              <Problem
                key={issue.key}
                issue={issue}
                selected={stepKey(issue.stepPath) === selectedStep}
                onSelectStep={onSelectStep}
              />
            ))}
          </ul>
        </section>
      ))}
      {report.omitted > 0 && <p className="panel-note">{plural(report.omitted, "more problem")} not listed.</p>}
      {report.unchecked.length > 0 && (
        <section className="panel-note" aria-label="Not checked">
          <h2>Not checked</h2>
          <p>
            The environment does not say which {listOf(report.unchecked)} exist, so those that this workflow uses were
            taken on trust.
          </p>
        </section>
      )}
    </aside>
  );
});

function listOf(words: readonly string[]): string {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);
}
