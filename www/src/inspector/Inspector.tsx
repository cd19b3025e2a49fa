import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";

export function Inspector({ draft }: { draft: Draft }) {
  const { step } = useDraft(draft, "selection");
  return (
    <section className="inspector" aria-label="Inspector">
      <h2>{step?.at(-1) ?? "Workflow"}</h2>
    </section>
  );
}
