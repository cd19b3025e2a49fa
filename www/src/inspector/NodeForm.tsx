import type { FieldInfo, OutlineStep } from "flowvet";
import { useState } from "react";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import { stepKey } from "../step-key";
import { FoldButton } from "./FoldButton";
import { Notes } from "./field/Notes";
import { fieldOf, InnerFields } from "./InnerFields";
import { NameField } from "./NameField";
import { useAnswer } from "./useAnswer";

interface Props {
  draft: Draft;
  step: OutlineStep;
  onDelete(): void;
}

/** A node of a drawn workflow, with the fields that the engine finds in it. */
export function NodeForm({ draft, step, onDelete }: Props) {
  const key = stepKey(step.path);
  const values = useAnswer(draft, key, (engine) => engine.step(step.path));
  const fields = useSteadyFields(useAnswer(draft, key, (engine) => engine.form(step.path)) ?? []);
  const issues = useDraft(draft, "report").issues.filter((issue) => stepKey(issue.stepPath) === key);
  const [isUnfolded, setIsUnfolded] = useState(false);
  const isAtFault = (field: FieldInfo) => issues.some((issue) => fieldOf(issue, step.pointer, fields) === field);
  const isIdle = (field: FieldInfo) => field.advanced && !isAtFault(field);
  const idleCount = fields.filter(isIdle).length;

  return (
    <>
      <div className="inspector-head">
        <h2>{step.name ?? step.id}</h2>
      </div>
      <p className="field-hint node-kind">{step.kind}</p>
      <Notes issues={issues.filter((issue) => !fieldOf(issue, step.pointer, fields))} />
      {!values && (
        <p className="field-hint">This node needs an id of its own before it has a form. Give it one in the source.</p>
      )}
      <div className="fields node-fields">
        {/* The product's editor may not cope with a text that is gone. */}
        <InnerFields
          draft={draft}
          subject={{ step: step.path, pointer: step.pointer, values: values ?? {}, issues }}
          fields={fields.filter((field) => isUnfolded || !isIdle(field))}
          emptyText=""
        />
        <FoldButton count={idleCount} isUnfolded={isUnfolded} onChange={setIsUnfolded} />
      </div>
      <NameField
        draft={draft}
        label={step.name === null || step.name === step.id ? "Name" : "Id"}
        symbol={{ step: step.path }}
      />
      <button type="button" className="delete-step" onClick={onDelete}>
        Delete step
      </button>
    </>
  );
}

/** A form follows its values, but the field that has the cursor must stay as it is. */
function useSteadyFields(fresh: readonly FieldInfo[]): readonly FieldInfo[] {
  const [known, setKnown] = useState({ fresh, steady: fresh });
  if (known.fresh === fresh || (fresh.length === 0 && known.fresh.length === 0)) return known.steady;
  const focused = document.activeElement?.closest<HTMLElement>(".field")?.dataset.key;
  const place = known.steady.findIndex((field) => field.key === focused);
  const others = fresh.filter((field) => field.key !== focused);
  const now = fresh.findIndex((field) => field.key === focused);
  const held = known.steady[place];
  const steady = held ? others.toSpliced(now < 0 ? place : now, 0, held) : fresh;
  setKnown({ fresh, steady });
  return steady;
}
