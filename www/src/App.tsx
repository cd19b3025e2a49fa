import { useCallback, useState, useSyncExternalStore } from "react";
import type { Draft } from "./draft/draft";
import { readWorkflowFile } from "./draft/files";
import { StatusLine } from "./frame/StatusLine";
import { Toolbar } from "./frame/Toolbar";
import { useFileDrop } from "./frame/useFileDrop";
import { useShortcuts } from "./frame/useShortcuts";
import { Workspace } from "./Workspace";

export function App({ draft }: { draft: Draft }) {
  const state = useSyncExternalStore(draft.subscribe, draft.state);
  const open = useCallback(
    (file: File) => {
      const { unsaved, fileName } = draft.state();
      if (!unsaved || window.confirm(`Discard your unsaved changes to ${fileName}?`))
        void readWorkflowFile(file).then((read) =>
          read ? draft.open(read) : draft.refuse(`${file.name} could not be read as a UTF-8 text file.`),
        );
    },
    [draft],
  );
  const [showsSource, setShowsSource] = useState(false);
  useShortcuts(draft);
  const fileIsOver = useFileDrop(open);

  return (
    <div className="studio">
      <Toolbar draft={draft} state={state} onOpen={open} showsSource={showsSource} onShowSource={setShowsSource} />
      <Workspace draft={draft} showsSource={showsSource} />
      <StatusLine report={state.report} stepCount={state.outline.steps.length} />
      {state.refusal && (
        <div className="refusal" role="alert">
          <span>{state.refusal}</span>
          <button type="button" onClick={() => draft.refuse(null)}>
            Dismiss
          </button>
        </div>
      )}
      {fileIsOver && <div className="drop-target">Drop a workflow to open it</div>}
    </div>
  );
}
