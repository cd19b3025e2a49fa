import type { Occurrence, Symbol as WorkflowSymbol } from "flowvet";
import type { Draft } from "../draft/draft";
import { nameOf } from "../draft/symbols";
import { stepKey } from "../step-key";

interface Marks {
  text: string;
  sources: Set<string>;
  readers: Set<string>;
}

const known = new WeakMap<WorkflowSymbol, Marks>();

/** What a step has to do with the selected name, in words. The empty path stands for the workflow's outputs. */
export function usageMark(draft: Draft, path: readonly string[]): string | undefined {
  const { selection, text } = draft.state();
  const source = selection.cause?.source;
  if (source && stepKey(source) === stepKey(path))
    return selection.cause?.way.length ? "skipped on this way" : "gives the value";
  if (!selection.symbol) return undefined;
  const { sources, readers } = marksOf(draft, selection.symbol, text);
  const key = stepKey(path);
  const verbs = [path.length > 0 && sources.has(key) && "gives", readers.has(key) && "uses"].filter(Boolean);
  return verbs.length > 0 ? `${verbs.join(" and ")} ${nameOf(selection.symbol)}` : undefined;
}

/** Every card asks, but the engine is asked once for each text. */
function marksOf(draft: Draft, symbol: WorkflowSymbol, text: string): Marks {
  const old = known.get(symbol);
  if (old?.text === text) return old;
  const usages = draft.ask((engine) => engine.usages(symbol));
  const keys = (places: Occurrence[] = []) => new Set(places.map(({ stepPath }) => stepKey(stepPath)));
  const marks = { text, sources: keys(usages?.definitions), readers: keys(usages?.reads) };
  known.set(symbol, marks);
  return marks;
}
