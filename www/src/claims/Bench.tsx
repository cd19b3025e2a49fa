import { useState, useSyncExternalStore } from "react";
import { FileDrop } from "../frame/FileDrop";
import { readTextFile } from "../text-files";
import { LoadFailure } from "../widgets/LoadFailure";
import "../styles/editors.css";
import "./claims.css";
import { EXAMPLE } from "./example";
import { FindingsPane } from "./FindingsPane";
import { NarrativePane } from "./NarrativePane";
import { Note } from "./Note";
import { Summary } from "./Summary";
import { Sheet } from "./sheet";
import { useCheck } from "./useCheck";
import { Verdicts } from "./Verdicts";

const sheet = new Sheet();

/** The two texts beside their verdicts. */
export function Bench() {
  const { texts, storageNote, beforeReset } = useSyncExternalStore(sheet.subscribe, sheet.state);
  const { checked, trouble, retry } = useCheck(texts);
  const unreadable = trouble?.kind === "unreadable" ? trouble : undefined;
  const isExample = texts.narrative === EXAMPLE.narrative && texts.findings === EXAMPLE.findings;
  const [unread, setUnread] = useState<string>();

  async function takeFindings(file: File) {
    if (/\.ya?ml$/i.test(file.name))
      return setUnread(`${file.name} is no table. Open a workflow on the Workflow page.`);
    try {
      sheet.write({ findings: (await readTextFile(file)).text.replace(/\r\n?/g, "\n") });
      setUnread(undefined);
    } catch (error) {
      setUnread(error instanceof Error ? error.message : String(error));
    }
  }

  return (
    <>
      <FileDrop hint="Drop a table to check the narrative against it" onFile={(file) => void takeFindings(file)} />
      <main className="claims">
        <div className="texts">
          {storageNote && (
            <Note action="Dismiss" onAct={() => sheet.dismissStorageNote()}>
              {storageNote}
            </Note>
          )}
          {unread && (
            <Note action="Dismiss" onAct={() => setUnread(undefined)}>
              {unread}
            </Note>
          )}
          <NarrativePane sheet={sheet} text={texts.narrative} checked={checked} />
          <FindingsPane sheet={sheet} text={texts.findings} unreadable={unreadable} />
          <div className="reset">
            <button
              type="button"
              disabled={isExample && !beforeReset}
              onClick={() => (beforeReset ? sheet.write(beforeReset) : sheet.reset())}
            >
              {beforeReset ? "Undo the reset" : "Reset to the example"}
            </button>
          </div>
        </div>
        <section className="verdicts" aria-label="Verdicts">
          {trouble?.kind === "failed" ? (
            <LoadFailure what={trouble.what} why={trouble.why} onRetry={retry} />
          ) : checked ? (
            <Verdicts checked={checked} isStale={unreadable !== undefined} />
          ) : (
            <p className="no-verdicts">{unreadable ? "Mend the findings to see verdicts." : "Loading the checker…"}</p>
          )}
        </section>
      </main>
      <Summary sentences={trouble ? undefined : checked?.explanation.sentences} />
    </>
  );
}
