import { useCallback } from "react";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import "../styles/editors.css";
import { FileBar } from "./FileBar";
import { SourceEditor } from "./source-editor";

/** The workflow's YAML or JSON, or one file of a package. */
export function SourceView({ draft }: { draft: Draft }) {
  const opening = useDraft(draft, "opening");
  const shownFile = useDraft(draft, "shownFile");
  const mount = useCallback(
    (parent: HTMLDivElement) => {
      const editor = new SourceEditor(parent, draft, shownFile);
      return () => editor.destroy();
    },
    [draft, shownFile],
  );
  return (
    <div className="source-pane">
      {shownFile !== null && <FileBar draft={draft} shownFile={shownFile} />}
      <div key={`${opening} ${shownFile}`} ref={mount} className="source-view code" />
    </div>
  );
}
