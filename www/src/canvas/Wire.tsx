import { BaseEdge, EdgeLabelRenderer, type EdgeProps, useReactFlow } from "@xyflow/react";
import { memo } from "react";
import type { WireEdge } from "./elements";
import { wirePath } from "./wire-path";

export const Wire = memo(function Wire(wire: EdgeProps<WireEdge>) {
  const flow = useReactFlow();
  const { labels, detour } = wire.data;
  const { path, middle } = wirePath({ x: wire.sourceX, y: wire.sourceY }, { x: wire.targetX, y: wire.targetY }, detour);
  const offersRemoval = wire.selected && wire.deletable;

  return (
    <>
      <BaseEdge path={path} markerEnd={wire.markerEnd} className={wire.deletable ? undefined : "unwired"} />
      {(labels.length > 0 || offersRemoval) && (
        <EdgeLabelRenderer>
          <div className="wire-label" style={{ left: middle.x, top: middle.y }}>
            {labels.length > 0 && <span>{labels.join(", ")}</span>}
            {offersRemoval && (
              <button type="button" className="nopan" onClick={() => flow.deleteElements({ edges: [{ id: wire.id }] })}>
                Remove edge
              </button>
            )}
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
});
