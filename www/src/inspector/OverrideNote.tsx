import { type Issue, packageOverride } from "flowvet";
import { useMemo } from "react";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import { Notes } from "./field/Notes";

const START = { line: 1, column: 1, endLine: 1, endColumn: 1 };

interface Props {
  draft: Draft;
  step: readonly string[];
  /** The step's issues that lie in the override. */
  issues: readonly Issue[];
}

/** Says that a package's file replaces some of the fields in the form below. */
export function OverrideNote({ draft, step, issues }: Props) {
  const files = useDraft(draft, "package")?.files;
  const id = step.length === 1 ? step[0] : undefined;
  const override = useMemo(() => (files && id !== undefined ? packageOverride(files, id) : null), [files, id]);
  if (!override) return issues.length > 0 && <Notes issues={issues} />;

  const { path, keys } = override;
  const show = () => draft.select({ step, words: { path: "", range: null, location: { file: path, ...START } } });
  return (
    <div className="override-note" role="note">
      <span>
        This step has an override,{" "}
        <button type="button" className="text-button" onClick={show}>
          {path}
        </button>
        .{keys.length > 0 && ` It replaces what the graph gives below for: ${keys.join(", ")}.`}
      </span>
      <Notes issues={issues} />
    </div>
  );
}
