import { memo, useMemo } from "react";
import type { Draft } from "../draft/draft";
import { useCanvasDraft, usePicked } from "./context";
import { usageMark } from "./usage-marks";

/** What the workflow takes and gives. It is a bar and not part of the drawing, so that it is always in view. */
export const Ports = memo(function Ports() {
  const draft = useCanvasDraft();
  const inputs = usePicked(({ outline }) => outline.inputs);
  const outputs = useOutputs(draft);
  const chosen = usePicked(({ selection: { symbol } }) => (symbol && "input" in symbol ? symbol.input : undefined));
  const mark = usePicked(() => usageMark(draft, []));
  const showWorkflow = () => draft.select({});
  // There, inputs and results belong to nodes.
  if (usePicked(({ outline }) => outline.drawing !== undefined)) return <div className="ports" />;

  return (
    <div className="ports">
      <fieldset aria-label="Workflow inputs">
        <span>In</span>
        {[...new Map(inputs.map((input) => [input.name, input])).values()].map(({ name, type, required }) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === chosen}
            title={`${required ? "Required" : "Optional"} input (${type}). Shows the steps that use it.`}
            onClick={() => draft.select(name === chosen ? {} : { symbol: { input: name } })}
          >
            {name}
            {!required && "?"}
          </button>
        ))}
        {inputs.length === 0 && (
          <button type="button" className="no-port" onClick={showWorkflow}>
            no inputs
          </button>
        )}
      </fieldset>
      <fieldset aria-label="Workflow outputs">
        <span>Out</span>
        <button type="button" className={outputs ? undefined : "no-port"} title={outputs} onClick={showWorkflow}>
          {outputs || "none named"}
        </button>
        {mark && <span className="usage-mark">{mark}</span>}
      </fieldset>
    </div>
  );
});

/** A graph returns steps. Blocks return a template, which the outline does not hold. */
function useOutputs(draft: Draft): string {
  const steps = usePicked(({ outline }) => outline.outputs);
  const blocks = usePicked(({ outline }) => (outline.format === "blocks" ? outline : undefined));
  const isReadable = usePicked(({ readable }) => readable);
  return useMemo(() => {
    if (!blocks) return steps.join(", ");
    if (!isReadable) return "…";
    const workflow = draft.ask((engine) => engine.workflow());
    const output = workflow instanceof Object && "output" in workflow ? (workflow.output ?? "") : "";
    return output instanceof Object ? Object.keys(output).join(", ") : String(output);
  }, [draft, steps, blocks, isReadable]);
}
