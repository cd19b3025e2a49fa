import { useEffect, useEffectEvent } from "react";
import type { Draft } from "../../draft/draft";
import type { Selection } from "../../draft/state";
import { useDraft } from "../../draft/useDraft";
import { isBesideGraph } from "../../package/open-package";
import { isWithin } from "./pointers";

type Words = NonNullable<Selection["words"]>;

/** Words are shown once, so that a control that is drawn anew does not take the focus again. */
const revealed = new WeakSet<Words>();

/** Calls `show` when words within `pointer` are selected. An inner control comes before those around it. */
export function useReveal(draft: Draft, pointer: string, show: (words: Words) => void): void {
  const { words } = useDraft(draft, "selection");
  const claim = useEffectEvent((words: Words) => {
    const path = isBesideGraph(draft.state().package, words) ? "" : words.path;
    if (revealed.has(words) || !isWithin(path, pointer)) return;
    revealed.add(words);
    show(words);
  });
  useEffect(() => {
    if (words) claim(words);
  }, [words]);
}
