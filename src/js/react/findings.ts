// A report as the hook gives it. What is unchanged keeps its identity, so that memoised nodes do not render again.
import type { Issue } from "../generated/types.js";
import type { Report } from "../report.js";
import type { Findings } from "./types.js";

type IssuesByNode = Findings["issuesByNode"];

export const NO_FINDINGS: Findings = { report: null, issuesByNode: new Map(), refusedEdges: new Map(), error: null };

export function findingsOf(
  report: Report,
  nodeIds: readonly string[],
  refusals: Map<string, string>,
  before: Findings,
): Findings {
  // Locations are in a text that the host never sees, and they would shift with every keystroke.
  for (const issue of [...report.issues, ...report.suppressed]) issue.location = null;
  const issuesByNode = byNode(report.issues, nodeIds, before.issuesByNode);
  const refusedEdges = isSameJson([...refusals], [...before.refusedEdges]) ? before.refusedEdges : refusals;
  if (!isSameJson(report, before.report)) return { report, issuesByNode, refusedEdges, error: null };
  const isUnchanged = issuesByNode === before.issuesByNode && refusedEdges === before.refusedEdges;
  return isUnchanged ? before : { ...before, issuesByNode, refusedEdges };
}

function byNode(issues: readonly Issue[], nodeIds: readonly string[], before: IssuesByNode): IssuesByNode {
  const lists = new Map<string, Issue[]>();
  for (const issue of issues) {
    // An issue of no step, such as an input's, may still lie in a node.
    const id = issue.step ?? nodeIds[Number(/^\/nodes\/(\d+)/.exec(issue.path)?.[1])];
    if (id === undefined) continue;
    const list = lists.get(id);
    if (list) list.push(issue);
    else lists.set(id, [issue]);
  }
  const after = new Map<string, readonly Issue[]>();
  for (const [id, list] of lists) {
    const earlier = before.get(id);
    after.set(id, earlier && isSameJson(earlier, list) ? earlier : list);
  }
  const isUnchanged = after.size === before.size && [...after].every(([id, list]) => before.get(id) === list);
  return isUnchanged ? before : after;
}

export function isSameJson(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
