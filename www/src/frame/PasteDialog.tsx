import { useState } from "react";
import { Dialog } from "../widgets/Dialog";
import { NOT_A_WORKFLOW, type Opener } from "./opener";

export function PasteDialog({ opener, onClose }: { opener: Opener; onClose: () => void }) {
  const [text, setText] = useState("");
  const [refusedText, setRefusedText] = useState<string>();

  return (
    <Dialog title="Paste a workflow" onClose={onClose}>
      <label>
        YAML or JSON, of any format, or a package as a JSON map
        <textarea rows={14} spellCheck={false} value={text} onChange={({ target }) => setText(target.value)} />
      </label>
      {refusedText === text && (
        <p className="dialog-fault" role="alert">
          {NOT_A_WORKFLOW}
        </p>
      )}
      <div className="dialog-buttons">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button
          type="button"
          className="primary"
          onClick={() => (opener.openPasted(text) ? onClose() : setRefusedText(text))}
        >
          Open this text
        </button>
      </div>
    </Dialog>
  );
}
