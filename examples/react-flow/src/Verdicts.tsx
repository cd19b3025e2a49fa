// How this studio shows what flowvet says.
import { Panel, useConnection } from "@xyflow/react";
import { useChecks } from "./CheckedFlow";
import { useEdit } from "./editing";

export function Issues({ nodeId }: { nodeId: string }) {
  const issues = useChecks()?.issuesByNode.get(nodeId) ?? [];
  const edit = useEdit();
  return issues.map(({ key, rule, severity, message, suggestion, fixes }) => (
    <p key={key} className={`issue ${severity}`} data-rule={rule}>
      {message} <span>{suggestion}</span>
      {fixes.map((fix) => (
        <button key={fix.title} type="button" className="nodrag" onClick={() => edit(({ applyFix }) => applyFix(fix))}>
          {fix.title}
        </button>
      ))}
    </p>
  ));
}

export function Status() {
  const { report, error } = useChecks() ?? {};
  const count = report?.issues.length ?? 0;
  const summary = count === 0 ? "No issues" : `${count} ${count === 1 ? "issue" : "issues"}`;
  return (
    <Panel
      position="top-right"
      role="status"
      className={`pill ${report?.ok ? "good" : "bad"}`}
      hidden={!report && !error}
    >
      {error?.message ?? `${summary}: ${report?.ok ? "ready to run" : "will not run"}`}
    </Panel>
  );
}

/** Says why the edge that is being dragged cannot end where it is. */
export function Refusal() {
  const checks = useChecks();
  const { fromHandle, toHandle } = useConnection();
  if (!fromHandle || !toHandle || fromHandle.type === toHandle.type) return null;
  const [from, to] = fromHandle.type === "source" ? [fromHandle, toHandle] : [toHandle, fromHandle];
  const reason = checks?.whyRefused({
    source: from.nodeId,
    sourceHandle: from.id,
    target: to.nodeId,
    targetHandle: to.id,
  });
  return reason ? (
    <Panel position="bottom-center" role="alert" className="pill bad">
      {reason}
    </Panel>
  ) : null;
}
