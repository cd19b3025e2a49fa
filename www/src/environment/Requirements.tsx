import type { Requirement } from "flowvet";
import { useRef } from "react";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import { CategoryIcon } from "../problems/CategoryIcon";
import { withValues } from "./changes";
import { useRequirements } from "./useRequirements";

export function Requirements({ draft }: { draft: Draft }) {
  const present = useDraft(draft, "environment");
  const readable = useDraft(draft, "readable");
  const requirements = useRequirements(draft);
  const values = present?.environment.values ?? {};

  return (
    <section aria-label="Requirements">
      <h3>Requirements</h3>
      <p className="dialog-note">
        What must be set before a run. A value that you try here is checked in this page, never shown or stored, and
        gone after a reload.
      </p>
      {requirements.length === 0 && (
        <p>{readable ? "This workflow needs no stored values." : "Not known until the workflow's text can be read."}</p>
      )}
      <ul>
        {requirements.map((requirement) => (
          <RequirementRow
            key={`${requirement.kind} ${requirement.name}`}
            requirement={requirement}
            onTry={(value) => draft.setEnvironment(withValues(present, { ...values, [requirement.name]: value }))}
          />
        ))}
      </ul>
      {Object.keys(values).length > 0 && (
        <div className="dialog-row">
          <button type="button" onClick={() => draft.setEnvironment(withValues(present, {}))}>
            Forget all values
          </button>
        </div>
      )}
    </section>
  );
}

function RequirementRow({ requirement, onTry }: { requirement: Requirement; onTry: (value: string) => void }) {
  const { name, problem, sources } = requirement;
  const { tone, words } = standing(requirement);
  // Uncontrolled, since React would copy the value into an attribute; and in no form, which browsers offer to remember.
  const field = useRef<HTMLInputElement>(null);

  function tryValue() {
    if (!field.current?.value) return;
    onTry(field.current.value);
    field.current.value = "";
  }

  return (
    <li className="requirement">
      <p className="requirement-heading">
        <code>{name}</code>
        <strong className={tone} aria-live="polite">
          <CategoryIcon category={tone} />
          {words}
        </strong>
      </p>
      {problem && <p>{problem}</p>}
      <p className="dialog-note">Needed by {sources.map(describeSource).join(", ")}</p>
      {!requirement.kind && (
        <div className="dialog-row">
          <input
            ref={field}
            type="password"
            autoComplete="off"
            aria-label={`Value to try for ${name}`}
            placeholder="A value to try"
            onKeyDown={({ key }) => key === "Enter" && tryValue()}
          />
          <button type="button" aria-label={`Try ${name}`} onClick={tryValue}>
            Try
          </button>
        </div>
      )}
    </li>
  );
}

function standing({ kind, required, satisfied, problem }: Requirement) {
  if (kind) return { tone: "info", words: `A ${kind.replace("-", " ")} that the host must have` } as const;
  if (satisfied) return { tone: "ready", words: "Set" } as const;
  if (problem) return { tone: "errors", words: "Set, but unusable" } as const;
  return required
    ? ({ tone: "warnings", words: "Must be set" } as const)
    : ({ tone: "info", words: "Optional" } as const);
}

function describeSource(source: string): string {
  return source.replace(/^(node|server):/, (_, kind) => (kind === "node" ? "step " : "server "));
}
