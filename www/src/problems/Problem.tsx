import type { Fix, Issue, Outline } from "flowvet";
import { type MouseEvent, useState } from "react";
import type { Draft } from "../draft/draft";
import { placeOf } from "./categories";
import { RuleDocs } from "./RuleDocs";

export function Problem({ draft, issue, selected }: { draft: Draft; issue: Issue; selected: boolean }) {
  const [isOpen, setIsOpen] = useState(false);
  const { stepPath, path, range, location } = issue;
  function select() {
    const step = stepPath.length > 0 ? stepPath : null;
    const cause = (step && draft.ask((engine) => engine.cause(issue))) ?? null;
    draft.select({ step, words: { path, range, location }, cause });
  }

  function apply({ currentTarget }: MouseEvent, { edits }: Fix) {
    // The button is about to go, and would take the keyboard's place with it.
    if (draft.edit({ op: "batch", edits })) currentTarget.closest("aside")?.focus({ preventScroll: true });
  }

  return (
    <li className="problem" data-rule={issue.rule} aria-current={selected}>
      <button type="button" className="words" onClick={select}>
        <span className="place">
          <span className="step-path">{titleOf(draft.state().outline, stepPath) ?? placeOf(issue)}</span>
          {location && (
            <span className="file-line">
              {location.file && `${location.file}, `}line {location.line}
            </span>
          )}
        </span>
        <span className="message">{issue.message}</span>
        {issue.suggestion && <span className="suggestion">{issue.suggestion}</span>}
      </button>
      {issue.fixes.map((fix) => (
        <button key={fix.title} type="button" className="fix" onClick={(event) => apply(event, fix)}>
          {fix.title}{" "}
          <small title={fix.safe ? "It guesses nothing about what you meant" : "Check that this is what you meant"}>
            {fix.safe ? "safe fix" : "a guess"}
          </small>
        </button>
      ))}
      <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
        <summary>
          Details <code>{issue.rule}</code>
        </summary>
        {isOpen && (
          <>
            {issue.detail && <p className="detail">{issue.detail}</p>}
            {path && <p className="detail">At {path}</p>}
            <RuleDocs id={issue.rule} />
          </>
        )}
      </details>
    </li>
  );
}

/** The authors of a drawn workflow know its nodes by their titles. */
function titleOf({ drawing, steps }: Outline, stepPath: readonly string[]): string | null | undefined {
  return drawing && steps.find(({ id }) => id === stepPath.at(-1))?.name;
}
