import { bundledEnvironment, parseEnvironment } from "flowvet";
import { useState } from "react";
import type { Draft } from "../draft/draft";
import type { NamedEnvironment } from "../draft/state";
import { useDraft } from "../draft/useDraft";
import { plural } from "../problems/categories";
import { FileRefusal, readTextFile } from "../text-files";
import { Dialog } from "../widgets/Dialog";
import { FileButton } from "../widgets/FileButton";
import { Contents } from "./Contents";
import { isOwn, withTools } from "./changes";
import { Requirements } from "./Requirements";

export function EnvironmentDialog({ draft, onClose }: { draft: Draft; onClose: () => void }) {
  const present = useDraft(draft, "environment");
  const [reply, setReply] = useState("");
  const [outcome, setOutcome] = useState<{ words: string; failed: boolean }>();

  function choose(environment: NamedEnvironment | null) {
    draft.setEnvironment(environment);
    setOutcome(undefined);
  }

  async function loadFile(file: File) {
    try {
      choose({ name: file.name, environment: parseEnvironment((await readTextFile(file)).text) });
    } catch (error) {
      const words = error instanceof FileRefusal ? error.message : `${file.name} was not loaded: ${messageOf(error)}`;
      setOutcome({ words, failed: true });
    }
  }

  /** Says whether they were added. */
  function addTools(): boolean {
    try {
      const { tools, moreTools } = parseEnvironment(reply);
      if (!tools) throw new TypeError('this is not a tools/list reply, as it has no "tools"');
      draft.setEnvironment(withTools(present, tools, moreTools === true));
      setReply("");
      const more = moreTools ? " The server has more: paste its next page too." : "";
      const dropped = present?.environment.tools && !isOwn(present) ? " The examples' made-up tools are gone." : "";
      setOutcome({ words: `Added ${plural(tools.length, "tool")}.${dropped}${more}`, failed: false });
      return true;
    } catch (error) {
      setOutcome({ words: `No tools were added: ${messageOf(error)}`, failed: true });
      return false;
    }
  }

  /** A reply that was pasted counts, with or without its button. One that was refused already is let go. */
  function finish() {
    if (reply.trim() === "" || outcome?.failed || addTools()) onClose();
  }

  return (
    <Dialog title="Environment and requirements" onClose={onClose}>
      <div className="dialog-columns">
        <section aria-label="Environment">
          <h3>Environment: {present?.name ?? "none"}</h3>
          <p className="dialog-note">What exists where the workflow will run. What it leaves out is not checked.</p>
          <div className="dialog-row">
            <FileButton label="Load a file…" onPick={(file) => void loadFile(file)} />
            <button
              type="button"
              onClick={() => choose({ name: "neurosurfer", environment: bundledEnvironment("neurosurfer") })}
            >
              Use neurosurfer's tools
            </button>
            <button type="button" onClick={() => choose(null)}>
              Use none
            </button>
          </div>
          {present && <Contents environment={present.environment} />}
          <label>
            Paste an MCP tools/list reply
            <textarea
              rows={3}
              spellCheck={false}
              placeholder='{"tools": [{"name": "create_issue", "inputSchema": …}]}'
              value={reply}
              onChange={({ target }) => {
                setReply(target.value);
                setOutcome(undefined);
              }}
            />
          </label>
          <div className="dialog-row">
            <button type="button" onClick={addTools}>
              Add its tools
            </button>
          </div>
          {outcome && (
            <p className={outcome.failed ? "dialog-fault" : "dialog-note"} role="alert">
              {outcome.words}
            </p>
          )}
        </section>
        <Requirements draft={draft} />
      </div>
      <div className="dialog-buttons">
        <button type="button" className="primary" onClick={finish}>
          Done
        </button>
      </div>
    </Dialog>
  );
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
