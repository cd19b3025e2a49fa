import type { Issue } from "flowvet";

interface Props {
  issue: Issue;
  selected: boolean;
  onSelectStep: (path: string[]) => void;
}

export function Problem({ issue, selected, onSelectStep }: Props) {
  const onStep = issue.stepPath.length > 0;
  const words = (
    <>
      <span className="place">
        <span className="step-path">{onStep ? issue.stepPath.join(" › ") : "Workflow"}</span>
        {issue.location && <span>line {issue.location.line}</span>}
      </span>
      <span className="message">{issue.message}</span>
      {issue.suggestion && <span className="suggestion">{issue.suggestion}</span>}
    </>
  );

  return (
    <li className="problem" data-rule={issue.rule} aria-current={selected}>
      {onStep ? (
        <button type="button" className="words" onClick={() => onSelectStep(issue.stepPath)}>
          {words}
        </button>
      ) : (
        <div className="words">{words}</div>
      )}
      <details>
        <summary>{issue.rule}</summary>
        <p>{issue.detail ?? `At ${issue.path || "the top of the document"}`}</p>
      </details>
    </li>
  );
}
