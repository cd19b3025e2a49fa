import type { Occurrence, Symbol as WorkflowSymbol } from "flowvet";
import type { Draft } from "../draft/draft";
import { selectSymbol } from "../draft/symbols";
import { stepKey } from "../step-key";
import { NameField } from "./NameField";
import { useAnswer } from "./useAnswer";

const MOST_PLACES = 12;

/** The selected name: where it comes from, who reads it, and a field to rename it. */
export function SymbolPanel({ draft, symbol }: { draft: Draft; symbol: WorkflowSymbol }) {
  const usages = useAnswer(draft, JSON.stringify(symbol), (engine) => engine.usages(symbol));
  if (!usages) return null;
  const noun = "input" in symbol ? "input" : "variable" in symbol ? "variable" : "step";

  function places(occurrences: Occurrence[]) {
    const byStep = [...new Map(occurrences.map((one) => [stepKey(one.stepPath), one]))];
    return (
      <dd className="name-chips">
        {byStep.slice(0, MOST_PLACES).map(([key, { step, stepPath, path, location }]) => (
          <button
            key={key}
            type="button"
            className="text-button"
            onClick={() =>
              draft.select({ step: step === null ? null : stepPath, symbol, words: { path, location, range: null } })
            }
          >
            {step ?? "the workflow"}
          </button>
        ))}
        {byStep.length > MOST_PLACES && `and ${byStep.length - MOST_PLACES} more`}
        {byStep.length === 0 && "nothing"}
      </dd>
    );
  }

  return (
    <section className="symbol-panel" aria-label={`Selected ${noun}`}>
      <NameField draft={draft} label={`Rename ${noun}`} symbol={symbol} />
      <button type="button" className="text-button symbol-close" onClick={() => selectSymbol(draft, null)}>
        Close
      </button>
      <dl>
        <dt>Comes from</dt>
        {places(usages.definitions)}
        <dt>Used by</dt>
        {places(usages.reads)}
      </dl>
    </section>
  );
}
