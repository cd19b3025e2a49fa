import type { Draft } from "../draft/draft";

import { Dialog } from "../widgets/Dialog";
import type { WaitingOpening } from "./opener";

export function UnsavedDialog({
  draft,
  opening,
  onClose,
}: {
  draft: Draft;
  opening: WaitingOpening;
  onClose: () => void;
}) {
  function proceed({ save }: { save: boolean }) {
    if (save) draft.save();
    opening.proceed();
    onClose();
  }

  const { fileName, unsaved, isArranged, outline } = draft.state();
  const losesLayout = isArranged && !outline.drawing;

  return (
    <Dialog title="Unsaved changes" onClose={onClose}>
      <p>
        Opening <strong>{opening.name}</strong> would discard your {unsaved ? "changes to" : "layout of"}{" "}
        <strong>{fileName}</strong>.
        {losesLayout && " Files of this format hold no positions, so saving does not keep where you put the steps."}
      </p>
      <div className="dialog-buttons">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" onClick={() => proceed({ save: false })}>
          Discard changes
        </button>
        <button type="button" className="primary" onClick={() => proceed({ save: true })}>
          Save first
        </button>
      </div>
    </Dialog>
  );
}
