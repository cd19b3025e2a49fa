import { useMemo } from "react";
import type { Draft, Questions } from "../draft/draft";
import { useDraft } from "../draft/useDraft";

/** The engine's answer, asked anew only when the text changes, or what the question is `about`. */
export function useAnswer<Answer>(draft: Draft, about: string, question: (engine: Questions) => Answer) {
  const text = useDraft(draft, "text");
  // biome-ignore lint/correctness/useExhaustiveDependencies: `text` and `about` stand for all that the question reads.
  return useMemo(() => draft.ask(question), [draft, text, about]);
}
