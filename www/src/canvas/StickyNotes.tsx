import { ViewportPortal } from "@xyflow/react";
import { memo } from "react";
import type { Scene } from "./scene";

/** The comments of a file, behind its steps. Their Markdown stays text. */
export const StickyNotes = memo(function StickyNotes({ notes }: Pick<Scene, "notes">) {
  return (
    <ViewportPortal>
      {notes.map(({ text, x, y, width, height }, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a note has no id, and holds no state.
        <p key={place} className="sticky-note" role="note" style={{ left: x, top: y, width, height }}>
          {text}
        </p>
      ))}
    </ViewportPortal>
  );
});
