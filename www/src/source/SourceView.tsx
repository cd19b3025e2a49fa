import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";

export function SourceView({ draft }: { draft: Draft }) {
  return <pre className="source-view">{useDraft(draft, "text")}</pre>;
}
