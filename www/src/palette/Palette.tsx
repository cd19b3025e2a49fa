import type { XYPosition } from "@xyflow/react";
import { type Format, type KindInfo, kinds } from "flowvet";
import { type PointerEvent, useMemo, useRef, useState } from "react";

/** A press that moves less than this is a click. */
const DRAG_THRESHOLD = 5;

/** Points are in the window's coordinates. */
export interface PaletteActions {
  onAdd: (kind: KindInfo) => void;
  onDrag: (kind: KindInfo, point: XYPosition) => void;
  onDrop: (kind: KindInfo, point: XYPosition) => void;
  onCancel: () => void;
}

export function Palette({ format, disabled, ...actions }: { format: Format; disabled: boolean } & PaletteActions) {
  const all = useMemo(() => kinds(format), [format]);
  if (all.length === 0) return null;
  return (
    <fieldset className="palette" disabled={disabled}>
      <legend>Add a step</legend>
      {all.map((kind) => (
        <Kind key={kind.name} kind={kind} {...actions} />
      ))}
    </fieldset>
  );
}

/** Pointer events, and not the browser's drag and drop, which fails on touch screens and is for files here. */
function Kind({ kind, onAdd, onDrag, onDrop, onCancel }: { kind: KindInfo } & PaletteActions) {
  const press = useRef<XYPosition>(undefined);
  const wasDragged = useRef(false);
  const [ghost, setGhost] = useState<XYPosition>();
  const pointOf = (event: PointerEvent) => ({ x: event.clientX, y: event.clientY });

  function move(event: PointerEvent) {
    if (!press.current) return;
    const point = pointOf(event);
    wasDragged.current ||= Math.hypot(point.x - press.current.x, point.y - press.current.y) > DRAG_THRESHOLD;
    if (!wasDragged.current) return;
    setGhost(point);
    onDrag(kind, point);
  }

  function release(point?: XYPosition) {
    if (press.current && wasDragged.current) {
      if (point) onDrop(kind, point);
      else onCancel();
    }
    press.current = undefined;
    setGhost(undefined);
  }

  const tag = (
    <span className="step-kind" data-kind={kind.name}>
      {kind.name}
    </span>
  );
  return (
    <>
      <button
        type="button"
        aria-label={`Add ${kind.name}`}
        title={kind.summary}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          press.current = pointOf(event);
          wasDragged.current = false;
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={move}
        onPointerUp={(event) => release(pointOf(event))}
        onPointerCancel={() => release()}
        onKeyDown={(event) => event.key === "Escape" && release()}
        // A drag ends in a click too. One made by the keyboard has no `detail`.
        onClick={(event) => (event.detail === 0 || !wasDragged.current) && onAdd(kind)}
      >
        {tag}
      </button>
      {ghost && (
        <div className="palette-ghost" style={{ left: ghost.x, top: ghost.y }}>
          {tag}
          <p className="step-summary">{kind.summary}</p>
        </div>
      )}
    </>
  );
}
