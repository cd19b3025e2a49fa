import { createContext, use, useSyncExternalStore } from "react";
import type { Draft } from "../draft/draft";
import type { DraftState } from "../draft/state";
import type { Reach } from "./useConnecting";

/** React Flow draws the cards and edges, so they cannot be given these as props. */
export const DraftContext = createContext<Draft | null>(null);
export const ReachContext = createContext<Reach | null>(null);

export function useCanvasDraft(): Draft {
  const draft = use(DraftContext);
  if (!draft) throw new Error("This belongs inside a CanvasPane.");
  return draft;
}

/** The component is redrawn only when what is picked changes. */
export function usePicked<Value>(pick: (state: DraftState, draft: Draft) => Value): Value {
  const draft = useCanvasDraft();
  return useSyncExternalStore(draft.subscribe, () => pick(draft.state(), draft));
}
