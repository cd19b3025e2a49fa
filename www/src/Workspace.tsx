import { CanvasPane } from "./canvas/CanvasPane";
import type { Draft } from "./draft/draft";
import { Inspector } from "./inspector/Inspector";
import { ProblemPanel } from "./problems/ProblemPanel";
import { SourceView } from "./source/SourceView";
import { Split } from "./widgets/Split";

export function Workspace({ draft, showsSource }: { draft: Draft; showsSource: boolean }) {
  return (
    <main className="workspace" data-source={showsSource}>
      <div className="pane">
        <CanvasPane draft={draft} />
      </div>
      {showsSource && (
        <div className="pane">
          <SourceView draft={draft} />
        </div>
      )}
      <Split
        label="Height of the upper pane"
        upper={<Inspector draft={draft} />}
        lower={<ProblemPanel draft={draft} />}
      />
    </main>
  );
}
