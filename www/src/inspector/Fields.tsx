import type { FieldInfo, Json, Symbol as WorkflowSymbol } from "flowvet";
import { type ComponentProps, Fragment, type ReactNode, useRef, useState } from "react";
import type { Draft } from "../draft/draft";
import { FoldButton } from "./FoldButton";
import { Field } from "./field/Field";
import { Notes } from "./field/Notes";
import { NameField } from "./NameField";
import { bind, type Subject } from "./subject";

interface Props {
  draft: Draft;
  subject: Subject;
  fields: readonly FieldInfo[];
  /** Keys that the form has other controls for. */
  elsewhere: readonly string[];
  /** Controls for what lies inside a field. They show even while it is folded away. */
  before?(key: string): ReactNode;
}

export function optionalField(key: string, label: string, control: FieldInfo["control"], advanced = false): FieldInfo {
  return { key, label, control, advanced, required: false, choices: [] };
}

/** The listed fields, and then whatever else is written. */
export function Fields({ draft, subject, fields, elsewhere, before }: Props) {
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
      {rows.map(({ info, binding, isIdle }) => (
        <Fragment key={info.key}>
          {before?.(info.key)}
          {(isUnfolded || !isIdle) && (
            <NameOrField
              draft={draft}
              info={info}
              binding={binding}
              symbol={subject.symbolAt?.(binding.pointer)}
              onRemove={unlisted.includes(info) ? () => remove(info.key) : undefined}
            />
          )}
        </Fragment>
      ))}
      <FoldButton count={idleCount} isUnfolded={isUnfolded} onChange={setIsUnfolded} />
    </div>
  );
}

/** A name that others read is renamed with them. One that is being typed for the first time stays a plain field. */
function NameOrField({ symbol, ...props }: ComponentProps<typeof Field> & { symbol: WorkflowSymbol | undefined }) {
  const [wasRead] = useState(symbol !== undefined);
  if (!wasRead || !symbol) return <Field {...props} />;
  return (
    <>
      <NameField draft={props.draft} label={props.info.label} symbol={symbol} />
      <Notes issues={props.binding.issues} />
    </>
  );
}
