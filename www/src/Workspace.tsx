import type { Outline, Report } from "flowvet";
import { useMemo } from "react";
import { Canvas } from "./canvas/Canvas";
import { useDiagram } from "./canvas/useDiagram";
import type { Draft } from "./draft/draft";
import { ProblemPanel } from "./problems/ProblemPanel";
import { TalliesContext, tallyBySteps } from "./problems/tallies";

/** The canvas and the problem list of one opened file, which share the selected step. */
export function Workspace({ draft, outline, report }: { draft: Draft; outline: Outline; report: Report }) {
  const diagram = useDiagram(draft, outline);
  const tallies = useMemo(() => tallyBySteps(report), [report]);
  return (
    <main className="workspace">
      <TalliesContext value={tallies}>
        <Canvas diagram={diagram} />
      </TalliesContext>
      <ProblemPanel report={report} selectedStep={diagram.selectedStep} onSelectStep={diagram.selectStep} />
    </main>
  );
}
