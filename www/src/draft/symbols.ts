import type { Symbol as WorkflowSymbol } from "flowvet";
import type { Draft } from "./draft";

export function nameOf(symbol: WorkflowSymbol): string {
  if ("input" in symbol) return symbol.input;
  if ("variable" in symbol) return symbol.variable;
  return [symbol.step].flat().at(-1) ?? "";
}

export function isSameSymbol(one: WorkflowSymbol | null, other: WorkflowSymbol | null): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function selectSymbol(draft: Draft, symbol: WorkflowSymbol | null): void {
  const { selection } = draft.state();
  if (!isSameSymbol(selection.symbol, symbol)) draft.select({ step: selection.step, symbol });
}

/** Says whether it was renamed. If it was selected, it stays so. */
export function renameSymbol(draft: Draft, symbol: WorkflowSymbol, to: string): boolean {
  const wasSelected = isSameSymbol(draft.state().selection.symbol, symbol);
  if (!draft.edit({ op: "rename", symbol, to })) return false;
  if (wasSelected) selectSymbol(draft, renamed(symbol, to));
  return true;
}

function renamed(symbol: WorkflowSymbol, to: string): WorkflowSymbol {
  if ("input" in symbol) return { input: to };
  if ("variable" in symbol) return { ...symbol, variable: to };
  return { step: [symbol.step].flat().with(-1, to) };
}

/** One of a step's `variables`: bound for its body, or else stored for all. */
export function variableOf(draft: Draft, step: string[], variable: string): WorkflowSymbol {
  const local = { variable, of: step };
  return draft.ask((engine) => engine.usages(local)) ? local : { variable };
}

/** Of all that has this name around `step`, the one that the engine says is read at `path`. */
export function symbolReadAt(draft: Draft, step: string[], path: string, name: string): WorkflowSymbol | null {
  const containers = step.map((_, depth) => step.slice(0, depth)).reverse();
  const candidates: WorkflowSymbol[] = [
    ...containers.filter((of) => of.length > 0).map((of) => ({ variable: name, of })),
    { variable: name },
    { input: name },
    ...[...containers, []].map((container) => ({ step: [...container, name] })),
  ];
  const isRead = (symbol: WorkflowSymbol) =>
    draft.ask((engine) => engine.usages(symbol))?.reads.some((read) => read.path === path);
  return candidates.find(isRead) ?? null;
}
