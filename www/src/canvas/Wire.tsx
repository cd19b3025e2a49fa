import { BaseEdge, EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import { memo } from "react";
import { useCanvasDraft } from "./context";
import type { WireEdge } from "./elements";
import { sidewaysPath, wirePath } from "./wire-path";

export const Wire = memo(function Wire(wire: EdgeProps<WireEdge>) {
  const draft = useCanvasDraft();
  const { label, detour, isSideways, removal } = wire.data;
  const [start, end] = [
    { x: wire.sourceX, y: wire.sourceY },
    { x: wire.targetX, y: wire.targetY },
  ];
  const { path, middle } = isSideways ? sidewaysPath(wire) : wirePath(start, end, detour);

  return (
    <>
      <BaseEdge path={path} markerEnd={wire.markerEnd} />
      {(label || wire.selected) && (
        <EdgeLabelRenderer>
          <div className="wire-label" style={{ left: middle.x, top: middle.y }}>
            {label && <span title={label}>{label}</span>}
            {wire.selected && (
              <button type="button" className="nopan" onClick={() => draft.edit(removal)}>
                Remove edge
              </button>
            )}
          </div>
        </EdgeLabelRenderer>
      )}
    </>
  );
});
