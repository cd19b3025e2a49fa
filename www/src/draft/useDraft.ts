import { useSyncExternalStore } from "react";
import type { Draft } from "./draft";
import type { DraftState } from "./state";

/** One part of the draft's state. The component is redrawn only when that part changes. */
export function useDraft<Key extends keyof DraftState>(draft: Draft, key: Key): DraftState[Key] {
  return useSyncExternalStore(draft.subscribe, () => draft.state()[key]);
}
