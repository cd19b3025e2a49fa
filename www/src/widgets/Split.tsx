import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from "react";

const [LEAST, MOST] = [15, 85];
const KEY_STEPS: Record<string, number> = { ArrowUp: -5, ArrowDown: 5, Home: -100, End: 100 };

/** Two panes, and a divider that the mouse or the arrow keys move. */
export function Split({ label, upper, lower }: { label: string; upper: ReactNode; lower: ReactNode }) {
  const box = useRef<HTMLDivElement>(null);
  const [percent, setPercent] = useState(54);
  const moveTo = (wanted: number) => setPercent(Math.round(Math.min(MOST, Math.max(LEAST, wanted))));

  function drag({ currentTarget, pointerId, clientY }: PointerEvent) {
    if (!box.current || !currentTarget.hasPointerCapture(pointerId)) return;
    const { top, height } = box.current.getBoundingClientRect();
    moveTo((100 * (clientY - top)) / height);
  }

  function nudge(event: KeyboardEvent) {
    const step = KEY_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    moveTo(percent + step);
  }

  return (
    <div ref={box} className="split" style={{ "--upper": `${percent}%` } as CSSProperties}>
      <div className="pane">{upper}</div>
      <hr
        tabIndex={0}
        aria-label={label}
        aria-valuenow={percent}
        aria-valuemin={LEAST}
        aria-valuemax={MOST}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        onPointerMove={drag}
        onKeyDown={nudge}
      />
      <div className="pane">{lower}</div>
    </div>
  );
}
