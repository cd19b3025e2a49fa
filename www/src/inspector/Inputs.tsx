import { type SubmitEvent, useRef, useState } from "react";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import { declarationOf } from "./declarations";
import type { Binding } from "./field/field-editor";
import { Notes } from "./field/Notes";
import { isWithin } from "./field/pointers";
import { InputForm } from "./InputForm";
import type { FormatWithForms } from "./subject";

export function Inputs({ draft, format, binding }: { draft: Draft; format: FormatWithForms; binding: Binding }) {
  const { inputs } = useDraft(draft, "outline");
  const [typed, setTyped] = useState("");
  const newName = useRef<HTMLInputElement>(null);
  const name = typed.trim();
  // Declaring it again would overwrite it.
  const isTaken = inputs.some((input) => input.name === name);
  const rows = inputs.map((input) => {
    const declaration = declarationOf(binding.value, input);
    return { input, declaration, issues: binding.issues.filter((issue) => isWithin(issue.path, declaration.entry)) };
  });

  function add(event: SubmitEvent) {
    event.preventDefault();
    if (draft.edit({ op: "setInput", name, declaration: { type: "string" } })) setTyped("");
    newName.current?.focus();
  }

  function remove(name: string) {
    if (draft.edit({ op: "setInput", name })) newName.current?.focus({ preventScroll: true });
  }

  return (
    <>
      <h3>Inputs</h3>
      <Notes issues={binding.issues.filter((issue) => !rows.some((row) => row.issues.includes(issue)))} />
      {rows.map((row, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row keeps its place, and the focus, through a rename.
        <InputForm key={index} draft={draft} format={format} {...row} onRemove={() => remove(row.input.name)} />
      ))}
      <form className="field-row" onSubmit={add}>
        <input
          ref={newName}
          aria-label="New input"
          placeholder="Name of a new input"
          spellCheck={false}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <button type="submit" disabled={name === "" || isTaken}>
          Add input
        </button>
      </form>
      <p className="field-refusal" aria-live="polite">
        {isTaken && "There is already an input of that name."}
      </p>
    </>
  );
}
