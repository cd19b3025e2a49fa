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
import { Welcome } from "./frame/Welcome";
import { useSourceOnDemand } from "./source/useSourceOnDemand";
import { Workspace } from "./Workspace";

/** Reads nothing of the draft itself, so that an edit redraws only the parts that it changes. */
export function WorkflowPage({ draft, isShown }: { draft: Draft; isShown: boolean }) {
  const [showsSource, setShowsSource] = useState(false);
  const [showsEnvironment, setShowsEnvironment] = useState(false);
  const [waiting, setWaiting] = useState<WaitingOpening>();
  const opener = useMemo(() => new Opener(draft, setWaiting), [draft]);
  const showEnvironment = () => setShowsEnvironment(true);
  useSourceOnDemand(draft, setShowsSource);

  // Dialogs and the window's listeners would reach the other page, so they go while this one is hidden.
  return (
    <div className="studio" inert={!isShown} aria-hidden={isShown ? undefined : true}>
      {isShown && (
        <div>
          <Toolbar
            draft={draft}
            opener={opener}
            showsSource={showsSource}
            onShowSource={setShowsSource}
            onShowEnvironment={showEnvironment}
          />
          <Welcome draft={draft} opener={opener} />
        </div>
      )}
      <Workspace draft={draft} showsSource={showsSource} />
      {isShown && (
        <>
          <StatusLine draft={draft} onShowEnvironment={showEnvironment} />
          <Refusal draft={draft} />
          <WindowListeners draft={draft} opener={opener} />
          {showsEnvironment && <EnvironmentDialog draft={draft} onClose={() => setShowsEnvironment(false)} />}
          {waiting && <UnsavedDialog draft={draft} opening={waiting} onClose={() => setWaiting(undefined)} />}
        </>
      )}
    </div>
  );
}

function WindowListeners({ draft, opener }: { draft: Draft; opener: Opener }) {
  useShortcuts(draft);
  usePaste(draft, opener);
  return (
    <FileDrop
      hint="Drop a workflow or a package's folder to open it"
      onFile={(file) => void opener.openFile(file)}
      onFolder={(folder) => void opener.openFolder(folder)}
    />
  );
}
