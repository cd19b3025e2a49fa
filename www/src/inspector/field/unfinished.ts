// Text in a JSON field that is no JSON yet. It waits here while its form is closed.
import type { Draft } from "../../draft/draft";

const waiting = new Map<string, { over: string; text: string }>();

const keyOf = (draft: Draft, pointer: string) => `${draft.state().opening} ${pointer}`;

/** `over` is the value that it was typed over. Without a text, it is forgotten. */
export function keepUnfinished(draft: Draft, pointer: string, over: string, text: string | undefined): void {
  if (text === undefined) waiting.delete(keyOf(draft, pointer));
  else waiting.set(keyOf(draft, pointer), { over, text });
}

/** None if the field has had another value since. */
export function unfinishedOver(draft: Draft, pointer: string, over: string): string | undefined {
  const kept = waiting.get(keyOf(draft, pointer));
  return kept?.over === over ? kept.text : undefined;
}
