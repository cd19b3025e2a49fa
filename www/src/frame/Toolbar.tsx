import { bundledEnvironment } from "flowvet";
import { type ChangeEvent, useRef } from "react";
import type { Draft } from "../draft/draft";
import type { DraftState } from "../draft/state";

const ENVIRONMENT_NAMES: Record<string, string> = {
  none: "None",
  neurosurfer: "neurosurfer's built-in tools",
};

export function Toolbar({
  draft,
  state,
  onOpen,
  showsSource,
  onShowSource,
}: {
  showsSource: boolean;
  onShowSource: (shown: boolean) => void;
  draft: Draft;
  state: DraftState;
  onOpen: (file: File) => void;
}) {
  const picker = useRef<HTMLInputElement>(null);

  function openPicked({ target }: ChangeEvent<HTMLInputElement>) {
    const file = target.files?.[0];
    if (file) onOpen(file);
    // Without this, picking the same file again would not be a change.
    target.value = "";
  }

  return (
    <header className="toolbar">
      <h1>
        <img src="./icon.svg" alt="" />
        flowvet
      </h1>
      <span className="file-name">{state.fileName}</span>
      {state.unsaved && <span className="unsaved">Unsaved changes</span>}
      <label className="environment">
        Environment
        <select
          value={state.environment?.name ?? "none"}
          onChange={({ target }) =>
            draft.setEnvironment(
              target.value === "none" ? null : { name: "neurosurfer", environment: bundledEnvironment("neurosurfer") },
            )
          }
        >
          {Object.entries(ENVIRONMENT_NAMES).map(([choice, name]) => (
            <option key={choice} value={choice}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <button type="button" disabled={!state.canUndo} onClick={() => draft.undo()}>
        Undo
      </button>
      <button type="button" disabled={!state.canRedo} onClick={() => draft.redo()}>
        Redo
      </button>
      <button type="button" aria-pressed={showsSource} onClick={() => onShowSource(!showsSource)}>
        Source
      </button>
      <input ref={picker} type="file" accept=".yaml,.yml,.json" hidden onChange={openPicked} />
      <button type="button" onClick={() => draft.save()}>
        Save
      </button>
      <button type="button" className="primary" onClick={() => picker.current?.click()}>
        Open…
      </button>
    </header>
  );
}
