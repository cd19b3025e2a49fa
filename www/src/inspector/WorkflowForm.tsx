import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import { isBesideGraph } from "../package/open-package";
import { Fields, optionalField } from "./Fields";
import { Field } from "./field/Field";
import { Notes } from "./field/Notes";
import { Inputs } from "./Inputs";
import { bind, type FormatWithForms, isValues, otherIssues } from "./subject";
import { useAnswer } from "./useAnswer";

const FIELDS = {
  graph: [
    { ...optionalField("name", "Name", "text"), required: true },
    optionalField("description", "Description", "text", true),
  ],
  blocks: [],
};

const OUTPUTS = {
  graph: optionalField("outputs", "Outputs", "list"),
  blocks: optionalField("output", "Output", "template"),
};

export function WorkflowForm({ draft, format }: { draft: Draft; format: FormatWithForms }) {
  const values = useAnswer(draft, "workflow", (engine) => engine.workflow());
  const report = useDraft(draft, "report");
  const open = useDraft(draft, "package");
  if (!isValues(values)) return null;

  const issues = report.issues.filter((issue) => issue.stepPath.length === 0 && !isBesideGraph(open, issue));
  const subject = { step: null, pointer: "", values, issues };
  const [fields, outputs] = [FIELDS[format], OUTPUTS[format]];
  const leading = fields.filter((field) => !field.advanced);
  return (
    <>
      <div className="inspector-head">
        <h2>Workflow</h2>
        <span className="field-hint">Select a step to edit it</span>
      </div>
      <Notes issues={otherIssues(subject, ["inputs", outputs.key, ...fields.map((field) => field.key)], ["nodes"])} />
      {leading.map((info) => (
        <Field key={info.key} draft={draft} info={info} binding={bind(subject, info.key, info.required)} />
      ))}
      <Inputs draft={draft} format={format} binding={bind(subject, "inputs")} />
      <Field draft={draft} info={outputs} binding={bind(subject, outputs.key)} />
      <Fields
        draft={draft}
        subject={subject}
        fields={fields.filter((field) => field.advanced)}
        elsewhere={["nodes", "inputs", outputs.key, ...leading.map((field) => field.key)]}
      />
    </>
  );
}
