import type { Edit, Issue, Json, OutlineInput } from "flowvet";
import { useRef } from "react";
import type { Draft } from "../draft/draft";
import type { Declaration } from "./declarations";
import { Fields, optionalField } from "./Fields";
import { Field } from "./field/Field";
import { Notes } from "./field/Notes";
import { useReveal } from "./field/useReveal";
import { NameField } from "./NameField";
import { SymbolChip } from "./SymbolChip";
import { bind, type FormatWithForms, otherIssues } from "./subject";

/** Both formats know JSON's types. Any other that is written is offered too. */
const TYPES = ["string", "integer", "number", "boolean", "object", "array"];
const DESCRIPTION = optionalField("description", "Description", "text", true);
const FIELDS = { graph: [DESCRIPTION], blocks: [optionalField("default", "Default", "json", true), DESCRIPTION] };

interface Props {
  draft: Draft;
  format: FormatWithForms;
  input: OutlineInput;
  declaration: Declaration;
  issues: readonly Issue[];
  onRemove(): void;
}

export function InputForm({ draft, format, input: { name, required }, declaration, issues, onRemove }: Props) {
  const { entry, pointer, values } = declaration;
  const nameInput = useRef<HTMLInputElement>(null);
  useReveal(draft, entry, () => {
    nameInput.current?.focus();
    nameInput.current?.select();
  });
  const edit = (key: string, value: Json | undefined): Edit => ({
    op: "setInput",
    name,
    declaration: { ...values, [key]: value },
  });
  const subject = { step: null, pointer, values, issues, edit };
  const elsewhere = ["name", "type", "required"];

  return (
    <fieldset className="input-form" aria-label={`Input ${name}`}>
      <div className="field-row">
        <NameField ref={nameInput} draft={draft} label="Input name" symbol={{ input: name }} />
        <Field
          draft={draft}
          info={{ label: "Type", control: "choice", choices: TYPES }}
          binding={{ ...bind(subject, "type", true), issues: [] }}
        />
      </div>
      <div className="input-actions">
        <label>
          <input
            type="checkbox"
            checked={required}
            onChange={({ target }) => draft.edit(edit("required", target.checked ? undefined : false))}
          />
          Required
        </label>
        <SymbolChip draft={draft} symbol={{ input: name }}>
          Show uses
        </SymbolChip>
        <button type="button" className="text-button" aria-label={`Remove input ${name}`} onClick={onRemove}>
          Remove
        </button>
      </div>
      <Notes
        issues={otherIssues(
          subject,
          FIELDS[format].map((field) => field.key),
          elsewhere,
        )}
      />
      <Fields draft={draft} subject={subject} fields={FIELDS[format]} elsewhere={elsewhere} />
    </fieldset>
  );
}
