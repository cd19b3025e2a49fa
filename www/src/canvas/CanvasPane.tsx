import { ReactFlowProvider } from "@xyflow/react";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import { Canvas } from "./Canvas";
import { useDiagram } from "./useDiagram";

/** The palette and the canvas. Each opened file gets a fresh view. */
export function CanvasPane({ draft }: { draft: Draft }) {
  return (
    <ReactFlowProvider key={useDraft(draft, "opening")}>
      <Drawing draft={draft} />
    </ReactFlowProvider>
  );
}

function Drawing({ draft }: { draft: Draft }) {
  return <Canvas diagram={useDiagram(draft, useDraft(draft, "outline"))} />;
}
