import { useEffect } from "react";
import type { Draft } from "../draft/draft";
import { NOT_A_WORKFLOW, type Opener } from "./opener";

/** Opens a workflow, as text or a file, that is pasted anywhere but into a field. */
export function usePaste(draft: Draft, opener: Opener): void {
  useEffect(() => {
    function handle({ clipboardData, defaultPrevented, target }: ClipboardEvent) {
      const isInField = target instanceof Element && target.closest("input, textarea, [contenteditable], dialog");
      if (!clipboardData || defaultPrevented || isInField) return;
      const [file, text] = [clipboardData.files[0], clipboardData.getData("text/plain")];
      if (file) void opener.openFile(file);
      else if (text && !opener.openPasted(text)) draft.refuse(NOT_A_WORKFLOW);
    }
    window.addEventListener("paste", handle);
    return () => window.removeEventListener("paste", handle);
  }, [draft, opener]);
}
