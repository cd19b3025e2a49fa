import { Handle, type NodeProps, Position } from "@xyflow/react";
import { memo, use } from "react";
import { CategoryIcon } from "../problems/CategoryIcon";
import { CATEGORIES, countOf } from "../problems/categories";
import { TalliesContext } from "../problems/tallies";
import { stepKey } from "../step-key";
import type { StepNode } from "./elements";

/** A step. For a container it is the frame around the body, whose steps are nodes of their own. */
export const StepCard = memo(function StepCard({ data: { step, lanes }, isConnectable }: NodeProps<StepNode>) {
  const tally = use(TalliesContext).get(stepKey(step.path)) ?? {};
  const faults = CATEGORIES.filter((category) => tally[category]);

  return (
    <div className="step" data-container={step.container} data-kind={step.kind} data-gravest={faults[0]}>
      <Handle type="target" position={Position.Top} isConnectable={isConnectable} />
      <div className="heading">
        <span className="step-name" title={step.name ?? step.id}>
          {step.id}
        </span>
        <span className="kind" data-kind={step.kind}>
          {step.kind}
        </span>
      </div>
      <p className="summary">{step.summary ?? step.name}</p>
      {lanes.map(({ branch, x, y, width, height }) => (
        <div key={branch} className="lane" data-branch={branch} style={{ left: x, top: y, width, height }}>
          {branch}
        </div>
      ))}
      <div className="badges">
        {faults.map((category) => {
          const count = tally[category] ?? 0;
          const words = countOf(category, count);
          return (
            <span key={category} className={`badge ${category}`} role="img" aria-label={words} title={words}>
              <CategoryIcon category={category} />
              {count}
            </span>
          );
        })}
      </div>
      <Handle type="source" position={Position.Bottom} isConnectable={isConnectable} />
    </div>
  );
});
