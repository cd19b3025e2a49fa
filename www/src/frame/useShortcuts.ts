import { useEffect } from "react";
import type { Draft } from "../draft/draft";

/** There is one history, so undo means the same in a text field as on the canvas. */
export function useShortcuts(draft: Draft): void {
  useEffect(() => {
    function handle(event: KeyboardEvent) {
      // What is typed in a dialog is not part of the draft, and keeps the browser's own undo.
      if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
      const key = event.key.toLowerCase();
      // The draft never had what such a field holds, so the field takes it back itself.
      if (key !== "s" && event.target instanceof Element && event.target.closest("[data-unapplied=true]")) return;
      if (key === "y" || (key === "z" && event.shiftKey)) draft.redo();
      else if (key === "z") draft.undo();
      else if (key === "s" && !event.shiftKey) {
        applyTyped();
        draft.save();
      } else return;
      event.preventDefault();
      event.stopPropagation();
    }
    // Captured, to come before an editor's own keys.
    window.addEventListener("keydown", handle, true);
    return () => window.removeEventListener("keydown", handle, true);
  }, [draft]);
}

/** A field that acts only when it is left, as a name does, must act before the file is written. */
function applyTyped(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement)) return;
  field.blur();
  field.focus();
}
