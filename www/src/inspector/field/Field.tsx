import type { Control, FieldInfo } from "flowvet";
import { useId, useState } from "react";
import type { Draft } from "../../draft/draft";
import { ChoiceControl } from "./ChoiceControl";
import { CodeControl } from "./CodeControl";
import type { Binding } from "./field-editor";
import { JSON_VALUE } from "./json-notation";
import { Notes } from "./Notes";
import type { Notation } from "./notation";
import { EXPRESSION, LIST, NUMBER, TEMPLATE, TEXT } from "./plain-notations";

const NOTATIONS: Partial<Record<Control, Notation>> = {
  text: TEXT,
  template: TEMPLATE,
  expression: EXPRESSION,
  number: NUMBER,
  list: LIST,
  json: JSON_VALUE,
};

interface Props {
  draft: Draft;
  info: Pick<FieldInfo, "label" | "control" | "choices">;
  binding: Binding;
  onRemove?: () => void;
}

export function Field({ draft, info: { label, control, choices }, binding, onRemove }: Props) {
  const id = useId();
  const notation = NOTATIONS[control];
  // A value of another type than the field's is shown as JSON, and stays so while it is being mended.
  const [isOdd, setIsOdd] = useState(false);
  if (!isOdd && notation && binding.value !== undefined && !notation.holds(binding.value)) setIsOdd(true);

  return (
    <div className="field" data-control={control} data-key={binding.field}>
      <div className="field-head">
        {/* biome-ignore lint/a11y/useKeyWithClickEvents: a label does this by itself, but not for CodeMirror. */}
        <label id={`${id}-label`} htmlFor={id} onClick={() => document.getElementById(id)?.focus()}>
          {label}
        </label>
        {binding.required && notation && <span className="field-hint">required</span>}
        {onRemove && (
          <button type="button" className="text-button" aria-label={`Remove ${label}`} onClick={onRemove}>
            Remove
          </button>
        )}
      </div>
      {notation ? (
        <CodeControl draft={draft} id={id} notation={isOdd ? JSON_VALUE : notation} binding={binding} />
      ) : (
        <ChoiceControl
          draft={draft}
          id={id}
          choices={control === "boolean" ? [true, false] : choices}
          binding={binding}
        />
      )}
      <Notes id={`${id}-notes`} issues={binding.issues} />
    </div>
  );
}
