import type { FieldInfo, Issue, Json } from "flowvet";
import type { Draft } from "../draft/draft";
import { Field } from "./field/Field";
import { isWithin, keysBelow } from "./field/pointers";
import { isValues, type Subject } from "./subject";

interface Props {
  draft: Draft;
  subject: Subject;
  fields: readonly FieldInfo[];
  /** What an emptied text becomes. Without it, its key is removed. */
  emptyText?: string;
}

/** A text in a list has a field of its own, which comes before the list's. */
export function fieldOf({ path }: Issue, pointer: string, fields: readonly FieldInfo[]): FieldInfo | undefined {
  return fields.find(({ key }) => isWithin(path, `${pointer}/${key}`));
}

/** Fields from the engine's `form`, whose keys may lead to any depth of the step. */
export function InnerFields({ draft, subject: { step, pointer, values, issues }, fields, emptyText }: Props) {
  return fields.map((info) => {
    const { key, control, required } = info;
    const empty = control === "template" || control === "text" ? emptyText : undefined;
    return (
      <Field
        key={key}
        draft={draft}
        info={info}
        binding={{
          step,
          field: key,
          pointer: `${pointer}/${key}`,
          value: keysBelow("", `/${key}`).reduce(member, values),
          required,
          issues: issues.filter((issue) => fieldOf(issue, pointer, fields) === info),
          edit: (value) => ({ op: "setField", step, field: key, value: value === undefined ? empty : value }),
        }}
      />
    );
  });
}

function member(value: Json | undefined, key: string): Json | undefined {
  if (Array.isArray(value)) return value[Number(key)];
  return isValues(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}
