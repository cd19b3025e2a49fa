import type { Issue } from "flowvet";
import { CategoryIcon } from "../../problems/CategoryIcon";
import { CATEGORY_WORDS, categoryOf } from "../../problems/categories";

/** The messages of issues, beside the control that they are about. */
export function Notes({ id, issues }: { id?: string; issues: readonly Issue[] }) {
  return (
    <div id={id} className="field-notes">
      {issues.map((issue) => (
        <p key={issue.key} className={categoryOf(issue)} title={CATEGORY_WORDS[categoryOf(issue)].noun}>
          <CategoryIcon category={categoryOf(issue)} />
          <span>{issue.message}</span>
        </p>
      ))}
    </div>
  );
}
