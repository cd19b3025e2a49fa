import { useCallback } from "react";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import "../styles/editors.css";
import { SourceEditor } from "./source-editor";

/** The workflow's YAML or JSON. */
export function SourceView({ draft }: { draft: Draft }) {
  const opening = useDraft(draft, "opening");
  const mount = useCallback(
    (parent: HTMLDivElement) => {
      const editor = new SourceEditor(parent, draft);
      return () => editor.destroy();
    },
    [draft],
  );
  return <div key={opening} ref={mount} className="source-view code" />;
}
