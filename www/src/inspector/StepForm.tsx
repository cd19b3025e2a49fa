import { type Format, kinds as kindsOf, type OutlineStep } from "flowvet";
import { useMemo, useRef } from "react";
import type { Draft } from "../draft/draft";
import { variableOf } from "../draft/symbols";
import { useDraft } from "../draft/useDraft";
import { isBesideGraph } from "../package/open-package";
import { stepKey } from "../step-key";
import { Dependencies } from "./Dependencies";
import { Fields } from "./Fields";
import { Field } from "./field/Field";
import { Notes } from "./field/Notes";
import { useReveal } from "./field/useReveal";
import { fieldOf, InnerFields } from "./InnerFields";
import { changeKind, kindKey, kindsThatKeepSteps, untouchedKeys } from "./kind-change";
import { NameField } from "./NameField";
import { OverrideNote } from "./OverrideNote";
import { Routes } from "./Routes";
import { SymbolChip } from "./SymbolChip";
import { bind, otherIssues } from "./subject";
import { useAnswer } from "./useAnswer";

const DEPENDENCIES = "depends_on";

interface Props {
  draft: Draft;
  format: Format;
  step: OutlineStep;
  onDelete(): void;
}

export function StepForm({ draft, format, step, onDelete }: Props) {
  const key = stepKey(step.path);
  const kinds = useMemo(() => kindsOf(format), [format]);
  const values = useAnswer(draft, key, (engine) => engine.step(step.path));
  const environment = useDraft(draft, "environment");
  const tools = environment?.environment.tools?.length;
  const inner = useAnswer(draft, `${key} ${environment?.name} ${tools}`, (engine) => engine.form(step.path)) ?? [];
  const report = useDraft(draft, "report");
  const open = useDraft(draft, "package");
  const [issues, overrideIssues] = useMemo(() => {
    const all = report.issues.filter((issue) => stepKey(issue.stepPath) === key);
    return [all.filter((issue) => !isBesideGraph(open, issue)), all.filter((issue) => isBesideGraph(open, issue))];
  }, [report, open, key]);
  const variables = useAnswer(draft, key, () =>
    [...new Set(step.variables)].map((name) => {
      const symbol = variableOf(draft, step.path, name);
      return { name, symbol, usages: draft.ask((engine) => engine.usages(symbol)) };
    }),
  );
  const idInput = useRef<HTMLInputElement>(null);
  useReveal(draft, `${step.pointer}/id`, () => {
    idInput.current?.focus();
    idInput.current?.select();
  });

  if (!values) {
    return (
      <>
        <h2>{step.id || "Step without an id"}</h2>
        <Notes issues={issues} />
        <p className="field-hint">This step needs an id of its own before it has a form. Give it one in the source.</p>
      </>
    );
  }

  const subject = { step: step.path, pointer: step.pointer, values, issues };
  const kind = kinds.find((one) => one.name === step.kind);
  const fields = kind?.fields ?? [];
  const waitsFor = values[DEPENDENCIES] ?? [];
  const hasEdges = format === "graph" && Array.isArray(waitsFor) && waitsFor.every((id) => typeof id === "string");
  const bare = ["id", kindKey(kinds), ...untouchedKeys(kind, values)];
  const elsewhere = hasEdges ? [...bare, DEPENDENCIES] : bare;
  const symbolAt = (pointer: string) =>
    variables?.find(({ usages }) => usages?.reads.length && usages.definitions.some(({ path }) => path === pointer))
      ?.symbol;
  const kindBinding = bind(subject, kindKey(kinds), true);

  return (
    <>
      <div className="inspector-head">
        <h2>{step.path.join(" › ")}</h2>
        <button type="button" className="text-button" onClick={() => draft.select({})}>
          Back to workflow
        </button>
      </div>
      <OverrideNote draft={draft} step={step.path} issues={overrideIssues} />
      <div className="field-row">
        <NameField ref={idInput} draft={draft} label="Id" symbol={{ step: step.path }} />
        <Field
          draft={draft}
          info={{ label: "Kind", control: "choice", choices: kindsThatKeepSteps(draft.state().outline, step, kinds) }}
          binding={{
            ...kindBinding,
            value: step.kind,
            issues: [],
            edit: (name) => changeKind(draft.state().outline, step, values, kinds, String(name)),
          }}
        />
      </div>
      <p className="field-hint">{kind?.summary}</p>
      <Notes
        issues={otherIssues(
          subject,
          fields.map((field) => field.key),
          bare,
        )}
      />
      {fields.some((field) => field.key === "routes") && <Routes draft={draft} subject={subject} />}
      <Fields
        key={step.kind}
        draft={draft}
        subject={{ ...subject, issues: issues.filter((issue) => !fieldOf(issue, step.pointer, inner)), symbolAt }}
        fields={fields}
        elsewhere={elsewhere}
        before={(field) => (
          <InnerFields
            draft={draft}
            subject={subject}
            fields={inner.filter(({ key }) => key.startsWith(`${field}/`))}
          />
        )}
      />
      {hasEdges && <Dependencies draft={draft} step={step} waitsFor={waitsFor} binding={bind(subject, DEPENDENCIES)} />}
      {(format === "graph" || step.variables.length > 0) && (
        <fieldset className="field">
          <legend>Gives</legend>
          <div className="name-chips">
            {format === "graph" && (
              <SymbolChip draft={draft} symbol={{ step: step.path }}>
                its result
              </SymbolChip>
            )}
            {variables?.map(({ name, symbol }) => (
              <SymbolChip key={name} draft={draft} symbol={symbol}>
                {name}
              </SymbolChip>
            ))}
          </div>
        </fieldset>
      )}
      <button type="button" className="delete-step" onClick={onDelete}>
        Delete step
      </button>
    </>
  );
}
