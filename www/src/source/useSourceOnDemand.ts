import { useEffect } from "react";
import type { Draft } from "../draft/draft";
import { isBesideGraph } from "../package/open-package";

/** Opens the source view when words are chosen that no other pane can show. */
export function useSourceOnDemand(draft: Draft, setShowsSource: (shown: boolean) => void): void {
  useEffect(() => {
    let seen = draft.state().selection.words;
    return draft.subscribe(() => {
      const {
        selection: { words, step },
        package: open,
        readable,
        outline,
      } = draft.state();
      // A drawn workflow has forms only for its steps.
      const isOutsideForms = !readable || (outline.drawing !== undefined && step === null);
      if (words && words !== seen && (isOutsideForms || isBesideGraph(open, words))) setShowsSource(true);
      seen = words;
    });
  }, [draft, setShowsSource]);
}
