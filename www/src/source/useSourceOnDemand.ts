import { useEffect } from "react";
import type { Draft } from "../draft/draft";
import { isBesideGraph } from "../package/open-package";

/** Opens the source view when words are chosen that no other pane can show. */
export function useSourceOnDemand(draft: Draft, setShowsSource: (shown: boolean) => void): void {
  useEffect(() => {
    let seen = draft.state().selection.words;
    return draft.subscribe(() => {
      const { selection, package: open } = draft.state();
      if (selection.words && selection.words !== seen && isBesideGraph(open, selection.words)) setShowsSource(true);
      seen = selection.words;
    });
  }, [draft, setShowsSource]);
}
