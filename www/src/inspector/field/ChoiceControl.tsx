import { type Json, parseJson, stringifyJson } from "flowvet";
import { useRef } from "react";
import type { Draft } from "../../draft/draft";
import type { Binding } from "./field-editor";
import { useReveal } from "./useReveal";

interface Props {
  draft: Draft;
  id: string;
  choices: readonly Json[];
  binding: Binding;
}

function spelled(choice: Json): string {
  if (typeof choice === "boolean") return choice ? "Yes" : "No";
  return typeof choice === "string" ? choice : stringifyJson(choice);
}

/** Also for a boolean, since one that is not set need not mean "no". */
export function ChoiceControl({ draft, id, choices, binding: { value, required, pointer, edit } }: Props) {
  const select = useRef<HTMLSelectElement>(null);
  useReveal(draft, pointer, () => select.current?.focus());
  const offered = value === undefined || choices.includes(value) ? choices : [...choices, value];
  return (
    <select
      ref={select}
      id={id}
      aria-describedby={`${id}-notes`}
      value={value === undefined ? "" : stringifyJson(value)}
      onChange={({ target }) => draft.edit(edit(target.value === "" ? undefined : parseJson(target.value)))}
    >
      {(!required || value === undefined) && <option value="">Not set</option>}
      {offered.map((choice) => (
        <option key={stringifyJson(choice)} value={stringifyJson(choice)}>
          {spelled(choice)}
        </option>
      ))}
    </select>
  );
}
