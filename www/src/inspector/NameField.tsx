import type { Symbol as WorkflowSymbol } from "flowvet";
import { type KeyboardEvent, type Ref, useId, useState } from "react";
import type { Draft } from "../draft/draft";
import { nameOf, renameSymbol } from "../draft/symbols";

interface Props {
  draft: Draft;
  label: string;
  symbol: WorkflowSymbol;
  ref?: Ref<HTMLInputElement>;
}

/** Renames, with every reference, on Enter or on leaving the field. */
export function NameField({ draft, label, symbol, ref }: Props) {
  const id = useId();
  const name = nameOf(symbol);
  const [typed, setTyped] = useState<{ text: string; refusal?: string | null }>();
  const rename = () => !typed || typed.text === name || renameSymbol(draft, symbol, typed.text);

  function onKeyDown(event: KeyboardEvent) {
    if (!typed || event.nativeEvent.isComposing) return;
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
    if (event.key === "Escape" || isUndo) {
      event.preventDefault();
      event.stopPropagation();
      setTyped(undefined);
    } else if (event.key === "Enter") {
      setTyped(rename() ? undefined : { ...typed, refusal: draft.state().refusal });
      // It is said here, beside the name.
      draft.refuse(null);
    }
  }

  return (
    <div className="field name-field">
      <div className="field-head">
        <label htmlFor={id}>{label}</label>
      </div>
      <input
        ref={ref}
        id={id}
        value={typed?.text ?? name}
        spellCheck={false}
        autoComplete="off"
        data-unapplied={typed !== undefined}
        aria-invalid={Boolean(typed?.refusal)}
        onChange={(event) => setTyped({ text: event.target.value })}
        onKeyDown={onKeyDown}
        onBlur={() => {
          if (!typed?.refusal) rename();
          setTyped(undefined);
        }}
      />
      {typed?.refusal && (
        <p className="field-refusal" role="alert">
          {typed.refusal}
        </p>
      )}
    </div>
  );
}
