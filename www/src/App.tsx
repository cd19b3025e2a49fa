import { useMemo, useState } from "react";
import type { Draft } from "./draft/draft";
import { EnvironmentDialog } from "./environment/EnvironmentDialog";
import { FileDrop } from "./frame/FileDrop";
import { Opener, type WaitingOpening } from "./frame/opener";
import { Refusal } from "./frame/Refusal";
import { StatusLine } from "./frame/StatusLine";
import { Toolbar } from "./frame/Toolbar";
import { UnsavedDialog } from "./frame/UnsavedDialog";
import { usePaste } from "./frame/usePaste";
import { useShortcuts } from "./frame/useShortcuts";
import { Workspace } from "./Workspace";

/** Reads nothing of the draft itself, so that an edit redraws only the parts that it changes. */
export function App({ draft }: { draft: Draft }) {
  const [showsSource, setShowsSource] = useState(false);
  const [showsEnvironment, setShowsEnvironment] = useState(false);
  const [waiting, setWaiting] = useState<WaitingOpening>();
  const opener = useMemo(() => new Opener(draft, setWaiting), [draft]);
  const showEnvironment = () => setShowsEnvironment(true);
  useShortcuts(draft);
  usePaste(draft, opener);

  return (
    <div className="studio">
      <Toolbar
        draft={draft}
        opener={opener}
        showsSource={showsSource}
        onShowSource={setShowsSource}
        onShowEnvironment={showEnvironment}
      />
      <Workspace draft={draft} showsSource={showsSource} />
      <StatusLine draft={draft} onShowEnvironment={showEnvironment} />
      <Refusal draft={draft} />
      <FileDrop opener={opener} />
      {showsEnvironment && <EnvironmentDialog draft={draft} onClose={() => setShowsEnvironment(false)} />}
      {waiting && <UnsavedDialog draft={draft} opening={waiting} onClose={() => setWaiting(undefined)} />}
    </div>
  );
}
