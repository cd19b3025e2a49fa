import { useMemo, useRef } from "react";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import { NodeForm } from "./NodeForm";
import "../styles/editors.css";
import "../styles/inspector.css";
import { useReveal } from "./field/useReveal";
import { StepForm } from "./StepForm";
import { SymbolPanel } from "./SymbolPanel";
import { WorkflowForm } from "./WorkflowForm";

/** The form of the selected step, or else of the workflow. */
export function Inspector({ draft }: { draft: Draft }) {
  const { step: path, symbol } = useDraft(draft, "selection");
  const { steps, format } = useDraft(draft, "outline");
  const readable = useDraft(draft, "readable");
  const opening = useDraft(draft, "opening");
  const section = useRef<HTMLElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const step = useMemo(
    () => steps.find((one) => one.path.length === path?.length && one.path.every((id, depth) => id === path[depth])),
    [steps, path],
  );

  // What no control shows is among the notes at the top.
  useReveal(draft, "", () => scroller.current?.scrollTo({ top: 0 }));

  function form() {
    if (!readable || !format) {
      return <p className="field-hint">The text cannot be read as a workflow. Mend it in the source, or undo.</p>;
    }
    const hasKinds = format === "graph" || format === "blocks";
    if (!step && hasKinds) return <WorkflowForm draft={draft} format={format} />;
    if (!step) return <p className="field-hint">Select a node or a problem to see its fields.</p>;
    const onDelete = () => draft.edit({ op: "removeStep", step: step.path }) && section.current?.focus();
    if (!hasKinds) return <NodeForm draft={draft} step={step} onDelete={onDelete} />;
    return <StepForm draft={draft} format={format} step={step} onDelete={onDelete} />;
  }

  return (
    <section ref={section} className="inspector" aria-label="Inspector" tabIndex={-1}>
      {/* Unlike its path, a step's pointer outlasts a rename, and so does the focus. */}
      <div key={`${opening} ${format} ${step?.pointer}`} ref={scroller} className="inspector-form">
        {form()}
      </div>
      {symbol && <SymbolPanel draft={draft} symbol={symbol} />}
    </section>
  );
}
