import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";

/** Why the last action did nothing. */
export function Refusal({ draft }: { draft: Draft }) {
  const refusal = useDraft(draft, "refusal");
  if (!refusal) return null;
  return (
    <div className="refusal" role="alert">
      <span>{refusal}</span>
      <button type="button" onClick={() => draft.refuse(null)}>
        Dismiss
      </button>
    </div>
  );
}
