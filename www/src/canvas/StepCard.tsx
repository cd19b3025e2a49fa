import { Handle, type NodeProps, Position } from "@xyflow/react";
import type { OutlineStep } from "flowvet";
import { memo, use, useRef } from "react";
import { shared } from "../draft/sharing";
import { CategoryIcon } from "../problems/CategoryIcon";
import { CATEGORIES, countOf } from "../problems/categories";
import { type Tally, tallyOf } from "../problems/tallies";
import { stepKey } from "../step-key";
import { ReachContext, usePicked } from "./context";
import type { Lane, StepNode } from "./elements";
import type { Socket } from "./sockets";
import { usageMark } from "./usage-marks";

/** A step. For a container it is the frame around the body, whose steps are nodes of their own. */
export function StepCard({ data: { index, lanes, sockets }, isConnectable }: NodeProps<StepNode>) {
  const step = usePicked(({ outline }) => outline.steps[index]);
  return step && <Card step={step} lanes={lanes} sockets={sockets} isConnectable={isConnectable} />;
}

interface CardProps {
  step: OutlineStep;
  lanes: Lane[];
  sockets: Socket[];
  isConnectable: boolean;
}

const Card = memo(function Card({ step, lanes, sockets, isConnectable }: CardProps) {
  const tally = useTally(step);
  const mark = usePicked((_, draft) => usageMark(draft, step.path));
  const isReturned = usePicked(({ outline }) => step.parent === null && outline.outputs.includes(step.id));
  const isDrawn = usePicked(({ outline }) => outline.drawing !== undefined);
  const reach = use(ReachContext);
  const faults = CATEGORIES.filter((category) => tally[category]);
  const key = stepKey(step.path);
  const target = !reach || reach.from.key === key ? undefined : reach.targets.has(key) ? "valid" : "invalid";

  return (
    <div
      className="step"
      data-drawn={isDrawn}
      data-container={step.container}
      data-gravest={faults[0]}
      data-target={target}
    >
      <div className="step-heading">
        <span className="step-name" title={step.name ? `${step.id}: ${step.name}` : step.id}>
          {(isDrawn && step.name) || step.id || <i>no id</i>}
        </span>
        <span className="step-kind" data-kind={step.kind} title={step.kind}>
          {step.kind.split(".").at(-1)}
        </span>
      </div>
      {!isDrawn && (
        <p className="step-summary" title={step.summary ?? undefined}>
          {step.summary ?? step.name}
        </p>
      )}
      {lanes.map(({ branch, isEmpty, x, y, width, height }) => (
        <div key={branch} className="lane" data-branch={branch} style={{ left: x, top: y, width, height }}>
          {branch && <b>{branch}</b>}
          {isEmpty && <span>Drop a step here</span>}
        </div>
      ))}
      {mark && <span className="usage-mark">{mark}</span>}
      {isReturned && <span className="returned-mark">output</span>}
      <div className="step-badges">
        {faults.map((category) => {
          const words = countOf(category, tally[category] ?? 0);
          return (
            <span key={category} className={`step-badge ${category}`} role="img" aria-label={words} title={words}>
              <CategoryIcon category={category} />
              {tally[category]}
            </span>
          );
        })}
      </div>
      {sockets.map(({ id, type, port, side, offset, label, isShown }) => (
        <Handle
          key={id}
          id={id}
          type={type}
          position={side}
          style={side === Position.Left || side === Position.Right ? { top: offset } : { left: offset }}
          data-port={port ?? undefined}
          data-shown={isShown}
          isConnectable={isConnectable && isShown}
          isConnectableStart={type === "source"}
        >
          {label && <span className="socket-label">{label}</span>}
        </Handle>
      ))}
    </div>
  );
});

/** While the text cannot be read, the report knows no steps, so the last counts stay. */
function useTally(step: OutlineStep): Tally {
  const last = useRef<Tally>({});
  return usePicked(({ report, readable, package: open }) => {
    if (readable) last.current = shared(last.current, tallyOf(report, open, step));
    return last.current;
  });
}
