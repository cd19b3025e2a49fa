import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import type { Issue } from "flowvet";
import type { Draft } from "../draft/draft";
import type { Span } from "./setup";

/** Hovering an underline gives its message, and its fixes. */
export function underline(
  view: EditorView,
  draft: Draft,
  issues: readonly Issue[],
  find: (issue: Issue) => Span | undefined,
): void {
  const diagnostics = issues.flatMap((issue): Diagnostic[] => {
    const span = find(issue);
    if (!span) return [];
    const actions = issue.fixes.map(({ title, edits }) => ({
      name: title,
      apply: () => void draft.edit({ op: "batch", edits }),
    }));
    const message = [issue.message, issue.suggestion].filter(Boolean).join(" ");
    const markClass = issue.gap ? "cm-gap" : undefined;
    return [{ from: span[0], to: span[1], severity: issue.severity, markClass, message, actions }];
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}
