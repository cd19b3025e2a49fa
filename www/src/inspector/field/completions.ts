import {
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  type Completion as Option,
  pickedCompletion,
} from "@codemirror/autocomplete";
import type { Completion } from "flowvet";
import type { Spot } from "./notation";

const WORD = /^[\p{L}\p{N}_]*$/u;

/** The engine's completions as CodeMirror's, which filters them as the word grows without asking again. */
export function asOptions(
  offers: Completion[],
  spot: Spot,
  { pos }: CompletionContext,
  closer: string,
): CompletionResult {
  if (offers.length === 0) return { from: pos, options: [], validFor: WORD };
  const start = spot.inEditor(offers.reduce((latest, offer) => Math.max(latest, offer.from), 0));
  const options = offers.map((offer): Option => {
    // An offer may replace the dot before the word, and the rest of the word after the cursor.
    const [before, after] = [start - spot.inEditor(offer.from), spot.inEditor(offer.to) - pos];
    return {
      label: offer.label,
      detail: [offer.kind, offer.type, offer.maybeUnset && "may be unset"].filter(Boolean).join(" · "),
      apply(view, option, from, to) {
        const change = insertCompletionText(view.state, spot.spell(offer.insert), from - before, to + after);
        // The cursor stays inside, where a field may follow.
        const closing = { changes: { from: to + after, insert: closer } };
        view.dispatch({ ...change, annotations: pickedCompletion.of(option) }, closing);
      },
    };
  });
  return { from: start, options, validFor: WORD };
}
