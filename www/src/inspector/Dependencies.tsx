import type { OutlineStep } from "flowvet";
import { memo, useId, useRef, useState } from "react";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import type { Binding } from "./field/field-editor";
import { Notes } from "./field/Notes";
import { keysBelow } from "./field/pointers";
import { useReveal } from "./field/useReveal";

/** There may be a thousand, so they are drawn again only when an id changes. */
const Options = memo(
  ({ ids }: { ids: string[] }) => ids.map((id) => <option key={id}>{id}</option>),
  (old, next) => old.ids.length === next.ids.length && old.ids.every((id, index) => id === next.ids[index]),
);

interface Props {
  draft: Draft;
  step: OutlineStep;
  waitsFor: string[];
  binding: Binding;
}

/** The edges into a step, for those who do not drag. */
export function Dependencies({ draft, step, waitsFor, binding }: Props) {
  const id = useId();
  const { steps } = useDraft(draft, "outline");
  const [choice, setChoice] = useState("");
  const list = useRef<HTMLUListElement>(null);
  const select = useRef<HTMLSelectElement>(null);
  useReveal(draft, binding.pointer, ({ path }) => {
    const [index] = keysBelow(binding.pointer, path);
    (list.current?.querySelectorAll("button")[Number(index)] ?? select.current)?.focus();
  });

  const siblings = steps.filter((other) => other.parent === step.parent && other !== step).map((other) => other.id);
  const others = [...new Set(siblings)].filter((other) => other !== "" && !waitsFor.includes(other));
  const chosen = others.includes(choice) ? choice : "";
  const pathOf = (sibling: string) => step.path.with(-1, sibling);
  const verdict = chosen ? draft.ask((engine) => engine.canConnect(pathOf(chosen), step.path)) : undefined;

  function change(op: "connect" | "disconnect", sibling: string) {
    if (!draft.edit({ op, from: pathOf(sibling), to: step.path })) return;
    setChoice("");
    select.current?.focus();
  }

  return (
    <fieldset className="field">
      <legend>Waits for</legend>
      <ul ref={list} className="name-chips">
        {[...new Set(waitsFor)].map((other) => (
          <li key={other} className="name-chip">
            {other}
            <button type="button" aria-label={`Stop waiting for ${other}`} onClick={() => change("disconnect", other)}>
              ×
            </button>
          </li>
        ))}
      </ul>
      <div className="field-row">
        <select
          ref={select}
          aria-label="Another step to wait for"
          aria-describedby={id}
          value={chosen}
          onChange={(event) => setChoice(event.target.value)}
        >
          <option value="">Choose a step…</option>
          <Options ids={others} />
        </select>
        <button type="button" disabled={!verdict?.ok} onClick={() => change("connect", chosen)}>
          Connect
        </button>
      </div>
      <p id={id} className="field-refusal" aria-live="polite">
        {verdict?.reason}
      </p>
      <Notes issues={binding.issues} />
    </fieldset>
  );
}
