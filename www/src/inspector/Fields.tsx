import type { FieldInfo, Json } from "flowvet";
import { useRef, useState } from "react";
import type { Draft } from "../draft/draft";
import { Field } from "./field/Field";
import { bind, type Subject } from "./subject";

interface Props {
  draft: Draft;
  subject: Subject;
  fields: readonly FieldInfo[];
  /** Keys that the form has other controls for. */
  elsewhere: readonly string[];
}

export function optionalField(key: string, label: string, control: FieldInfo["control"], advanced = false): FieldInfo {
  return { key, label, control, advanced, required: false, choices: [] };
}

/** The listed fields, and then whatever else is written. */
export function Fields({ draft, subject, fields, elsewhere }: Props) {
  const [isUnfolded, setIsUnfolded] = useState(false);
  // A field that is emptied must not vanish from under the cursor.
  const [emptied, setEmptied] = useState<readonly string[]>([]);
  const list = useRef<HTMLDivElement>(null);

  const isListed = (key: string) => elsewhere.includes(key) || fields.some((field) => field.key === key);
  const unlisted = [...new Set([...Object.keys(subject.values), ...emptied])]
    .filter((key) => !isListed(key))
    .map((key) => optionalField(key, key, "json", true));
  const rows = [...fields, ...unlisted].map((info) => {
    const binding = bind(subject, info.key, info.required);
    const isIdle = binding.value === undefined && binding.issues.length === 0;
    const edit = (value: Json | undefined) => {
      if (value === undefined && binding.value !== undefined) setEmptied([...emptied, info.key]);
      return binding.edit(value);
    };
    return { info, binding: { ...binding, edit }, isIdle: info.advanced && isIdle && !emptied.includes(info.key) };
  });
  const idleCount = rows.filter((row) => row.isIdle).length;

  function remove(key: string) {
    // The button goes with its field, and would take the focus along.
    list.current?.focus({ preventScroll: true });
    setEmptied(emptied.filter((other) => other !== key));
    draft.edit(bind(subject, key).edit(undefined));
  }

  return (
    <div ref={list} className="fields" tabIndex={-1}>
      {rows
        .filter(({ isIdle }) => isUnfolded || !isIdle)
        .map(({ info, binding }) => (
          <Field
            key={info.key}
            draft={draft}
            info={info}
            binding={binding}
            onRemove={unlisted.includes(info) ? () => remove(info.key) : undefined}
          />
        ))}
      {idleCount > 0 && (
        <button
          type="button"
          className="text-button"
          aria-expanded={isUnfolded}
          onClick={() => setIsUnfolded(!isUnfolded)}
        >
          {isUnfolded ? "Fewer fields" : `More fields (${idleCount})`}
        </button>
      )}
    </div>
  );
}
