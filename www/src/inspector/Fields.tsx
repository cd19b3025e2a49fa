import type { FieldInfo } from "flowvet";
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
  // A field that is emptied while it has the focus must not vanish.
  const [focused, setFocused] = useState<FieldInfo>();
  const list = useRef<HTMLDivElement>(null);

  const isListed = (key: string) => elsewhere.includes(key) || fields.some((field) => field.key === key);
  const unlisted = [...new Set([...Object.keys(subject.values), ...(focused ? [focused.key] : [])])]
    .filter((key) => !isListed(key))
    .map((key) => optionalField(key, key, "json", true));
  const rows = [...fields, ...unlisted].map((info) => {
    const binding = bind(subject, info.key, info.required);
    const isIdle = binding.value === undefined && binding.issues.length === 0;
    return { info, binding, isIdle: info.advanced && isIdle };
  });
  const idleCount = rows.filter((row) => row.isIdle).length;

  function remove(key: string) {
    // The button goes with its field, and would take the focus along.
    list.current?.focus({ preventScroll: true });
    setFocused(undefined);
    draft.edit(bind(subject, key).edit(undefined));
  }

  return (
    <div ref={list} className="fields" tabIndex={-1}>
      {rows
        .filter(({ info, isIdle }) => isUnfolded || !isIdle || info.key === focused?.key)
        .map(({ info, binding }) => (
          <div key={info.key} onFocusCapture={() => setFocused(info)}>
            <Field
              draft={draft}
              info={info}
              binding={binding}
              onRemove={unlisted.includes(info) ? () => remove(info.key) : undefined}
            />
          </div>
        ))}
      {idleCount > 0 && (
        <button
          type="button"
          className="text-button"
          aria-expanded={isUnfolded}
          onClick={() => {
            setIsUnfolded(!isUnfolded);
            setFocused(undefined);
          }}
        >
          {isUnfolded ? "Fewer fields" : `More fields (${idleCount})`}
        </button>
      )}
    </div>
  );
}
