import type { Symbol as WorkflowSymbol } from "flowvet";
import type { ReactNode } from "react";
import type { Draft } from "../draft/draft";
import { isSameSymbol, selectSymbol } from "../draft/symbols";
import { useDraft } from "../draft/useDraft";

interface Props {
  draft: Draft;
  symbol: WorkflowSymbol;
  children: ReactNode;
}

export function SymbolChip({ draft, symbol, children }: Props) {
  const isSelected = isSameSymbol(useDraft(draft, "selection").symbol, symbol);
  return (
    <button
      type="button"
      className="name-chip"
      title="Show where it comes from and who reads it"
      aria-pressed={isSelected}
      onClick={() => selectSymbol(draft, isSelected ? null : symbol)}
    >
      {children}
    </button>
  );
}
