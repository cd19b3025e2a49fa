import { BaseEdge, EdgeLabelRenderer, type EdgeProps, useReactFlow } from "@xyflow/react";
import { memo } from "react";
import type { WireEdge } from "./elements";
import { wirePath } from "./wire-path";

export const Wire = memo(function Wire(wire: EdgeProps<WireEdge>) {
  const flow = useReactFlow();
  const { label, detour } = wire.data;
  const { path, middle } = wirePath({ x: wire.sourceX, y: wire.sourceY }, { x: wire.targetX, y: wire.targetY }, detour);

  return (
    <>
      <BaseEdge path={path} markerEnd={wire.markerEnd} />
      {(label || wire.selected) && (
        <EdgeLabelRenderer>
          <div className="wire-label" style={{ left: middle.x, top: middle.y }}>
            {label && <span>{label}</span>}
            {wire.selected && (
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
